import { identify } from '../chain/indexer/logs.ts'
import { admit } from '../chain/indexer/record.ts'
import { startSenderAndIndexer } from '../chain/run.ts'
import { isVaultOf } from '../chain/vaults.ts'
import type { Core } from '../core.ts'
import { senderHooks } from './settle/calls.ts'
import { indexerHooks } from './settle/logs.ts'

/** Starts the sender, which delivers queued actions, and the indexer, which reads the vaults' logs. */
export function settle(core: Core): { stop(): Promise<void> } {
  const indexer = indexerHooks(core)
  const sender = senderHooks(core, async (tx, { to }, { logs }) => {
    // A call to a factory is left to the indexer, which reads the new vault first.
    if (!isVaultOf(core.chain, tx.owner, to)) return
    for (const log of identify(logs)) if (log.address === to) await admit(tx, log, indexer)
  })

  // A chain that is down fails every round in the same way.
  let last = { message: '', at: 0 }
  function report(error: unknown): void {
    const message = error instanceof Error ? error.message : String(error)
    if (message === last.message && performance.now() - last.at < 60_000) return
    last = { message, at: performance.now() }
    core.log.warn({ err: error }, 'A round of sending or indexing failed, and will be tried again')
  }
  return startSenderAndIndexer(core, { sender, indexer, report })
}
