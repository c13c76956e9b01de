import { type Address, encodeFunctionData, erc20Abi, erc4626Abi } from 'viem'
import { call, readContract } from 'viem/actions'
import { factory2Abi } from '../../shared/generated/abi.ts'
import type { Login } from '../hot/stored.ts'
import { readFactories } from './find-vault.ts'
import { chainClient, throwChainError } from './network.ts'
import { type Grant, readGrants, readHolding, readStatus, readVault, type VaultStatus } from './vault.ts'

/** An amount of USDC, of a market's shares or of another token. `value` is in USDC, where that is known. */
export type Holding = { token: Address; amount: bigint; value?: bigint }

/** What a move would do now. All of it is read from the chain. */
export type MovePlan = {
  factory2: Address
  from: VaultStatus
  to: Address
  grants: Grant[]
  /** First the USDC, even if there is none. */
  holdings: Holding[]
  /** What cannot be transferred now, and so stays in the old vault. */
  stuck: Holding[]
  /** What is at the new address already, as it is once a move's forms have been submitted one by one. */
  waiting: Holding[]
}

/** What the vault that the owner has moved from still has. */
export type Leftovers = { address: Address; holdings: Holding[]; grants: Grant[] }

/** Passes on a node's trouble, so that only the chain's own refusal is taken as an answer. */
function ignoreRefusal(error: Error & { code?: string }): undefined {
  if (error.code !== 'REVERTED' && error.code !== 'NOT_A_TOKEN') throw error
}

/** What an address holds of USDC and of these other tokens, leaving out those of which it has none. */
async function readHoldings(login: Login, holder: Address, others: Address[]): Promise<Holding[]> {
  const usdc = login.config.token
  async function read(token: Address): Promise<Holding[]> {
    const amount = await readHolding(login, token, holder).catch(token === usdc ? undefined : ignoreRefusal)
    if (!amount) return []
    if (token === usdc) return [{ token, amount, value: amount }]
    const preview = { address: token, abi: erc4626Abi, functionName: 'previewRedeem', args: [amount] } as const
    const value = await readContract(chainClient(login), preview).catch(throwChainError).catch(ignoreRefusal)
    return [{ token, amount, value }]
  }
  return (await Promise.all([...new Set([usdc, ...others])].map(read))).flat()
}

function marketsOf({ markets }: VaultStatus): Address[] {
  return markets.map(({ market }) => market)
}

/** One token that refuses its transfer would make the whole move revert. */
async function canTransfer(login: Login, from: Address, to: Address, { token, amount }: Holding): Promise<boolean> {
  const data = encodeFunctionData({ abi: erc20Abi, functionName: 'transfer', args: [to, amount] })
  const tried = call(chainClient(login), { account: from, to: token, data }).catch(throwChainError)
  return (await tried.catch(ignoreRefusal)) !== undefined
}

/**
 * Null unless the owner has a version 1 vault and a factory to move to. The vault cannot name a market that it no
 * longer lists, so `unlisted` says where else to look for shares.
 */
export async function readMovePlan(login: Login, unlisted: Address[] = []): Promise<MovePlan | null> {
  const { factory2 } = await readFactories(login)
  const from = factory2 && (await readVault(login))
  if (!factory2 || from?.version !== 1) return null
  const find = { address: factory2, abi: factory2Abi, functionName: 'addressFor', args: [login.owner] } as const
  const [to, grants] = await Promise.all([
    readContract(chainClient(login), find).catch(throwChainError),
    readGrants(login, from.address),
  ])
  const usdc = login.config.token
  const tokens = [...marketsOf(from), ...grants.map(({ token }) => token), ...unlisted]
  const [held, waiting] = await Promise.all([
    readHoldings(login, from.address, tokens),
    readHoldings(login, to, tokens),
  ])
  const holdings = [held.find(({ token }) => token === usdc) ?? { token: usdc, amount: 0n, value: 0n }]
  const stuck: Holding[] = []
  for (const holding of held.filter(({ token }) => token !== usdc))
    ((await canTransfer(login, from.address, to, holding)) ? holdings : stuck).push(holding)
  return { factory2, from, to, grants, holdings, stuck, waiting }
}

/** Null unless the owner has moved. It looks for USDC, and for the shares of markets that either vault lists. */
export async function readLeftovers(login: Login, unlisted: Address[] = []): Promise<Leftovers | null> {
  const vault = await readVault(login)
  if (!vault?.predecessor) return null
  const address = vault.predecessor
  const old = await readStatus(login, { address, version: 1, predecessor: null })
  const [holdings, grants] = await Promise.all([
    readHoldings(login, address, [...marketsOf(old), ...marketsOf(vault), ...unlisted]),
    readGrants(login, address),
  ])
  return { address, holdings, grants }
}
