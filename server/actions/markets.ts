import type { Address } from 'viem'
import type { CatalogueEntry } from '../../shared/api/earn.ts'
import type { ActionKind } from '../../shared/api/payments.ts'
import * as Money from '../../shared/money.ts'
import type { Core } from '../core.ts'
import type { ActionRow } from '../db/tables/core.ts'

/** What the catalogue says of an address, if it is a market. */
export function entryAt({ catalogue }: Core, address: Address): CatalogueEntry | undefined {
  return catalogue.find(({ market }) => market === address)
}

/** The sum of the actions of one kind: for one market, or for all. */
export function sumOfKind(
  actions: Pick<ActionRow, 'kind' | 'to' | 'amount'>[],
  kind: ActionKind,
  market?: Address,
): bigint {
  return Money.sum(actions.filter((one) => one.kind === kind && one.to === (market ?? one.to)).map((one) => one.amount))
}
