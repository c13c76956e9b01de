import type { TypedDataDefinition } from 'viem'
import * as Money from '../money.ts'
import { toSeconds } from '../time.ts'
import type { ApprovalFields } from './approval.ts'

const types = {
  Allocation: [
    { name: 'action', type: 'string' },
    { name: 'market', type: 'address' },
    { name: 'vault', type: 'address' },
    { name: 'id', type: 'bytes32' },
    { name: 'expiry', type: 'uint48' },
    { name: 'epoch', type: 'uint48' },
  ],
} as const

/**
 * What the owner signs to approve a held deposit into a market. Only the server checks it. It must never be an
 * `Approval`, which would let the vault transfer the money to the market without buying shares, so neither its type
 * nor its domain is one that the vault accepts.
 */
export function allocation(fields: ApprovalFields): TypedDataDefinition<typeof types, 'Allocation'> {
  const { chainId, vault, id, payee: market, amount, dueTimes, validFor, epoch } = fields
  const action = `Put ${Money.usdc(amount)} into this market, with the shares going to my vault`
  return {
    domain: { name: 'Bursar', version: '1', chainId },
    types,
    primaryType: 'Allocation',
    message: { action, market, vault, id, expiry: toSeconds((dueTimes[0] ?? 0) + validFor), epoch },
  }
}
