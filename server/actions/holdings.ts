import { type Address, type ContractFunctionReturnType, erc4626Abi } from 'viem'
import type { Holding } from '../../shared/api/vault.ts'
import type { vaultAbi } from '../../shared/generated/abi.ts'
import * as Money from '../../shared/money.ts'
import { SECOND } from '../../shared/time.ts'
import type { Chain } from '../chain/chain.ts'
import { ChainUnavailableError, unwrap } from '../chain/rpc.ts'

export type Status = ContractFunctionReturnType<typeof vaultAbi, 'view', 'status'>

/** Turns one market's failure into null, so that the others can be read. An unreachable chain still throws. */
export function unanswered(error: unknown): null {
  const cause = unwrap(error)
  if (cause instanceof ChainUnavailableError) throw cause
  return null
}

type Position = Status['markets'][number]
type Place = { vault: Address; blockNumber: bigint }

/** How much of a position its market says that it would not pay out. Less than a cent is rounding. */
async function lockedIn({ client }: Chain, { vault, blockNumber }: Place, position: Position): Promise<bigint> {
  const market = { address: position.market, abi: erc4626Abi, blockNumber } as const
  const free = await client.readContract({ ...market, functionName: 'maxWithdraw', args: [vault] }).catch(unanswered)
  if (free === null || position.value - free < Money.CENT) return 0n
  if (free > 0n) return position.value - free
  // ERC-4626 lets a market understate this figure, so zero is believed only if a simulated withdrawal fails too.
  const trial = await client
    .simulateContract({ ...market, account: vault, functionName: 'withdraw', args: [Money.CENT, vault, vault] })
    .catch(unanswered)
  return trial ? 0n : position.value
}

async function listed(chain: Chain, place: Place, position: Position): Promise<Holding> {
  const { client, token } = chain
  const { market: address, listing, deposits } = position
  const value = listing.asset === token ? position.value : 0n
  const locked = value && (await lockedIn(chain, place, position))
  const price = await client
    .readContract({ address, abi: erc4626Abi, functionName: 'convertToAssets', args: [10n ** 18n] })
    .catch(unanswered)
  const window = deposits.map(({ amount, returnsAt }) => ({ amount, returnsAt: Number(returnsAt) * SECOND }))
  return { address, value, listing: { ...listing, price, window, locked } }
}

async function unlisted({ client }: Chain, vault: Address, address: Address): Promise<Holding[]> {
  const market = { address, abi: erc4626Abi } as const
  const shares = await client.readContract({ ...market, functionName: 'balanceOf', args: [vault] }).catch(unanswered)
  if (shares === 0n) return []
  const value =
    shares &&
    (await client.readContract({ ...market, functionName: 'previewRedeem', args: [shares] }).catch(unanswered))
  return [{ address, value: value ?? 0n, listing: null }]
}

/** Reads a vault's markets. Its status has only listed ones, so an unlisted one in `before` is read until it is empty. */
export async function readHoldings(
  chain: Chain,
  { vault, status, before }: { vault: Address; status: Status; before: Holding[] },
): Promise<Holding[]> {
  const dropped = before
    .filter(({ listing }) => (listing?.asset ?? chain.token) === chain.token)
    .filter(({ address }) => !status.markets.some(({ market }) => market === address))
  const found = await Promise.all([
    ...status.markets.map((position) => listed(chain, { vault, blockNumber: status.blockNumber }, position)),
    ...dropped.map(({ address }) => unlisted(chain, vault, address)),
  ])
  return found.flat()
}
