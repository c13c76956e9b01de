import type { Address } from 'viem'
import { Band, type Position } from '../../../shared/api/earn.ts'
import * as Money from '../../../shared/money.ts'
import { lookAgain } from '../../actions/judge.ts'
import { entryAt } from '../../actions/markets.ts'
import { snapshotOf } from '../../actions/snapshot.ts'
import type { Core } from '../../core.ts'
import { scope } from '../../journal/journal.ts'

/** What an owner has in markets, as the chain values it now. The most liquid come first. */
export async function positions(core: Core, owner: Address): Promise<Position[]> {
  await lookAgain(core, owner)
  const held = (await snapshotOf(scope(core, owner)))?.markets.filter(({ value }) => value > 0n) ?? []
  const liquidity = (market: Address): number => Band.options.indexOf(entryAt(core, market)?.liquidity ?? 'low')
  return held
    .sort((a, b) => liquidity(b.address) - liquidity(a.address))
    .map(({ address: market, value, listing }) => {
      const { id = market, name = market } = entryAt(core, market) ?? {}
      const figures = { value: Money.format(value), locked: Money.format(listing?.locked ?? 0n) }
      return { opportunityId: id, name, market, ...figures, listed: listing !== null }
    })
}
