import { ActionKind } from '../../../shared/api/payments.ts'
import type { Descriptor } from './descriptor.ts'
import { payment } from './payment.ts'
import { allocation, redemption } from './trades.ts'
import { x402 } from './x402.ts'

/** Every kind of action. */
export const actionKinds: Record<ActionKind, Descriptor> = { payment, x402, allocation, redemption }

export function kindOf({ kind }: { kind: ActionKind }): Descriptor {
  return actionKinds[kind]
}

/** The names of the kinds that pass a test, for a query. */
export function kindsWhere(test: (descriptor: Descriptor) => boolean): ActionKind[] {
  return ActionKind.options.filter((kind) => test(actionKinds[kind]))
}

export const SPENDING_KINDS = kindsWhere(({ isSpending }) => isSpending)
