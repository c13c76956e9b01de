import { type Address, encodeAbiParameters, type Hex, keccak256, type TypedDataDefinition } from 'viem'
import { toSeconds } from '../time.ts'
import { domain } from './domain.ts'

const types = {
  Approval: [
    { name: 'id', type: 'bytes32' },
    { name: 'token', type: 'address' },
    { name: 'payee', type: 'address' },
    { name: 'amount', type: 'uint256' },
    { name: 'dueTimes', type: 'uint48[]' },
    { name: 'validFor', type: 'uint48' },
    { name: 'series', type: 'bool' },
    { name: 'epoch', type: 'uint48' },
  ],
} as const

export type ApprovalFields = {
  chainId: number
  vault: Address
  id: Hex
  token: Address
  payee: Address
  amount: bigint
  /** In epoch milliseconds. */
  dueTimes: readonly number[]
  /** For how many milliseconds after a due time it can be paid. */
  validFor: number
  /** A series pays once for each due time, each with the id that `runId` gives. Otherwise, `id` is paid once. */
  series: boolean
  epoch: number
}

/** What the owner signs for a payment outside the mandate. Its `message`, in seconds, is `payApproved`'s argument. */
export function approval(fields: ApprovalFields): TypedDataDefinition<typeof types, 'Approval'> {
  const { chainId, vault, id, token, payee, amount, dueTimes, validFor, series, epoch } = fields
  return {
    domain: domain(chainId, vault),
    types,
    primaryType: 'Approval',
    message: {
      id,
      token,
      payee,
      amount,
      dueTimes: dueTimes.map(toSeconds),
      validFor: toSeconds(validFor),
      series,
      epoch,
    },
  }
}

/** The id under which the vault pays the run of a series that is due at `due`, in epoch milliseconds. */
export function runId(id: Hex, due: number): Hex {
  return keccak256(encodeAbiParameters([{ type: 'bytes32' }, { type: 'uint48' }], [id, toSeconds(due)]))
}
