import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { sql as raw } from 'kysely'
import { privateKeyToAccount } from 'viem/accounts'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { pagesOf, tablesOf } from '../server/cli/backup/tables.ts'
import { open } from '../server/db/open.ts'
import { FILE } from '../server/db/sqlite.ts'
import { arrive } from '../server/testing/calendar.ts'
import { createClient } from '../server/testing/client.ts'
import { bursar, scratch } from '../server/testing/command.ts'
import type { Network } from '../server/testing/network.ts'
import { type Owner, signIn } from '../server/testing/owner.ts'
import { settingsFor } from '../server/testing/process.ts'
import type { TestServer } from '../server/testing/server.ts'
import { ChatReply } from '../shared/api/chat.ts'
import * as Money from '../shared/money.ts'
import { copyDatabase, emptyPlace, type Place, serveRelease, startChain } from './open.ts'
import { releases } from './release.ts'

const identity = (item) => item.id ?? item.address ?? item.market ?? `${item.kind}:${item.subject}`

/** Every item that a route gave is still there, with every field, except those that follow the clock, origin or rules. */
async function expectKept(owner, path, { items }) {
  const today = new Map((await owner.get(path)).items.map((item) => [identity(item), item]))
  expect(items.length, path).toBeGreaterThan(0)
  for (const { typedData, standing, ...item } of items) {
    const kept = path === '/v1/positions' ? { ...item, value: expect.any(String) } : item
    expect(today.get(identity(item)), path).toMatchObject(kept)
  }
}

describe.each(releases())('release $number', (release) => {
  const manifest = release.json('release.json')
  const reads = release.json('reads.json.gz')
  const wallet = privateKeyToAccount(manifest.owner.key)
  const payments = reads['/v1/payments?limit=100'].items
  const paid = payments.filter(({ status }) => status === 'confirmed')

  const pages = release.bytes('backup.jsonl.gz').toString().trim().split('\n').map(JSON.parse)
  const journal = pages.flatMap(({ table, rows }) => (table === 'journal' ? rows : []))
  const verdicts = journal.filter(({ data }) => JSON.parse(data).decision).length

  const settingsAt = ({ folder, url }) => ({ BURSAR_DATA: folder, DATABASE_URL: url })
  async function audit(place) {
    const { code, output } = await bursar(['audit'], settingsAt(place)).ended
    expect(code, output).toBe(0)
    return Number(/Verdicts replayed: (\d+)/.exec(output)[1])
  }

  test('its database has rows in every table, and its migrations have not been edited', async () => {
    const [folder, fresh] = [scratch(), scratch()]
    writeFileSync(join(folder, FILE), release.bytes('bursar.db.gz'))
    const both = [await open({ folder, readOnly: true }), await open({ folder: fresh, upTo: manifest.schema })]
    const [pinned, made] = both.map(({ sql }) => raw`select sql from sqlite_master order by name`.execute(sql))
    expect(await made).toEqual(await pinned)
    const tables = await tablesOf(both[0].sql, 'sqlite')
    expect(tables.length).toBeGreaterThan(20)
    for (const table of tables)
      expect((await pagesOf(both[0].sql, 'sqlite', table).next()).done, table.name).toBe(false)
    for (const db of both) await db.close()
  })

  test('audit replays every verdict of its database as it lies', async () => {
    const place = await copyDatabase(release)
    expect(verdicts).toBeGreaterThanOrEqual(payments.length)
    expect(await audit(place)).toBe(verdicts)
    rmSync(place.folder, { recursive: true })
  })

  describe("its database, under today's server", () => {
    let network: Network
    let place: Place
    let server: TestServer
    let owner: Owner
    beforeAll(async () => {
      network = await startChain(release)
      place = await copyDatabase(release)
      server = await serveRelease(release, network, place)
      owner = await signIn(server, wallet)
    })
    afterAll(() => server.stop().then(network.stop))
    const clientOf = (by) => createClient(server.url, (manifest.agents[by] ?? manifest.owner).token)

    test.each(Object.keys(reads))('%s gives the old session all that it gave', (path) =>
      expectKept(clientOf('owner'), path, reads[path]),
    )

    test('its words can still be searched', async () => {
      expect((await owner.get('/v1/ledger?search=cafe')).items).toMatchObject([{ note: 'café au lait' }])
    })

    test('every retried order is the same payment, and a revoked token stays revoked', async () => {
      for (const { by, path, key, body, ids } of manifest.orders) {
        const answer = await clientOf(by).send('POST', path, body, { 'Idempotency-Key': key })
        expect(answer.status, `${by} ${key}`).toBe(by === 'revoked' ? 401 : 200)
        if (by === 'revoked') continue
        const made = path === '/v1/chat' ? ChatReply.parse(answer.body).payments : [answer.body]
        expect(made.map(identity), `${by} ${key}`).toEqual(ids)
      }
      expect((await owner.get('/v1/payments?limit=100')).items).toHaveLength(payments.length)
    })

    test('a retried message gets the cards that it got', async () => {
      const retry = (key) => owner.post('/v1/chat', manifest.orders.find((order) => order.key === key).body, key)
      expect((await retry('chat-draft')).drafts.map(identity)).toEqual([manifest.open.draft])
      expect((await retry('chat-limit')).proposals.map(identity)).toEqual([manifest.open.proposal])
    })

    test('the open draft is paid, once', async () => {
      const confirm = () => clientOf('owner').post(`/v1/drafts/${manifest.open.draft}/confirm`)
      const [payment] = (await confirm()).payments
      expect(await owner.until(payment)).toMatchObject({ amount: '9', name: 'Alice' })
      expect((await confirm()).payments.map(identity)).toEqual([payment.id])
    })

    test('the held payment and the open proposal can be signed', async () => {
      await owner.until(await owner.approve(await owner.until({ id: manifest.open.payment }, 'held')))
      await owner.accept(await owner.get(`/v1/proposals/${manifest.open.proposal}`))
      expect((await owner.get('/v1/overview')).limit).toBe('200')
    })

    test("its vault pays an agent's new order", async () => {
      const { to } = manifest.orders[0].body
      const before = Money.from(await network.balanceOf(to))
      await owner.until(await clientOf('screen').post('/v1/payments', { to, amount: '1.5' }))
      expect(Money.from(await network.balanceOf(to)) - before).toBe(Money.from('1.5'))
    })

    test('its position can be redeemed', async () => {
      const { items } = await owner.post('/v1/redemptions', {})
      expect(await owner.until(items[0])).toMatchObject({ kind: 'redemption' })
    })

    test('its schedule pays on its date, by the old signature', async () => {
      const [{ to, amount, upcoming }] = reads['/v1/schedules'].items
      await arrive(server, upcoming[0])
      owner = await signIn(server, wallet)
      const [run] = (await owner.get('/v1/payments?actor=schedule')).items
      expect(await owner.until(run)).toMatchObject({ to, amount })
    })

    test('audit replays the old verdicts and the new ones together', async () => {
      expect(await audit(place)).toBeGreaterThan(verdicts)
    })
  })

  describe('its backup, restored', () => {
    let network: Network
    let place: Place
    let server: TestServer
    let owner: Owner
    beforeAll(async () => {
      network = await startChain(release)
      place = await emptyPlace()
    })
    afterAll(async () => {
      await server?.stop()
      await network.stop()
    })

    test('loads, and passes the audit', async () => {
      const setClock = `const now=Date.now,start=now();Date.now=()=>now()-start+${manifest.savedAt}`
      const env = {
        ...settingsFor(network),
        ...settingsAt(place),
        NODE_OPTIONS: `--import="data:text/javascript,${setClock}"`,
      }
      const { code, output } = await bursar(['restore', release.path('backup.jsonl.gz')], env).ended
      expect(code, output).toBe(0)
      expect(await audit(place)).toBeGreaterThanOrEqual(verdicts)
      server = await serveRelease(release, network, place)
      owner = await signIn(server, wallet)
    })

    test('holds all that it held, but for tokens and open proposals', async () => {
      const { '/v1/proposals': _, '/v1/agents': agents, '/v1/alerts': alerts, ...others } = reads
      for (const [path, pinned] of Object.entries(others)) await expectKept(owner, path, pinned)
      await expectKept(owner, '/v1/alerts', { items: alerts.items.map((hook) => ({ ...hook, suspended: true })) })
      await expectKept(owner, '/v1/agents', { items: agents.items.map(({ status, ...agent }) => agent) })
    })

    test("knows the owner's retried orders, and those of an agent that is connected again", async () => {
      await owner.set({ kind: 'review', subject: '', value: null })
      const terms = { name: manifest.agents.screen.name, perPayment: '20', perDay: '50' }
      const { token } = await owner.accept(await owner.post('/v1/agents', terms))
      const clients = { owner, screen: createClient(server.url, token) }
      for (const { by, path, key, body, ids } of manifest.orders.filter((order) => order.by in clients)) {
        const answer = await clients[by].post(path, body, key)
        expect((answer.payments ?? [answer]).map(identity), `${by} ${key}`).toEqual(ids)
      }
      expect((await owner.get('/v1/payments?status=confirmed')).items).toHaveLength(paid.length)
    })

    // Only release 1 could make two agents of one name.
    if (!manifest.agents.namesake) return
    test('keeps two agents of one name apart, and pays neither of their retries again', async () => {
      const retry = ({ path, body, key }, token) => createClient(server.url, token).post(path, body, key)
      const ordersBy = (name) => manifest.orders.filter(({ by }) => by === name)
      const byName = await owner.post('/v1/agents', { name: 'bot', perPayment: '20', perDay: '50' })
      expect(byName.changes[0].subject).toBe(manifest.agents.namesake.id)
      const { token } = await owner.accept(byName)
      expect((await retry(ordersBy('namesake')[0], token)).id).toBe(ordersBy('namesake')[0].ids[0])
      expect((await retry(ordersBy('bot').at(-1), token)).reasons).toContainEqual(
        expect.objectContaining({ code: 'MAYBE_PAID' }),
      )

      const byId = await owner.accept(await owner.post(`/v1/agents/${manifest.agents.bot.id}/token`))
      for (const order of ordersBy('bot')) expect([(await retry(order, byId.token)).id], order.key).toEqual(order.ids)
      expect((await owner.get('/v1/payments?status=confirmed')).items).toHaveLength(paid.length)
    })
  })
})
