import * as Money from '../../../../../shared/money.ts'
import { DAY, PERIODS } from '../../../../../shared/time.ts'
import { counted } from '../../../../../shared/words.ts'
import { figuresOf } from '../../../advice/figures.ts'
import { examples } from '../../../intent/examples/index.ts'
import { HandOver } from '../../../intent/intent.ts'
import * as Slot from '../../../intent/slot.ts'
import { assertMemoryOn } from '../../changes.ts'
import { define } from '../../definition.ts'
import { lasting } from './spendable.ts'

export const runway = define({
  kind: 'balance',
  name: 'runway',
  help: { group: 'Questions', label: 'See how long my money lasts', say: 'how long will my money last?' },
  examples: examples.runway,
  method:
    'That is your vault’s balance, at the pace of all your spending in the last 30 days, with nothing coming in. A bill such as rent counts only if it was paid within those days.',
  slots: { ...lasting, amount: Slot.amount(), period: Slot.choice({ day: 'day', week: 'week', month: 'month' }) },
  patterns: ['how long (will|would|does) my money last|what is my (runway|burn rate)'],
  resolve: ({ until, length, ...rate }) => (until || length ? new HandOver('safeToSpend', { until, length }) : rate),
  async answer(turn, { amount, period }) {
    assertMemoryOn(turn)
    const { overview, ledger, ...lately } = await figuresOf(turn.context, turn.at)
    const [spent, days] =
      amount && period ? [Money.from(amount), PERIODS[period] / DAY] : [lately.spent.total, lately.days]
    if (spent === 0n) return { reply: 'I know of no recent spending, so I can’t tell how long your money lasts.' }
    const [funds, where] = overview.vault ? [Money.from(overview.available), 'vault'] : [ledger ?? 0n, 'ledger']
    const pace =
      amount && period
        ? `Say that you spend ${Money.usdc(spent)} a ${period}.`
        : `You spent ${Money.usdc(spent)} in the last ${counted(days, 'day')}.`
    if (!overview.vault && ledger === undefined)
      return {
        reply: `${pace} To tell how long your money lasts I need to know what you have, as in “I have 40 left”.`,
      }
    const first = amount && !period ? Money.from(amount) : 0n
    if (funds <= 0n) return { reply: `${pace} Nothing is left in your ${where}.` }
    const lasts = counted(Number((Money.left(funds, first) * BigInt(days)) / spent), 'day')
    return {
      reply: `${pace} At that pace, with nothing coming in, the ${Money.usdc(funds)} in your ${where}${first ? `, less ${Money.display(first)},` : ''} lasts about ${lasts}.`,
    }
  },
})
