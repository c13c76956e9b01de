import { encodeFunctionData } from 'viem'
import { afterEach, expect, test } from 'vitest'
import { limitedTo } from '../../../chaos/providers.ts'
import { testUsdcAbi } from '../../../shared/generated/abi.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import { type Faulty, startFaulty } from '../../testing/faulty.ts'
import { randomAddress } from '../../testing/network.ts'
import { reconciled } from '../../testing/statement.ts'

let world: Faulty
afterEach(() => world.stop())

const amounts = async () => (await reconciled(world.network, world.owner)).items.map(({ amount }) => amount)

async function mintInOneBlock(units) {
  const { network, owner } = world
  const { client, token: to } = network
  const account = await network.account()
  await client.setAutomine(false)
  for (const [nonce, amount] of units.entries()) {
    const data = encodeFunctionData({ abi: testUsdcAbi, functionName: 'mint', args: [owner.vault, amount] })
    await client.sendTransaction({ account, to, nonce, gas: 200_000n, data })
  }
  await client.mine({ blocks: 1 })
  await client.setAutomine(true)
}

test('dust that the indexer leaves out is summed, and what a node will not list is shown as unlisted', async () => {
  world = await startFaulty()
  await mintInOneBlock([0n, ...Array(10).fill(1n), 2n, 3n, 7_000_000n])
  expect(await amounts()).toEqual(['1000', ...Array(10).fill('0.000001'), '0.000005', '7'])

  await world.network.client.mine({ blocks: 100 })
  await amounts()
  world.proxy.serves = limitedTo({ results: 5 })
  await mintInOneBlock(Array(6).fill(1_000_000n))
  const { items, notes } = await reconciled(world.network, world.owner)
  expect(items.slice(13)).toMatchObject([{ kind: 'unlisted', amount: '6' }])
  expect(notes).toEqual([expect.stringContaining('unlisted')])
  await world.network.mint(world.owner.vault, '2')
  expect((await amounts()).slice(13)).toEqual(['6', '2'])
})

test('a reorg takes a deposit out, and a payment that is mined again is listed once', async () => {
  world = await startFaulty()
  const { owner, network } = world
  await mintInOneBlock([70_000_000n, ...Array(11).fill(1n)])
  expect(await amounts()).toHaveLength(13)
  await world.reorg(1)
  await network.client.mine({ blocks: 1 })
  expect(await amounts()).toEqual(['1000'])

  const payee = randomAddress()
  await owner.until(await owner.pay(payee, '60'))
  expect(await amounts()).toEqual(['1000', '-60'])
  await world.reorg(1)
  world.mineOn()
  await expect.poll(async () => (await world.events('action.confirmed')).length, { timeout: 30_000 }).toBe(2)
  expect(await amounts()).toEqual(['1000', '-60'])
})

test.each([true, false])(
  'days are the owner’s, and each opens as the last closed (logs have times: %s)',
  async (timed) => {
    world = await startFaulty()
    const { owner, network, server } = world
    await owner.set(Kinds.change('timeZone', '', { name: 'Asia/Kathmandu' }))
    // Midnight there is at 18:15 UTC.
    for (const [time, amount] of [
      ['01-31T18:14:59', '1'],
      ['01-31T18:15:00', '20'],
      ['02-28T18:14:59', '300'],
      ['02-28T18:15:00', '4000'],
    ]) {
      await network.client.setNextBlockTimestamp({ timestamp: BigInt(Date.parse(`2090-${time}Z`) / 1000) })
      await network.mint(owner.vault, amount)
    }
    await reconciled(network, owner)
    if (!timed) {
      const { sql } = server.context.db
      for (const table of ['movements', 'movementTotals']) await sql.deleteFrom(table).execute()
      for (const { key, log } of await sql.selectFrom('logs').selectAll().execute())
        await sql
          .updateTable('logs')
          .set({ booked: 0, log: { ...log, at: null } })
          .where('key', '=', key)
          .execute()
    }
    const days = (from, to) => owner.get(`/v1/statement?from=2090-${from}&to=2090-${to}`)
    expect(await days('01-01', '01-31')).toMatchObject({
      opening: '1000',
      closing: '1001',
      items: [{ date: '2090-01-31' }],
    })
    expect(await days('02-01', '02-28')).toMatchObject({
      opening: '1001',
      closing: '1321',
      items: [{ date: '2090-02-01' }, { date: '2090-02-28' }],
    })
    expect(await days('02-02', '02-27')).toMatchObject({ opening: '1021', closing: '1021', items: [] })
    expect(await days('03-01', '03-01')).toMatchObject({ opening: '1321', closing: '5321' })
  },
)

test('while the chain does not answer, a statement says so, and Koinly’s file is refused', async () => {
  world = await startFaulty()
  const { owner, server } = world
  await amounts()
  await server.restart({ chain: { rpcUrls: [`${server.url}/no-node`], patienceMs: 300 } })
  expect(await owner.get('/v1/statement?from=2020-01-01')).toMatchObject({
    closing: '1000',
    complete: false,
    notes: [expect.stringContaining('may be missing')],
  })
  await expect(owner.get('/v1/statement?format=koinly')).rejects.toThrow('503 CHAIN_UNAVAILABLE')
  expect(await owner.get('/v1/statement?from=2020-01-01&to=2020-01-31')).toMatchObject({ closing: '0', complete: true })
})
