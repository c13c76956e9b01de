import type { CatalogueEntry, Figures, Opportunity } from '../../../shared/api/earn.ts'
import type { Decision, Reason } from '../../../shared/api/payments.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Money from '../../../shared/money.ts'
import { inputFor } from '../../actions/facts.ts'
import { decide, lookAgain } from '../../actions/judge.ts'
import { kindOf } from '../../actions/kinds/index.ts'
import type { Actor } from '../../actions/order.ts'
import type { Core } from '../../core.ts'
import { scope } from '../../journal/journal.ts'
import type { Input } from '../../policy/input.ts'
import { roomUnder } from '../../policy/room.ts'
import { figures } from './figures.ts'

const { CENT } = Money

export function entryOf({ catalogue }: Core, id: string): CatalogueEntry {
  const entry = catalogue.find((one) => one.id === id)
  if (entry) return entry
  throw new BursarError('NOT_FOUND', `There is no opportunity "${id}". GET /v1/opportunities lists them.`, 404)
}

export function currencyRisk({ holds }: CatalogueEntry): string[] {
  if (holds === 'USDC') return []
  return [
    `It takes USDC but holds ${holds}. If ${holds} falls against the dollar, you lose money. The risk and liquidity bands cannot see this currency risk, so your policy does not guard against it.`,
  ]
}

/** Risks that the risk and liquidity bands do not show. */
export function warningsOf({ chain }: Core, entry: CatalogueEntry, { asset }: Figures): string[] {
  if (!asset) return ['This market does not answer on the chain.']
  if (asset.address !== chain.token) return [`This market takes ${asset.symbol}, not the USDC in your vault.`]
  return currencyRisk(entry)
}

/** The largest deposit, in whole cents, that no check denies. */
function largestDeposit(input: Input): bigint {
  const denying = kindOf(input.request).checks.filter(({ verdict }) => verdict === 'deny')
  return (roomUnder(denying, input).each / CENT) * CENT
}

/** Each market is judged with a trial deposit of one cent. The owner never asked for that, so no reason quotes it. */
function reworded({ reasons }: Decision): Reason[] {
  if (!reasons.some(({ code }) => code === 'INSUFFICIENT_FUNDS')) return reasons
  const others = reasons.filter(({ code }) => code !== 'INSUFFICIENT_FUNDS' && code !== 'OVER_SHARE')
  return [...others, { code: 'INSUFFICIENT_FUNDS', message: 'Your vault has nothing spendable to put in.' }]
}

/** The catalogue, with each market's figures and its verdict for this owner. */
export async function opportunities(core: Core, actor: Actor): Promise<Opportunity[]> {
  if (core.catalogue.length === 0) return []
  const [, read] = await Promise.all([lookAgain(core, actor.owner), figures(core)])
  const at = scope(core, actor.owner)
  return Promise.all(
    core.catalogue.map(async (entry, index) => {
      const own = read[index] as Figures
      const input = await inputFor(core, at, actor, { kind: 'allocation', to: entry.market, amount: CENT })
      const decision = decide(input)
      return {
        ...entry,
        ...own,
        ...decision,
        reasons: reworded(decision),
        warnings: warningsOf(core, entry, own),
        listed: input.facts.vault?.markets.some(({ address, listing }) => address === entry.market && listing) ?? false,
        most: Money.format(decision.verdict === 'deny' ? 0n : largestDeposit(input)),
      }
    }),
  )
}
