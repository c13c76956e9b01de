import { limitedTo } from '../chaos/providers.ts'
import { startProxy } from '../chaos/proxy.ts'
import { HOUR, SECOND } from '../shared/time.ts'
import { listen } from './events.ts'
import { BLOCK_MS, chain, mineSteadily, ruledOwner, serve } from './rig.ts'
import type { Row } from './row.ts'

const BLOCKS = (8 * HOUR) / BLOCK_MS
const AT_ONCE = 1000

/** A server that was off for eight hours, until it has seen a deposit at their end, through a public node's limits. */
export const catchUp: Row = async (bench) => {
  // Anvil would otherwise keep the state of every block.
  const network = await chain(bench, ['--prune-history', '256'])
  const proxy = await startProxy(network.url)
  bench.defer(proxy.stop)
  const server = await serve(bench, network, 'server', { BURSAR_RPC_URLS: proxy.url })
  const owner = await ruledOwner(server)
  const before = await listen(bench, server.url, owner)
  await network.mint(owner.address, '1')
  await before('wallet.received')
  await server.kill()

  for (let mined = 0; mined < BLOCKS; mined += AT_ONCE) await network.client.mine({ blocks: AT_ONCE })
  await network.mint(owner.vault, '1')
  await mineSteadily(bench, network)
  proxy.serves = limitedTo({ blocks: 200, perSecond: 25 })
  proxy.asked.clear()
  await server.start()
  const start = performance.now()
  await (await listen(bench, server.url, owner))('vault.deposit')
  return {
    'catchUp.seconds': (performance.now() - start) / SECOND,
    'catchUp.calls': [...proxy.asked.values()].reduce((sum, count) => sum + count, 0),
  }
}
