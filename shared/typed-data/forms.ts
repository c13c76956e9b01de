import {
  type Address,
  encodeFunctionData,
  type Hex,
  parseAbiParameters,
  type TypedDataDefinition,
  type TypedDataParameter,
} from 'viem'
import { factoryAbi, vaultAbi } from '../generated/abi.ts'
import { domain } from './domain.ts'

// A form is the signed message for one of the owner's vault functions. Its fields are that function's arguments, in
// order.
export const forms = {
  CreateVault: parseAbiParameters(
    'address owner, address agent, address token, uint256 perPayment, uint256 perDay, uint256 expiry, uint256 deadline',
  ),
  SetMandate: parseAbiParameters(
    'address agent, address token, uint256 perPayment, uint256 perDay, uint256 expiry, bool allowlistOnly, uint256 nonce, uint256 deadline',
  ),
  RevokeMandate: parseAbiParameters('address agent, address token, uint256 nonce, uint256 deadline'),
  SetAllowed: parseAbiParameters('address[] payees, bool allowed, uint256 nonce, uint256 deadline'),
  Pause: parseAbiParameters('uint256 nonce, uint256 deadline'),
  Unpause: parseAbiParameters('uint256 nonce, uint256 deadline'),
  Withdraw: parseAbiParameters('address token, address to, uint256 amount, uint256 nonce, uint256 deadline'),
  ListMarket: parseAbiParameters(
    'address market, uint256 minPrice, uint256 maxPrice, uint256 perDay, uint256 nonce, uint256 deadline',
  ),
  UnlistMarket: parseAbiParameters('address market, uint256 nonce, uint256 deadline'),
  OwnerRedeem: parseAbiParameters('address market, uint256 amount, uint256 minPrice, uint256 nonce, uint256 deadline'),
} as const

export type FormName = keyof typeof forms

/**
 * Something that the owner signs and anyone submits. Its fields are as the contract takes them: atomic units, and
 * seconds. `to` is the vault, or the factory for `CreateVault`; `nonce` is the vault's `nonce()`.
 */
export type Form = {
  [Name in FormName]: {
    name: Name
    chainId: number
    to: Address
    message: TypedDataDefinition<typeof forms, Name>['message']
  }
}[FormName]

/** What the wallet is asked to sign for a form. */
export function typedData({ name, chainId, to, message }: Form): TypedDataDefinition<Record<string, unknown>, string> {
  const types: Record<string, readonly TypedDataParameter[]> = { [name]: forms[name] }
  return { domain: domain(chainId, to), types, primaryType: name, message }
}

/** The call that submits a signed form: `Withdraw` goes to `withdrawSigned`, and so on. */
export function call({ name, to, message }: Form, signature: Hex): { to: Address; data: Hex } {
  const fields: readonly TypedDataParameter[] = forms[name]
  const values: Record<string, unknown> = message
  const args = [...fields.filter((field) => field.name !== 'nonce').map((field) => values[field.name]), signature]
  const functionName = `${name.charAt(0).toLowerCase()}${name.slice(1)}Signed`
  const abi: readonly unknown[] = name === 'CreateVault' ? factoryAbi : vaultAbi
  return { to, data: encodeFunctionData({ abi, functionName, args }) }
}
