import { once } from 'node:events'
import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createServer, request } from 'node:http'
import { join } from 'node:path'
import getPort from 'get-port'
import { generatePrivateKey, privateKeyToAccount } from 'viem/accounts'
import { expect, onTestFinished, test } from 'vitest'
import { bursar, newDatabase, scratch } from '../../testing/command.ts'
import { attach, randomAddress } from '../../testing/network.ts'
import { makeOldDemo } from '../../testing/old-demo.ts'
import { fundedOwner, signIn } from '../../testing/owner.ts'

async function prepare(extra = {}) {
  const [data, port, env] = [scratch(), await getPort({ host: '127.0.0.1' }), { ...(await newDatabase()), ...extra }]
  const url = `http://localhost:${port}`
  const run = (at = port) => bursar(['demo', '--no-browser', '--data', data, '--port', `${at}`], env)
  async function start() {
    const demo = run()
    await demo.until('Bursar is running')
    const config = await (await fetch(`${url}/v1/config`)).json()
    const network = await attach(config.rpcUrl, config.chainId, config)
    return { demo, config, network, url }
  }
  return { data, port, env, run, start }
}

const isRunning = (pid) => {
  try {
    // A process that has ended stays listed until something collects it.
    return process.kill(pid, 0) && !(existsSync('/proc') && / Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8')))
  } catch {
    return false
  }
}

test('Ctrl-C stops all of it, and after that or a hard kill the next start has the same state', async () => {
  const { data, env, start } = await prepare()
  let place = await start()
  const { config } = place
  expect(config.factory2).toBe(config.factory)
  const health = await (await fetch(`${place.url}/health`)).json()
  expect(health).toMatchObject({ ok: true, store: env.DATABASE_URL ? 'postgres' : 'sqlite', sender: 'direct' })
  expect(existsSync(join(data, 'bursar.db'))).toBe(!env.DATABASE_URL)
  const owner = await fundedOwner(place)
  const payee = randomAddress()

  for (const [signal, code, amount, total] of [
    ['SIGINT', 0, '60', '60'],
    ['SIGKILL', null, '30', '90'],
  ]) {
    const paid = await owner.until(await owner.pay(payee, amount))
    const keeper = Number(readFileSync(join(data, 'chain/running'), 'utf8'))
    expect(await place.demo.stop(signal)).toMatchObject({ code })
    await expect.poll(() => isRunning(keeper)).toBe(false)
    await expect(fetch(config.rpcUrl)).rejects.toThrow()

    place = await start()
    expect(place.config).toEqual(config)
    expect(await place.network.balanceOf(payee)).toBe(total)
    expect(await owner.get(`/v1/payments/${paid.id}`)).toMatchObject({ status: 'confirmed', txHash: paid.txHash })
    expect(await owner.reasons(randomAddress(), '101')).toEqual(['OVER_LIMIT'])
  }
  await owner.until(await owner.pay(payee, '1'))
  expect(await place.network.balanceOf(owner.vault)).toBe('909')
  expect(await owner.get('/v1/journal?type=vault.alarm')).toMatchObject({ items: [] })
}, 240_000)

test('the example markets have their yields before anyone has used the chain', async () => {
  const owner = await signIn(await (await prepare()).start())
  const { items } = await owner.get('/v1/opportunities')
  expect(items.map((item) => item.yield?.percent)).toEqual(['4.20', '6.50', '18.40', '8.00', '11.20', '3.10'])
}, 240_000)

test('it starts on a saved chain whose newest block is in the future', async () => {
  const { start } = await prepare()
  const { demo, network } = await start()
  await network.client.increaseTime({ seconds: 30 * 86_400 })
  await network.client.mine({ blocks: 1 })
  await demo.stop()
  expect((await fetch(`${(await start()).url}/v1/config`)).status).toBe(200)
}, 240_000)

test('a folder from before version 2 gets the new factory beside its own, and its owners can move', async () => {
  const { data, start } = await prepare()
  await makeOldDemo(data)
  const place = await start()
  const owner = await fundedOwner(place)
  const predecessor = owner.vault
  await owner.move()
  expect((await owner.get('/v1/overview?refresh=true')).vault).toMatchObject({ version: 2, predecessor })
  await owner.until(await owner.pay(randomAddress(), '60'))
}, 240_000)

test('a chain that is behind the database, damaged or gone is refused, with the way to reset', async () => {
  const { data, run, start } = await prepare()
  const [state, older] = [join(data, 'chain/state.json'), join(scratch(), 'state.json')]
  await (await start()).demo.stop()
  copyFileSync(state, older)
  const place = await start()
  const owner = await fundedOwner(place)
  await owner.until(await owner.pay(randomAddress(), '1'))
  await place.demo.stop()

  for (const [harm, cause] of [
    [() => copyFileSync(older, state), 'remembers blocks'],
    [() => writeFileSync(state, readFileSync(older).subarray(0, 1000)), 'is damaged'],
    [() => rmSync(state), 'was not saved'],
  ]) {
    harm()
    const { code, output } = await run().ended
    expect([code, output]).toEqual([1, expect.stringContaining(cause)])
    expect(output).toContain(`To reset the demo, delete ${data}`)
  }
}, 240_000)

test('a save that is cut short, as on a full disk, leaves the last whole state in place', async () => {
  const { data, start } = await prepare()
  const first = await start()
  const owner = await fundedOwner(first)
  await first.demo.stop()
  const state = join(data, 'chain/state.json')
  writeFileSync(`${state}.draft`, readFileSync(state).subarray(0, 1000))
  expect(await (await start()).network.balanceOf(owner.vault)).toBe('1000')
})

test('a taken port, a bad port and a folder that is not a demo get one plain line, and nothing is made', async () => {
  const { data, port, run } = await prepare()
  const squatter = createServer().listen(port, '127.0.0.1')
  onTestFinished(() => squatter.close())
  await once(squatter, 'listening')
  const output = `bursar: Port ${port} is in use. Stop what is using it, or choose one with --port.\n`
  expect(await run().ended).toEqual({ code: 1, output })
  expect(await run('80a').ended).toEqual({ code: 1, output: expect.stringContaining('A port is from 1 to 65535.') })
  expect(readdirSync(data)).toEqual([])

  writeFileSync(join(data, 'agent.key'), 'real')
  expect(await run().ended).toEqual({ code: 1, output: expect.stringContaining('which no demo made') })
})

test('websites cannot drive chain or server, a second demo cannot share the folder, and real keys stay out', async () => {
  const key = generatePrivateKey()
  const { port, run, start } = await prepare({ BURSAR_AGENT_KEY: key, BURSAR_CHAIN_ID: '8453' })
  const place = await start()
  expect(place.config.chainId).toBe(31337)
  expect(place.config.agent).not.toBe(privateKeyToAccount(key).address)

  const second = await run(await getPort({ host: '127.0.0.1' })).ended
  expect(second).toEqual({ code: 1, output: expect.stringContaining('Another Bursar process is using') })

  async function post(path, headers, body = {}) {
    const all = { 'Content-Type': 'application/json', ...headers }
    const sent = request({ host: '127.0.0.1', port, path, method: 'POST', headers: all }).end(JSON.stringify(body))
    const [reply] = await once(sent, 'response')
    return { status: reply.statusCode, body: JSON.parse(Buffer.concat(await reply.toArray())) }
  }
  const victim = randomAddress()
  const enrich = { jsonrpc: '2.0', id: 1, method: 'anvil_setBalance', params: [victim, '0x1'] }
  const read = { jsonrpc: '2.0', id: 1, method: 'eth_chainId' }
  const websites = ['https://example.com', 'null', `http://localhost:${port + 1}`].map((Origin) => ({ Origin }))
  for (const headers of [...websites, { Host: `example.com:${port}` }]) {
    expect(await post('/rpc', headers, enrich)).toMatchObject({ status: 403 })
    expect(await post('/v1/auth/nonce', headers)).toMatchObject({ status: 403 })
  }
  expect(await post('/rpc', { 'Content-Type': 'text/plain' }, enrich)).toMatchObject({ status: 415 })
  const wallet = { Origin: 'chrome-extension://abcdef' }
  expect((await post('/rpc', wallet, read)).body.result).toBe('0x7a69')
  expect((await post('/rpc', wallet, [read, enrich])).body.error.code).toBe(-32601)
  expect(await place.network.client.getBalance({ address: victim })).toBe(0n)

  const newcomer = await signIn(place, privateKeyToAccount(generatePrivateKey()))
  await Promise.all([newcomer.post('/v1/demo/faucet'), newcomer.post('/v1/demo/faucet')])
  expect(await place.network.balanceOf(newcomer.address)).toBe('4000')
  expect(await place.network.client.getBalance(newcomer)).toBeGreaterThan(0n)
})
