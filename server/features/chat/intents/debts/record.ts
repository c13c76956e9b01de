import type { DebtRequest, Direction, SplitRequest } from '../../../../../shared/api/debts.ts'
import * as Money from '../../../../../shared/money.ts'
import type { DebtRow } from '../../../../db/tables/debts.ts'
import type { Scope } from '../../../../journal/journal.ts'
import { totalLeft } from '../../../debts/debts.ts'
import { findParty, openWith } from '../../../debts/parties.ts'
import * as Record from '../../../debts/record.ts'
import { examples } from '../../../intent/examples/index.ts'
import * as Line from '../../../intent/grammar/line.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { HandOver } from '../../../intent/intent.ts'
import * as Slot from '../../../intent/slot.ts'
import { assertMemoryOn } from '../../changes.ts'
import { type Card, define, type Handler, type Turn } from '../../definition.ts'
import * as Drafts from '../../drafts.ts'
import { anotherOne } from './context.ts'
import { DAY, DUE, date, sharedDue } from './dates.ts'
import { against } from './direction.ts'
import { withItems } from './items.ts'
import { orSpent, orUnpaid } from './known-price.ts'
import { leftOut } from './left-out.ts'
import { anyMemo, withReference } from './memo.ts'
import { change } from './outcome.ts'
import { followSum, ownShare } from './redraft.ts'
import { ONLY_ONCE } from './repeats.ts'
import { assertNew, cautionOf, spokenOf } from './restated.ts'
import { chiefly, FOR, I, orProper, SUM, several, WHO, who } from './slots.ts'
import { clauseAt, STORY, withStory } from './story.ts'
import { amountOrRate, askAmount, sumSlots } from './sum-slots.ts'
import { type Sum, totalOf, workingOf } from './sums.ts'

/** Its verbs are left where they stand, since a stranger's name is found beside them: "lent Jake 20 and Mike 35". */
function lending(verbs: string): Slot.Slot<true> {
  const isLoan = (said: Said): boolean => {
    const { line } = said
    const own = clauseAt(line, said.range('amount')?.start ?? 0)
    // In a list, an item with a verb of its own goes by that.
    const isOwn = /\bowes?\b/.test(Line.words(line, own)) && line.tokens.filter(({ type }) => type === 'number')[1]
    return (isOwn ? line.tokens.slice(own.start, own.end) : line.tokens).some(({ word }) =>
      verbs.split('|').includes(word),
    )
  }
  return { ...Slot.flag(), read: (said, name) => said.has(name) || (!said.has('worded') && isLoan(said)) || undefined }
}

const NOTE = '[(note [down]|fyi|remember|write down) [that]]'
const DETAILS = `${DAY} ${FOR} ${DAY} ${DUE}`

/** Where the name of a stranger who owes may stand, and that of one who is owed. */
const DEBTOR = [
  '{@:noun} [(from|at|in) [my|the] {word}] [still|now] (owes|owe|borrowed|needs|needed|(has|have|did) not (paid|pay)|never paid)',
  '(to|lent|loaned|spotted|fronted|covered|invoiced|billed) [my] {@:noun}',
  '({@:noun}|(my|the|our) {@:word}) [is|are|was|were|will|should|has to] [(going|meant|supposed) to] (reimburse|reimburses|reimbursing|refund me|refunding me|pay me|paying me)',
]
const CREDITOR = [
  'owe [my|the] {@:noun}',
  '{@:noun} (invoiced|billed|lent|loaned|sent|spotted|covered|paid|got|bought)',
  '(from|off|to) [my|the] {@:noun}',
  '(my|our) (lender: (@: {word} loan|mortgage|overdraft|credit card))',
]

export const ONE_DUE_DATE =
  'A debt has one due date and no instalments, so this is all of it. Tell me of each part once it is paid, and I’ll take it off.'

type Spoken = Sum &
  Partial<Record<'loan' | 'reversed' | 'instalment' | 'repeats', true | undefined>> &
  Pick<DebtRequest, 'memo' | 'date' | 'due'> & {
    who: string
    reference?: string | undefined
    leftOut?: string | undefined
  }

/** `working` shows how an amount that was not typed came about. */
type Worked = DebtRequest & { working?: string | undefined }

/** Whether the words that were taken for a memo only name the other side: "for a startup called Plover". */
function isName(memo = '', who: string): boolean {
  return memo.toLowerCase() === who.toLowerCase() || memo.endsWith(` ${who}`)
}

export function requestOf(direction: Direction): (spoken: Spoken) => (Worked & { remark?: string }) | HandOver {
  return ({ reversed, ...spoken }) => {
    if (reversed) return new HandOver(direction === 'in' ? 'iOwe' : 'owedToMe', spoken)
    const { who, loan, instalment, memo, date, due } = spoken
    return {
      direction,
      kind: loan ? 'loan' : 'invoice',
      name: who,
      amount: totalOf(spoken),
      working: workingOf(spoken),
      memo: withReference(isName(memo, who) ? undefined : memo, spoken.reference),
      date,
      due,
      ...(spoken.leftOut && { remark: spoken.leftOut }),
      ...(spoken.repeats && { remark: ONLY_ONCE }),
      ...(instalment && { remark: ONE_DUE_DATE }),
    }
  }
}

/** Marks patterns as saying which way the debt goes. */
export function worded(patterns: string[]): string[] {
  return patterns.map((pattern) => `(worded: ${pattern})`)
}

/** "No, 25" after a debt was recorded changes that debt. */
export function correct(done: Spoken, wanted: Spoken): HandOver {
  const { due, memo, who, reference } = wanted
  return new HandOver('editDebt', {
    who: done.who,
    was: totalOf(done),
    amount: totalOf(wanted),
    due,
    memo,
    reference,
    name: who,
  })
}

/** An open debt that a request may only be repeating. */
export async function twinOf(at: Scope, { name, direction, amount, memo }: DebtRequest): Promise<DebtRow | undefined> {
  return (await openWith(at, await findParty(at, name))).find(
    (debt) => debt.direction === direction && debt.leftAmount === Money.from(amount) && (!memo || memo === debt.memo),
  )
}

export async function draftOf(turn: Turn, request: Worked | SplitRequest): Promise<Card> {
  assertMemoryOn(turn)
  const working = 'working' in request && request.working ? ` That is ${request.working}.` : ''
  return { summary: `Record this? ${Record.describe(await Record.plan(turn.at, request))}.${working} Nothing is paid.` }
}

const record: Handler<Worked> = {
  needsTap: async (turn, request) => (await spokenOf(turn, request)).length > 0,
  async describe(turn, request) {
    assertMemoryOn(turn)
    const caution = cautionOf(turn.text, await spokenOf(turn, request), request)
    return { ...(await draftOf(turn, request)), caution }
  },
  act: (turn, request) =>
    change(turn, async (tx) => {
      // An earlier clause of this message may have recorded it since `needsTap` looked.
      const old = Drafts.ID.test(turn.key) ? [] : await spokenOf({ at: tx, text: turn.text }, request)
      assertNew(turn.text, old, request)
      const { summary, debts } = await Record.record(tx, `chat:${turn.key}`, request)
      const [debt] = debts as [DebtRow]
      const total = totalLeft(await openWith(tx, debt), debt.direction)
      const inAll = total > debt.amount ? ` That makes ${Money.usdc(total)} in all.` : ''
      const unpaid = debt.direction === 'out' ? ` I paid nothing. To pay, say “settle up with ${debt.name}”.` : ''
      return { summary: `Noted: ${summary}`, debts, more: inAll + unpaid }
    }),
}

export const owedToMe = define({
  kind: 'record',
  name: 'owedToMe',
  help: { group: 'Debts', label: 'Record what I am owed', say: 'lent Priya 20' },
  examples: examples.owedToMe,
  slots: withItems(
    withStory({
      due: sharedDue,
      date,
      ...sumSlots,
      reversed: against('in'),
      loan: lending('lent|lend|loaned|loan|borrowed|spotted|fronted|advanced|covered'),
      amount: Slot.required(orSpent(amountOrRate), askAmount('How much do they owe you?')),
      who: Slot.required(
        several(chiefly('{@:mention} [still] owes me', orProper(who(...DEBTOR, ...CREDITOR)))),
        'Who owes you?',
      ),
      memo: anyMemo,
      leftOut,
    }),
  ),
  sequels: [anotherOne('owedToMe')],
  patterns: worded([
    `${NOTE} ${WHO} [still|now|also] (owes|owe) (me|us) [${SUM}] ${DETAILS}`,
    `${WHO} (, ${WHO})* [,] (unsure: and) ${WHO} ((each|both|all) owe me ${SUM} [each]|owe me ${SUM} each) ${DETAILS}`,
    `${DAY} ${I} (loan: lent|loaned|spotted|fronted) (${WHO} ${SUM}|${SUM} to ${WHO}) ${DETAILS}`,
    `${DAY} ${WHO} [just] (loan: borrowed) ${SUM} [(from|off) me] ${DETAILS}`,
    `${I} (loan: paid|spent|put) {amount} [${STORY}] [,|.|and|but] ${WHO} (unsure: will|should|(needs|has|have|(is|are) (going|supposed|meant)) to) (reimburse me|pay me back)`,
  ]),
  resolve: requestOf('in'),
  follow: followSum,
  correct,
  ...record,
})

export const iOwe = define({
  kind: 'record',
  name: 'iOwe',
  help: { group: 'Debts', label: 'Record what I owe', say: 'I owe Priya 12 for pizza' },
  examples: examples.iOwe,
  slots: withItems(
    withStory({
      due: sharedDue,
      date,
      ...sumSlots,
      reversed: against('out'),
      loan: lending('lent|lending|loaned|loan|borrowed|spotted|fronted|advanced'),
      amount: Slot.required(orUnpaid(amountOrRate), askAmount('How much do you owe?')),
      who: Slot.required(
        several(chiefly('i [still] owe {@:mention}', orUnpaid(orProper(who(...CREDITOR, ...DEBTOR))))),
        'Whom do you owe?',
      ),
      memo: orUnpaid(anyMemo),
      leftOut,
    }),
  ),
  sequels: [
    anotherOne('iOwe'),
    {
      after: ['pay'],
      pattern:
        '[just] (note|write|put|remember|record) [down] [that] i owe (({who:pronoun}|{who:known}) [it|that]|it|that) [for now|instead]',
      carry: () => ({}),
    },
  ],
  patterns: worded([
    // With more after it, as in "I owe Noor 35, pay her", it may be the reason for an order.
    `${NOTE} (i|we) [still|now|also] owe (${WHO} [${SUM}]|${SUM} to ${WHO}) ${DETAILS} {end}`,
    `${DAY} ${WHO} [has] [just] (invoiced me [for]|billed me [for]|sent me (an invoice|a bill) (for|of)|(loan: lent|loaned|spotted) me) ${SUM} ${DETAILS} {end}`,
    `${DAY} ${I} ((loan: borrowed) ${SUM} (from|off) ${WHO}|(got|received) (an invoice|a bill) from ${WHO} (for|of) ${SUM}) ${DETAILS} {end}`,
  ]),
  resolve: requestOf('out'),
  redrafts: ownShare,
  follow: followSum,
  correct,
  ...record,
})
