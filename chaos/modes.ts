import { UNTRACED } from '../server/testing/bundler.ts'
import type { Network } from '../server/testing/network.ts'
import type { Settings } from '../server/testing/process.ts'
import { startSponsor } from '../server/testing/sponsor.ts'

export type SetUp = {
  network: Network
  /** Puts a faulty proxy before a service on loopback, and returns the proxy's URL. */
  behindProxy(url: string): Promise<string>
  /** Runs when the run ends. */
  defer(cleanUp: () => Promise<unknown>): void
}

/** A way of sending. */
export type Mode = {
  /** The mean time between orders: about as fast as this mode can send under faults. */
  paceMs: number
  /** The share of blocks that come with a disruption. A slower mode sees more blocks for each order. */
  disruptionRate: number
  /** Starts what it needs, while blocks are still mined on demand. Returns the servers' settings for it. */
  start(setUp: SetUp): Promise<Settings>
}

/** Settings for alto that suit short blocks. */
const BUNDLER = { ...UNTRACED.flags, 'enforce-unique-senders-per-bundle': false, 'resubmit-stuck-timeout': 2000 }

export const modes: Record<'direct' | 'sponsored', Mode> = {
  direct: { paceMs: 80, disruptionRate: 0.3, start: async () => ({}) },
  sponsored: {
    paceMs: 600,
    disruptionRate: 0.1,
    async start({ network, behindProxy, defer }) {
      const { bundler, delegate, paymaster } = await startSponsor(network, { flags: BUNDLER })
      defer(bundler.stop)
      return {
        BUNDLER_URL: await behindProxy(bundler.url),
        BURSAR_AGENT_ACCOUNT: delegate,
        BURSAR_PAYMASTER: paymaster.address,
      }
    },
  },
}
