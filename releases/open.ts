import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { startAnvil } from '../server/chain/anvil.ts'
import { insert, pagesOf, tablesOf } from '../server/cli/backup/tables.ts'
import { open } from '../server/db/open.ts'
import { FILE } from '../server/db/sqlite.ts'
import { load } from '../server/features/earn/catalogue.ts'
import { attach, type Network } from '../server/testing/network.ts'
import { createDatabase } from '../server/testing/postgres.ts'
import { startServer, type TestServer } from '../server/testing/server.ts'
import { toSeconds } from '../shared/time.ts'
import type { Manifest, Release } from './release.ts'

/** Where a database is: at `url` if the tests run on PostgreSQL, and otherwise in `folder`. */
export type Place = { folder: string; url?: string | undefined }

/** A release's chain, with its contracts, vault and logs, at the time when it was saved. */
export async function startChain(release: Release): Promise<Network> {
  const { chain, savedAt } = release.json<Manifest>('release.json')
  const folder = mkdtempSync(join(tmpdir(), 'bursar-chain-'))
  const state = join(folder, 'state.json')
  writeFileSync(state, release.bytes('chain.json.gz'))
  const args = ['--load-state', state, '--timestamp', `${toSeconds(savedAt)}`]
  const { url, stop } = await startAnvil({ chainId: chain.id, args })
  rmSync(folder, { recursive: true })
  return { ...(await attach(url, chain.id, chain)), agentKey: chain.agentKey, stop }
}

export async function emptyPlace(): Promise<Place> {
  const postgres = process.env.TEST_DATABASE_URL
  return { folder: mkdtempSync(join(tmpdir(), 'bursar-release-')), url: postgres && (await createDatabase(postgres)) }
}

/** A copy of a release's database, not yet migrated. PostgreSQL gets the same rows in that release's schema. */
export async function copyDatabase(release: Release): Promise<Place> {
  const place = await emptyPlace()
  writeFileSync(join(place.folder, FILE), release.bytes('bursar.db.gz'), { mode: 0o600 })
  if (!place.url) return place
  const source = await open({ folder: place.folder, readOnly: true })
  const target = await open({ ...place, upTo: release.json<Manifest>('release.json').schema })
  for (const table of await tablesOf(source.sql, source.store))
    for await (const rows of pagesOf(source.sql, source.store, table)) await insert(target.sql, table.name, rows)
  await Promise.all([source.close(), target.close()])
  return place
}

/**
 * Today's server on a release's chain and database, with its clock set to `now`, or to when they were saved.
 * @example await serveRelease(release(1), await startChain(release(1)), await copyDatabase(release(1)))
 */
export async function serveRelease(
  release: Release,
  network: Network,
  { folder, url }: Place,
  now = release.json<Manifest>('release.json').savedAt,
): Promise<TestServer> {
  const catalogue = load(release.path('markets.yaml'))
  const server = await startServer({ network, folder, databaseUrl: url, catalogue, start: false })
  server.skip(now - Date.now())
  server.app.start()
  return server
}
