import { collectDefaultMetrics, Gauge, Histogram, Registry, register } from 'prom-client'
import { formatEther } from 'viem'
import { SECOND } from '../../shared/time.ts'
import { indexed } from '../chain/indexer/indexer.ts'
import type { Core } from '../core.ts'

export type Metrics = { requests: Histogram; contentType: string; scrape(): Promise<string> }

type Reading = { help: string; read(core: Core): Promise<number | undefined> }

function counting(status: 'held' | 'queued' | 'submitted'): Reading['read'] {
  return async ({ db }) => {
    const query = db.sql.selectFrom('actions').select((eb) => eb.fn.countAll<number>().as('count'))
    return (await query.where('status', '=', status).executeTakeFirstOrThrow()).count
  }
}

const READINGS: Record<string, Reading> = {
  bursar_actions_held: { help: 'Actions that wait for their owners', read: counting('held') },
  bursar_actions_queued: { help: 'Approved actions that are not yet sent', read: counting('queued') },
  bursar_actions_submitted: { help: 'Sent actions that are not yet confirmed', read: counting('submitted') },
  bursar_oldest_call_age_seconds: {
    help: 'How long the oldest unsettled transaction has waited',
    async read({ db, clock }) {
      const query = db.sql.selectFrom('calls').select((eb) => eb.fn.min<number | null>('createdAt').as('since'))
      const { since } = await query.where('status', 'in', ['queued', 'signed']).executeTakeFirstOrThrow()
      return since === null ? 0 : (clock.now() - since) / SECOND
    },
  },
  bursar_chain_block: {
    help: "The chain's newest block",
    read: ({ chain }) => chain.client.getBlockNumber().then(Number),
  },
  bursar_indexed_block: { help: 'The last block whose logs are read', read: ({ db }) => indexed(db) },
  bursar_gas_funds_eth: {
    help: "What is left to pay gas with: the agent's ETH, or the paymaster's deposit",
    async read({ chain }) {
      const funds = await chain.transport?.funds()
      return typeof funds === 'bigint' ? Number(formatEther(funds)) : undefined
    },
  },
}

/** A figure that cannot be read is NaN, so that a scrape still works while the chain or the database is down. */
export function createMetrics(core: Core): Metrics {
  const registry = new Registry()
  const registers = [registry]
  const requests = new Histogram({
    name: 'bursar_http_request_duration_seconds',
    help: 'Time until a reply begins',
    labelNames: ['method', 'route', 'status'],
    registers,
  })
  const gauges = Object.entries(READINGS).map(([name, { help, read }]) => ({
    gauge: new Gauge({ name, help, registers }),
    read,
  }))
  return {
    requests,
    contentType: registry.contentType,
    async scrape() {
      // Collecting the process's own metrics needs a timer, so it starts only with the first scrape.
      if (register.getMetricsAsArray().length === 0) collectDefaultMetrics()
      await Promise.all(gauges.map(async ({ gauge, read }) => gauge.set((await read(core).catch(() => NaN)) ?? NaN)))
      return Registry.merge([registry, register]).metrics()
    },
  }
}
