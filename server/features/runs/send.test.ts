import Papa from 'papaparse'
import { parseEther } from 'viem'
import { afterAll, beforeEach, describe, expect, it } from 'vitest'
import { testUsdcAbi, vaultAbi } from '../../../shared/generated/abi.ts'
import { change } from '../../../shared/kinds/index.ts'
import { DAY, toSeconds } from '../../../shared/time.ts'
import { MAX_GAS } from '../../chain/calls.ts'
import { NOTES } from '../../chain/sender/notes.ts'
import { verify } from '../../cli/audit/verify.ts'
import { backUp } from '../../testing/backup.ts'
import { startFaulty } from '../../testing/faulty.ts'
import { fundedOwner, type Owner, signIn } from '../../testing/owner.ts'
import { approveRun, previewRun, rowsOf, untilRun } from '../../testing/runs.ts'
import { startInbox } from '../../testing/webhook.ts'

const inbox = await startInbox()
const world = await startFaulty({}, { webhookHosts: [inbox.host] })
const { server, network } = world
afterAll(() => Promise.all([world.stop(), inbox.close()]))

let owner: Owner
const setGas = (eth) => network.client.setBalance({ address: world.agent, value: parseEther(eth) })
const balances = (rows) => Promise.all(rows.map(({ to }) => network.balanceOf(to)))
const statuses = ({ payments }) => payments.map(({ status }) => status)
const read = ({ id }) => owner.get(`/v1/runs/${id}`)
const resume = ({ id }) => owner.post(`/v1/runs/${id}/resume`)
const used = (id) =>
  network.client.readContract({ address: owner.vault, abi: vaultAbi, functionName: 'used', args: [id] })
const blacklist = (to, blocked) =>
  network.write(owner.account, {
    address: network.token,
    abi: testUsdcAbi,
    functionName: 'setBlocked',
    args: [to, blocked],
  })
const callsOf = () => server.context.db.sql.selectFrom('calls').selectAll().where('owner', '=', owner.address).execute()
const settled = () =>
  expect.poll(async () => (await callsOf()).filter(({ status }) => /queued|signed/.test(status))).toEqual([])

async function receiptOf({ id }) {
  const file = await fetch(`${server.url}/v1/runs/${id}/receipt`, {
    headers: { Authorization: `Bearer ${owner.token}` },
  })
  expect(file.headers.get('Content-Type')).toContain('text/csv')
  return Papa.parse((await file.text()).trim(), { header: true }).data
}

/** A run that is signed for, while the agent has no gas to send it. */
async function stalled(rows) {
  await setGas('0')
  await server.restart()
  const run = await approveRun(owner, await previewRun(owner, rows))
  await expect.poll(async () => (await read(run)).payments[0].note).toBe(NOTES.outOfGas)
  return run
}

beforeEach(async () => {
  await setGas('100')
  owner = await fundedOwner(server)
})

describe('a signed run', () => {
  it('pays 30 rows in one transaction, outside the mandate, as ordinary payments and with one alert', async () => {
    await owner.post('/v1/alerts', { url: `http://${inbox.host}/services/run` })
    const rows = rowsOf(30, '30')
    const preview = await owner.post('/v1/runs', { payments: rows, name: 'March' })
    const stranger = await signIn(server)
    const signature = await stranger.sign(preview.typedData)
    await expect(owner.post(`/v1/runs/${preview.id}/approve`, { signature })).rejects.toThrow('INVALID_SIGNATURE')

    await Promise.all([approveRun(owner, preview), approveRun(owner, preview)])
    const run = await untilRun(owner, preview)
    expect(await approveRun(owner, preview)).toMatchObject({ status: 'paid', typedData: null })
    expect(await balances(rows)).toEqual(Array(30).fill('30'))
    expect(new Set(run.payments.map(({ txHash }) => txHash)).size).toBe(1)
    expect(await callsOf()).toHaveLength(1)

    const { items } = await owner.get('/v1/payments')
    expect(items.toReversed()).toMatchObject(preview.payments.map(({ id }) => ({ id, approved: true, run: run.id })))
    expect((await owner.get('/v1/runs')).items).toMatchObject([{ progress: { paid: { count: 30, amount: '900' } } }])
    const spent = async () => (await owner.get('/v1/ledger?limit=100')).items.filter(({ type }) => type === 'expense')
    await expect.poll(spent).toHaveLength(30)
    await expect
      .poll(() => inbox.at('/services/run'))
      .toMatchObject([{ text: 'The run "March" paid 900 USDC in 30 payments' }])
    expect((await verify(server.context.db.sql)).faults).toEqual([])
  })

  it('pays 200 rows in parts that fit, across a restart', async () => {
    const rows = rowsOf(200)
    const preview = await previewRun(owner, rows)
    await approveRun(owner, preview)
    await server.restart()
    const { payments } = await untilRun(owner, preview)
    expect([await network.balanceOf(owner.vault), ...new Set(await balances(rows))]).toEqual(['600', '2'])
    const hashes = [...new Set(payments.map(({ txHash }) => txHash))]
    expect(hashes).toHaveLength(5)
    // A smart wallet's check, a predecessor and real USDC all need room on top.
    for (const hash of hashes) expect((await network.client.getTransaction({ hash })).gas).toBeLessThan(MAX_GAS * 0.7)
  })

  it('goes on past a blocked payee and a blacklisted one, says why in its receipt, and can send the failed row again', async () => {
    const rows = rowsOf(3)
    Object.assign(rows[0], { name: '=SUM(A1)', memo: '@a, "b"', line: 5 })
    const preview = await previewRun(owner, rows)
    await owner.set(change('block', rows[1].to, {}))
    await blacklist(rows[2].to, true)
    const run = await untilRun(owner, await approveRun(owner, preview), 'incomplete')
    expect(run.resumable).toEqual([run.payments[2].id])

    expect(await receiptOf(run)).toMatchObject([
      { Line: '5', Name: "'=SUM(A1)", Memo: `'@a, "b"`, Status: 'paid', Transaction: run.payments[0].txHash },
      { Address: rows[1].to, Amount: '2', Status: 'denied', Note: 'You blocked this payee.' },
      { Status: 'failed', Note: expect.stringContaining('blacklisted'), Transaction: '' },
    ])

    await blacklist(rows[2].to, false)
    await Promise.all([resume(run), resume(run)])
    await untilRun(owner, run, 'incomplete')
    expect(await balances(rows)).toEqual(['2', '0', '2'])
    await expect(resume(run)).rejects.toThrow('NOTHING_LEFT')
  })

  it('is refused whole, and can still be signed, while the vault is paused, short of funds or out of gas budget', async () => {
    const preview = await previewRun(owner, rowsOf(3, '300'))
    const refusedFor = async (code) => {
      await expect(approveRun(owner, preview)).rejects.toThrow(`409 ${code}`)
      expect(await read(preview)).toMatchObject({ status: 'waiting', obstacle: { code } })
    }
    await owner.onVault('pause')
    await refusedFor('FROZEN')
    await owner.onVault('unpause')
    await owner.onVault('withdraw', network.token, owner.address, 200_000_000n)
    await refusedFor('INSUFFICIENT_FUNDS')
    await network.mint(owner.vault, '100')
    await server.restart({ chain: { gasBudget: 1000n } })
    await refusedFor('OVER_GAS_BUDGET')
    expect((await owner.get('/v1/payments')).items).toEqual([])
    await server.restart()
    await untilRun(owner, await approveRun(owner, preview))
  })
})

describe('a run that is cut short', () => {
  it('goes on by itself once the agent has gas, without a row that was cancelled', async () => {
    const rows = rowsOf(3)
    const run = await stalled(rows)
    await owner.post(`/v1/payments/${run.payments[1].id}/cancel`)
    await setGas('100')
    expect(await untilRun(owner, run, 'incomplete')).toMatchObject({ resumable: [] })
    expect(await balances(rows)).toEqual(['2', '0', '2'])
  })

  it('by a pause is resumed after it, without a row that was paid another way, and only while its signature holds', async () => {
    const rows = rowsOf(3)
    const run = await stalled(rows)
    await owner.onVault('pause')
    expect(statuses(await untilRun(owner, run, 'incomplete'))).toEqual(Array(3).fill('cancelled'))
    await setGas('100')
    await expect(resume(run)).rejects.toThrow('FROZEN')
    await owner.onVault('unpause')
    await owner.until(await owner.pay(rows[0].to, '2'))

    server.skip(3 * DAY)
    await expect(resume(run)).rejects.toThrow('NOTHING_LEFT')
    server.skip(-3 * DAY)
    await resume(run)
    expect(statuses(await untilRun(owner, run, 'incomplete'))).toEqual(['cancelled', 'confirmed', 'confirmed'])
    expect(await balances(rows)).toEqual(['2', '2', '2'])
  })

  it('by a revocation pays nothing, even under a new mandate', async () => {
    const rows = rowsOf(2)
    const [run, unsigned] = [await stalled(rows), await previewRun(owner, rowsOf(1))]
    await owner.onVault('revokeMandate', world.agent, network.token)
    await owner.onVault('setMandate', world.agent, network.token, 1n, 1n, toSeconds(Date.now() + DAY), false)
    await setGas('100')
    const { payments } = await untilRun(owner, run, 'incomplete')
    expect(payments[0].note).toContain('your approval was revoked')
    await expect(resume(run)).rejects.toThrow('APPROVAL_REVOKED')
    await expect(approveRun(owner, unsigned)).rejects.toThrow('APPROVAL_REVOKED')
    expect(await balances(rows)).toEqual(['0', '0'])
  })

  it('by cancelling says that signed rows are stopping, and has the vault void the sheet', async () => {
    const rows = rowsOf(2)
    const preview = await previewRun(owner, rows)
    await network.client.setAutomine(false)
    await approveRun(owner, preview)
    await owner.until(preview.payments[0], 'submitted')
    const cancelled = await owner.post(`/v1/runs/${preview.id}/cancel`)
    expect(cancelled).toMatchObject({ status: 'stopping', payments: [{ stopping: true }, { stopping: true }] })

    const attempts = server.context.db.sql.selectFrom('attempts').select('hash').where('empty', '=', 1)
    const pending = async () => (await network.client.getBlock({ blockTag: 'pending' })).transactions
    await expect
      .poll(async () => (await attempts.where('hash', 'in', [...(await pending()), '']).execute()).length)
      .toBe(1)
    await network.client.setAutomine(true)
    await network.client.mine({ blocks: 1 })
    expect(await untilRun(owner, preview, 'cancelled')).toMatchObject({ resumable: [] })
    await expect.poll(() => used(preview.id)).toBe(true)
    expect((await receiptOf(preview)).map(({ Status, Transaction }) => [Status, Transaction])).toEqual(
      Array(2).fill(['cancelled', '']),
    )
    expect(await balances(rows)).toEqual(['0', '0'])
  })

  it('by a wipe is stopped, and voided', async () => {
    const rows = rowsOf(2)
    const run = await stalled(rows)
    await owner.set(change('wipe', '', {}))
    await setGas('100')
    await expect.poll(() => used(run.id)).toBe(true)
    await settled()
    expect(await balances(rows)).toEqual(['0', '0'])
  })
})

it('pays nothing twice when both routes are retried after a restore', async () => {
  const [lost, previewed, half] = [rowsOf(2), rowsOf(2), rowsOf(2)]
  const preview = await previewRun(owner, previewed, 'previewed')
  const restore = await backUp(server)
  await untilRun(owner, await approveRun(owner, preview))
  const first = await previewRun(owner, lost, 'lost')
  await untilRun(owner, await approveRun(owner, first))
  await blacklist(half[1].to, true)
  await untilRun(owner, await approveRun(owner, await previewRun(owner, half, 'half')), 'incomplete')
  await blacklist(half[1].to, false)
  await settled()
  await restore()
  owner = await signIn(server, owner.account)

  expect((await previewRun(owner, half)).repeats.message).toContain('1 row of this sheet')
  expect(await previewRun(owner, lost, 'lost')).toMatchObject({ id: first.id, status: 'paid', typedData: null })
  for (const run of [preview, first])
    expect(await approveRun(owner, run)).toMatchObject({ status: 'paid', payments: Array(2).fill({ actor: 'owner' }) })
  await expect(previewRun(owner, half.toReversed(), 'half')).rejects.toThrow('IDEMPOTENCY_CONFLICT')
  const rest = await previewRun(owner, half, 'half')
  expect(rest.typedData.message.rows).toMatchObject([{ payee: half[1].to }])
  await untilRun(owner, await approveRun(owner, rest))
  expect(await balances([...lost, ...previewed, ...half])).toEqual(Array(6).fill('2'))
  expect((await owner.get('/v1/runs?limit=2')).next).toEqual(expect.any(String))
})
