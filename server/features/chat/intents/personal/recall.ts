import { z } from 'zod'
import type { Memory } from '../../../../../shared/api/changes.ts'
import type { KindName } from '../../../../../shared/kinds/index.ts'
import * as Money from '../../../../../shared/money.ts'
import { counted } from '../../../../../shared/words.ts'
import * as Memories from '../../../../memory/memories.ts'
import * as Proposals from '../../../../memory/proposals.ts'
import { examples } from '../../../intent/examples/index.ts'
import { nameOf } from '../../../intent/party.ts'
import { lastPerson } from '../../../intent/people.ts'
import { fitting, stems } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Goals from '../../../ledger/goals.ts'
import * as Search from '../../../recall/search.ts'
import { assertMemoryOn } from '../../changes.ts'
import { define, type Turn } from '../../definition.ts'
import * as Drafts from '../../drafts.ts'
import { readable } from '../../words.ts'
import { describeLastPaid } from '../coming/last-paid.ts'
import { without } from '../coming/without.ts'
import { todayOf } from '../past/answer.ts'
import { SHOW } from '../phrases.ts'
import { deadline } from './deadline.ts'
import { kindsOf, type List, listed, patternOf, whenEmpty } from './lists.ts'
import { describeLeads } from './pipeline.ts'

const NO_NAME = 'You haven’t told me your name yet. Say “call me Sam”.'

const REMEMBERED: List[] = [
  {
    names: 'contacts|payees|address book|who do i have',
    kinds: ['contact'],
    empty: 'You have no contacts yet. Say “Alice is 0x…”.',
  },
  { names: 'habit|habits', kinds: ['habit'], empty: 'You’ve told me of no habits.' },
  {
    names:
      'lead|leads|deadlines|gigs|expecting|pipeline|jobs|prospects|chase|chasing|(follow|following) (up|ups)|in the works|follow-ups|coming in|quotes|proposals|maybes|(potential|possible) (income|earnings)',
    kinds: ['lead'],
    empty:
      'You have no open leads. Tell me of one, as in “I might get a 400 gig next week”. For invoices and debts, ask “who owes me?”.',
  },
  { names: 'preferences', kinds: ['preference'], empty: 'You’ve told me of no preferences.' },
  { names: 'notes', kinds: ['note'], empty: 'I have no notes. Say “remember that…”.' },
  {
    names: 'job|for work|for a living|where do i live',
    kinds: ['identity'],
    empty: 'You haven’t told me what you do.',
  },
  { names: 'time zone|timezone', kinds: ['timeZone'], empty: 'Your time zone is UTC, until you tell me another.' },
  { names: 'memory|memories', kinds: [], empty: 'I remember nothing about you yet.' },
]

/** The intents whose drafts would be remembered as each kind. */
const SAVED_BY = {
  lead: 'addLead',
  note: 'note',
  identity: 'aboutMe',
  preference: 'preference',
  habit: 'addHabit',
  contact: 'addContact',
}

const HEADING = 'Here is what I remember:'

function headingOf([kind]: KindName[], found: Memory[]): string {
  if (kind === 'contact') return `You have ${counted(found.length, 'contact')}:`
  if (kind !== 'lead') return HEADING
  const worth = Money.sum(found.map(({ value }) => Money.from(String(value?.amount ?? 0))))
  return `You have ${counted(found.length, 'open lead')}${worth > 0n ? `, worth ${Money.usdc(worth)} in all` : ''}:`
}

/** A line for each unsigned change that speaks of something, as a rename does of the new name. */
async function stillUnsigned({ at, context }: Turn, about: string): Promise<string[]> {
  return (await Proposals.open(at))
    .map((row) => Proposals.present(context, row).summary)
    .filter((summary) => stems(about)[0] && stems(about).every((word) => stems(summary).includes(word)))
    .map((summary) => `This is still unsigned, and counts only once you sign it on its card: ${summary}`)
}

export const recall = define({
  kind: 'recall',
  name: 'recall',
  help: { group: 'About you', label: 'See what you remember', say: 'what do you know about me?' },
  examples: examples.recall,
  slots: {
    kinds: kindsOf(REMEMBERED),
    /** Narrows the leads. A date in any other question is passed over. */
    by: {
      ...deadline,
      find: ['[in|for] (this|(next: next)) (ending: week|month|year)', '(in|by|before) {date:future}'],
      read: (said, name) => Slot.orNothing(() => deadline.read(said, name)),
    } satisfies typeof deadline,
    without,
    about: {
      ...Slot.text([
        '{@:known}',
        '{whom:person}',
        'about [my|the] {@:noun}',
        '(with|on|the) {@:lead}',
        '(is|was|does|do|said) (my|the) {@:topic}',
        '(get|am) (@: paid)',
      ]),
      // "Daves address" is Dave's.
      read: (said, name) =>
        said.has('whom')
          ? (lastPerson(said.scene) ?? nameOf(said.payee('whom').party))
          : said
              .thing(name)
              ?.replace(/^me so far$| again$/i, '')
              .replace(/^(?:her|him|them)$/i, (word) => lastPerson(said.scene) ?? word) ||
            said.thing('whose')?.replace(/s$/i, '') ||
            (/\b(?:his|her|their)\b/i.test(said.line.text) ? lastPerson(said.scene) : undefined),
    } satisfies Slot.Slot<string>,
    /** Set if a note holds all the words that were asked about. */
    noted: Slot.custom({
      schema: z.literal(true),
      read: (said, name) =>
        stems(said.text(name))[0] && fitting(said.scene, ['note'], said.text(name))[0] ? true : undefined,
    }),
    all: Slot.flag('know|remember|remembered|about me|told|stored|saved|everything'),
    ownName: Slot.flag('name|named|(call|calling|address|to) me|called|known as'),
  },
  patterns: [
    `[${SHOW}|any] [all] [my|the|your] (${patternOf(REMEMBERED)})|(what|which|how much) (${patternOf(REMEMBERED)}) (do (i|you) have|have i got|is (that|left|there)|am i in|(are you using|do you use) [for that])`,
    `[${SHOW}] my (ownName: name)`,
    '(all: what do you (know|remember) [about (me|myself)]|what have i told you [about (me|myself)]|who am i|do you (know|remember) me)',
    '(what do you (know|remember)|what did i (say|tell you)) about {about:phrase}',
    'do you remember ((ownName: my name|what i am called)|{about:phrase})',
    "who is {about:known}|what is {about:known} 's address",
    'what is {whose:word} address',
    '(what|how much) is my (about: rent|mortgage|tuition) again',
  ],
  sequels: [
    {
      after: ['addLead', 'closeLead'],
      pattern: `what is [still] (left|open|outstanding)|(what|how much) (is|are|does|do) [all] (that|it|they|those) [all] (worth|come to|add up to) [now|in (all|total)|altogether]
        |[what is the] total [now]`,
      carry: () => ({ kinds: ['lead'] }),
    },
    { after: ['recall'], pattern: 'how many (is that|are there)', carry: (slots) => slots },
    {
      after: ['note', 'aboutMe', 'preference', 'recall', 'forget'],
      pattern: "(what|when|where|who) (is|'s|was|does|do|are) (noted: {about:phrase})",
      carry: (_, { noted }) => (noted ? {} : undefined),
    },
  ],
  resolve({ kinds = [], about, ownName, all, by, without }, { last, change }) {
    // Amid talk of leads, "what is still open?" asks for those, and not for all that is remembered.
    const isOnLeads = [last, change].some(
      (topic) => /Lead$/.test(topic?.intent ?? '') || String(topic?.frames[0]?.slots.kinds) === 'lead',
    )
    const lacksSubject = !kinds[0] && !about && !ownName && !all
    return { kinds: lacksSubject && isOnLeads ? (['lead'] as KindName[]) : kinds, about, ownName, by, without }
  },
  follow: (_, said) => said,
  async answer(turn, { kinds, about, ownName, by, without }) {
    assertMemoryOn(turn)
    const { at, context } = turn
    if (ownName && !about) {
      const name = await Memories.get(at, 'identity', 'name')
      const [draft] = await Drafts.stillDrafts(at, ['aboutMe'], 'name')
      return { reply: name ? `Your name is ${name.text}.` : (draft ?? NO_NAME) }
    }
    const pipeline = kinds.join() === 'lead' && !about && (await describeLeads(turn, by, without))
    if (pipeline) return { reply: pipeline }
    const kind = kinds[0] && kinds
    const found = about
      ? await Search.find(at, context.db.store, { search: stems(about).join(' ') || about, kind })
      : (await Memories.list(at, kind)).filter((memory) => kind || memory.kind !== 'timeZone')
    const saving = Object.entries(SAVED_BY).flatMap(([of, intent]) =>
      !kind || kinds.includes(of as KindName) ? intent : [],
    )
    const drafts = await Drafts.stillDrafts(at, saving, about)
    if (found.length === 0 && about) drafts.push(...(await stillUnsigned(turn, about)))
    if (found.length === 0 && drafts[0]) return { reply: ['I have nothing saved on that yet.', ...drafts].join('\n') }
    const price = found.length === 0 && about && !kind ? await describeLastPaid(turn, about) : undefined
    if (price) return { reply: `You have told me nothing about “${about}”. ${price}` }
    if (found.length === 0)
      return { reply: about ? `I remember nothing about “${about}” yet.` : whenEmpty(REMEMBERED, kinds) }
    const goals = await Goals.list(at, todayOf(turn))
    const describe = ({ kind, subject, text }: Memory): string => {
      const goal = goals.find((one) => kind === 'goal' && one.subject === subject)
      return goal ? Goals.describe(goal) : readable(text, turn.timeZone)
    }
    const outcome = listed(about ? HEADING : headingOf(kinds, found), found, describe, 'memory')
    return { ...outcome, reply: [outcome.reply, ...drafts].join('\n') }
  },
})
