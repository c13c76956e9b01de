import './browser.ts'
import { Dexie } from 'dexie'
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest'
import { createCache } from '../extension/api/cache.ts'
import { type Hot, openHot } from '../extension/hot/hot.ts'
import { RELEASE } from '../extension/hot/release.ts'
import * as Stored from '../extension/hot/stored.ts'
import { fetchConfig } from '../extension/wallet/pins.ts'
import { Session } from '../shared/api/auth.ts'
import { ChatReply } from '../shared/api/chat.ts'
import { Config } from '../shared/api/config.ts'
import { storage } from './browser.ts'
import { releases } from './release.ts'

/** Makes a database as the browser holds it, with none of the extension's code. */
async function install({ name, version, stores }) {
  const request = indexedDB.open(name, version)
  request.onupgradeneeded = () => {
    for (const { name, keyPath, indexes, rows } of stores) {
      const store = request.result.createObjectStore(name, { keyPath })
      for (const index of indexes) store.createIndex(index, index)
      for (const row of rows) store.put(row)
    }
  }
  await new Promise((resolve, reject) => Object.assign(request, { onsuccess: resolve, onerror: reject }))
  request.result.close()
}

afterEach(() => vi.unstubAllGlobals())

describe.each(releases())("release $number's browser data", (release) => {
  const pinned = release.json('extension.json')
  const { server, login, pins } = pinned.storage
  const rowsOf = (store) => pinned.database.stores.find(({ name }) => name === store).rows
  let hot: Hot
  beforeAll(async () => {
    await storage.clear()
    await storage.set(pinned.storage)
    await install(pinned.database)
    hot = openHot(await Stored.get('login'))
  })
  afterAll(async () => {
    hot.close()
    await Dexie.delete(hot.name)
  })

  test('the session, the server and the practice key are still there', async () => {
    for (const key of ['login', 'server', 'practiceKey']) expect(await Stored.get(key)).toEqual(pinned.storage[key])
    expect(login).toMatchObject({ ...Session.parse(login), config: Config.parse(login.config) })
  })

  test("the pins still hold, and that release's server is still understood", async () => {
    const answer = (config) => vi.stubGlobal('fetch', async () => Response.json(config))
    answer({ ...pins[server], factory: pins[server].token })
    await expect(fetchConfig(server)).rejects.toMatchObject({ code: 'PIN_MISMATCH' })
    answer(pins[server])
    expect(await fetchConfig(server)).toMatchObject(pins[server])
  })

  test("the transcript is whole, and each answer has today's shape", async () => {
    const turns = await hot.turns.orderBy('at').toArray()
    expect(turns).toMatchObject(rowsOf('turns').sort((a, b) => a.at - b.at))
    const answers = turns.flatMap(({ answer }) => answer ?? [])
    expect(answers.length).toBeGreaterThan(0)
    // A new field must be optional, or be filled in by an upgrade of the database. A default would not be there.
    for (const answer of answers) expect(answer).toMatchObject(ChatReply.parse(answer))
  })

  test('its cached replies are shown only by the release that wrote them', async () => {
    const cache = await createCache(hot)
    const own = release.json('release.json').version === RELEASE
    expect(rowsOf('reads').length).toBeGreaterThan(0)
    for (const { key, data } of rowsOf('reads'))
      expect(cache.getQueryData(JSON.parse(key))).toEqual(own ? data : undefined)

    await cache.fetchQuery({ queryKey: ['/v1/new'], queryFn: () => 'fresh', meta: { hot: true } })
    expect((await createCache(hot)).getQueryData(['/v1/new'])).toBe('fresh')
    await hot.reads.update('["/v1/new"]', { release: '999.0.0' })
    expect((await createCache(hot)).getQueryData(['/v1/new'])).toBeUndefined()
  })
})
