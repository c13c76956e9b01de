import * as Money from '../../../../../shared/money.ts'
import { counted } from '../../../../../shared/words.ts'
import { figuresOf } from '../../../advice/figures.ts'
import { examples } from '../../../intent/examples/index.ts'
import { HandOver } from '../../../intent/intent.ts'
import { assertMemoryOn } from '../../changes.ts'
import { define } from '../../definition.ts'
import { lasting } from './spendable.ts'

export const runway = define({
  kind: 'balance',
  name: 'runway',
  help: { group: 'Questions', label: 'See how long my money lasts', say: 'how long will my money last?' },
  examples: examples.runway,
  slots: lasting,
  patterns: ['how long (will|would|does) my money last|what is my (runway|burn rate)'],
  resolve: (slots) => (slots.until || slots.length ? new HandOver('safeToSpend', slots) : {}),
  async answer(turn) {
    assertMemoryOn(turn)
    const { overview, ledger, spent, days } = await figuresOf(turn.context, turn.at)
    if (spent.total === 0n) return { reply: 'I know of no recent spending, so I can’t tell how long your money lasts.' }
    const [funds, where] = overview.vault ? [Money.from(overview.available), 'vault'] : [ledger ?? 0n, 'ledger']
    const pace = `You spent ${Money.usdc(spent.total)} in the last ${counted(days, 'day')}.`
    if (funds <= 0n) return { reply: `${pace} Nothing is left in your ${where}.` }
    const lasts = counted(Number((funds * BigInt(days)) / spent.total), 'day')
    return {
      reply: `${pace} At that pace, with nothing coming in, the ${Money.usdc(funds)} in your ${where} lasts about ${lasts}.`,
    }
  },
})
