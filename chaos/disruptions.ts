import { setTimeout as sleep } from 'node:timers/promises'
import pg from 'pg'
import { type Address, parseGwei } from 'viem'
import type { Network } from '../server/testing/network.ts'
import { testUsdcAbi } from '../shared/generated/abi.ts'
import { UNIT } from '../shared/money.ts'
import type { Installation } from './installation.ts'
import { ask } from './proxy.ts'
import { pick, type Random } from './random.ts'

/** The depth at which the servers take an outcome as settled. Reorgs and the replica's lag both stay inside it. */
export const DEPTH = 5

type Target = { network: Network; random: Random; vaults: Address[] }

/** What can happen to the chain between two blocks. */
export const chainDisruptions: Record<string, (target: Target) => Promise<unknown>> = {
  async reorg({ network, random }) {
    // The servers get a moment to read the block that is about to be replaced.
    await network.client.mine({ blocks: 1 })
    await sleep(600)
    const { error } = await ask(network.url, 'anvil_reorg', [1 + Math.floor(3 * random()), []])
    if (error) throw new Error(error.message)
  },
  'mempool emptied': ({ network }) => ask(network.url, 'anvil_dropAllTransactions'),
  'fee spike': ({ network }) => network.client.setNextBlockBaseFeePerGas({ baseFeePerGas: parseGwei('6') }),
  async deposit({ network, random, vaults }) {
    const mint = { address: network.token, abi: testUsdcAbi, functionName: 'mint' } as const
    const account = await network.account()
    await network.client.writeContract({ ...mint, args: [pick(random, vaults), UNIT], account, chain: null })
  },
}

/** Ends the connection that holds the advisory lock, which chooses the server that sends. */
async function revokeLock(databaseUrl: string | undefined): Promise<void> {
  const client = new pg.Client(databaseUrl)
  await client.connect()
  const holder = `FROM pg_locks JOIN pg_database ON oid = database
    WHERE locktype = 'advisory' AND granted AND datname = current_database()`
  await client.query(`SELECT pg_terminate_backend(pid) ${holder}`).finally(() => client.end())
}

/** What can happen to the servers. */
export function serverDisruptions(
  { servers, settings }: Installation,
  random: Random,
): Record<string, () => Promise<void>> {
  async function kill(): Promise<void> {
    const server = pick(random, servers)
    await server.kill()
    await server.start()
  }
  if (!settings.DATABASE_URL) return { 'kill -9': kill }
  return {
    'kill -9': kill,
    // If the suspended server is the sender, it resumes in mid-round after the other has taken over.
    async 'lock lost while suspended'() {
      const server = pick(random, servers)
      server.signal('SIGSTOP')
      await revokeLock(settings.DATABASE_URL)
      await sleep(2000)
      server.signal('SIGCONT')
    },
  }
}
