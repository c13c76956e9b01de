import '../browser.ts'
import { createCache } from '../../extension/api/cache.ts'
import { createApi } from '../../extension/api/client.ts'
import { deliver, greet, write } from '../../extension/features/chat/transcript.ts'
import { openHot } from '../../extension/hot/hot.ts'
import { RELEASE } from '../../extension/hot/release.ts'
import * as Stored from '../../extension/hot/stored.ts'
import { fetchConfig } from '../../extension/wallet/pins.ts'
import { DAY } from '../../shared/time.ts'
import { type BrowserData, storage } from '../browser.ts'
import type { Manifest } from '../release.ts'

/** What the extension's own modules store for an owner who has signed in, looked around and chatted. */
export async function runExtension(server: string, manifest: Pick<Manifest, 'owner' | 'open'>): Promise<BrowserData> {
  const { owner, open } = manifest
  const config = await fetchConfig(server)
  const session = { token: owner.token, owner: owner.address, expiresAt: Date.now() + DAY }
  const login = { ...session, server, config, wallet: { id: 'io.metamask', name: 'MetaMask' } }
  const api = createApi(server, login)
  const glance = { overview: await api.get('/v1/overview'), at: Date.now(), release: RELEASE }
  await Stored.set({ server, login, glance, announced: [open.payment], practiceKey: owner.key })

  const hot = openHot(login)
  const cache = await createCache(hot)
  for (const path of ['/v1/overview', '/v1/agents'] as const)
    await cache.fetchQuery({ queryKey: [path], queryFn: () => api.get(path), meta: { hot: true } })
  await greet({ api, hot })
  for (const text of ['pay Alice 160', 'set my limit to 300', 'Alice 8', 'pay Alice'])
    await deliver({ api, hot }, await write(hot, text))
  await write(hot, '3')

  const stores = hot.tables.map(async (table) => ({
    name: table.name,
    keyPath: table.schema.primKey.name,
    indexes: table.schema.indexes.map(({ name }) => name),
    rows: await table.toArray(),
  }))
  const database = { name: hot.name, version: hot.backendDB().version, stores: await Promise.all(stores) }
  return { storage: await storage.get(), database }
}
