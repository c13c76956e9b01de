import { getAddress } from 'viem'
import { namehash } from 'viem/ens'
import { afterAll, describe, expect, it, vi } from 'vitest'
import { change } from '../../../shared/kinds/index.ts'
import { DAY, HOUR } from '../../../shared/time.ts'
import { artifact } from '../../chain/artifacts.ts'
import { deploy } from '../../chain/deploy.ts'
import { scope } from '../../journal/journal.ts'
import { connectAgent } from '../../testing/agent.ts'
import { codes } from '../../testing/chat.ts'
import { randomAddress, startNetwork } from '../../testing/network.ts'
import { fundedOwner, signIn } from '../../testing/owner.ts'
import { approveRun, payRun, previewRun, rowsOf, untilRun } from '../../testing/runs.ts'
import { startServer } from '../../testing/server.ts'
import { latestRun } from './present.ts'
import { listSheets } from './sheets.ts'

const network = await startNetwork()
const names = await deploy(network.client, 'TestNames')
const server = await startServer({ network, settings: { basenamesRegistry: names } })
afterAll(() => server.stop().then(network.stop))

const unusual = ({ rows }) => rows.map((row) => row.unusual.map(({ code }) => code))
const alike = (address) =>
  getAddress(`${address.slice(0, 6)}${randomAddress().slice(6, -4)}${address.slice(-4)}`.toLowerCase())

describe('a preview', () => {
  it('gives each row its verdict, and sends, holds, reserves and journals nothing', async () => {
    const owner = await fundedOwner(server)
    const blocked = randomAddress()
    await owner.set(change('block', blocked, {}))
    const before = await owner.get('/v1/overview?refresh=true')
    const small = await previewRun(owner, rowsOf(1))
    expect(small.payments).toMatchObject([{ verdict: 'approve', status: 'held', run: small.id }])

    const rows = [
      ...rowsOf(1, '150'),
      { to: blocked, amount: '5' },
      { to: randomAddress(), amount: '1.50', memo: 'tea' },
    ]
    const run = await previewRun(owner, rows, 'march')
    expect(run).toMatchObject({ status: 'waiting', count: 2, total: '151.5', signEach: false })
    expect(run.payments.map(codes).slice(0, 2)).toEqual([['OVER_LIMIT'], ['PAYEE_BLOCKED']])
    expect(run.payments[1]).toMatchObject({ status: 'denied', verdict: 'deny' })
    expect(run.typedData.message.rows.map(({ id }) => id)).toEqual([run.payments[0].id, run.payments[2].id])
    expect(await owner.get(`/v1/payments/${run.payments[2].id}`)).toEqual(run.payments[2])
    await expect(owner.post(`/v1/payments/${run.payments[2].id}/approve`, { signature: '0x00' })).rejects.toThrow(
      'IN_A_RUN',
    )

    expect(await previewRun(owner, rows, 'march')).toEqual(run)
    await expect(previewRun(owner, rows.toReversed(), 'march')).rejects.toThrow('409 IDEMPOTENCY_CONFLICT')
    expect((await owner.get('/v1/payments')).items).toEqual([])
    expect((await owner.get('/v1/runs')).items).toEqual([])
    expect(await owner.get('/v1/overview')).toMatchObject({ available: '1000', waiting: before.waiting })
    const { items } = await owner.get('/v1/journal')
    expect(items.filter(({ type }) => /^(action|run)\./.test(type))).toEqual([])
  })

  it('has nothing to sign if the rows together are more than the vault holds', async () => {
    const run = await previewRun(await fundedOwner(server), rowsOf(3, '400'))
    expect(run).toMatchObject({ status: 'denied', typedData: null, total: '0' })
    expect(run.payments[0].reasons[0].message).toBe('1,200 in all is more than the 1,000 USDC in your vault.')
  })

  it('names a bad row by its line, and refuses too many rows', async () => {
    const owner = await signIn(server)
    const [good] = rowsOf(1)
    const refusal = (...rows) => expect(previewRun(owner, rows)).rejects
    await refusal(good, { ...good, amount: '-1' }).toThrow(/INVALID_AMOUNT.*Line 2: /)
    await refusal({ amount: '1', line: 7 }).toThrow('Line 7: Payee: ')
    await refusal(good, null).toThrow('Line 2: ')
    await refusal({ to: '0x123', amount: '1', line: 4 }, good, { to: 'Zed', amount: '1', line: 9 }).toThrow(
      /INVALID_ADDRESS: Line 4: Give the whole address.* Line 9: "Zed" is not an address/,
    )
    await refusal({ to: 'nobody.base.eth', amount: '1' }).toThrow('NAME_NOT_FOUND: Line 1: ')
    await refusal().toThrow('A sheet needs a row')
    await refusal(...Array(201).fill(good)).toThrow('at most 200 rows')
  })

  it('is for the owner alone', async () => {
    const owner = await fundedOwner(server)
    const { id } = await previewRun(owner, rowsOf(1))
    const [agent, stranger] = [await connectAgent(server.url, owner), await signIn(server)]
    await expect(agent.post('/v1/runs', { payments: rowsOf(1) })).rejects.toThrow('403')
    for (const path of ['/v1/runs', '/v1/sheets', `/v1/runs/${id}`])
      await expect(agent.get(path)).rejects.toThrow('403')
    for (const verb of ['cancel', 'resume', 'again'])
      await expect(stranger.post(`/v1/runs/${id}/${verb}`)).rejects.toThrow('404')
  })

  it('cannot be signed after a day or once it is cancelled, and old ones are not kept', async () => {
    const owner = await fundedOwner(server)
    const [late, dropped] = [await previewRun(owner, rowsOf(1)), await previewRun(owner, rowsOf(1))]
    expect(await owner.post(`/v1/runs/${dropped.id}/cancel`)).toMatchObject({ status: 'cancelled', typedData: null })
    await expect(approveRun(owner, dropped)).rejects.toThrow('it is cancelled')
    server.skip(DAY)
    await expect(approveRun(owner, late)).rejects.toThrow('it is expired')
    server.skip(-DAY)
    for (const row of rowsOf(20)) await previewRun(owner, [row])
    await expect(owner.get(`/v1/runs/${late.id}`)).rejects.toThrow('404')
  })

  it('takes queries and bytes in proportion to its rows, with the longest memos', async () => {
    const owner = await fundedOwner(server)
    await server.restart({ start: false })
    const executor = Object.getPrototypeOf(server.context.db.sql.getExecutor())
    const queries = vi.spyOn(executor, 'compileQuery')
    const cost = async (count) => {
      queries.mockClear()
      const run = await previewRun(
        owner,
        rowsOf(count).map((row) => ({ ...row, memo: '給'.repeat(280) })),
      )
      return { queries: queries.mock.calls.length, bytes: JSON.stringify(run).length }
    }
    const [few, many] = [await cost(20), await cost(200)]
    queries.mockRestore()
    server.app.start()
    expect(few.queries).toBeGreaterThan(20)
    expect(many.queries).toBeLessThan(11 * few.queries)
    expect(many.bytes).toBeLessThan(11 * few.bytes)
  })
})

describe('what is unusual', () => {
  it('is a new payee, a lookalike, a repeat, and a contact’s name on another address', async () => {
    const owner = await fundedOwner(server)
    const [known, twice, first] = [randomAddress(), randomAddress(), randomAddress()]
    await owner.set(change('contact', 'Zoë', { name: 'Zoë', address: known }))
    await owner.until(await owner.pay(known, '3'))
    const payees = ['zoe', alike(known), twice, twice, first, alike(first)]
    const run = await previewRun(owner, [
      ...payees.map((to) => ({ to, amount: '1' })),
      { ...rowsOf(1)[0], name: 'ZOË' },
    ])
    expect(run.rows[0]).toMatchObject({ to: known, name: 'Zoë', given: 'zoe' })
    expect(unusual(run).map((all) => all.slice(1))).toEqual([
      [],
      ['LOOKALIKE'],
      ['REPEATED'],
      ['REPEATED'],
      ['LOOKALIKE'],
      ['LOOKALIKE'],
      ['NOT_THE_CONTACT'],
    ])
    expect(unusual(run).map(([code]) => code)).toEqual(['LOOKALIKE', ...Array(6).fill('NEW_PAYEE')])
    expect(run.rows[1].unusual[1].address).toBe(known)
    expect(run.rows[5].unusual[1]).toMatchObject({ address: first, message: expect.stringContaining('line 5') })
  })

  it('is what changed since the last run of the sheet, and who is missing', async () => {
    const owner = await fundedOwner(server)
    const [ann, bob, cy, di] = ['Ann', 'Bob', 'Cy', 'Di'].map((name) => ({ ...rowsOf(1)[0], name }))
    const last = await payRun(owner, [ann, bob, cy, di])
    const run = await previewRun(owner, [ann, { ...bob, amount: '9' }, { ...cy, to: randomAddress() }, ...rowsOf(1)])
    expect(unusual(run)).toEqual([
      ['PAID_TODAY'],
      ['AMOUNT_CHANGED'],
      ['NEW_PAYEE', 'ADDRESS_CHANGED'],
      ['NEW_PAYEE', 'ADDED'],
    ])
    expect(run.previous).toMatchObject({ id: last.id, total: '8', missing: [di] })
    expect(run.repeats).toBeUndefined()
    expect((await previewRun(owner, rowsOf(4))).previous).toBeUndefined()
  })
})

describe('the same sheet twice in a day', () => {
  it('asks first, in any order and with other memos, also if both were previewed before either was signed', async () => {
    const owner = await fundedOwner(server)
    const rows = rowsOf(3)
    const [first, early] = [await previewRun(owner, rows), await previewRun(owner, rows)]
    expect(early.repeats).toBeUndefined()
    await untilRun(owner, await approveRun(owner, first))
    await expect(approveRun(owner, early)).rejects.toThrow('409 REPEATED_RUN')

    server.skip(23 * HOUR)
    const second = await previewRun(
      owner,
      rows.toReversed().map((row) => ({ ...row, memo: 'again' })),
    )
    server.skip(2 * HOUR)
    const later = await previewRun(owner, rows)
    server.skip(-25 * HOUR)
    expect(later.repeats).toBeUndefined()
    expect(second.repeats.id).toBe(first.id)
    expect(second.payments.map(codes)).toEqual(Array(3).fill(['REPEAT']))
    await expect(approveRun(owner, second, { repeat: second.id })).rejects.toThrow('REPEATED_RUN')
    await untilRun(owner, await approveRun(owner, second, { repeat: first.id }))
    await expect(approveRun(owner, early, { repeat: first.id })).rejects.toThrow('REPEATED_RUN')
    expect(await network.balanceOf(rows[0].to)).toBe('4')
  })
})

describe('a saved sheet', () => {
  const point = async (name, address) => {
    const call = { address: names, abi: artifact('TestNames').abi, functionName: 'set' }
    await network.write(await network.account(), { ...call, args: [namehash(name), 60n, address] })
  }

  it('is run again with its names looked up anew, as any earlier run is', async () => {
    const owner = await fundedOwner(server)
    const [old, moved] = [randomAddress(), randomAddress()]
    await point('ann.base.eth', old)
    await owner.post('/v1/sheets', { name: 'payroll', payments: rowsOf(1) })
    const payments = [{ to: 'ann.base.eth', amount: '7', memo: 'wages' }]
    const sheet = await owner.post('/v1/sheets', { name: 'Payroll', payments })
    await expect(owner.post('/v1/sheets', { name: 'x', payments: [{ to: 'Zed', amount: '1' }] })).rejects.toThrow(
      'Line 1',
    )
    const first = await untilRun(owner, await approveRun(owner, await owner.post(`/v1/sheets/${sheet.id}/run`)))
    expect(await network.balanceOf(old)).toBe('7')

    const at = scope(server.context, owner.address)
    expect(await listSheets(at)).toMatchObject([{ name: 'Payroll', total: '7', lastRun: { id: first.id } }])
    expect([await latestRun(at), await latestRun(at, 'PAYROLL')]).toMatchObject([{ id: first.id }, { id: first.id }])
    expect(await latestRun(at, 'rent')).toBeUndefined()

    await point('ann.base.eth', moved)
    expect((await owner.send('DELETE', `/v1/sheets/${sheet.id}`)).status).toBe(200)
    const again = await owner.post(`/v1/runs/${first.id}/again`)
    expect(again).toMatchObject({
      name: 'Payroll',
      payments: [{ to: moved, memo: 'wages' }],
      previous: { id: first.id },
    })
    expect([codes(again.payments[0]), ...unusual(again)]).toEqual([['NAME_CHANGED'], ['NEW_PAYEE', 'ADDRESS_CHANGED']])
    expect((await owner.get('/v1/sheets')).items).toEqual([])
  })

  it('is exported, wiped and imported with the runs, and no signature leaves', async () => {
    const owner = await fundedOwner(server)
    const payments = [...rowsOf(2), { to: network.token, amount: '1' }]
    const sheet = await owner.post('/v1/sheets', { name: 'Payroll', payments })
    const preview = await owner.post(`/v1/sheets/${sheet.id}/run`)
    const run = await untilRun(owner, await approveRun(owner, preview))
    const file = await owner.get('/v1/memory/export')
    expect(JSON.stringify(file)).not.toContain((await owner.sign(preview.typedData)).slice(2))

    const other = await fundedOwner(server)
    expect((await other.post('/v1/memory/import/preview', file)).counts.sheets).toBe(1)
    await other.post('/v1/memory/import', file)
    expect((await other.post('/v1/memory/import', file)).added).toEqual({ memories: 0, ledger: 0, history: 0 })
    expect(await other.get('/v1/memory/export')).toMatchObject({ sheets: file.sheets, runs: file.runs })
    const imported = await other.get(`/v1/runs/${run.id}`)
    expect(imported).toMatchObject({ status: 'paid', progress: run.progress, typedData: null, resumable: [] })
    expect((await other.post(`/v1/runs/${run.id}/again`)).previous.id).toBe(run.id)

    await other.post('/v1/sheets', { name: 'Payroll', payments: rowsOf(1) })
    expect((await other.post('/v1/memory/import/preview', file)).conflicts).toMatchObject([
      { key: `sheet:${sheet.id}` },
    ])

    await owner.set(change('wipe', '', {}))
    expect(await owner.get('/v1/memory/export')).toMatchObject({ sheets: [], runs: [] })
    expect((await previewRun(owner, payments)).repeats.id).toBe(run.id)
  })
})
