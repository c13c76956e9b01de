import {
  type Address,
  type Client,
  encodeFunctionData,
  type Hex,
  parseAbi,
  parseAbiParameters,
  type TypedDataDefinition,
} from 'viem'
import { readContract } from 'viem/actions'

export const types = {
  TransferWithAuthorization: parseAbiParameters(
    'address from, address to, uint256 value, uint256 validAfter, uint256 validBefore, bytes32 nonce',
  ),
} as const

const abi = parseAbi([
  'function name() view returns (string)',
  'function version() view returns (string)',
  'function authorizationState(address authorizer, bytes32 nonce) view returns (bool)',
  'function transferWithAuthorization(address from, address to, uint256 value, uint256 validAfter, uint256 validBefore, bytes32 nonce, bytes signature)',
])

/**
 * An EIP-3009 transfer, by which a wallet with no ETH deposits into its vault. Amounts are atomic units, and times are
 * seconds.
 */
export type Deposit = {
  chainId: number
  token: Address
  message: TypedDataDefinition<typeof types, 'TransferWithAuthorization'>['message']
}

export type TokenDomain = { name: string; version: string; chainId: number; verifyingContract: Address }

/** The token's EIP-712 domain. It is read from the chain, as its name differs between Base and Base Sepolia. */
export async function domainOf(client: Client, chainId: number, token: Address): Promise<TokenDomain> {
  const [name, version] = await Promise.all([
    readContract(client, { address: token, abi, functionName: 'name' }),
    readContract(client, { address: token, abi, functionName: 'version' }),
  ])
  return { name, version, chainId, verifyingContract: token }
}

/** The message that the wallet signs. */
export async function typedData(
  client: Client,
  { chainId, token, message }: Deposit,
): Promise<TypedDataDefinition<Record<string, unknown>, string>> {
  const domain = await domainOf(client, chainId, token)
  return { domain, types, primaryType: 'TransferWithAuthorization', message }
}

/** Whether the token has carried out this transfer. */
export function isUsed(client: Client, { token, message: { from, nonce } }: Deposit): Promise<boolean> {
  return readContract(client, { address: token, abi, functionName: 'authorizationState', args: [from, nonce] })
}

/** The call that submits the transfer. It uses the `bytes` signature overload, which accepts smart wallets too. */
export function call({ token, message }: Deposit, signature: Hex): { to: Address; data: Hex } {
  const { from, to, value, validAfter, validBefore, nonce } = message
  const args = [from, to, value, validAfter, validBefore, nonce, signature] as const
  return { to: token, data: encodeFunctionData({ abi, functionName: 'transferWithAuthorization', args }) }
}
