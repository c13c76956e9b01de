import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { sql as raw } from 'kysely'
import { describe, expect, onTestFinished, test } from 'vitest'
import { FORMAT, VERSION } from '../shared/api/export.ts'
import { change } from '../shared/kinds/index.ts'
import { DAY } from '../shared/time.ts'
import { open } from './db/open.ts'
import { runDueSchedules } from './features/schedules/feature.ts'
import { FEW_ROWS } from './features/wipe/large-index.ts'
import { inDays, runsOf, schedule, schedulesOf } from './testing/calendar.ts'
import { scratch } from './testing/command.ts'
import { randomAddress } from './testing/network.ts'
import { fundedOwner } from './testing/owner.ts'
import { startServer } from './testing/server.ts'
import { startInbox } from './testing/webhook.ts'

async function start(options = {}) {
  const server = await startServer(options)
  onTestFinished(() => server.stop())
  return { server, owner: await fundedOwner(server) }
}

test('a clock that is ahead for a while misses no run, ends nothing and empties no budget', async () => {
  const { server, owner } = await start({ checksClock: true })
  await owner.set(change('budget', 'day', { amount: '60' }))
  await owner.until(await owner.pay(randomAddress(), '60'))
  const held = await owner.pay(randomAddress(), '5')
  const { upcoming } = await schedule(owner, randomAddress(), '20', { date: inDays(server, 2), every: 'day' })

  server.skip(20 * DAY)
  await runDueSchedules(server.context)
  // Every job runs once as a server starts, and stopping waits for them.
  await server.restart()
  await expect(owner.pay(randomAddress(), '60')).rejects.toThrow('503 CLOCK_AHEAD')
  expect(await owner.send('GET', '/health')).toMatchObject({ status: 503, body: { clock: false } })
  await server.restart({ start: false })
  server.skip(-20 * DAY)

  expect(await runsOf(owner)).toEqual([])
  expect(await schedulesOf(owner)).toMatchObject([{ upcoming }])
  expect(await owner.get(`/v1/payments/${held.id}`)).toMatchObject({ status: 'held' })
  expect(await owner.get('/health')).toMatchObject({ ok: true })
})

test('a clock that is ahead for a while ends no queued or signed payment, and drops no alert', async () => {
  const inbox = await startInbox()
  onTestFinished(() => inbox.close())
  const { server, owner } = await start({ checksClock: true, settings: { webhookHosts: [inbox.host] } })
  const { client } = server.network
  await owner.post('/v1/alerts', { url: `http://${inbox.host}/services/held`, on: ['held'] })
  await client.setAutomine(false)
  const signed = await owner.until(await owner.pay(randomAddress(), '1'), 'submitted')
  await server.restart({ start: false })
  const queued = await owner.pay(randomAddress(), '2')
  await owner.pay(randomAddress(), '150')

  server.skip(20 * DAY)
  server.app.start()
  await setTimeout(1000)
  // As the sender leaves a call that it could not sign just then.
  const retryAt = server.context.clock.now()
  await server.context.db.sql.updateTable('calls').set({ retryAt }).where('status', '=', 'queued').execute()
  expect((await owner.get(`/v1/payments/${signed.id}`)).stopping).toBeUndefined()
  server.skip(-20 * DAY)

  await client.mine({ blocks: 1 })
  await client.setAutomine(true)
  await Promise.all([owner.until(signed), owner.until(queued)])
  await expect.poll(() => inbox.at('/services/held')).toHaveLength(1)
})

describe('on SQLite', () => {
  const sqlite = { databaseUrl: '' }

  test('a full disk shows in /health, and a freeze that fails names the cause', async () => {
    const { server, owner } = await start({ ...sqlite, start: false })
    const { sql } = server.context.db
    await raw`PRAGMA max_page_count = 1`.execute(sql)
    for (const size of [10_000, 100]) {
      const fill = (key) =>
        sql
          .insertInto('meta')
          .values({ key, value: 'x'.repeat(size) })
          .execute()
      for (let count = 0; await fill(`${size}:${count}`).catch(() => false); count++);
    }
    const notes = Array.from({ length: 30 }, (_, n) => change('note', `${n}`, { text: 'x'.repeat(400) }))
    const changes = [change('freeze', '', {}), ...notes]
    await expect(owner.post('/v1/changes', { changes })).rejects.toThrow('507 DISK_FULL')
    expect(await owner.send('GET', '/health')).toMatchObject({ status: 503, body: { ok: false, database: false } })
    expect(await owner.get('/v1/overview')).toMatchObject({ frozen: false })

    await raw`PRAGMA max_page_count = 1000000`.execute(sql)
    await expect.poll(async () => (await owner.send('GET', '/health')).status).toBe(200)
  })

  test('wiped words are in none of the files, even if a backup was reading during the wipe', async () => {
    const folder = scratch()
    const { owner } = await start({ ...sqlite, folder })
    const readable = () => readdirSync(folder).filter((name) => readFileSync(join(folder, name)).includes('quokka'))

    await owner.set(change('note', 'pet', { text: 'My quokka is ill' }))
    await owner.until(await owner.post('/v1/payments', { to: randomAddress(), amount: '1', memo: 'quokka food' }))
    expect(readable()).not.toEqual([])
    await owner.set(change('wipe', '', {}))
    expect(readable()).toEqual([])

    await owner.set(change('note', 'pet', { text: 'My quokka is well' }))
    const reader = await open({ folder, readOnly: true })
    await reader.sql.transaction().execute(async (sql) => {
      await sql.selectFrom('memories').select('kind').execute()
      await owner.set(change('wipe', '', {}))
    })
    await reader.close()
    await expect.poll(readable).toEqual([])
  })

  test('nor are those of a large ledger, while the words of another owner can still be found', async () => {
    const folder = scratch()
    const { server, owner } = await start({ ...sqlite, folder })
    const other = await fundedOwner(server)
    // The index stores only the end of a word that begins like the one before it.
    const readable = () => readdirSync(folder).filter((name) => readFileSync(join(folder, name)).includes('uokka'))
    const entry = { type: 'expense', origin: 'typed', amount: '1', date: '2026-01-05' }
    const ledger = Array.from({ length: FEW_ROWS + 1500 }, (_, n) => ({
      ...entry,
      id: `${n}`.padStart(20, '0'),
      note: `${n % 2 ? 'feed' : `${n}quokka`} ${n}`,
    }))
    await other.set(change('note', 'pet', { text: 'Buy feed for the wombat' }))
    await owner.post('/v1/memory/import', { format: FORMAT, version: VERSION, ledger })
    expect(readable()).not.toEqual([])

    await owner.set(change('wipe', '', {}))
    expect(readable()).toEqual([])
    const found = await raw`select rowid from words_fts where words_fts match 'feed'`.execute(server.context.db.sql)
    expect(found.rows).toHaveLength(1)
    await other.set(change('wipe', '', {}))
    expect(readdirSync(folder).filter((name) => readFileSync(join(folder, name)).includes('ombat'))).toEqual([])
  })
})
