import { execFileSync } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'
import { randomAddress } from '../server/testing/network.ts'
import type { Owner } from '../server/testing/owner.ts'
import { SECOND } from '../shared/time.ts'
import { listen } from './events.ts'
import { BLOCK_MS, BLOCK_TIME, chain, mineSteadily, ruledOwner, serve } from './rig.ts'
import type { Bench, Row } from './row.ts'

const OWNERS = 20
const EACH = 10

/** 200 orders at once, halfway between two blocks, until every owner has been told that all theirs are confirmed. */
async function measure(bench: Bench, blockMs: number): Promise<Record<'blocks' | 'seconds' | 'resident', number>> {
  const network = await chain(bench)
  const { client } = network
  const server = await serve(bench, network, 'server')
  const owners: Owner[] = []
  while (owners.length < OWNERS) owners.push(await ruledOwner(server))
  const orders = owners.flatMap((owner) => Array.from({ length: EACH }, () => ({ owner, to: randomAddress() })))
  const listeners = await Promise.all(owners.map((owner) => listen(bench, server.url, owner)))

  await mineSteadily(bench, network, blockMs)
  const first = (await client.getBlockNumber()) + 1n
  while ((await client.getBlockNumber()) < first) await sleep(25)
  await sleep(blockMs / 2)

  const start = performance.now()
  await Promise.all([
    ...orders.map(({ owner, to }) => owner.pay(to, '10')),
    ...listeners.map((heard) => heard('action.confirmed', EACH)),
  ])
  const seconds = (performance.now() - start) / SECOND
  const blocks = Number((await client.getBlockNumber()) - first)
  const resident = 1024 * Number(execFileSync('ps', ['-o', 'rss=', '-p', `${server.pid()}`]))
  return { blocks, seconds, resident }
}

export const fastBurst: Row = async (bench) => ({ 'burst.secondsAt200Ms': (await measure(bench, BLOCK_MS)).seconds })

export const burst: Row = async (bench) => {
  const { blocks, seconds, resident } = await measure(bench, BLOCK_TIME * SECOND)
  return { 'burst.blocks': blocks, 'burst.seconds': seconds, 'memory.server': resident / 1e6 }
}
