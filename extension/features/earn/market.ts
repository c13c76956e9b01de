import { type Address, erc4626Abi, maxUint256 } from 'viem'
import { readContract } from 'viem/actions'
import { BursarError } from '../../../shared/errors.ts'
import * as Money from '../../../shared/money.ts'
import type { Account } from '../../api/account.ts'
import { act } from '../../wallet/act.ts'
import { chainClient, throwChainError } from '../../wallet/network.ts'
import { requireVault } from '../../wallet/vault.ts'
import { withWalletNode } from '../../wallet/wallet-node.ts'

// Prices come from the chain itself, so a server cannot choose the bounds that the owner signs.

const PRICE_UNIT = 10n ** 18n

type Terms = { fall: number; rise: number; perDay: string }

/** Lists a market, with bounds that lie these percentages below and above its share price now. */
export async function list(account: Account, market: Address, { fall, rise, perDay }: Terms): Promise<void> {
  const contract = { address: market, abi: erc4626Abi } as const
  const [asset, price] = await withWalletNode(account, (reader) =>
    Promise.all([
      readContract(chainClient(reader), { ...contract, functionName: 'asset' }),
      readContract(chainClient(reader), { ...contract, functionName: 'convertToAssets', args: [PRICE_UNIT] }),
    ]).catch(throwChainError),
  )
  if (asset !== account.config.token) throw new BursarError('WRONG_ASSET', 'This market does not take USDC.')
  const [minPrice, maxPrice] = [(price * BigInt(100 - fall)) / 100n, (price * BigInt(100 + rise)) / 100n]
  await act(account, { name: 'ListMarket', market, minPrice, maxPrice, perDay: Money.from(perDay) })
}

async function sharesOf(account: Account, market: Address): Promise<bigint> {
  const { address } = await requireVault(account)
  const read = { address: market, abi: erc4626Abi, functionName: 'balanceOf', args: [address] } as const
  const shares = await readContract(chainClient(account), read).catch(throwChainError)
  if (shares === 0n) throw new BursarError('OVER_POSITION', 'You have nothing left in this market.')
  return shares
}

/** Redeems an amount, or everything, as the owner. It gives up if the price falls by over 1% meanwhile. */
export async function redeem(account: Account, market: Address, amount: string | undefined): Promise<void> {
  const minPrice = await withWalletNode(account, async (reader) => {
    const shares = await sharesOf(reader, market)
    const read = { address: market, abi: erc4626Abi, functionName: 'previewRedeem', args: [shares] } as const
    const value = await readContract(chainClient(reader), read).catch(throwChainError)
    return (value * PRICE_UNIT * 99n) / (shares * 100n)
  })
  await act(account, { name: 'OwnerRedeem', market, amount: amount ? Money.from(amount) : maxUint256, minPrice })
}

/** Moves the shares themselves to the owner's wallet, which works even while the market is locked. */
export async function takeShares(account: Account, market: Address): Promise<void> {
  const amount = await withWalletNode(account, (reader) => sharesOf(reader, market))
  await act(account, { name: 'Withdraw', token: market, to: account.owner, amount })
}
