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
} from 'viem'
import { generatePrivateKey, privateKeyToAccount } from 'viem/accounts'
import { foundry } from 'viem/chains'
import { testUsdcAbi } from '../../shared/generated/abi.ts'
import * as Money from '../../shared/money.ts'
import { type AnvilOptions, startAnvil } from '../chain/anvil.ts'
import { type Deployer, deployLocal } from '../chain/deploy.ts'

const SPARE_GAS = 100_000n

type Write = Pick<WriteContractParameters, 'address' | 'abi' | 'functionName' | 'args'>

/** A local chain with Bursar's contracts and a funded agent key. */
export type Network = {
  url: string
  id: number
  token: Address
  factory: Address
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

export function randomAddress(): Address {
  return privateKeyToAccount(generatePrivateKey()).address
}

export async function startNetwork(options: AnvilOptions = {}): Promise<Network> {
  const { url, stop } = await startAnvil(options)
  return { ...(await attach(url, options.chainId ?? foundry.id)), stop }
}

/** The same for a chain that is already running, on these contracts or on new ones. */
export async function attach(
  url: string,
  id: number,
  contracts?: Pick<Network, 'token' | 'factory'>,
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
    const { status } = await client.waitForTransactionReceipt({ hash })
    if (status !== 'success') throw new Error(`${call.functionName} reverted.`)
    return hash
  }

  const agentKey = generatePrivateKey()
  await Promise.all([fund(deployer), fund(privateKeyToAccount(agentKey))])
  const { token, factory } = contracts ?? (await deployLocal(client))
  const usdc = { address: token, abi: testUsdcAbi } as const
  return {
    url,
    id,
    token,
    factory,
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
