import * as Kinds from '../../../shared/kinds/index.ts'
import { SECOND } from '../../../shared/time.ts'
import type { CallRow } from '../../db/tables/chain.ts'
import type { Tx } from '../../journal/journal.ts'
import { apply } from '../../memory/apply.ts'
import * as Memories from '../../memory/memories.ts'
import { pause } from '../stop.ts'
import type { Event } from './handler.ts'

/** Notes on the agent's pause, before it settles, the block that it landed in. */
export async function notePause({ core, tx, log, args }: Event<{ by: string }>): Promise<void> {
  if (args.by !== core.chain.agent) return
  await tx.sql
    .updateTable('calls')
    .set({ block: log.block })
    .where((eb) => eb.and({ owner: tx.owner, status: 'signed', urgent: 1 }))
    .execute()
}

/** The agent's latest pause for the freeze of that time. */
function pauseFor(tx: Tx, frozenAt: number): Promise<Pick<CallRow, 'status' | 'block'> | undefined> {
  return tx.sql
    .selectFrom('calls')
    .select(['status', 'block'])
    .where((eb) => eb.and({ owner: tx.owner, urgent: 1 }))
    .where('createdAt', '>=', frozenAt)
    .orderBy('id', 'desc')
    .executeTakeFirst()
}

/** Whether an `unpause` came after the freeze. An older one, read late, must not undo it. */
async function isFresh({ tx, log }: Event<unknown>, frozenAt: number): Promise<boolean> {
  const sent = await pauseFor(tx, frozenAt)
  if (sent && sent.block !== null) return log.block >= sent.block
  if (sent?.status === 'queued' || sent?.status === 'signed') return false
  // A block's time is in whole seconds.
  return (log.at ?? tx.now) + SECOND > frozenAt
}

/** Sends the pause that a freeze left out, since the vault then seemed to be missing, paused or without a mandate. */
export async function completeFreeze({ tx }: Event<unknown>): Promise<void> {
  const freeze = await Memories.row(tx, 'freeze', '')
  if (!freeze?.value || (await pauseFor(tx, freeze.updatedAt))) return
  // The snapshot may be ahead of this log, and show an `unpause` that is about to lift the freeze.
  const last = await tx.sql
    .selectFrom('journal')
    .select('type')
    .where('owner', '=', tx.owner)
    .where('type', 'in', ['vault.paused', 'vault.unpaused'])
    .orderBy('seq', 'desc')
    .limit(1)
    .executeTakeFirst()
  if (last?.type !== 'vault.paused') await pause(tx)
}

/** The owner's `unpause` is their signature on lifting the freeze. */
export async function liftFreeze(event: Event<unknown>): Promise<void> {
  const { core, tx } = event
  const freeze = await Memories.row(tx, 'freeze', '')
  if (freeze?.value && (await isFresh(event, freeze.updatedAt)))
    await apply(core, tx, Kinds.change('freeze', '', null), { source: { via: 'chain' }, signed: true })
  else await completeFreeze(event)
}
