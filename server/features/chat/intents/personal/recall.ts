import { isAddress } from 'viem'
import { z } from 'zod'
import type { Memory } from '../../../../../shared/api/changes.ts'
import type { KindName } from '../../../../../shared/kinds/index.ts'
import { hasLapsed } from '../../../../../shared/kinds/limit.ts'
import * as Money from '../../../../../shared/money.ts'
import * as Name from '../../../../../shared/reading/name.ts'
import { counted } from '../../../../../shared/words.ts'
import { payeeCards } from '../../../../actions/present.ts'
import * as Memories from '../../../../memory/memories.ts'
import { examples } from '../../../intent/examples/index.ts'
import { seek } from '../../../intent/grammar/seek.ts'
import { HandOver } from '../../../intent/intent.ts'
import { nameOf } from '../../../intent/party.ts'
import { lastPerson } from '../../../intent/people.ts'
import { fitting, stems } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Goals from '../../../ledger/goals.ts'
import { locate } from '../../../names/request.ts'
import * as Search from '../../../recall/search.ts'
import { assertMemoryOn } from '../../changes.ts'
import { define, type Outcome } from '../../definition.ts'
import * as Drafts from '../../drafts.ts'
import { stillWaiting } from '../../still-waiting.ts'
import { readable } from '../../words.ts'
import { todayOf } from '../past/answer.ts'
import { SHOW } from '../phrases.ts'
import { categoryIn } from '../rules/slots.ts'
import { deadline } from './deadline.ts'
import { describeLeads } from './pipeline.ts'

const MAX_LINES = 15

/** What is about the owner comes before rules and payees. */
const FIRST = ['identity', 'goal', 'habit', 'lead', 'preference', 'note', 'limit', 'budget', 'reserve']

/** A list that can be asked for: the pattern of its names, what it holds, and what to say if it is empty. */
type List = { names: string; kinds: KindName[]; empty: string }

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

const LIMITS: KindName[] = ['limit', 'payeeLimit', 'budget', 'frequency', 'cooldown', 'reserve']
const ALL_RULES: List = {
  names: 'rules|settings',
  kinds: [...LIMITS, 'newPayees', 'trust', 'block', 'blockName', 'freeze'],
  empty: 'You have no rules yet, so I ask before every payment. Try “you can spend up to 100 without asking”.',
}
const RULES: List[] = [
  ALL_RULES,
  { ...ALL_RULES, names: '[spending] (limit|limits)|auto-approve|auto approve', kinds: LIMITS },
  {
    names: '[daily|weekly|monthly] (budget|budgets)',
    kinds: ['budget'],
    empty: 'You have no budget. To set one, say “spend at most 100 a week”.',
  },
  { names: 'reserve', kinds: ['reserve'], empty: 'You keep no reserve. To keep one, say “keep 200 in reserve”.' },
  {
    names: 'blocks|[who is on my] (blocklist|block list)|blocked [payees|addresses]|who (is|have i) blocked',
    kinds: ['block', 'blockName'],
    empty: 'Nobody is blocked.',
  },
  { names: 'trusted|who (is trusted|do i trust)', kinds: ['trust'], empty: 'You have marked nobody as trusted.' },
]

function patternOf(lists: List[]): string {
  return lists.map(({ names }, index) => `(list${index}: ${names})`).join('|')
}

function kindsOf(lists: List[]): Slot.Slot<KindName[]> {
  return Slot.custom({
    schema: z.array(z.string()) as z.ZodType<KindName[]>,
    read: (said) => lists.find((_, index) => said.has(`list${index}`))?.kinds,
    find: [patternOf(lists)],
  })
}

function whenEmpty(lists: List[], kinds: KindName[]): string {
  return lists.find((list) => list.kinds.join() === kinds.join())?.empty ?? 'I remember nothing about that yet.'
}

function listed(heading: string, found: Memory[], describe: (memory: Memory) => string, screen: string): Outcome {
  const rank = ({ kind }: Memory): number => (FIRST.includes(kind) ? FIRST.indexOf(kind) : FIRST.length)
  const shown = found.toSorted((a, b) => rank(a) - rank(b)).slice(0, MAX_LINES)
  const reply = [heading, ...shown.map((memory) => `• ${describe(memory)}`)].join('\n')
  const more = found.length - shown.length
  return more > 0 ? { reply: `${reply}\n…and ${more} more.`, prompts: [`open:${screen}`] } : { reply }
}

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
          : said.thing(name)?.replace(/^me so far$| again$/i, '') ||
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
  resolve({ kinds = [], about, ownName, all, by }, { last, change }) {
    // Amid talk of leads, "what is still open?" asks for those, and not for all that is remembered.
    const isOnLeads = [last, change].some(
      (topic) => /Lead$/.test(topic?.intent ?? '') || String(topic?.frames[0]?.slots.kinds) === 'lead',
    )
    const lacksSubject = !kinds[0] && !about && !ownName && !all
    return { kinds: lacksSubject && isOnLeads ? (['lead'] as KindName[]) : kinds, about, ownName, by }
  },
  follow: (_, said) => said,
  async answer(turn, { kinds, about, ownName, by }) {
    assertMemoryOn(turn)
    const { at, context } = turn
    if (ownName && !about) {
      const name = await Memories.get(at, 'identity', 'name')
      const [draft] = await Drafts.stillDrafts(at, ['aboutMe'], 'name')
      return { reply: name ? `Your name is ${name.text}.` : (draft ?? NO_NAME) }
    }
    const pipeline = kinds.join() === 'lead' && !about && (await describeLeads(turn, by))
    if (pipeline) return { reply: pipeline }
    const kind = kinds[0] && kinds
    const found = about
      ? await Search.find(at, context.db.store, { search: stems(about).join(' ') || about, kind })
      : (await Memories.list(at, kind)).filter((memory) => kind || memory.kind !== 'timeZone')
    const saving = Object.entries(SAVED_BY).flatMap(([of, intent]) =>
      !kind || kinds.includes(of as KindName) ? intent : [],
    )
    const drafts = await Drafts.stillDrafts(at, saving, about)
    if (found.length === 0 && drafts[0]) return { reply: ['I have nothing saved on that yet.', ...drafts].join('\n') }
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

export const listRules = define({
  kind: 'recall',
  name: 'listRules',
  help: { group: 'Rules', label: 'See my rules', say: 'what limits have I got?' },
  examples: examples.listRules,
  slots: {
    payee: Slot.payee(['[for|on] {@:mention}', '{@:person}']),
    kinds: kindsOf(RULES),
    its: Slot.flag('its'),
    about: Slot.custom({
      schema: z.string(),
      read: (said) => categoryIn(seek(said, 'my {about:thing} budget'), 'about'),
    }),
  },
  sequels: [
    {
      after: ['setLimit', 'setBudget', 'setReserve'],
      pattern: '[confirm|check] [that] (it is|is it|my limit is|is my limit) still {number}',
      carry: () => ({}),
    },
    { after: ['block'], pattern: 'why (can not i|can i not) pay ({payee:known}|{payee:pronoun})', carry: () => ({}) },
  ],
  patterns: [
    `[${SHOW}] [all] [my|the|your] (${patternOf(RULES)})|what (${patternOf(RULES)}) (do (i|you) have|have i [got|set])`,
    'is ({payee:known}|{payee:person}) [still] (blocked|trusted)',
    'what is my {thing} budget',
  ],
  changedBy({ kinds = ['limit'], payee, about }, { memories }) {
    if (about) return new HandOver('setCategoryBudget', { category: about })
    const [only] = kinds.length === 1 ? kinds : []
    const [budget, another] = memories.filter(({ kind }) => kind === 'budget')
    if (only === 'budget') return new HandOver('setBudget', { period: another ? undefined : budget?.subject })
    return new HandOver(only === 'reserve' ? 'setReserve' : 'setLimit', { payee })
  },
  resolve({ kinds = ALL_RULES.kinds, payee, its, about }, { subjects }) {
    if (about) return new HandOver('budgetLeft', { about })
    return its && subjects?.agent ? new HandOver('listAgents', { agent: subjects.agent }) : { kinds, payee }
  },
  follow: (_, said) => said,
  async answer(turn, { kinds, payee }) {
    const to = payee && (await locate(turn, payee)).to
    const all = await Memories.list(
      turn.at,
      payee ? ALL_RULES.kinds : kinds.includes('budget') ? [...kinds, 'categoryBudget'] : kinds,
    )
    const concerns = ({ kind, subject }: Memory): boolean =>
      subject === to || (kind === 'blockName' && payee !== undefined && subject === Name.key(nameOf(payee)))
    const found = payee ? all.filter(concerns) : all
    const off = turn.memoryOff ? '\nMemory is off, so for now every payment waits for you.' : ''
    const ofPayees = /^(?:trust|block|unblock)$/
    const setting = turn.intents.flatMap(({ name, help }) =>
      help.group === 'Rules' || name === 'setCategoryBudget' || ofPayees.test(name) ? name : [],
    )
    const drafts = await Drafts.stillDrafts(turn.at, setting, payee && nameOf(payee))
    const waits = ofPayees.test(turn.unfinished?.intent ?? '') && (await stillWaiting(turn, drafts.join()))
    const pending = [...drafts, ...(waits ? [waits] : [])].map((line) => `\n${line}`).join('')
    if (found.length === 0)
      return {
        reply:
          (payee ? `No rule names ${nameOf(payee)}, so your general rules apply.` : whenEmpty(RULES, kinds)) + pending,
      }
    const cardOf = await payeeCards(
      turn.at,
      found.slice(0, 200).flatMap(({ subject }) => (isAddress(subject) ? subject : [])),
    )
    const general = await Memories.get(turn.at, 'limit')
    const describe = ({ kind, subject, text, value, signed }: Memory): string => {
      const name = isAddress(subject) && cardOf(subject).name
      const lapsed = kind === 'payeeLimit' && hasLapsed({ amount: String(value?.amount), signed }, general)
      return `${text}${name ? ` (${name})` : ''}${lapsed ? '. This has lapsed, so your general limit applies.' : ''}`
    }
    const outcome = listed('Your rules:', found, describe, 'rules')
    return { ...outcome, reply: outcome.reply + off + pending }
  },
})
