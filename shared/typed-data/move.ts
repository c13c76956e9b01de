import { type Address, encodeFunctionData, type Hex } from 'viem'
import { BursarError } from '../errors.ts'
import { factory2Abi } from '../generated/abi.ts'
import type { Form } from './forms.ts'

export type MoveFields = {
  chainId: number
  /** The version 1 vault, and its `nonce()` and `grants()`. */
  from: Address
  nonce: bigint
  grants: readonly { agent: Address; token: Address }[]
  /** The version 2 factory's `addressFor(owner)`. */
  to: Address
  /** First the token that agents spend, even if its amount is zero; then any market's shares. */
  holdings: readonly { token: Address; amount: bigint }[]
  /** In seconds, as in every form. */
  deadline: bigint
}

export type MoveForm = Extract<Form, { name: 'RevokeMandate' | 'Withdraw' }>

/** What the owner signs to move to version 2, in the order in which to ask. They are forms of the old vault. */
export function moveForms({ chainId, from, nonce, grants, to, holdings, deadline }: MoveFields): MoveForm[] {
  const revocations = grants.map(({ agent, token }, i): MoveForm => {
    return { name: 'RevokeMandate', chainId, to: from, message: { agent, token, nonce: nonce + BigInt(i), deadline } }
  })
  const withdrawals = holdings.map(({ token, amount }, i): MoveForm => {
    const message = { token, to, amount, nonce: nonce + BigInt(grants.length + i), deadline }
    return { name: 'Withdraw', chainId, to: from, message }
  })
  return [...revocations, ...withdrawals]
}

/** The calldata for the version 2 factory that makes the whole move. Anyone may send it. */
export function moveCall(owner: Address, forms: readonly MoveForm[], signatures: readonly Hex[]): Hex {
  const signed = forms.map((form, i) => {
    const signature = signatures[i]
    if (!signature) throw new BursarError('INVALID_MOVE', `Form ${i + 1} of the move's ${forms.length} is not signed.`)
    return { ...form, signature }
  })
  const revocations = signed.flatMap((one) =>
    one.name === 'RevokeMandate' ? { ...one.message, signature: one.signature } : [],
  )
  const withdrawals = signed.flatMap((one) =>
    one.name === 'Withdraw' ? { ...one.message, signature: one.signature } : [],
  )
  return encodeFunctionData({ abi: factory2Abi, functionName: 'move', args: [owner, revocations, withdrawals] })
}
