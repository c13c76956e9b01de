import { type Address, encodeFunctionData, maxUint256 } from 'viem'
import type { CatalogueEntry } from '../../shared/api/earn.ts'
import type { ActionKind } from '../../shared/api/payments.ts'
import { vaultAbi } from '../../shared/generated/abi.ts'
import * as Money from '../../shared/money.ts'
import type { Core } from '../core.ts'
import type { ActionRow } from '../db/tables/core.ts'
import type { Trade } from '../policy/input.ts'
import type { Encode } from './deliver.ts'
import type { Request } from './order.ts'

/** Whether an action moves money between the vault and a market, rather than spending it. */
export function isTrade({ kind }: { kind: ActionKind }): boolean {
  return kind === 'allocation' || kind === 'redemption'
}

export function entryAt({ catalogue }: Core, address: Address): CatalogueEntry | undefined {
  return catalogue.find(({ market }) => market === address)
}

export type Moving = Pick<ActionRow, 'kind' | 'to' | 'amount'>

/** The sum of the actions of one kind: for one market, or for all. */
export function moving(actions: Moving[], kind: ActionKind, market?: Address): bigint {
  return Money.sum(actions.filter((one) => one.kind === kind && one.to === (market ?? one.to)).map((one) => one.amount))
}

export function tradeFacts(unseen: Moving[], { to, detail }: Request): Trade {
  return {
    enteringAll: moving(unseen, 'allocation'),
    entering: moving(unseen, 'allocation', to),
    leaving: moving(unseen, 'redemption', to),
    everything: detail?.everything === true,
  }
}

/**
 * A trade is always the agent's own call: the owner's yes to a held one never goes to the chain. It has no bound on
 * gas, since markets differ, so the sender simulates it first and a market's refusal costs nothing.
 */
export const trade: Encode = ([{ id, kind, to, amount, detail }]) => {
  const functionName = kind === 'allocation' ? 'allocate' : 'redeem'
  const asked = detail?.everything ? maxUint256 : amount
  return { data: encodeFunctionData({ abi: vaultAbi, functionName, args: [id, to, asked] }) }
}
