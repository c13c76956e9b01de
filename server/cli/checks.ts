import { type Address, erc20Abi, type Hex, isAddressEqual, type PublicClient, parseAbi } from 'viem'
import { entryPoint08Address } from 'viem/account-abstraction'
import { mnemonicToAccount } from 'viem/accounts'
import { base, find, local } from '../../shared/chains.ts'
import { BursarError } from '../../shared/errors.ts'
import type { Chain } from '../chain/chain.ts'
import { ChainUnavailableError, failover, unwrap } from '../chain/rpc.ts'
import { connect } from '../chain/sponsored/bundler.ts'
import { identifyFactories } from './factories.ts'

type Reader = Pick<PublicClient, 'readContract' | 'getCode'>

const ANVIL_PHRASE = `${'test '.repeat(11)}junk`

export function assertAllowed(chainId: number, { allowMainnet }: { allowMainnet?: boolean | undefined }): void {
  if (chainId === base.id && !allowMainnet)
    throw new BursarError(
      'MAINNET',
      'The contracts are unaudited, and on Base they hold real money. To accept that risk, add --allow-mainnet.',
    )
}

/** Refuses the keys that anvil and Hardhat print, on any chain but the local one. */
export function assertSecret(chainId: number, agent: Address | null): void {
  if (chainId === local.id || !agent) return
  for (let addressIndex = 0; addressIndex < 20; addressIndex++)
    if (mnemonicToAccount(ANVIL_PHRASE, { addressIndex }).address === agent)
      throw new BursarError(
        'PUBLIC_KEY',
        `The agent key is one of anvil's well-known keys, which everybody has. Remove it, and "bursar deploy" makes one.`,
      )
}

/** Every node that answers must be on this chain, and one must answer. Returns the positions of the silent ones. */
export async function assertNodes(chainId: number, urls: readonly string[]): Promise<number[]> {
  const ask = (url: string): Promise<Hex> => failover([url])({}).request({ method: 'eth_chainId' })
  const answers = await Promise.allSettled(urls.map(ask))
  for (const [index, answer] of answers.entries())
    if (answer.status === 'fulfilled' && Number(answer.value) !== chainId)
      throw new BursarError(
        'WRONG_CHAIN',
        `RPC URL ${index + 1} is on chain ${Number(answer.value)}, but the chain id is set to ${chainId}.`,
      )
  const silent = answers.flatMap(({ status }, index) => (status === 'rejected' ? [index + 1] : []))
  if (silent.length === urls.length)
    throw new BursarError('CHAIN_UNAVAILABLE', 'No RPC URL answers. Check BURSAR_RPC_URLS and the network.')
  return silent
}

/** If the call reverts, the address holds the wrong contract. If the node is down, that error is passed on instead. */
function refused(error: unknown): undefined {
  if (unwrap(error) instanceof ChainUnavailableError) throw unwrap(error)
}

export async function assertToken(client: Reader, chainId: number, token: Address): Promise<void> {
  const { usdc, name } = find(chainId) ?? {}
  if (chainId === base.id && token !== usdc)
    throw new BursarError('WRONG_TOKEN', `BURSAR_TOKEN is ${token}, but USDC on ${name} is ${usdc}.`)
  const read = { address: token, abi: erc20Abi, functionName: 'decimals' } as const
  const decimals = await client.readContract(read).catch(refused)
  if (decimals === undefined) throw new BursarError('WRONG_TOKEN', `There is no token at ${token} on this chain.`)
  if (decimals !== 6)
    throw new BursarError('WRONG_TOKEN', `The token at ${token} has ${decimals} decimals, and USDC has 6.`)
}

export async function assertDeployed(client: Reader, contracts: Record<string, Address | undefined>): Promise<void> {
  for (const [name, address] of Object.entries(contracts))
    if (address && !(await client.getCode({ address })))
      throw new BursarError('NO_CONTRACT', `There is no contract at ${address} (${name}) on this chain.`)
}

/** A bundler that answers must serve this chain's EntryPoint. Returns whether it answered. */
export async function assertBundler(chainId: number, url: string): Promise<boolean> {
  const wrong = (cause: string): BursarError => new BursarError('WRONG_BUNDLER', `BUNDLER_URL ${cause}.`)
  const served = await connect(url)
    .serves()
    .catch((error) => {
      if (!(unwrap(error) instanceof ChainUnavailableError)) throw wrong('does not answer as an ERC-4337 bundler')
    })
  if (!served) return false
  if (served.chainId !== chainId) throw wrong(`is on chain ${served.chainId}, but the chain id is set to ${chainId}`)
  if (!served.entryPoints.some((address) => isAddressEqual(address, entryPoint08Address)))
    throw wrong(`does not serve EntryPoint v0.8, ${entryPoint08Address}`)
  return true
}

/** Bursar's paymaster pays for the one key that it was deployed for. */
export async function assertPaymaster(client: Reader, address: Address, agent: Address): Promise<void> {
  const read = { address, abi: parseAbi(['function signer() view returns (address)']), functionName: 'signer' } as const
  const signer = await client.readContract(read).catch(refused)
  if (signer === agent) return
  const cause = signer ? `pays for the agent ${signer}, not for ${agent}` : "is not Bursar's paymaster"
  throw new BursarError('WRONG_PAYMASTER', `BURSAR_PAYMASTER ${cause}. Remove that setting, and run "bursar deploy".`)
}

/** Checks the token and the factories, and returns the chain with each factory in the place of its version. */
export async function withContracts(chain: Chain): Promise<Chain> {
  await assertToken(chain.client, chain.id, chain.token)
  return { ...chain, ...(await identifyFactories(chain.client, chain)) }
}
