import type { DebtRequest, Direction, SplitRequest } from '../../../../../shared/api/debts.ts'
import * as Money from '../../../../../shared/money.ts'
import type { DebtRow } from '../../../../db/tables/debts.ts'
import type { Scope } from '../../../../journal/journal.ts'
import { OPPOSITE } from '../../../debts/books.ts'
import { totalLeft } from '../../../debts/debts.ts'
import { findParty, openWith } from '../../../debts/parties.ts'
import * as Record from '../../../debts/record.ts'
import { examples } from '../../../intent/examples/index.ts'
import { HandOver } from '../../../intent/intent.ts'
import * as Slot from '../../../intent/slot.ts'
import { assertMemoryOn } from '../../changes.ts'
import { type Card, define, type Handler, type Turn } from '../../definition.ts'
import { change } from './outcome.ts'
import { amount, DAY, DUE, date, due, FOR, I, memo, SUM, several, WHO, who } from './slots.ts'
import { askAmount, followSum, type Sum, sumSlots, totalOf } from './sums.ts'

const NOTE = '[(note [down]|remember|write down) [that]]'
const DETAILS = `${DAY} ${FOR} ${DAY} ${DUE}`

type Spoken = Sum & { who: string; loan?: true | undefined; reversed?: true | undefined } & Pick<
    DebtRequest,
    'memo' | 'date' | 'due'
  >

export function requestOf(direction: Direction): (spoken: Spoken) => DebtRequest {
  return ({ who, loan, reversed, memo, date, due, ...sum }) => ({
    direction: reversed ? OPPOSITE[direction] : direction,
    kind: loan ? 'loan' : 'invoice',
    name: who,
    amount: totalOf(sum),
    memo,
    date,
    due,
  })
}

/** "No, 25" after a debt was recorded changes that debt. */
export function correct(done: Spoken, wanted: Spoken): HandOver {
  const { due, memo, who } = wanted
  return new HandOver('editDebt', { who: done.who, was: totalOf(done), amount: totalOf(wanted), due, memo, name: who })
}

/** An open debt that a request may only be repeating. */
export async function twinOf(at: Scope, { name, direction, amount, memo }: DebtRequest): Promise<DebtRow | undefined> {
  return (await openWith(at, await findParty(at, name))).find(
    (debt) => debt.direction === direction && debt.leftAmount === Money.from(amount) && (!memo || memo === debt.memo),
  )
}

export async function draftOf(turn: Turn, request: DebtRequest | SplitRequest): Promise<Card> {
  assertMemoryOn(turn)
  return { summary: `Record this? ${Record.describe(await Record.plan(turn.at, request))}. Nothing is paid.` }
}

const record: Handler<DebtRequest> = {
  needsTap: async ({ at }, request) => (await twinOf(at, request)) !== undefined,
  async describe(turn, request) {
    const isRepeat = await twinOf(turn.at, request)
    const caution = isRepeat && 'A debt of that amount is open already. This would be a second one.'
    return { ...(await draftOf(turn, request)), caution }
  },
  act: (turn, request) =>
    change(turn, async (tx) => {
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
  slots: {
    due,
    date,
    ...sumSlots,
    reversed: Slot.flag(),
    loan: Slot.flag('lent|lend|loaned|loan|borrowed|spotted|fronted|advanced|covered'),
    amount: Slot.required(amount, askAmount('How much do they owe you?')),
    who: Slot.required(
      several(
        who(
          '{@:noun} [(from|at|in) [my|the] {word}] [still|now] (owes|borrowed|needs|needed)',
          '(to|lent|loaned|spotted|fronted|covered) [my] {@:noun}',
        ),
      ),
      'Who owes you?',
    ),
    memo,
  },
  patterns: [
    `${NOTE} ${WHO} [still|now|also] (owes|owe) (me|us) [${SUM}] ${DETAILS}`,
    `${WHO} (, ${WHO})* [,] (unsure: and) ${WHO} ((each|both|all) owe me ${SUM} [each]|owe me ${SUM} each) ${DETAILS}`,
    `${DAY} ${I} (loan: lent|loaned|spotted|fronted) (${WHO} ${SUM}|${SUM} to ${WHO}) ${DETAILS}`,
    `${DAY} ${WHO} [just] (loan: borrowed) ${SUM} [(from|off) me] ${DETAILS}`,
  ],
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
  slots: {
    due,
    date,
    ...sumSlots,
    reversed: Slot.flag(),
    loan: Slot.flag('lent|loaned|loan|borrowed|spotted|fronted|advanced'),
    amount: Slot.required(amount, askAmount('How much do you owe?')),
    who: Slot.required(
      several(
        who(
          '(owe|from|off|to) [my|the] {@:noun}',
          '{@:noun} (invoiced|billed|lent|loaned|sent|spotted|covered|paid|got|bought)',
        ),
      ),
      'Whom do you owe?',
    ),
    memo,
  },
  patterns: [
    // With more after it, as in "I owe Noor 35, pay her", it may be the reason for an order.
    `${NOTE} (i|we) [still|now|also] owe (${WHO} [${SUM}]|${SUM} to ${WHO}) ${DETAILS} {end}`,
    `${DAY} ${WHO} [has] [just] (invoiced me [for]|billed me [for]|sent me (an invoice|a bill) (for|of)|(loan: lent|loaned|spotted) me) ${SUM} ${DETAILS} {end}`,
    `${DAY} ${I} ((loan: borrowed) ${SUM} (from|off) ${WHO}|(got|received) (an invoice|a bill) from ${WHO} (for|of) ${SUM}) ${DETAILS} {end}`,
  ],
  resolve: requestOf('out'),
  follow: followSum,
  correct,
  ...record,
})
