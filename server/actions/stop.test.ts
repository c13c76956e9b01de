import { setTimeout } from 'node:timers/promises'
import { parseEther } from 'viem'
import { generatePrivateKey } from 'viem/accounts'
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest'
import { vaultAbi } from '../../shared/generated/abi.ts'
import { change } from '../../shared/kinds/index.ts'
import { DAY, HOUR, MINUTE, toSeconds } from '../../shared/time.ts'
import * as Forms from '../../shared/typed-data/forms.ts'
import { toJson } from '../../shared/typed-data/json.ts'
import { NOTES } from '../chain/sender/notes.ts'
import { verify } from '../cli/audit/verify.ts'
import { ofPayment } from '../mcp/wording.ts'
import { connectAgent } from '../testing/agent.ts'
import { arrive, inDays, runsOf, schedule } from '../testing/calendar.ts'
import { type Faulty, startFaulty } from '../testing/faulty.ts'
import { randomAddress } from '../testing/network.ts'
import { fundedOwner, type Owner } from '../testing/owner.ts'
import * as Judge from './judge.ts'
import { rebuild } from './rebuild.ts'
import { submit } from './submit.ts'
import { anyUnmined, noteUnmined } from './unmined.ts'

let world: Faulty
let owner: Owner

beforeAll(async () => {
  world = await startFaulty()
})
afterAll(() => world.stop())

const FREEZE = change('freeze', '', {})
const sql = () => world.server.context.db.sql
const read = ({ id }) => owner.get(`/v1/payments/${id}`)
const overview = () => owner.get('/v1/overview')
const spent = async () => (await overview()).budgets[0].spent
const events = async (type) => (await owner.get(`/v1/journal?type=${type}&limit=100`)).items.reverse()
const calls = () => sql().selectFrom('calls').selectAll().where('owner', '=', owner.address).orderBy('id').execute()
const pauses = async () => (await calls()).filter(({ urgent }) => urgent)
const open = () => sql().selectFrom('calls').select('id').where('status', 'in', ['queued', 'signed']).execute()
const settled = () => expect.poll(open).toEqual([])
const restart = (chain = {}, start = true) =>
  world.server.restart({ chain: { rpcUrls: [world.proxy.url], patienceMs: 600, ...chain }, start })
const setGas = (eth) => world.network.client.setBalance({ address: world.agent, value: parseEther(eth) })
const signed = async (payment) => owner.until(await payment, 'submitted')

function nodeDown() {
  world.proxy.strikes = (fault) => fault === 'HTTP 5xx'
}

/** Lets a broadcast that was already on the wire fail first. */
async function nodeUp() {
  await setTimeout(100)
  world.proxy.strikes = () => false
}

async function newOwner() {
  const one = await fundedOwner(world.server)
  await one.set(change('budget', 'day', { amount: '500' }))
  await one.get('/v1/overview?refresh=true')
  return one
}

async function newAgent(terms = {}) {
  const to = randomAddress()
  const agent = await connectAgent(world.server.url, owner, { payees: [to], ...terms })
  return { ...agent, to, pay: (amount) => agent.post('/v1/payments', { to, amount }) }
}

function batch(...amounts) {
  const requests = amounts.map((n) => ({ kind: 'payment', to: randomAddress(), amount: BigInt(n) * 1_000_000n }))
  return submit(world.server.context, { owner: owner.address, id: 'owner' }, { key: 'batch', requests })
}

/** Has a node mine the first bytes that were signed for one of the owner's calls. */
async function mineAnyway({ id }) {
  const first = sql().selectFrom('attempts').select('raw').where('callId', '=', id).orderBy('number')
  await world.network.client.sendRawTransaction({ serializedTransaction: (await first.executeTakeFirst()).raw })
}

beforeEach(async () => {
  await nodeUp()
  await world.network.client.setAutomine(true)
  await setGas('100')
  await restart()
  await settled()
  owner = await newOwner()
})

describe('a signed payment', () => {
  test('that a freeze stops is never paid, the pause takes its nonce, and other owners are paid', async () => {
    const other = await newOwner()
    nodeDown()
    const first = await signed(owner.pay(randomAddress(), '10'))
    const theirs = await other.until(await other.pay(randomAddress(), '7'), 'submitted')
    const payments = [
      first,
      await signed(owner.pay(randomAddress(), '20')),
      await signed(owner.pay(randomAddress(), '30')),
    ]
    await owner.set(FREEZE)
    await owner.set(FREEZE)
    for (const payment of payments)
      expect(await read(payment)).toMatchObject({
        status: 'submitted',
        stopping: true,
        note: expect.stringContaining('may still mine it'),
      })
    const stopping = { late: false, payments: payments.map(({ id }) => id) }
    expect(await overview()).toMatchObject({ frozen: true, stopping, budgets: [{ spent: '60' }] })
    expect((await events('freeze')).map(({ summary }) => summary)).toEqual([expect.stringContaining(first.to)])

    await restart()
    await nodeUp()
    for (const payment of payments) expect((await owner.until(payment, 'cancelled')).note).toMatch(/Nothing was paid/)
    await other.until(theirs)
    await settled()
    expect(await overview()).toMatchObject({ stopping: null, vault: { paused: true }, budgets: [{ spent: '0' }] })
    expect(await pauses()).toMatchObject([{ status: 'succeeded', nonce: (await calls())[0].nonce }])
    expect([await world.network.balanceOf(owner.vault), await world.network.balanceOf(theirs.to)]).toEqual([
      '1000',
      '7',
    ])
  })

  test.each([
    ['a block', (agent) => owner.set(change('block', agent.to, {}))],
    ['a revocation', (agent) => owner.set(change('agent', agent.id, null))],
    ["an agent's pause", (agent) => owner.set(change('agentPause', agent.id, {}))],
    ['a wipe', () => owner.set(change('wipe', '', {}))],
    ['a cancellation', (_, { id }) => owner.post(`/v1/payments/${id}/cancel?signed=true`)],
    [
      'a restore',
      () =>
        restart({}, false)
          .then(nodeUp)
          .then(() => rebuild(world.server.context))
          .then(() => restart()),
    ],
  ])('that %s stops is never paid', async (_, stop) => {
    const agent = await newAgent()
    nodeDown()
    const payment = await signed(agent.pay('5'))
    await stop(agent, payment)
    await nodeUp()
    await owner.until(payment, 'cancelled')
    await settled()
    expect(await world.transfersTo(agent.to)).toEqual([])
  })

  test('is not cancelled for a caller that would take success to mean that it is never paid', async () => {
    nodeDown()
    const payment = await signed(owner.pay(randomAddress(), '5'))
    await expect(owner.post(`/v1/payments/${payment.id}/cancel`)).rejects.toThrow('409 NOT_WAITING')
    expect((await read(payment)).stopping).toBeUndefined()
    await nodeUp()
    await owner.until(payment)
  })

  test('that a tighter rule holds waits for the owner, and is paid once if approved', async () => {
    nodeDown()
    const payment = await signed(owner.pay(randomAddress(), '90'))
    await owner.set(change('limit', '', { amount: '5' }))
    expect([(await read(payment)).stopping, await spent()]).toEqual([true, '90'])
    await nodeUp()
    const held = await owner.until(payment, 'held')
    expect([held.verdict, held.reasons[0].code, await spent()]).toEqual(['hold', 'OVER_LIMIT', '0'])
    await owner.until(await owner.approve(held))
    expect(await world.transfersTo(payment.to)).toHaveLength(1)
  })

  test('that a tighter rule holds still waits for the owner if the rule is loosened again', async () => {
    nodeDown()
    const payment = await signed(owner.pay(randomAddress(), '90'))
    await owner.set(change('limit', '', { amount: '5' }))
    await owner.set(change('limit', '', { amount: '100' }))
    await nodeUp()
    const held = await owner.until(payment, 'held')
    await settled()
    expect([held.verdict, held.note, await spent()]).toEqual(['hold', expect.stringContaining('needs approval'), '0'])
    expect(await world.transfersTo(payment.to)).toEqual([])
    await owner.until(await owner.approve(held))
    expect(await world.transfersTo(payment.to)).toHaveLength(1)
    expect((await verify(sql())).faults).toEqual([])
  })

  test('that a tighter rule holds is still ended by a later stop, even one that is lifted again', async () => {
    const agent = await newAgent()
    nodeDown()
    const payment = await signed(agent.pay('10'))
    await owner.set(change('limit', '', { amount: '5' }))
    await owner.set(change('agentPause', agent.id, {}))
    await owner.set(change('limit', '', { amount: '100' }), change('agentPause', agent.id, null))
    await nodeUp()
    await settled()
    expect(await world.transfersTo(agent.to)).toEqual([])
    expect(await read(payment)).toMatchObject({ status: 'cancelled', note: 'You paused this agent. Nothing was paid.' })
  })

  test('with an earlier agent key is never called unpaid, since a node may still mine it', async () => {
    nodeDown()
    const payment = await signed(owner.pay(randomAddress(), '5'))
    await restart({}, false)
    await nodeUp()
    await restart({ agentKey: generatePrivateKey() })
    await expect.poll(calls).toMatchObject([{ status: 'queued', note: NOTES.outOfGas }])
    await expect(owner.post(`/v1/payments/${payment.id}/cancel`)).rejects.toThrow('409 NOT_WAITING')
    await owner.set(change('block', payment.to, {}))
    const cancelled = await owner.until(payment, 'cancelled')
    expect(cancelled.mayStillBePaid).toBe(true)
    expect(ofPayment(cancelled)).toMatch(/^Bursar no longer sends it.*You blocked this payee.*could still mine it/)
    await mineAnyway((await calls())[0])
    await owner.until(payment)
  })

  test.each([
    ['a cancellation in chat', async () => (await owner.say('cancel that payment')).reply],
    [
      'a rejection',
      async ({ id }) => {
        await owner.set(change('limit', '', { amount: '1' }))
        return ofPayment(await owner.post(`/v1/payments/${id}/reject`))
      },
    ],
    [
      'a wipe of the rule that denied it',
      async (payment) => {
        await owner.onVault('withdraw', world.network.token, owner.address, 999_000_000n)
        await owner.get('/v1/overview?refresh=true')
        await owner.set(change('limit', '', { amount: '99' }))
        await owner.set(change('wipe', '', {}))
        return ofPayment(await read(payment))
      },
    ],
  ])('with an earlier agent key keeps that warning through %s', async (_, end) => {
    nodeDown()
    const payment = await signed(owner.pay(randomAddress(), '5'))
    await restart({}, false)
    await nodeUp()
    await restart({ agentKey: generatePrivateKey() })
    await expect.poll(calls).toMatchObject([{ status: 'queued', note: NOTES.outOfGas }])
    expect(await end(payment)).toMatch(/may still (be paid|pay it)/)
    expect((await read(payment)).mayStillBePaid).toBe(true)
  })

  test('that is stopped leaves the rest of its batch to go once', async () => {
    nodeDown()
    const [first, blocked, third] = await batch(1, 2, 3)
    await signed(blocked)
    await owner.set(change('block', blocked.to, {}))
    await nodeUp()
    await Promise.all([owner.until(first), owner.until(blocked, 'cancelled'), owner.until(third)])
    await settled()
    expect(await Promise.all([first, blocked, third].map(({ to }) => world.network.balanceOf(to)))).toEqual([
      '1',
      '0',
      '3',
    ])
  })

  test('that waits in a mempool is outbid by the pause', async () => {
    const { client } = world.network
    await client.setAutomine(false)
    const payment = await signed(owner.pay(randomAddress(), '5'))
    const { pooled } = world
    await expect.poll(pooled).toHaveLength(1)
    await owner.set(FREEZE)
    await expect.poll(pooled).toMatchObject([{ input: '0x8456cb59' }])
    await client.mine({ blocks: 1 })
    await owner.until(payment, 'cancelled')
  })

  test('that a node mines in spite of a freeze is called paid, and the pause follows it', async () => {
    nodeDown()
    const payment = await signed(owner.pay(randomAddress(), '5'))
    await owner.set(FREEZE)
    await expect.poll(pauses).toMatchObject([{ status: 'signed' }])
    await mineAnyway((await calls())[0])
    await nodeUp()
    expect((await owner.until(payment)).note).toMatch(/paid before it could be stopped/)
    await expect.poll(overview).toMatchObject({ stopping: null, vault: { paused: true } })
    expect(await events('action.cancelled')).toEqual([])
  })

  test('that a reorg undoes after its payee was blocked is not sent again', async () => {
    const payment = await owner.until(await owner.pay(randomAddress(), '5'))
    await settled()
    await owner.set(change('block', payment.to, {}))
    await world.reorg(1)
    await owner.until(payment, 'cancelled')
    expect(await world.transfersTo(payment.to)).toEqual([])
  })

  test('is called cancelled only once its replacement is deep in the chain', async () => {
    await restart({ depth: 3 })
    await owner.until(await owner.pay(randomAddress(), '1'))
    nodeDown()
    const payment = await signed(owner.pay(randomAddress(), '5'))
    const nonce = () => world.network.client.getTransactionCount({ address: world.agent })
    const before = await nonce()
    await owner.post(`/v1/payments/${payment.id}/cancel?signed=true`)
    await nodeUp()
    await expect.poll(nonce).toBe(before + 1)
    await world.reorg(1)
    await expect.poll(nonce).toBe(before + 1)
    expect([(await read(payment)).stopping, await spent()]).toEqual([true, '6'])
    await world.network.client.mine({ blocks: 3 })
    await owner.until(payment, 'cancelled')
    expect([await world.transfersTo(payment.to), await spent()]).toEqual([[], '1'])
  })
})

describe('a freeze', () => {
  test('whose pause a reorg takes out is paused again', async () => {
    await owner.set(FREEZE)
    await expect.poll(pauses).toMatchObject([{ status: 'succeeded' }])
    world.proxy.strikes = (fault) => fault === 'broadcast dropped'
    await world.reorg(1)
    await expect.poll(overview).toMatchObject({ stopping: { payments: [] } })
    await nodeUp()
    await expect.poll(overview).toMatchObject({ stopping: null, vault: { paused: true } })
  })

  test("with no gas says so, and the wallet's pause takes the place of the agent's", async () => {
    await setGas('0')
    await restart()
    await owner.set(FREEZE)
    await expect.poll(overview).toMatchObject({ stopping: { late: true, problem: NOTES.outOfGas } })
    expect((await events('freeze.late'))[0].summary).toMatch(/out of gas.*Pause it from your wallet/)
    await owner.onVault('pause')
    await expect.poll(() => events('vault.paused')).toHaveLength(1)
    expect(await overview()).toMatchObject({ frozen: true, stopping: null })
    await owner.onVault('unpause')
    await expect.poll(overview).toMatchObject({ frozen: false })
    expect(await pauses()).toMatchObject([{ status: 'cancelled' }])
  })

  test('is not called frozen in a denial, or in the balance, until its pause is in a block', async () => {
    const agent = await newAgent()
    const denial = async (payment) => (await payment).reasons.find(({ code }) => code === 'FROZEN').message
    const told = async () => [await denial(owner.pay(agent.to, '1')), (await owner.say('what is my balance?')).reply]
    await restart({}, false)
    await owner.set(FREEZE)
    expect([...(await told()), await denial(agent.pay('1'))].join()).not.toMatch(/frozen/i)
    world.server.app.start()
    await expect.poll(overview).toMatchObject({ vault: { paused: true } })
    for (const words of await told()) expect(words).toContain('Payments are frozen.')
  })

  describe('that follows a relayed unpause', () => {
    async function relayUnpause() {
      const { client, id: chainId } = world.network
      const nonce = await client.readContract({ address: owner.vault, abi: vaultAbi, functionName: 'nonce' })
      const message = { nonce: BigInt(nonce), deadline: BigInt(toSeconds(Date.now() + HOUR)) }
      const typedData = toJson(Forms.typedData({ name: 'Unpause', chainId, to: owner.vault, message }))
      const signature = await owner.sign(typedData)
      return owner.post('/v1/relay', { name: 'Unpause', message: typedData.message, signature })
    }
    const stillFrozen = { frozen: true, stopping: null, vault: { paused: true } }

    beforeEach(async () => {
      await owner.set(FREEZE)
      await expect.poll(overview).toMatchObject(stillFrozen)
      await settled()
    })

    test('takes it back while it is queued, and a later one still unfreezes', async () => {
      await restart({}, false)
      const { id } = await relayUnpause()
      await owner.set(FREEZE)
      world.server.app.start()
      await settled()
      expect(await owner.get(`/v1/relay/${id}`)).toMatchObject({
        status: 'expired',
        note: expect.stringMatching(/froze/),
      })
      expect(await owner.get('/v1/overview?refresh=true')).toMatchObject(stillFrozen)
      // The reorgs above leave anvil's clock behind, and an `unpause` from before the freeze does not lift it.
      const { timestamp } = await world.network.client.getBlock()
      const now = Math.max(Number(timestamp), toSeconds(Date.now()))
      await world.network.client.setNextBlockTimestamp({ timestamp: BigInt(now + 4) })
      await relayUnpause()
      await expect.poll(overview).toMatchObject({ frozen: false, vault: { paused: false } })
    })

    test.each([false, true])('holds once it is signed. A node mines it anyway: %s', async (mined) => {
      world.proxy.strikes = (fault) => fault === 'broadcast dropped'
      await relayUnpause()
      await expect.poll(async () => (await calls()).at(-1).status).toBe('signed')
      await owner.set(FREEZE)
      if (mined) {
        await mineAnyway((await calls()).at(-1))
        await expect.poll(() => events('vault.unpaused')).toHaveLength(1)
      }
      await nodeUp()
      await settled()
      expect(await owner.get('/v1/overview?refresh=true')).toMatchObject(stillFrozen)
    })
  })

  test('with no mandate is late at once', async () => {
    await owner.onVault('revokeMandate', world.agent, world.network.token)
    await owner.get('/v1/overview?refresh=true')
    await owner.set(FREEZE)
    expect((await overview()).stopping).toMatchObject({ late: true, problem: expect.stringContaining('mandate') })
  })
})

test("a stopped payment's note gives the owner's figures to no agent, and a wipe takes them out", async () => {
  const agent = await newAgent()
  const { client, token } = world.network
  await client.setAutomine(false)
  const sent = await signed(owner.pay(randomAddress(), '90'))
  await restart({}, false)
  await client.dropTransaction({ hash: sent.txHash })
  await client.setAutomine(true)
  const [queued, theirs] = [await owner.pay(randomAddress(), '80'), await agent.pay('20')]
  await owner.onVault('withdraw', token, owner.address, 986_420_000n)
  await owner.get('/v1/overview?refresh=true')
  await owner.set(change('limit', '', { amount: '99' }))
  const notes = async () => [(await read(sent)).note, (await read(queued)).note]
  for (const note of await notes()) expect(note).toContain('13.58')
  const shown = await agent.get(`/v1/payments/${theirs.id}`)
  expect([shown.status, JSON.stringify(shown)]).toEqual(['held', expect.not.stringContaining('13.58')])

  await owner.set(change('wipe', '', {}))
  expect(await notes()).toEqual([expect.stringMatching(/allow it\. Bursar no longer/), 'The rules no longer allow it.'])
  world.server.app.start()
  expect((await owner.until(sent, 'cancelled')).note).toBe('The rules no longer allow it. Nothing was paid.')
})

describe('a queued payment', () => {
  beforeEach(async () => {
    await restart({}, false)
  })

  test.each([
    ['NO_RULES', change('limit', '', null)],
    ['NO_RULES', change('memoryOff', '', {})],
    ['OVER_LIMIT', change('limit', '', { amount: '5' })],
    ['OVER_BUDGET', change('budget', 'day', { amount: '1' })],
    ['BELOW_RESERVE', change('reserve', '', { amount: '950' })],
    ['NEW_PAYEE', change('newPayees', '', {})],
  ])('is held for %s when a rule tightens', async (code, tighter) => {
    const payment = await owner.pay(randomAddress(), '90')
    await owner.set(tighter)
    expect(await read(payment)).toMatchObject({ status: 'held', verdict: 'hold', reasons: [{ code }] })
    expect([await spent(), await calls()]).toMatchObject(['0', [{ status: 'cancelled' }]])
  })

  test('in a backup is not called unpaid while a node holds transactions from after that backup', async () => {
    const { client } = world.network
    const payment = await owner.pay(randomAddress(), '5')
    await client.setAutomine(false)
    const { transport } = world.server.context.chain
    const nonce = await client.getTransactionCount({ address: world.agent })
    const { raw } = await transport.sign((await calls())[0], { nonce, fees: await client.estimateFeesPerGas() })
    await transport.broadcast(raw)
    await noteUnmined(world.server.context)
    await rebuild(world.server.context)
    expect(await read(payment)).toMatchObject({ status: 'cancelled', mayStillBePaid: true })
    await client.mine({ blocks: 1 })
    world.server.app.start()
    expect((await owner.until(payment)).mayStillBePaid).toBeUndefined()
    await expect.poll(() => anyUnmined(sql())).toBe(false)
  })

  test("is cancelled when its agent is paused, while that agent's held one stays", async () => {
    const agent = await newAgent()
    const payments = [await agent.pay('5'), await agent.pay('25'), await owner.pay(randomAddress(), '5')]
    await owner.post(`/v1/agents/${agent.id}/pause`)
    expect(await Promise.all(payments.map(read))).toMatchObject([
      { status: 'cancelled', note: 'You paused this agent.' },
      { status: 'held' },
      { status: 'queued' },
    ])
    expect(await calls()).toMatchObject([{ status: 'cancelled' }, { status: 'queued' }])
  })

  test('is not counted against itself, and the oldest go first', async () => {
    const payments = await batch(40, 41, 42)
    await owner.set(change('budget', 'day', { amount: '81' }), change('reserve', '', { amount: '919' }))
    expect((await Promise.all(payments.map(read))).map(({ status }) => status)).toEqual(['queued', 'queued', 'held'])
    world.server.app.start()
    await owner.until(payments[1])
    expect(await world.network.balanceOf(owner.vault)).toBe('919')
  })

  test('is judged once for many changes, and the audit replays that', async () => {
    const payment = await owner.pay(randomAddress(), '5')
    const judged = vi.spyOn(Judge, 'judgeQueued')
    const blocks = [...Array.from({ length: 50 }, randomAddress), payment.to].map((to) => change('block', to, {}))
    await owner.set(...blocks)
    expect(judged.mock.calls.flatMap(([, , actions]) => actions)).toHaveLength(1)
    expect((await events('action.cancelled'))[0].data.decision.reasons).toMatchObject([{ code: 'PAYEE_BLOCKED' }])
    expect((await verify(sql())).faults).toEqual([])
  })
})

test("agents get half of the gas budget, the owner's payment still goes, and theirs are not read each round", async () => {
  const agent = await newAgent()
  await owner.until(await agent.pay('0.01'))
  await settled()
  const gasAmount = world.server.context.chain.gasBudget / 2n
  await sql().updateTable('calls').set({ gasAmount }).where('owner', '=', owner.address).execute()
  const dust = await agent.pay('0.02')
  await expect.poll(async () => (await read(dust)).note).toBe(NOTES.overAgentsShare)
  await expect.poll(async () => (await calls())[1].retryAt).toBeGreaterThan(Date.now())
  const { retryAt } = (await calls())[1]
  await owner.until(await owner.pay(randomAddress(), '50'))
  expect((await calls())[1]).toMatchObject({ status: 'queued', retryAt })
  await owner.set(change('agent', agent.id, null))
})

// These move the server's clock, so they come last.
describe('with the node down', () => {
  test("an agent's expiry stops what it had signed", async () => {
    const agent = await newAgent({ expiresAt: Date.now() + 5 * MINUTE })
    nodeDown()
    const payment = await signed(agent.pay('5'))
    world.server.skip(6 * MINUTE)
    await nodeUp()
    expect((await owner.until(payment, 'expired')).note).toMatch(/agent .* expired/)
    expect(await world.transfersTo(agent.to)).toEqual([])
  })

  test('stopping a schedule withdraws its last run', async () => {
    const { id, to, upcoming } = await schedule(owner, randomAddress(), '20', { date: inDays(world.server, 1) })
    world.proxy.strikes = (fault) => fault === 'broadcast dropped'
    await arrive(world.server, upcoming[0])
    const run = await signed((await runsOf(owner))[0])
    await owner.send('DELETE', `/v1/schedules/${id}`)
    await nodeUp()
    expect((await owner.until(run, 'cancelled')).note).toMatch(/stopped its schedule/)
    expect(await world.transfersTo(to)).toEqual([])
  })

  test('for a week, a signed payment is withdrawn, and a late pause is reported once and still sent', async () => {
    const other = await newOwner()
    nodeDown()
    const theirs = await other.until(await other.pay(randomAddress(), '5'), 'submitted')
    await owner.set(FREEZE)
    await restart({}, false)
    world.server.skip(HOUR)
    expect((await overview()).stopping.late).toBe(true)
    world.server.app.start()
    await expect.poll(async () => (await other.get(`/v1/payments/${theirs.id}`)).stopping).toBe(true)
    await expect.poll(() => events('freeze.late')).toHaveLength(1)

    world.server.skip(7 * DAY)
    await restart()
    await nodeUp()
    await settled()
    expect(await pauses()).toMatchObject([{ status: 'succeeded' }])
    expect(await world.transfersTo(theirs.to)).toEqual([])
    const { status } = await sql().selectFrom('actions').select('status').where('id', '=', theirs.id).executeTakeFirst()
    expect(status).toBe('expired')
  })
})
