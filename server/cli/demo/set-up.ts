import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import {
  type Address,
  createTestClient,
  http,
  keccak256,
  parseEther,
  publicActions,
  toHex,
  walletActions,
  zeroAddress,
} from 'viem'
import { generatePrivateKey, privateKeyToAccount } from 'viem/accounts'
import { foundry } from 'viem/chains'
import { BursarError } from '../../../shared/errors.ts'
import { testUsdcAbi } from '../../../shared/generated/abi.ts'
import * as Money from '../../../shared/money.ts'
import { KEY_FILE, makeKey } from '../key.ts'
import { type DemoClient, fixtures, type Provided } from './fixtures.ts'

/** The same in every demo, so that the contracts' addresses are too. */
const DEPLOYER = privateKeyToAccount(keccak256(toHex('The practice chain')))

export function connect(rpcUrl: string): DemoClient {
  const settings = { chain: foundry, account: DEPLOYER, pollingInterval: 25, cacheTime: 0 }
  const client = createTestClient({ ...settings, mode: 'anvil', transport: http(rpcUrl, { timeout: 60_000 }) })
  return client.extend(publicActions).extend(walletActions) as unknown as DemoClient
}

/** Brings an address's ETH up to this much, and never down. */
export async function topUp(client: DemoClient, address: Address, ether: string): Promise<void> {
  const value = parseEther(ether)
  if ((await client.getBalance({ address })) < value) await client.setBalance({ address, value })
}

/** Makes the agent key and whatever the chain lacks. Returns the settings that describe them. */
export async function setUpChain(client: DemoClient, folder: string): Promise<Provided> {
  if (!existsSync(join(folder, KEY_FILE))) makeKey(folder)

  const file = join(folder, 'chain', 'fixtures.json')
  const done: Record<string, Provided> = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {}
  const provided = (): Provided => Object.assign({}, ...Object.values(done))
  const token = (): Address => (provided().BURSAR_TOKEN ?? zeroAddress) as Address
  if (done.contracts && !(await client.getCode({ address: token() })))
    throw new BursarError('OUT_OF_STEP', 'The practice chain was not saved.')

  await topUp(client, DEPLOYER.address, '1000')
  for (const [name, fixture] of Object.entries(fixtures)) {
    if (done[name]) continue
    const factory = (provided().BURSAR_FACTORY ?? zeroAddress) as Address
    done[name] = await fixture({ client, folder, token: token(), factory })
    writeFileSync(file, JSON.stringify(done, null, 2))
  }
  return provided()
}

/** Mines a block in a later second than the newest. It waits for that second, so the chain's clock stays right. */
export async function mineLater(client: DemoClient): Promise<void> {
  const { timestamp } = await client.getBlock()
  const isLater = async (): Promise<boolean> => (await client.getBlock({ blockTag: 'pending' })).timestamp > timestamp
  // A saved chain's newest block can be far in the future, and then that second does not come.
  for (let wait = 0; wait < 30 && !(await isLater()); wait++) await sleep(50)
  await client.mine({ blocks: 1 })
}

/** Each use gives 2,000 test USDC, and ETH for gas. */
export function faucet(client: DemoClient, token: Address): (owner: Address) => Promise<void> {
  return async (owner) => {
    // A key for each use, so that two at once cannot take the same nonce.
    const account = privateKeyToAccount(generatePrivateKey())
    await Promise.all([topUp(client, owner, '10'), topUp(client, account.address, '1')])
    const mint = { address: token, abi: testUsdcAbi, functionName: 'mint', args: [owner, Money.from('2000')] } as const
    const hash = await client.writeContract({ ...mint, account, chain: foundry })
    await client.waitForTransactionReceipt({ hash })
  }
}
