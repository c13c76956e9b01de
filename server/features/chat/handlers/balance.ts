import type { Overview } from '../../../../shared/api/vault.ts'
import * as Money from '../../../../shared/money.ts'
import { counted } from '../../../../shared/words.ts'
import { lookAgain } from '../../../actions/judge.ts'
import { overview } from '../../../actions/overview.ts'
import type { Handler, Turn } from '../definition.ts'
import { standing } from './summary.ts'

/** The vault as it stands. If the chain does not answer, as it last stood, with a line that says so. */
export async function look({ context, at }: Turn): Promise<Overview & { stale: string[] }> {
  const stale = await lookAgain(context, at.owner).then(
    () => [],
    () => ['The chain isn’t answering, so this is the last that I saw.'],
  )
  return { ...(await overview(context, at)), stale }
}

function allowance({ frozen, limit, maySpend }: Overview, memoryOff: boolean): string {
  if (frozen) return 'Payments are frozen.'
  if (memoryOff) return 'Memory is off, so I ask before every payment.'
  if (limit === null) return 'You haven’t given me a limit, so I ask before every payment.'
  return `I may still spend ${Money.usdc(maySpend)} without asking, up to ${Money.display(limit)} at a time.`
}

export const balance: Handler<unknown> = {
  async answer(turn) {
    const seen = await look(turn)
    const { vault, available, waiting, stale } = seen
    const ledger = await standing(turn)
    if (!vault) return { reply: ['You have no vault yet.', ...ledger, ...stale].join(' '), prompts: ['open:vault'] }
    const leaving = Money.from(vault.balance) - Money.from(available)
    const lines = [
      `Your vault holds ${Money.usdc(vault.balance)}${leaving > 0n ? `, with ${Money.display(leaving)} on its way out` : ''}.`,
      ...(seen.earning === '0' ? [] : [`Another ${Money.usdc(seen.earning)} is earning.`]),
      allowance(seen, turn.memoryOff),
      ...(waiting.payments > 0 ? [`You have ${counted(waiting.payments, 'payment')} waiting for you.`] : []),
    ]
    return { reply: [...lines, ...ledger, ...stale].join(' ') }
  },
}
