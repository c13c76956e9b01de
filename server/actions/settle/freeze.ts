import { getAbiItem, toEventSelector } from 'viem'
import { vaultAbi } from '../../../shared/generated/abi.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import { SECOND } from '../../../shared/time.ts'
import { timeOf } from '../../chain/blocks.ts'
import * as Calls from '../../chain/calls.ts'
import type { Found } from '../../chain/indexer/record.ts'
import type { Core } from '../../core.ts'
import { apply } from '../../memory/apply.ts'
import * as Memories from '../../memory/memories.ts'
import { isPending, lastPause, mayBeWithdrawnUnpause, pause, pauseFor, recordStopping } from '../freeze.ts'
import { rejudgeBeforeCommit } from '../rejudge.ts'
import { snapshotOf } from '../snapshot.ts'
import type { Event } from './handler.ts'

/** A transaction can be in a block whose time is this much later, since a block bears the time at which it will end. */
const BLOCK_LEAD = 2 * SECOND

const UNPAUSED = toEventSelector(getAbiItem({ abi: vaultAbi, name: 'Unpaused' }))

/** Notes on the agent's pause a block at which the vault was paused. If the owner paused first, it is not sent. */
export async function notePause({ core, tx, log, args }: Event<{ by: string }>): Promise<void> {
  const vault = await snapshotOf(tx)
  if (vault?.paused) rejudgeBeforeCommit(core, tx)
  const call = await lastPause(tx)
  if (!call || !isPending(call)) return
  // This log may be an old one that is read late, with its `unpause` still to come. The snapshot's block is past both.
  if (vault?.paused) {
    await Calls.update(tx, call.id, { block: vault.block })
    if (call.status === 'queued') await Calls.withdraw(tx, call.id)
  } else if (args.by === core.chain.agent && call.status === 'signed')
    await Calls.update(tx, call.id, { block: log.block })
}

/** Sends a freeze's pause again after a reorg has taken it out of the chain. */
export async function restorePause({ tx, log }: Event<unknown>): Promise<void> {
  const call = await lastPause(tx)
  const frozen = await Memories.get(tx, 'freeze')
  if (call && call.block !== null && call.block >= log.block) {
    await Calls.update(tx, call.id, { block: null })
    if (frozen) await Calls.reopen(tx, call.id)
  }
  if (!frozen) return
  await pause(tx)
  await recordStopping(tx)
}

/** Whether an `unpause` came after the freeze. An older one, read late, must not undo it. */
async function isAfterFreeze({ tx, log }: Event<unknown>, frozenAt: number): Promise<boolean> {
  const sent = await pauseFor(tx, frozenAt)
  // Of two in one block, the vault shows which came last.
  if (sent?.block === log.block) return !(await snapshotOf(tx))?.paused
  if (sent && sent.block !== null) return log.block > sent.block
  if ((sent && isPending(sent)) || (await mayBeWithdrawnUnpause(tx, log.txHash))) return false
  return log.at !== null && log.at - BLOCK_LEAD > frozenAt
}

/** Some nodes give a log no time. That of an `unpause` may decide whether it lifts a freeze, so it is asked for. */
export async function dateUnpauses({ chain }: Core, found: Found[]): Promise<void> {
  for (const { log } of found) if (log.topics[0] === UNPAUSED) log.at ??= await timeOf(chain.client, log.block)
}

/** Sends the pause that a freeze left out because the vault then seemed to be missing, paused or without a mandate. */
export async function completeFreeze({ tx }: Event<unknown>): Promise<void> {
  if (!(await Memories.get(tx, 'freeze'))) return
  // The snapshot may be ahead of this log, and show an `unpause` that is about to lift the freeze.
  const last = await tx.sql
    .selectFrom('journal')
    .select('type')
    .where('owner', '=', tx.owner)
    .where('type', 'in', ['vault.paused', 'vault.unpaused'])
    .orderBy('seq', 'desc')
    .limit(1)
    .executeTakeFirst()
  if (last?.type === 'vault.paused') return
  await pause(tx)
  await recordStopping(tx)
}

/** The owner's `unpause` counts as their signature on lifting the freeze. */
export async function liftFreeze(event: Event<unknown>): Promise<void> {
  const { core, tx } = event
  const freeze = await Memories.row(tx, 'freeze', '')
  if (freeze?.value && (await isAfterFreeze(event, freeze.updatedAt)))
    await apply(core, tx, Kinds.change('freeze', '', null), { source: { via: 'chain' }, signed: true })
  else await completeFreeze(event)
}
