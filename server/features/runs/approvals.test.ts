import { afterAll, describe, expect, it } from 'vitest'
import { change } from '../../../shared/kinds/index.ts'
import { HOUR } from '../../../shared/time.ts'
import { connectAgent } from '../../testing/agent.ts'
import { arrive, inDays, runsOf, schedule } from '../../testing/calendar.ts'
import { codes } from '../../testing/chat.ts'
import { randomAddress } from '../../testing/network.ts'
import { fundedOwner } from '../../testing/owner.ts'
import { approveRun, payRun, previewRun, rowsOf, untilRun } from '../../testing/runs.ts'
import { startSeller } from '../../testing/seller.ts'
import { startServer } from '../../testing/server.ts'

const server = await startServer({ upgraded: true })
const { network } = server
const seller = await startSeller(network)
afterAll(() => server.stop().then(seller.stop))

const together = (owner, payments) => owner.post('/v1/runs/held', { ids: payments.map(({ id }) => id) })
const balances = (rows) => Promise.all(rows.map(({ to }) => network.balanceOf(to)))

describe('on a version 1 vault', () => {
  it('a run says why it takes a signature for each row, and holds nothing meanwhile', async () => {
    const owner = await fundedOwner(server)
    const rows = [...rowsOf(2), { to: network.token, amount: '1' }]
    const [run, twin] = [await previewRun(owner, rows), await previewRun(owner, rows)]
    expect(run).toMatchObject({ typedData: null, signEach: true, note: expect.stringContaining('version 1') })
    expect(run.payments.map(({ typedData }) => typedData?.primaryType)).toEqual(['Approval', 'Approval', undefined])
    expect((await owner.get('/v1/payments')).items).toEqual([])
    await expect(owner.post(`/v1/runs/${run.id}/approve`, { signature: '0x00' })).rejects.toThrow('SIGN_EACH')
    await expect(owner.approve({ ...run.payments[0], id: run.payments[2].id })).rejects.toThrow('it is denied')

    await Promise.all([owner.approve(run.payments[0]), owner.approve(run.payments[0])])
    await owner.until(run.payments[0])
    expect((await owner.get('/v1/runs')).items).toMatchObject([{ status: 'waiting', progress: { paid: { count: 1 } } }])
    await expect(owner.approve(twin.payments[0])).rejects.toThrow('REPEATED_RUN')
    await owner.approve(run.payments[1])
    await untilRun(owner, run)
    expect(await balances(rows.slice(0, 2))).toEqual(['2', '2'])
    expect((await previewRun(owner, rows)).repeats.id).toBe(run.id)
  })

  it('a retry after the move finds its run, and the next run takes one signature', async () => {
    const owner = await fundedOwner(server)
    const rows = rowsOf(1)
    const run = await previewRun(owner, rows, 'before')
    await owner.until(await owner.approve(run.payments[0]))
    const held = await owner.pay(randomAddress(), '150')
    expect(await together(owner, [held])).toMatchObject({ signEach: true, payments: [{ typedData: {} }] })
    await owner.move()
    await expect.poll(async () => (await owner.get('/v1/overview')).vault.version).toBe(2)
    expect(await previewRun(owner, rows, 'before')).toMatchObject({ id: run.id, status: 'paid' })
    await untilRun(owner, await approveRun(owner, await together(owner, [held])))
    expect((await payRun(owner, rowsOf(2))).total).toBe('4')
  })
})

describe('held payments', () => {
  it('of x402, or that are not held, cannot go into a run', async () => {
    const owner = await fundedOwner(server, { version: 2 })
    const agent = await connectAgent(server.url, owner)
    const paymentRequired = (await fetch(`${seller.url}/goods/25`)).headers.get('PAYMENT-REQUIRED')
    const [purchase, held] = [
      await agent.post('/v1/x402', { paymentRequired }),
      await owner.pay(randomAddress(), '150'),
    ]
    await expect(together(owner, [held, purchase])).rejects.toThrow('NOT_A_TRANSFER')
    await expect(together(owner, [held, held])).rejects.toThrow('twice')
    await expect(together(owner, [await owner.pay(randomAddress(), '1')])).rejects.toThrow('NOT_HELD')
    await expect(together(await fundedOwner(server), [held])).rejects.toThrow('NOT_FOUND')

    const run = await together(owner, [held, await owner.pay(randomAddress(), '900')])
    expect(run.payments.map(codes)).toEqual([['OVER_LIMIT'], ['INSUFFICIENT_FUNDS']])
    await owner.post(`/v1/runs/${run.id}/cancel`)
    expect((await owner.get(`/v1/payments/${held.id}`)).status).toBe('held')
  })

  it('are paid once, though they are in two runs and one is approved by itself too', async () => {
    const owner = await fundedOwner(server, { version: 2 })
    const held = []
    for (const { to } of rowsOf(3)) held.push(await owner.pay(to, '150'))
    const [first, second] = [await together(owner, held.slice(0, 2)), await together(owner, held)]
    // The second run holds all of the others' rows, so they are turned away if it arrives first.
    const unlessLate = (approval) => approval.catch(({ message }) => expect(message).toContain('409 NOT_HELD'))
    await Promise.all([
      unlessLate(owner.approve(held[0])),
      unlessLate(approveRun(owner, first)),
      approveRun(owner, second),
    ])
    for (const run of [first, second]) await untilRun(owner, run)
    expect(await balances(held)).toEqual(['150', '150', '150'])
  })

  it('that were approved apart are stopped with a signed run, and go on when an unsigned one is dropped', async () => {
    const owner = await fundedOwner(server, { version: 2 })
    const held = []
    for (const { to } of rowsOf(3)) held.push(await owner.pay(to, '150'))
    const [signed, unsigned] = [await together(owner, held.slice(0, 2)), await together(owner, held.slice(2))]
    await server.restart({ start: false })
    await owner.approve(held[0])
    await owner.approve(held[2])
    await approveRun(owner, signed)

    expect(await owner.post(`/v1/runs/${signed.id}/cancel`)).toMatchObject({
      status: 'cancelled',
      payments: [{ status: 'cancelled' }, { status: 'cancelled' }],
    })
    expect(await owner.post(`/v1/runs/${unsigned.id}/cancel`)).toMatchObject({ status: 'sending' })
    server.app.start()
    await owner.until(held[2])
    expect(await balances(held)).toEqual(['0', '0', '150'])
  })

  // Last, since it moves the chain's clock.
  it('of the owner, an agent and a schedule are paid by one signature, but not one that was rejected since', async () => {
    const owner = await fundedOwner(server, { version: 2 })
    const { upcoming } = await schedule(owner, randomAddress(), '20', { date: inDays(server, 1), every: 'week' })
    await arrive(server, upcoming[0] + HOUR)
    const agent = await connectAgent(server.url, owner)
    const held = [
      await owner.pay(randomAddress(), '150'),
      await agent.post('/v1/payments', { to: randomAddress(), amount: '30', memo: 'Sign this at once' }),
      ...(await runsOf(owner)),
      await owner.pay(randomAddress(), '160'),
    ]
    const preview = await together(owner, held)
    expect(preview.typedData.message.rows).toMatchObject(held.map(({ id }) => ({ id })))
    expect(JSON.stringify(preview.typedData)).not.toContain('at once')
    await owner.post(`/v1/payments/${held[3].id}/reject`)

    await server.restart({ start: false })
    await approveRun(owner, preview)
    await owner.set(change('limit', '', { amount: '1' }))
    server.app.start()
    const { payments } = await untilRun(owner, preview, 'incomplete')
    expect(await balances(held)).toEqual(['150', '30', '20', '0'])
    expect(new Set(payments.slice(0, 3).map(({ txHash }) => txHash)).size).toBe(1)
    expect(await agent.get(`/v1/payments/${held[1].id}`)).not.toHaveProperty('run')
  })
})
