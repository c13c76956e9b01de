import { afterAll, describe, expect, it } from 'vitest'
import { testUsdcAbi } from '../../../shared/generated/abi.ts'
import { change } from '../../../shared/kinds/index.ts'
import { DAY } from '../../../shared/time.ts'
import { scope } from '../../journal/journal.ts'
import { startFaulty } from '../../testing/faulty.ts'
import { signMove } from '../../testing/move.ts'
import { randomAddress } from '../../testing/network.ts'
import { fundedOwner } from '../../testing/owner.ts'
import { approveRun, payRun, previewRun, rowsOf, untilRun } from '../../testing/runs.ts'
import { latestRun } from './present.ts'

const world = await startFaulty({}, {}, { upgraded: true })
const { server, network } = world
afterAll(() => world.stop())

const balances = (rows) => Promise.all(rows.map(({ to }) => network.balanceOf(to)))
const read = (owner, { id }) => owner.get(`/v1/runs/${id}`)
const blacklist = (owner, { to }, blocked) =>
  network.write(owner.account, {
    address: network.token,
    abi: testUsdcAbi,
    functionName: 'setBlocked',
    args: [to, blocked],
  })

async function later(days, look) {
  server.skip(days * DAY)
  try {
    return await look()
  } finally {
    server.skip(-days * DAY)
  }
}

/** A run whose last row failed, and could be paid now. */
async function partPaid(owner, rows, last = rows.at(-1)) {
  await blacklist(owner, last, true)
  const run = await untilRun(owner, await approveRun(owner, await previewRun(owner, rows)), 'incomplete')
  await blacklist(owner, last, false)
  return run
}

describe('rows that were paid ask before they are paid again', () => {
  it('when a part-paid run is run again or pasted again, days later', async () => {
    const owner = await fundedOwner(server, { version: 2 })
    const rows = rowsOf(3)
    const run = await partPaid(owner, rows)
    const previews = await later(4, async () => [
      await owner.post(`/v1/runs/${run.id}/again`),
      await previewRun(owner, rows),
    ])
    for (const again of previews) {
      expect(again.repeats).toMatchObject({ id: run.id, message: expect.stringContaining('2 rows') })
      expect(again.rows.map(({ unusual }) => unusual.some(({ code }) => code === 'PAID_EARLIER'))).toEqual([
        true,
        true,
        false,
      ])
    }
    await later(4, () => expect(approveRun(owner, previews[0])).rejects.toThrow('REPEATED_RUN'))
  })

  it('when a sheet comes back with a bad line corrected', async () => {
    const owner = await fundedOwner(server, { version: 2 })
    const rows = rowsOf(3)
    await payRun(owner, rows.slice(0, 2))
    await expect(approveRun(owner, await previewRun(owner, rows))).rejects.toThrow('REPEATED_RUN')
  })

  it('when a row that was denied is allowed, but not while it stays denied', async () => {
    const owner = await fundedOwner(server, { version: 2 })
    const rows = rowsOf(2)
    await owner.set(change('block', rows[1].to, {}))
    const run = await payRun(owner, rows)
    const again = () => owner.post(`/v1/runs/${run.id}/again`)
    expect((await later(2, again)).repeats).toBeUndefined()
    await owner.set(change('block', rows[1].to, null))
    await expect(approveRun(owner, await again())).rejects.toThrow('REPEATED_RUN')
    await untilRun(owner, await approveRun(owner, await owner.post(`/v1/runs/${run.id}/rest`)))
    expect(await balances(rows)).toEqual(['2', '2'])
  })
})

describe('the rest of a run', () => {
  it('is offered once its signature has lapsed or is cancelled, and is paid once', async () => {
    const owner = await fundedOwner(server, { version: 2 })
    const rows = rowsOf(3)
    const run = await partPaid(owner, rows)
    const rest = () => owner.post(`/v1/runs/${run.id}/rest`)
    const last = [run.rows[2].id]
    expect(run).toMatchObject({ resumable: last, rest: [] })
    await expect(rest()).rejects.toThrow('NOTHING_LEFT')
    expect(await later(4, () => read(owner, run))).toMatchObject({ resumable: [], rest: last })
    expect(await owner.post(`/v1/runs/${run.id}/cancel`)).toMatchObject({ rest: last })

    const [first, second] = [await rest(), await rest()]
    expect(first).toMatchObject({ name: 'Sheet (the rest)', rows: [{ to: rows[2].to, line: 3 }] })
    await untilRun(owner, await approveRun(owner, first))
    await expect(approveRun(owner, second)).rejects.toThrow('REPEATED_RUN')
    expect((await latestRun(scope(server.context, owner.address))).id).toBe(run.id)
    await later(4, async () => {
      await expect(rest()).rejects.toThrow('NOTHING_LEFT')
      expect((await owner.post(`/v1/runs/${run.id}/again`)).repeats).toBeUndefined()
    })
    expect(await balances(rows)).toEqual(['2', '2', '2'])
  })

  it('is not offered again after it went to a contact’s new address', async () => {
    const owner = await fundedOwner(server, { version: 2 })
    const [old, moved] = [randomAddress(), randomAddress()]
    await owner.set(change('contact', 'Ann', { name: 'Ann', address: old }))
    const run = await partPaid(owner, [...rowsOf(1), { to: 'Ann', amount: '2' }], { to: old })
    await owner.post(`/v1/runs/${run.id}/cancel`)
    await owner.set(change('contact', 'Ann', { name: 'Ann', address: moved }))
    const rest = await owner.post(`/v1/runs/${run.id}/rest`)
    expect(rest.rows[0].unusual).toContainEqual(expect.objectContaining({ code: 'ADDRESS_CHANGED', address: old }))
    await untilRun(owner, await approveRun(owner, rest))
    expect([(await read(owner, run)).rest, await network.balanceOf(moved)]).toEqual([[], '2'])
  })

  it('that a move cut short takes one new signature, and none of the old vault’s', async () => {
    const owner = await fundedOwner(server)
    const rows = rowsOf(3)
    const run = await previewRun(owner, rows)
    await blacklist(owner, rows[1], true)
    await owner.until(await owner.approve(run.payments[0]))
    await owner.until(await owner.approve(run.payments[1]), 'failed')
    await blacklist(owner, rows[1], false)
    await owner.move()
    await expect.poll(async () => (await owner.get('/v1/overview')).vault.version).toBe(2)
    const moved = await read(owner, run)
    expect(moved.resumable).toEqual([])
    expect(moved.note).not.toContain('Your vault is version 1')
    await owner.post(`/v1/runs/${run.id}/cancel`)
    await untilRun(owner, await approveRun(owner, await owner.post(`/v1/runs/${run.id}/rest`)))
    expect(await balances(rows)).toEqual(['2', '2', '2'])
  })

  it('whose vault a reorg took away is paid once from the old one, also when the move is mined again', async () => {
    const { client } = network
    const owner = await fundedOwner(server)
    const version = async () => (await owner.get('/v1/overview?refresh=true')).vault.version
    const { to, data } = await signMove(network, owner.account)
    const request = await client.prepareTransactionRequest({ to, data, gas: 3_000_000n })
    const serializedTransaction = await client.signTransaction(request)
    const before = await client.getBlockNumber()
    await client.sendRawTransaction({ serializedTransaction })
    await expect.poll(version).toBe(2)
    const rows = rowsOf(2)
    const run = await payRun(owner, rows)
    await world.reorg(Number((await client.getBlockNumber()) - before))
    await client.mine({ blocks: 1 })
    await expect.poll(version).toBe(1)
    expect(await untilRun(owner, run, 'incomplete')).toMatchObject({
      resumable: [],
      rest: run.rows.map(({ id }) => id),
    })
    const { payments } = await owner.post(`/v1/runs/${run.id}/rest`)
    await owner.until(await owner.approve(payments[0]))

    await network.mint(owner.vault, '2')
    await client.sendRawTransaction({ serializedTransaction })
    await expect.poll(version).toBe(2)
    expect((await read(owner, run)).resumable).toEqual([run.rows[1].id])
    await untilRun(owner, await owner.post(`/v1/runs/${run.id}/resume`), 'incomplete')
    expect(await balances(rows)).toEqual(['2', '2'])
  })
})
