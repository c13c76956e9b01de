import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { type Address, createWalletClient, encodeDeployData, formatEther, publicActions, zeroAddress } from 'viem'
import { entryPoint08Address } from 'viem/account-abstraction'
import { base, baseSepolia, find } from '../../shared/chains.ts'
import { BursarError } from '../../shared/errors.ts'
import { artifact } from '../chain/artifacts.ts'
import { accountOf } from '../chain/chain.ts'
import { deploy as deployContract } from '../chain/deploy.ts'
import { failover } from '../chain/rpc.ts'
import {
  assertAllowed,
  assertBundler,
  assertDeployed,
  assertNodes,
  assertPaymaster,
  assertSecret,
  assertToken,
} from './checks.ts'
import { networkOf } from './connect.ts'
import { BUILT } from './demo/extension.ts'
import { type Factories, identifyFactories } from './factories.ts'
import { KEY_FILE, makeKey, readKey } from './key.ts'
import { load, type Variables } from './settings.ts'
import * as SettingsFile from './settings-file.ts'

export type DeployOptions = { data?: string; allowMainnet?: boolean }

/** Settings that `serve` also needs. They are saved if they came from the environment. The key is never saved. */
const KEPT =
  /^(BURSAR_(RPC_URLS|PUBLIC_RPC_URL|FACTORY2?|AGENT_(KEY_FILE|ACCOUNT)|PAYMASTER)|BUNDLER_URL|PAYMASTER_\w+)$/

const FAUCETS = 'https://www.alchemy.com/faucets/base-sepolia or https://docs.cdp.coinbase.com/faucets'

type Wanted = { setting: keyof Variables; name: string; args: Address[] }

/** The contracts that the settings need and do not name yet. */
function lacking(variables: Variables, agent: Address, factories: Factories | undefined): Wanted[] {
  const wanted: Wanted[] = []
  if (!factories) wanted.push({ setting: 'BURSAR_FACTORY', name: 'VaultFactory2', args: [zeroAddress] })
  else if (!factories.factory2)
    wanted.push({ setting: 'BURSAR_FACTORY2', name: 'VaultFactory2', args: [factories.factory] })
  if (variables.BUNDLER_URL) wanted.push({ setting: 'BURSAR_AGENT_ACCOUNT', name: 'AgentAccount', args: [] })
  if (variables.BUNDLER_URL && !variables.PAYMASTER_URL)
    wanted.push({ setting: 'BURSAR_PAYMASTER', name: 'VerdictPaymaster', args: [agent] })
  return wanted.filter(({ setting }) => !variables[setting])
}

/** Rounds up to a figure that a person can type. */
function ether(wei: bigint): string {
  return formatEther((wei / 10n ** 14n + 1n) * 10n ** 14n)
}

/** Each run does what is still missing, so it is safe to run again. */
export async function deploy(options: DeployOptions): Promise<void> {
  const variables = load(options)
  const folder = variables.BURSAR_DATA
  const { id, rpcUrls, token } = networkOf({ BURSAR_CHAIN_ID: baseSepolia.id, ...variables })
  const network = find(id)?.name
  assertAllowed(id, options)
  const earlier = SettingsFile.read(folder).BURSAR_CHAIN_ID || id
  if (Number(earlier) !== id)
    throw new BursarError('WRONG_CHAIN', `${folder} is set up for chain ${earlier}. Choose another folder with --data.`)

  mkdirSync(folder, { recursive: true, mode: 0o700 })
  const key = readKey(variables)
  const account = accountOf(key ?? makeKey(folder))
  const agent = account.address
  if (!key) console.log(`Made the agent key in ${join(folder, KEY_FILE)}. Keep a copy of that file.`)
  assertSecret(id, agent)
  console.log(`The agent is ${agent}, on ${network}.`)

  await assertNodes(id, rpcUrls)
  const client = createWalletClient({ account, transport: failover(rpcUrls) }).extend(publicActions)
  await assertToken(client, id, token)
  const { BURSAR_FACTORY: factory, BURSAR_FACTORY2: factory2 = null } = variables
  if (factory2 && !factory)
    throw new BursarError(
      'INVALID_CONFIG',
      'BURSAR_FACTORY2 is set without BURSAR_FACTORY, the factory that it follows.',
    )
  const factories = factory && (await identifyFactories(client, { factory, factory2 }))
  if (variables.BUNDLER_URL) {
    await assertDeployed(client, { EntryPoint: entryPoint08Address })
    if (!(await assertBundler(id, variables.BUNDLER_URL)))
      console.log('The bundler does not answer, so it is unchecked.')
    if (variables.BURSAR_PAYMASTER && !variables.PAYMASTER_URL)
      await assertPaymaster(client, variables.BURSAR_PAYMASTER, agent)
  }
  const given = Object.fromEntries(Object.entries(process.env).filter(([name]) => KEPT.test(name)))
  SettingsFile.save(folder, { BURSAR_CHAIN_ID: `${id}`, BURSAR_TOKEN: token, ...given })

  const wanted = lacking(variables, agent, factories)
  const [balance, { maxFeePerGas }] = await Promise.all([client.getBalance(account), client.estimateFeesPerGas()])
  let cost = 0n
  for (const { name, args } of wanted) {
    const params = [{ data: encodeDeployData({ ...artifact(name), args }) }] as const
    cost += BigInt(await client.request({ method: 'eth_estimateGas', params: [...params] })) * maxFeePerGas
  }
  if (wanted.some(({ setting }) => setting === 'BURSAR_FACTORY2'))
    console.log(
      `The factory in your settings is of version 1, so version 2 is to be added beside it. Deploying takes up to ${ether(cost)} of the agent's ETH.`,
    )
  if (balance < cost) {
    console.log(
      `\nSend at least ${ether(2n * cost)} ETH on ${network} to ${agent}\nWhat deploying leaves pays for payments' gas.`,
    )
    if (id === baseSepolia.id) console.log(`Test ETH is free at ${FAUCETS}\n`)
    throw new BursarError('NOT_FUNDED', 'Nothing is deployed yet. Fund the agent, then run this command again.')
  }

  for (const { setting, name, args } of wanted) {
    const address = await deployContract(client, name, args)
    // Programs read the address of BURSAR_FACTORY from this line, whatever its version.
    console.log(`Deployed ${setting === 'BURSAR_FACTORY' ? 'VaultFactory' : name} at ${address}`)
    SettingsFile.save(folder, { [setting]: address })
    if (setting === 'BURSAR_FACTORY2')
      console.log(`Vaults of ${factory} go on working. Restart every server with BURSAR_FACTORY2, and owners can move.`)
    if (setting === 'BURSAR_PAYMASTER') console.log('Send ETH to that address: it pays the gas from now on.')
  }
  const flags = `${options.data ? ` --data ${JSON.stringify(options.data)}` : ''}${id === base.id ? ' --allow-mainnet' : ''}`
  console.log(`The settings are in ${join(folder, SettingsFile.SETTINGS_FILE)}

Next:
  1. Start the server: bursar serve${flags}
  2. In the browser that has your wallet, open chrome://extensions, turn on Developer mode, and "Load unpacked":
     ${BUILT}
  3. Open its side panel, sign in, and create your vault. "Use another" sets the server's address.`)
  if (id === baseSepolia.id) console.log('  4. Get test USDC to deposit at https://faucet.circle.com')
}
