import { afterAll, afterEach, describe, expect, it } from 'vitest'
import { vaultAbi } from '../../../shared/generated/abi.ts'
import { change } from '../../../shared/kinds/index.ts'
import { DAY, HOUR, toSeconds } from '../../../shared/time.ts'
import { runId } from '../../../shared/typed-data/approval.ts'
import { arrive, inDays, runsOf, schedule, schedulesOf } from '../../testing/calendar.ts'
import { codes } from '../../testing/chat.ts'
import { randomAddress } from '../../testing/network.ts'
import { fundedOwner, signIn } from '../../testing/owner.ts'
import { startServer } from '../../testing/server.ts'
import { runDueSchedules } from './feature.ts'

const server = await startServer()
afterAll(() => server.stop())
afterEach(() => server.context.db.sql.deleteFrom('schedules').execute())
const { network } = server
const used = (owner, id) =>
  network.client.readContract({ address: owner.vault, abi: vaultAbi, functionName: 'used', args: [id] })
const proposalsOf = async (owner) => (await owner.get('/v1/proposals')).items
const mandate = (owner) => {
  const expiry = toSeconds(server.context.clock.now() + 90 * DAY)
  return owner.onVault('setMandate', server.context.chain.agent, network.token, 1n, 1n, expiry, false)
}

async function daily(amount = '20', when = {}) {
  const owner = await fundedOwner(server)
  const to = randomAddress()
  return { owner, to, ...(await schedule(owner, to, amount, { date: inDays(server, 1), every: 'day', ...when })) }
}

describe('making a schedule', () => {
  it('takes one signature, of the vault’s own approval, and warns of a laptop', async () => {
    const owner = await fundedOwner(server)
    await owner.set(change('timeZone', '', { name: 'Asia/Tokyo' }))
    const body = {
      to: randomAddress(),
      amount: '800',
      memo: 'the\nrent',
      when: { date: inDays(server, 3), every: 'month' },
    }
    const { proposal, warnings } = await owner.post('/v1/schedules', body)
    expect(warnings).toEqual([expect.stringContaining('your own computer')])
    expect(proposal.summary).toMatch(/for "the rent", every month.*12 payments from.*Asia\/Tokyo.*9,600 USDC in all/)
    expect(proposal.typedData).toMatchObject({ primaryType: 'Approval', message: { series: true, payee: body.to } })

    const stranger = await signIn(server)
    const path = `/v1/proposals/${proposal.id}/accept`
    await expect(owner.post(path, {})).rejects.toThrow('SIGNATURE_REQUIRED')
    await expect(owner.post(path, { signature: await stranger.sign(proposal.typedData) })).rejects.toThrow(
      'INVALID_SIGNATURE',
    )
    expect(await schedulesOf(owner)).toEqual([])

    await owner.accept(proposal)
    const [{ id, upcoming }] = await schedulesOf(owner)
    expect(upcoming[0]).toBe(Date.parse(`${body.when.date}T09:00+09:00`))
    await expect(owner.post('/v1/schedules', body)).rejects.toThrow('ALREADY_SCHEDULED')
    expect((await stranger.send('DELETE', `/v1/schedules/${id}`)).status).toBe(404)
  })

  it('is not made twice, after a skip or from another time zone, though another rhythm or hour may be', async () => {
    const { owner, to, id, upcoming, when } = await daily('20', { every: 'week' })
    await owner.post(`/v1/schedules/${id}/skip`, { due: upcoming[0] })
    const ask = (other = {}) => owner.post('/v1/schedules', { to, amount: '20', when: { ...when, ...other } })
    await expect(ask()).rejects.toThrow('ALREADY_SCHEDULED')
    await owner.set(change('timeZone', '', { name: 'America/Lima' }))
    await expect(ask()).rejects.toThrow('ALREADY_SCHEDULED')
    for (const other of [{ time: '18:00' }, { every: 'month' }]) await owner.accept((await ask(other)).proposal)
    expect(await schedulesOf(owner)).toHaveLength(3)
  })

  it('is proposed apart from other changes', async () => {
    const { owner, id } = await daily()
    const [{ value }] = (await owner.get('/v1/memory?kind=schedule')).items
    const changes = [change('schedule', id, { ...value, amount: '900' }), change('limit', '', { amount: '900' })]
    const { applied, proposals } = await owner.post('/v1/changes', { changes })
    expect([applied, proposals.map(({ typedData }) => typedData.primaryType)]).toEqual([[], ['Proposal', 'Approval']])
  })

  it('refuses what could never be paid', async () => {
    const owner = await fundedOwner(server)
    const [to, blocked] = [randomAddress(), randomAddress()]
    await owner.set(change('block', blocked, {}))
    const date = inDays(server, 2)
    const ask = (who, payee, when) => who.post('/v1/schedules', { to: payee, amount: '5', when })
    await expect(ask(owner, blocked, { date })).rejects.toThrow('PAYEE_BLOCKED')
    await expect(ask(owner, network.token, { date })).rejects.toThrow('INVALID_PAYEE')
    await expect(ask(owner, to, { date: inDays(server, -1) })).rejects.toThrow('already passed')
    await expect(ask(owner, to, { date, every: 'day', until: inDays(server, 1) })).rejects.toThrow('INVALID_DATE')
    await expect(ask(await signIn(server), to, { date })).rejects.toThrow('NO_VAULT')
  })
})

it('is proposed for a payment that the owner keeps making by hand', async () => {
  let owner = await fundedOwner(server)
  const [regular, erratic] = [randomAddress(), randomAddress()]
  const history = [
    [1, erratic, regular],
    [2, erratic],
    [5, regular],
    [8, erratic, regular],
  ] as const
  for (const [days, ...payees] of history) {
    await arrive(server, server.context.clock.now() + days * DAY)
    owner = await signIn(server, owner.account)
    for (const to of payees) await owner.until(await owner.pay(to, '25'))
  }
  await expect.poll(() => proposalsOf(owner)).toHaveLength(1)
  const [proposal] = await proposalsOf(owner)
  expect([proposal.evidence.length, await schedulesOf(owner)]).toEqual([3, []])
  await owner.accept(proposal)
  expect(await schedulesOf(owner)).toMatchObject([{ to: regular, when: { date: inDays(server, 7), every: 'week' } }])
})

describe('a run', () => {
  it('pays above the limit and the mandate, on its date and once, and the last ends the schedule', async () => {
    const { owner, to, id, upcoming } = await daily('600', { times: 2 })
    await network.mint(owner.vault, '200')
    await arrive(server, upcoming[0] - HOUR)
    expect(await runsOf(owner)).toEqual([])
    await arrive(server, upcoming[0])
    await Promise.all([runDueSchedules(server.context), runDueSchedules(server.context)])
    await owner.until({ id: runId(id, upcoming[0]) })

    // As after a restored backup, which knows nothing of that run.
    await server.context.db.sql.updateTable('schedules').set({ doneUntil: 0, nextAt: upcoming[0] }).execute()
    await server.restart()
    await arrive(server, upcoming[1])
    await owner.until({ id: runId(id, upcoming[1]) })
    expect([await network.balanceOf(to), (await runsOf(owner)).length]).toEqual(['1200', 2])
    await expect.poll(() => schedulesOf(owner)).toEqual([])
  })

  it('waits when funds are short, and is paid after a top-up with no new signature', async () => {
    const { owner, to, upcoming } = await daily('1200', { times: 1 })
    await arrive(server, upcoming[0])
    const [run] = await runsOf(owner)
    expect([run.status, codes(run)]).toEqual(['held', ['INSUFFICIENT_FUNDS']])
    const resume = () => owner.post(`/v1/payments/${run.id}/resume`)
    await expect(resume()).rejects.toThrow('409 INSUFFICIENT_FUNDS')
    await network.mint(owner.vault, '200')
    await Promise.all([resume(), resume()])
    await owner.until(run)
    expect(await network.balanceOf(to)).toBe('1200')
    const held = await owner.pay(to, '0.5')
    await expect(owner.post(`/v1/payments/${held.id}/resume`)).rejects.toThrow('404')
  })

  it('waits for an answer if it was missed', async () => {
    const { owner, to, upcoming } = await daily()
    await arrive(server, upcoming[2] + HOUR)
    const runs = await runsOf(owner)
    expect(runs.map((run) => [run.status, ...codes(run)])).toEqual(Array(3).fill(['held', 'MISSED']))
    await owner.until(await owner.post(`/v1/payments/${runs[0].id}/resume`))
    await owner.until(await owner.approve(runs[1]))
    await owner.post(`/v1/payments/${runs[2].id}/cancel`)
    await expect.poll(() => used(owner, runs[2].id)).toBe(true)
    expect(await network.balanceOf(to)).toBe('40')
  })

  it.each([
    ['block', 'denied', 'PAYEE_BLOCKED'],
    ['freeze', 'held', 'FROZEN'],
    ['memoryOff', 'held', 'NO_RULES'],
    ['review', 'held', 'RULES_UNCONFIRMED'],
  ])('does not pass %s', async (kind, status, code) => {
    const { owner, to, upcoming } = await daily()
    await owner.set(change(kind, kind === 'block' ? to : '', {}))
    await arrive(server, upcoming[0])
    const [run] = await runsOf(owner)
    expect([run.status, codes(run)]).toEqual([status, [code]])
    await expect(owner.post(`/v1/payments/${run.id}/resume`)).rejects.toThrow('409')
    expect(await network.balanceOf(to)).toBe('0')
  })
})

describe('a running schedule', () => {
  it('skips one date and stops, on the chain too', async () => {
    const { owner, to, id, upcoming } = await daily()
    const skip = () => owner.post(`/v1/schedules/${id}/skip`, { due: upcoming[0] })
    await skip()
    await expect(skip()).rejects.toThrow('NOT_NEXT')
    await expect.poll(() => used(owner, runId(id, upcoming[0]))).toBe(true)
    await arrive(server, upcoming[1])
    await owner.until({ id: runId(id, upcoming[1]) })

    await arrive(server, upcoming[2] + HOUR)
    await owner.send('DELETE', `/v1/schedules/${id}`)
    await expect.poll(() => used(owner, id)).toBe(true)
    await arrive(server, upcoming[3])
    expect((await runsOf(owner)).map(({ status }) => status)).toEqual(['cancelled', 'confirmed'])
    expect(await network.balanceOf(to)).toBe('20')
  })

  it('goes by the vault when a restored backup knows nothing of a skip or a stop', async () => {
    const { owner, to, id, upcoming } = await daily()
    await owner.onVault('void', runId(id, upcoming[0]))
    await arrive(server, upcoming[0])
    expect(await schedulesOf(owner)).toMatchObject([{ upcoming: upcoming.slice(1) }])
    await owner.onVault('void', id)
    await arrive(server, upcoming[1])
    expect([await schedulesOf(owner), await runsOf(owner), await network.balanceOf(to)]).toEqual([[], [], '0'])
  })

  it('pays again when its export is imported after a wipe, but no date twice', async () => {
    const { owner, to, id, upcoming } = await daily()
    await arrive(server, upcoming[0])
    await owner.until({ id: runId(id, upcoming[0]) })
    const file = await owner.get('/v1/memory/export')
    await owner.accept((await owner.send('DELETE', '/v1/memory')).body)
    await expect.poll(() => used(owner, id)).toBe(true)
    for (const proposal of (await owner.post('/v1/memory/import', file)).proposals) await owner.accept(proposal)
    expect((await owner.post('/v1/memory/import', file)).proposals).toEqual([])
    const [revived] = await schedulesOf(owner)
    await arrive(server, upcoming[1])
    await owner.until({ id: runId(revived.id, upcoming[1]) })
    expect(await network.balanceOf(to)).toBe('40')
  })

  it('ends with a wipe', async () => {
    const { owner, id } = await daily()
    await owner.accept((await owner.send('DELETE', '/v1/memory')).body)
    expect(await schedulesOf(owner)).toEqual([])
    await expect.poll(() => used(owner, id)).toBe(true)
  })

  it('asks to be signed again after the agent was revoked, and holds the run that the vault refused', async () => {
    const { owner, to, id, upcoming } = await daily()
    await owner.onVault('revokeMandate', server.context.chain.agent, network.token)
    await mandate(owner)
    await expect.poll(() => proposalsOf(owner)).toMatchObject([{ evidence: [expect.stringContaining('voided')] }])
    expect(await schedulesOf(owner)).toMatchObject([{ renewal: 'voided' }])
    const [renewal] = await proposalsOf(owner)

    await arrive(server, upcoming[0])
    const run = await owner.until({ id: runId(id, upcoming[0]) }, 'held')
    expect(run.note).toContain('revoked')
    await expect(owner.post(`/v1/payments/${run.id}/resume`)).rejects.toThrow('APPROVAL_EXPIRED')
    await owner.accept(renewal)
    await owner.until(await owner.post(`/v1/payments/${run.id}/resume`))
    expect(await network.balanceOf(to)).toBe('20')
  })

  it('asks once to be renewed before its dates run out, and puts a date to the owner that went by meanwhile', async () => {
    const made = await daily('20', { every: 'month', interval: 12 })
    const { to, id, upcoming } = made
    expect(upcoming).toHaveLength(1)
    await arrive(server, upcoming[0])
    await made.owner.until({ id: runId(id, upcoming[0]) })
    expect(await proposalsOf(made.owner)).toEqual([])

    await arrive(server, upcoming[0] + 355 * DAY)
    await runDueSchedules(server.context)
    const owner = await signIn(server, made.owner.account)
    const [renewal, ...more] = await proposalsOf(owner)
    expect([renewal.evidence, more]).toEqual([[expect.stringContaining('running out')], []])
    await owner.accept(renewal)
    const [
      {
        upcoming: [next],
      },
    ] = await schedulesOf(owner)
    await arrive(server, next)
    await owner.until({ id: runId(id, next) })
    expect(await network.balanceOf(to)).toBe('40')

    for (const days of [355, 370]) await arrive(server, next + days * DAY)
    const late = await signIn(server, made.owner.account)
    await late.accept((await proposalsOf(late))[0])
    await runDueSchedules(server.context)
    const [run] = await runsOf(late)
    expect([run.status, codes(run)]).toEqual(['held', ['MISSED']])
    await late.until(await late.post(`/v1/payments/${run.id}/resume`))
    expect(await network.balanceOf(to)).toBe('60')
  })
})
