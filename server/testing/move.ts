import { type Address, erc20Abi, type Hex, type LocalAccount, type TypedDataDefinition } from 'viem'
import { factory2Abi, vaultAbi } from '../../shared/generated/abi.ts'
import { DAY, toSeconds } from '../../shared/time.ts'
import * as Forms from '../../shared/typed-data/forms.ts'
import { moveCall, moveForms } from '../../shared/typed-data/move.ts'
import type { Network } from './network.ts'

export type SignedMove = { vault: Address; to: Address; data: Hex }

/** The transaction that moves an owner's positions and USDC, less `leaving`, and the vault that it will make. */
export async function signMove(network: Network, account: LocalAccount, { leaving = 0n } = {}): Promise<SignedMove> {
  const { client, factory2, token, id: chainId } = network
  if (!factory2) throw new Error('This network has no version 2 factory.')
  const factory = { address: factory2, abi: factory2Abi, args: [account.address] } as const
  const from = await client.readContract({ ...factory, functionName: 'predecessorOf' })
  const to = await client.readContract({ ...factory, functionName: 'addressFor' })
  const old = { address: from, abi: vaultAbi } as const
  const nonce = BigInt(await client.readContract({ ...old, functionName: 'nonce' }))
  const grants = await client.readContract({ ...old, functionName: 'grants' })
  const { markets } = await client.readContract({ ...old, functionName: 'status', args: [from, token, []] })
  const holdings = []
  for (const address of [token, ...markets.map(({ market }) => market)]) {
    const amount = await client.readContract({ address, abi: erc20Abi, functionName: 'balanceOf', args: [from] })
    holdings.push({ token: address, amount: address === token ? amount - leaving : amount })
  }
  const deadline = (await client.getBlock()).timestamp + BigInt(toSeconds(DAY))
  const forms = moveForms({ chainId, from, nonce, grants, to, holdings, deadline })
  const signatures = await Promise.all(
    forms.map((form) => account.signTypedData(Forms.typedData(form) as TypedDataDefinition)),
  )
  return { vault: to, to: factory2, data: moveCall(account.address, forms, signatures) }
}

/** Moves an owner to version 2 from their own wallet. Returns the new vault. */
export async function move(network: Network, account: LocalAccount): Promise<Address> {
  const { vault, to, data } = await signMove(network, account)
  const hash = await network.client.sendTransaction({ account, to, data, gas: 3_000_000n, chain: null })
  const { status } = await network.client.waitForTransactionReceipt({ hash })
  if (status !== 'success') throw new Error('The move reverted.')
  return vault
}
