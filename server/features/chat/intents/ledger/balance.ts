import * as Money from '../../../../../shared/money.ts'
import type { Scope } from '../../../../journal/journal.ts'
import { examples } from '../../../intent/examples/index.ts'
import { HandOver } from '../../../intent/intent.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Balance from '../../../ledger/balance.ts'
import * as Edits from '../../../ledger/edits.ts'
import * as Totals from '../../../ledger/totals.ts'
import { assertMemoryOn } from '../../changes.ts'
import { define } from '../../definition.ts'
import { edit } from './outcome.ts'
import { entryOf, ROUGHLY, record } from './recording.ts'

export const setOpening = define({
  kind: 'record',
  name: 'setOpening',
  help: { group: 'Ledger and goals', label: 'Give my starting balance', say: 'I have 300 to start' },
  examples: examples.setOpening,
  shownBy: 'balance',
  slots: { amount: Slot.required(Slot.amount({ zero: true }), 'How much do you have to start with?') },
  patterns: [
    '(i|we) have [got] {amount} to (start|begin) [with]',
    '(i am starting|(unsure: starting|start)) [out|off] with {amount}',
    '[set] [my] (starting|opening) balance [is|to|of|:] {amount}',
  ],
  resolve: entryOf('opening'),
  correct: (_, { amount }) => new HandOver('setOpening', { amount }),
  ...record,
})

/** A larger difference is more likely a misunderstanding than spending that was forgotten. */
const MAX_UNASKED_ADJUSTMENT = Money.from('100')

/** What the ledger would gain or lose as an entry, to stand at an amount. A first starting balance is no such entry. */
async function adjustment(at: Scope, amount: string): Promise<bigint> {
  const gap = Money.from(amount) - (await Totals.balance(at))
  return gap > 0n && !(await Balance.startedOn(at)) ? 0n : gap
}

export const adjustBalance = define({
  kind: 'record',
  name: 'adjustBalance',
  help: { group: 'Ledger and goals', label: 'Correct my balance', say: 'I have 40 left' },
  examples: examples.adjustBalance,
  shownBy: 'balance',
  slots: { amount: Slot.required(Slot.amount({ zero: true }), 'How much do you have now?') },
  patterns: [
    `(i|we) [only|now] have [only] [got] ${ROUGHLY} {amount} (left [(till|until) {phrase}]|to my name|in total|(unsure: in (cash|savings|the bank)))`,
    '(unsure: set|change|correct|update|fix) my (balance|ledger) to {amount}',
    `(unsure: i [currently|now|only] have [got]) ${ROUGHLY} {amount}`,
  ],
  async needsTap({ text, at }, { amount }) {
    const gap = await adjustment(at, amount)
    // "I have 300 left as well" gives a part of the balance, and not all of it.
    return /\b(?:as well|also|too|and|plus)\b/i.test(text) || (gap < 0n ? -gap : gap) > MAX_UNASKED_ADJUSTMENT
  },
  correct: (_, { amount }) => new HandOver('adjustBalance', { amount }),
  async describe(turn, { amount }) {
    assertMemoryOn(turn)
    const now = await Balance.known(turn.at)
    const from = now === undefined ? '' : ` from ${Money.display(now)}`
    const gap = await adjustment(turn.at, amount)
    const entry = gap < 0n ? `${Money.display(-gap)} as spending` : `${Money.display(gap)} as income`
    return {
      reply: `I take that for all the money that you have, your vault included${gap ? `, and would record the difference of ${entry}` : ''}. If it is only a part, don’t confirm.`,
      summary: `Bring your ledger${from} to ${Money.usdc(amount)}? Nothing is paid.`,
    }
  },
  act: (turn, { amount }) => edit(turn, (tx) => Edits.adjust(tx, `chat:${turn.key}`, Money.from(amount))),
})
