import {
  type Address,
  createTestClient,
  type Hex,
  http,
  type LocalAccount,
  type PublicActions,
  parseEther,
  publicActions,
  type TestClient,
  type WalletActions,
  type WriteContractParameters,
  walletActions,
  withRetry,
} from 'viem'
import { generatePrivateKey, privateKeyToAccount } from 'viem/accounts'
import { foundry } from 'viem/chains'
import { testUsdcAbi } from '../../shared/generated/abi.ts'
import * as Money from '../../shared/money.ts'
import { type AnvilOptions, startAnvil } from '../chain/anvil.ts'
import { type Deployer, deployFactory2, deployLocal } from '../chain/deploy.ts'

const SPARE_GAS = 100_000n

type Write = Pick<WriteContractParameters, 'address' | 'abi' | 'functionName' | 'args'>

/** A local chain with Bursar's contracts and a funded agent key. */
export type Network = {
  url: string
  id: number
  token: Address
  factory: Address
  /** The same as `factory`, unless the network began with version 1. */
  factory2?: Address | undefined
  agentKey: Hex
  client: TestClient & PublicActions & WalletActions & Deployer
  /** A new key with ETH for gas. */
  account(): Promise<LocalAccount>
  /** Sends a transaction and waits for it to succeed. */
  write(account: LocalAccount, call: Write): Promise<Hex>
  mint(to: Address, amount: string): Promise<Hex>
  balanceOf(address: Address): Promise<string>
  stop(): Promise<void>
}

type Contracts = Pick<Network, 'token' | 'factory' | 'factory2'>

export function randomAddress(): Address {
  return privateKeyToAccount(generatePrivateKey()).address
}

/** With `upgraded`, `factory` is of version 1 and `factory2` has been added beside it. */
export async function startNetwork({
  upgraded,
  ...options
}: AnvilOptions & { upgraded?: boolean | undefined } = {}): Promise<Network> {
  const { url, stop } = await startAnvil(options)
  const network = { ...(await attach(url, options.chainId ?? foundry.id, upgraded ? 1 : 2)), stop }
  return upgraded ? addFactory2(network) : network
}

/** Adds the version 2 factory to a network that began with version 1. */
export async function addFactory2(network: Network): Promise<Network> {
  return { ...network, factory2: await deployFactory2(network.client, network.factory) }
}

/** The same for a chain that is already running, on these contracts or on new ones of this version. */
export async function attach(
  url: string,
  id: number,
  contracts: Contracts | 1 | 2 = 2,
): Promise<Omit<Network, 'stop'>> {
  const deployer = privateKeyToAccount(generatePrivateKey())
  const settings = { chain: { ...foundry, id }, account: deployer, pollingInterval: 25, cacheTime: 0 }
  const client = createTestClient({ ...settings, mode: 'anvil', transport: http(url, { timeout: 60_000 }) })
    .extend(publicActions)
    .extend(walletActions) as unknown as Network['client']

  async function fund<Account extends { address: Address }>(account: Account): Promise<Account> {
    await client.setBalance({ address: account.address, value: parseEther('100') })
    return account
  }
  const account = (): Promise<LocalAccount> => fund(privateKeyToAccount(generatePrivateKey()))
  async function write(from: LocalAccount, call: Write): Promise<Hex> {
    // An estimate holds only for its own second: storing the time is cheap until the time has changed.
    const gas = (await client.estimateContractGas({ ...call, account: from.address })) + SPARE_GAS
    const hash = await client.writeContract({ ...call, gas, account: from, chain: null })
    // viem's own wait looks again only at a new block, and this chain may never make another.
    const { status } = await withRetry(() => client.getTransactionReceipt({ hash }), { delay: 25, retryCount: 4000 })
    if (status !== 'success') throw new Error(`${call.functionName} reverted.`)
    return hash
  }

  const agentKey = generatePrivateKey()
  await Promise.all([fund(deployer), fund(privateKeyToAccount(agentKey))])
  const deployed: Contracts = typeof contracts === 'number' ? await deployLocal(client, contracts) : contracts
  const { token, factory, factory2 = contracts === 2 ? factory : undefined } = deployed
  const usdc = { address: token, abi: testUsdcAbi } as const
  return {
    url,
    id,
    token,
    factory,
    factory2,
    agentKey,
    client,
    account,
    write,
    mint: async (to, amount) =>
      write(await account(), { ...usdc, functionName: 'mint', args: [to, Money.from(amount)] }),
    balanceOf: async (address) =>
      Money.format(await client.readContract({ ...usdc, functionName: 'balanceOf', args: [address] })),
  }
}
