import { z } from 'zod'
import { limitedTo } from '../chaos/providers.ts'
import { startProxy } from '../chaos/proxy.ts'
import * as Meta from '../server/db/meta.ts'
import { startServer } from '../server/testing/server.ts'
import { HOUR, SECOND } from '../shared/time.ts'
import { listen } from './events.ts'
import { BLOCK_MS, chain, mineSteadily, ruledOwner } from './rig.ts'
import type { Row } from './row.ts'

const BLOCKS = (8 * HOUR) / BLOCK_MS

/** A server that was off for eight hours, until it has seen a deposit at their end, through a public node's limits. */
export const catchUp: Row = async (bench) => {
  // Anvil would take an hour to mine them, so its chain begins after them, and the indexer's cursor before them.
  const network = await chain(bench, ['--number', `${BLOCKS}`])
  await network.client.mine({ blocks: 100 })
  const proxy = await startProxy(network.url)
  bench.defer(proxy.stop)
  const server = await startServer({ network, start: false, chain: { pollMs: undefined, rpcUrls: [proxy.url] } })
  bench.defer(server.stop)
  const heard = await listen(bench, server.url, await ruledOwner(server))
  await Meta.define('indexer', z.unknown()).set(server.context.db.sql, { first: 0, block: 0, hash: null, swept: 0 })

  await mineSteadily(bench, network)
  proxy.serves = limitedTo({ blocks: 200, perSecond: 25 })
  proxy.asked.clear()
  const start = performance.now()
  server.app.start()
  await heard('vault.deposit')
  return {
    'catchUp.seconds': (performance.now() - start) / SECOND,
    'catchUp.calls': [...proxy.asked.values()].reduce((sum, count) => sum + count, 0),
  }
}
