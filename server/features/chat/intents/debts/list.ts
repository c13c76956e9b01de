import type { Tx } from '../../../../journal/journal.ts'
import { examples } from '../../../intent/examples/index.ts'
import { PRONOUN } from '../../../intent/grammar/contacts.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { lastPerson } from '../../../intent/people.ts'
import * as Slot from '../../../intent/slot.ts'
import { assertMemoryOn } from '../../changes.ts'
import { define, type Turn } from '../../definition.ts'
import { PART_DUE, STRETCH, stretch } from '../coming/stretch.ts'
import { without } from '../coming/without.ts'
import { ABOUT_DEBTS, personIn, RECORDING } from './context.ts'
import { draftsOf, passOver, recordDraft, rehearse } from './drafted.ts'
import { edit } from './edit.ts'
import type { Lending } from './lend.ts'
import { forgive, repay } from './repaid.ts'
import { direction, GROUP, nameIn, several, WHO, who } from './slots.ts'
import { type Asked, standing } from './standing.ts'
import { describeShare, WORKINGS, workingSlots } from './workings.ts'

const oneWay = direction([
  '(out: (i|we) [still|currently] owe|i have to pay back)',
  '(in: (owes|owe|owed [to]|paid|pay|owing) me|i [still] owed|owes|invoices|invoice|(come|coming) in|landing)',
])
const NET = /\b(?:net(?! \d)|on balance|up or down|in the (?:hole|red|black))\b/i
/** Without one of these, "today" or "this month" only says when the question is asked. */
const FALLS_DUE = /\b(?:due|com(?:e|es|ing)|incoming|land\w*|arriv\w*|expect\w*|next|get(?:ting)? paid)\b/i
const CONDITION =
  /(?<!\b(?:know|see|check|me) )\b(?:if|once) (?:\S+ ){1,3}(?:pays?|paid|repa\w+|settle\w*|clear\w*)\b[^,.?!]{0,40}/i
const BOTH_WAYS =
  /\bwho owes whom?\b|^(?=.*\b(?:i|we) (?:still )?owe\b).*\b(?:(?:owes?|owed(?: to)?) (?:me|us)|(?:am i|i am|i['’]?m) owed)\b/i

export const STILL_DRAFTS = 'Counting what is still a draft, and needs your tap on Confirm:'

type Apply = (turn: Turn, tx: Tx, id: string, args: never) => Promise<unknown>

const recording: Apply = (_, tx, id, request) => recordDraft(tx, id, request)

/** What confirming a draft does to debts, by its intent. */
const DRAFTED: Record<string, Apply> = {
  ...Object.fromEntries(RECORDING.map((name) => [name, recording])),
  lend: (_, tx, id, { loan }: Lending) => recordDraft(tx, id, loan),
  debtRepaid: repay,
  forgiveDebt: forgive,
  editDebt: edit,
}

/** What some work would come to once the open drafts about debts were confirmed. Undefined if there are none. */
export async function ifConfirmed<T>(turn: Turn, work: (tx: Tx) => Promise<T>): Promise<T | undefined> {
  const drafts = await draftsOf(turn.at, Object.keys(DRAFTED))
  if (!drafts[0]) return undefined
  return rehearse(turn, async (tx) => {
    for (const { id, content } of drafts)
      await DRAFTED[String(content.intent.intent)]?.(turn, tx, id, content.intent.args as never).catch(passOver)
    return work(tx)
  })
}

/** "They" are then not only whoever was last spoken of. The answer lists each. */
const SEVERAL = /\b(?:they|them)\b.*\b(?:(?:al)?together|combined|both)\b|\b(?:two|three|both|all) of them\b/i
const GENERAL = /^(?:who|whom|(?:any|every)(?:one|body)|people|clients|invoices|debts|else|each|which)$/

/** Whether a question is about everybody, whoever was last spoken of: "anyone still waiting on their money?" */
function isGeneral(said: Said): boolean {
  const isNamed = said.has('who') && !/^(?:their|them|they)$/.test(said.word('who')) && personOf(said)
  const isBetweenTwo =
    /\bwho owes who|\beach other/i.test(said.line.text) && (said.has('us') || PRONOUN.test(said.text('who')))
  const isOverall = NET.test(said.line.text) || said.has('without') || SEVERAL.test(said.line.text)
  return !isNamed && !isBetweenTwo && (isOverall || said.line.tokens.some(({ word }) => GENERAL.test(word)))
}

function personOf(said: Said): string | undefined {
  if (said.has('us')) return lastPerson(said.scene)
  return said
    .word('who')
    .split(' ')
    .some((word) => GROUP.test(word))
    ? undefined
    : nameIn(said, 'who')
}

export const listDebts = define({
  kind: 'recall',
  name: 'listDebts',
  help: { group: 'Debts', label: 'Who owes what', say: 'who hasn’t paid me?' },
  examples: examples.listDebts,
  slots: {
    ...workingSlots,
    span: {
      ...stretch,
      read: (said, name) =>
        said.has('span') && !said.scene.amended?.span && !said.has('short') && !FALLS_DUE.test(said.line.text)
          ? undefined
          : stretch.read(said, name),
    } as typeof stretch,
    without,
    most: Slot.flag('most|biggest|largest'),
    condition: { ...Slot.text(), read: ({ line }) => CONDITION.exec(line.text)?.[0].trim() } as Slot.Slot<string>,
    both: {
      ...Slot.flag(),
      read: ({ line }) => NET.test(line.text) || BOTH_WAYS.test(line.text) || undefined,
    } as Slot.Slot<true>,
    overdue: Slot.flag('overdue|late|past due'),
    when: { ...Slot.flag(), read: ({ line }) => /\bwhen'?s?\b/i.test(line.text) || undefined } as Slot.Slot<true>,
    numbered: {
      ...Slot.flag(),
      read: ({ line }) => /\b(?:invoice|numbers?)\b/i.test(line.text) || undefined,
    } as Slot.Slot<true>,
    direction: oneWay,
    who: several({
      ...who('(does|has|do i [still] owe|with) [my|the] {@:noun}', '(us: we|us)'),
      read: personOf,
    }),
    everyone: { ...Slot.flag(), read: (said) => isGeneral(said) || undefined } as Slot.Slot<true>,
  },
  follow: (before, said) => ({
    ...before,
    everyone: undefined,
    when: undefined,
    split: undefined,
    condition: undefined,
    ...(said.direction && { both: undefined }),
    ...(said.span && { overdue: undefined }),
    ...((said.who ?? said.overdue) && { span: undefined, without: undefined }),
    ...(said.everyone && { who: undefined }),
    ...said,
  }),
  resolve: ({ everyone, who, both, direction, ...asked }): Asked => ({
    ...asked,
    ...(!everyone && { who }),
    ...(!both && { direction }),
  }),
  sequels: [
    {
      after: ABOUT_DEBTS,
      pattern: `(in: (has|have|did) ({who:known}|{who:person}|(who: they)|{who:noun}|anyone|everyone) [else] (paid|pay|settled) [me] [back|up|it|that] [yet]|has (anything|it|the money) (come in|arrived|landed) from {who:pronoun} [yet])`,
      carry: () => ({}),
    },
    { after: ABOUT_DEBTS, pattern: WORKINGS, carry: (slots) => ({ who: personIn(slots) }) },
    {
      after: ['listDebts'],
      pattern: PART_DUE,
      carry: ({ who, direction, without }) => ({ who, direction, without }),
    },
    {
      after: ABOUT_DEBTS,
      pattern:
        '[what is|how much is] [the|my|that] net [position|total]|[net [,]] am i up or down [overall] [and by how much]',
      carry: () => ({}),
    },
    { after: ['debtRepaid'], pattern: '(what|how) about {who:known}', carry: () => ({}) },
    {
      after: ABOUT_DEBTS,
      pattern: `(what|how much) is [still] (left|outstanding|owed|owing) [to pay] [(on|of|after) (it|that [one])] [now]|when (will|do) i get paid|(what|which) (date|day) (is|does) (it|that) [make it|(land|fall) on]|(what is|what was) (the|its) [invoice] number|(what|how much) (is|was) (his|her) (share|part|half) [again]|how (late|overdue) is (it|that [one]) [now]
        |[what is|how much is] [the|my] [new] total [on (it|that)] [now]|(what|how much) [is] left|are we (square|even|good|quits) [now]|is (it|that [one]) (late|overdue) [yet|now]|when (is|'s|does|will) (it|that [one]|the rest) [fall|come|be] due|what is the due date [now]|{who:known} still has not [paid]`,
      carry: (slots) => ({ who: personIn(slots) }),
    },
    {
      after: ABOUT_DEBTS,
      pattern: `who (is left|else [owes me])|(everyone|everybody|anyone|anybody) else|what is (each|everyone 's) share|where (does that leave (us|me)|are we [at]|do (we|i|things) stand)|is anything (overdue: overdue|late)
        |(how much|what) is (that|it) (each|per person|a head)|(they|everyone) [each|all|both] (owe|owes) me [a] (third|quarter|half|their share)`,
      carry: () => ({}),
    },
  ],
  patterns: [
    `(in: (what|how much) [money] (is|should be|will be|do i have) ([due] coming in|due to come in|landing)) ${STRETCH}|(out: (what|how much) do i owe) ${STRETCH}`,
    '(in: who ([still] owes me [money|what|anything]|[still] has not paid [me] [back]|[still] has to pay me [back])) [yet]',
    `(in: (what|how much) [money] (am i [still] owed|is [still] owed to me|does ${WHO} [still] owe [me])|does ${WHO} [still] owe me [money|anything])`,
    `(out: (what|how much|who|whom) do i [still] owe [${WHO}|money [to]]|do i [still] owe (${WHO}|anyone|anybody) [money|anything]|do i [still] owe anything)`,
    '[show|list|what are|which are|any] [me] [my|the|all] [open|unpaid|outstanding|(overdue: overdue|late)] (debts|ious|(in: invoices))',
    '(what|which) (debts|(in: invoices)) are [still] (open|unpaid|outstanding|(overdue: overdue|late))|who owes (who|whom|what)',
  ],
  async answer(turn, asked) {
    assertMemoryOn(turn)
    const { at } = turn
    if (asked.split) return { reply: await describeShare(at, asked.split) }
    const now = await standing(at, asked)
    const then = await ifConfirmed(turn, (tx) => standing(tx, asked))
    if (!then || then.reply === now.reply) return now
    return { reply: `${STILL_DRAFTS}\n${then.reply}` }
  },
})
