import type { Holding, Snapshot } from '../../shared/api/vault.ts'
import * as Money from '../../shared/money.ts'
import type { Facts } from './input.ts'

/** The balance, less what is on its way out. */
export function available({ vault, inFlight }: Pick<Facts, 'vault' | 'inFlight'>): bigint {
  return Money.left(vault?.balance ?? 0n, inFlight.all)
}

/** What the vault's shares in markets are worth. */
export function earning(vault: Snapshot | null): bigint {
  return Money.sum(vault?.markets.map(({ value }) => value) ?? [])
}

/** What the agent could bring back from a market now. */
export function redeemable({ value, listing }: Holding): bigint {
  return listing && listing.price !== null && listing.price >= listing.minPrice ? value - listing.locked : 0n
}
