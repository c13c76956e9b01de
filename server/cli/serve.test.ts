import { chmodSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { parseEther, toHex } from 'viem'
import { mnemonicToAccount, privateKeyToAccount } from 'viem/accounts'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { refusingLogs } from '../../chaos/providers.ts'
import { startProxy } from '../../chaos/proxy.ts'
import { baseSepolia } from '../../shared/chains.ts'
import { artifact } from '../chain/artifacts.ts'
import { bursar, serve, settingsFor } from '../testing/command.ts'
import { attach, type Network, randomAddress, startNetwork } from '../testing/network.ts'
import { fundedOwner, signIn } from '../testing/owner.ts'
import { missingProvider } from './log-checks.ts'
import { read } from './settings-file.ts'

const SECRET = 'provider-key-0123456789'

let network: Network
beforeAll(async () => {
  network = await startNetwork({ chainId: baseSepolia.id })
  await network.client.setCode({ address: baseSepolia.usdc, bytecode: artifact('TestUSDC').deployedBytecode })
})
afterAll(() => network.stop())

const refusal = (cause) => ({ code: 1, output: expect.stringMatching(new RegExp(`^bursar: .*${cause}.*\n$`)) })

test('deploy leads from nothing to a server that pays, and no key is ever shown', async () => {
  const { url, env: all } = await settingsFor(network)
  const { BURSAR_CHAIN_ID, BURSAR_RPC_URLS, BURSAR_TOKEN, BURSAR_FACTORY, BURSAR_AGENT_KEY, ...env } = all
  const folder = env.BURSAR_DATA
  const first = await bursar(['deploy'], { ...env, BURSAR_RPC_URLS: `${network.url}/?key=${SECRET}` }).ended
  const key = readFileSync(join(folder, 'agent.key'), 'utf8').trim()
  const agent = privateKeyToAccount(key).address
  expect(first.code).toBe(1)
  expect(first.output).toMatch(/faucet/)
  const [, asked] = first.output.match(new RegExp(`Send at least ([\\d.]+) ETH on Base Sepolia to ${agent}`))
  for (const file of ['agent.key', 'bursar.env']) expect(statSync(join(folder, file)).mode & 0o777).toBe(0o600)
  expect(read(folder).BURSAR_RPC_URLS).toBe(`${network.url}/?key=${SECRET}`)

  await network.client.setBalance({ address: agent, value: parseEther(asked) })
  const second = await bursar(['deploy'], env).ended
  const factory = read(folder).BURSAR_FACTORY
  expect(second).toEqual({ code: 0, output: expect.stringContaining(`Deployed VaultFactory at ${factory}`) })
  const [, extension] = second.output.match(/"Load unpacked":\s+(.+)/)
  expect(basename(extension)).toBe('extension')
  expect(await bursar(['deploy'], env).ended).toEqual({ code: 0, output: expect.not.stringContaining('Deployed') })
  expect(await network.client.getTransactionCount({ address: agent })).toBe(1)

  const server = await serve({ ...env, BURSAR_LOG_LEVEL: 'debug' })
  const config = await (await fetch(`${url}/v1/config`)).json()
  const token = baseSepolia.usdc
  expect(config).toMatchObject({ chainId: 84532, rpcUrl: baseSepolia.rpcUrl, token, factory, agent, faucet: false })
  const owner = await fundedOwner({ url, network: await attach(network.url, network.id, config) })
  await owner.until(await owner.pay(randomAddress(), '60'))
  await expect(owner.post('/v1/demo/faucet')).rejects.toThrow('404')

  const metrics = await (await fetch(`${url}/metrics`)).text()
  expect(metrics).toContain('_count{method="POST",route="/v1/payments",status="200"} 1')
  for (const name of [
    'bursar_actions_queued',
    'bursar_gas_funds_eth',
    'bursar_indexed_block',
    'process_cpu_seconds_total',
  ])
    expect(metrics).toMatch(new RegExp(`^${name} \\d`, 'm'))

  const stream = await fetch(`${url}/v1/events`, { headers: { Authorization: `Bearer ${owner.token}` } })
  const { code, output } = await server.stop()
  expect(code).toBe(0)
  await expect(stream.text()).resolves.toBeTypeOf('string')
  const lines = output.trim().split('\n').map(JSON.parse)
  expect(lines).toContainEqual(expect.objectContaining({ msg: 'Request', route: '/v1/payments/:id', status: 200 }))
  expect(lines.at(-1)).toMatchObject({ level: 'info', msg: 'Stopped' })
  for (const secret of [key.slice(2), SECRET, owner.token])
    expect(first.output + second.output + output + metrics).not.toContain(secret)
}, 240_000)

test('serve refuses a wrong chain, token, factory or key in one line, before it opens a port', async () => {
  const { env } = await settingsFor(network)
  const wellKnown = mnemonicToAccount(`${'test '.repeat(11)}junk`, { addressIndex: 3 }).getHdKey().privateKey
  const exposed = join(env.BURSAR_DATA, 'shared.key')
  writeFileSync(exposed, network.agentKey)
  chmodSync(exposed, 0o644)
  for (const [changed, cause] of [
    [{ BURSAR_CHAIN_ID: '31337' }, 'is on chain 84532, but the chain id is set to 31337'],
    [{ BURSAR_TOKEN: randomAddress() }, 'There is no token at'],
    [{ BURSAR_FACTORY: network.token }, 'There is no vault factory at'],
    [{ BURSAR_FACTORY: '' }, 'BURSAR_FACTORY is not set. Run "bursar deploy"'],
    [{ BURSAR_AGENT_KEY: toHex(wellKnown) }, "anvil's well-known keys"],
    [{ BURSAR_AGENT_KEY: '', BURSAR_AGENT_KEY_FILE: exposed }, 'chmod 600'],
    [{ BURSAR_ORIGIN: 'http://bursar.example' }, 'must be https'],
  ])
    expect(await bursar(['serve'], { ...env, ...changed }).ended).toEqual(refusal(cause))
  const deployed = await bursar(['deploy'], { ...env, BURSAR_AGENT_KEY: toHex(wellKnown) }).ended
  expect(deployed).toEqual(refusal("anvil's well-known keys"))
}, 240_000)

test('a node that refuses logs stops a first start, and only warns a server that has run before', async () => {
  const { env } = await settingsFor(network)
  const blind = await startProxy(network.url)
  onTestFinished(blind.stop)
  blind.serves = refusingLogs
  const blindEnv = { ...env, BURSAR_RPC_URLS: blind.url, BURSAR_LOG_LEVEL: 'info' }
  for (const _ of ['first', 'again'])
    expect(await bursar(['serve'], blindEnv).ended).toEqual(refusal('serves eth_getLogs'))

  await (await serve(env)).stop()
  const later = await serve(blindEnv)
  expect(await later.stop()).toEqual({ code: 0, output: expect.stringContaining('No RPC URL serves eth_getLogs') })
}, 240_000)

test("Base itself takes the flag, and then only Base's own USDC", async () => {
  const mainnet = await startNetwork({ chainId: 8453 })
  onTestFinished(() => mainnet.stop())
  const { env } = await settingsFor(mainnet)
  for (const command of ['deploy', 'serve']) {
    expect(await bursar([command], env).ended).toEqual(refusal('unaudited.*--allow-mainnet'))
    const allowed = await bursar([command, '--allow-mainnet'], env).ended
    expect(allowed).toEqual({ code: 1, output: expect.stringContaining('but USDC on Base is 0x8335') })
  }
  expect(missingProvider(8453, undefined)?.message).toContain("a provider's node")
})

test('only listed owners sign in, /metrics takes its token, and the database stays with its deployment', async () => {
  const { url, env } = await settingsFor(network)
  const listed = await network.account()
  const owners = `${randomAddress()}, ${listed.address.toLowerCase()}`
  const server = await serve({ ...env, BURSAR_OWNERS: owners, BURSAR_METRICS_TOKEN: SECRET })
  expect((await signIn({ url, network }, listed)).token).toMatch(/^bursar_/)
  await expect(signIn({ url, network })).rejects.toThrow('403 OWNER_NOT_ALLOWED')

  const scrape = async (token) =>
    (await fetch(`${url}/metrics`, { headers: { Authorization: `Bearer ${token}` } })).status
  expect([await scrape(SECRET), await scrape('another')]).toEqual([200, 401])
  const second = await bursar(['serve'], env).ended
  expect(second).toEqual(refusal(env.DATABASE_URL ? 'is in use' : 'Another Bursar process is using'))
  await server.stop()

  const other = await bursar(['serve'], { ...env, BURSAR_TOKEN: baseSepolia.usdc }).ended
  expect(other).toEqual(refusal('This database belongs to chain 84532'))
  await serve({ ...env, BURSAR_BEHIND_PROXY: 'true' })
  expect(await scrape('')).toBe(401)
}, 240_000)
