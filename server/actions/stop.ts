import { encodeFunctionData } from 'viem'
import { agentActor } from '../../shared/actor.ts'
import type { Address } from '../../shared/address.ts'
import { vaultAbi } from '../../shared/generated/abi.ts'
import { DAY } from '../../shared/time.ts'
import * as Calls from '../chain/calls.ts'
import type { Core, Effects } from '../core.ts'
import type { ActionRow } from '../db/tables/core.ts'
import { type Tx, transact } from '../journal/journal.ts'
import { deliver } from './deliver.ts'
import { snapshotOf } from './snapshot.ts'
import { transition } from './transition.ts'

export type StopOptions = {
  statuses: ('held' | 'queued')[]
  /** Which of those to stop; by default, all. */
  where?: (action: ActionRow) => boolean
  as?: 'cancelled' | 'expired'
  note: string
}

/** Ends waiting actions. One with a signed transaction goes on, and so does the rest of a batch. */
export async function stop(core: Core, tx: Tx, options: StopOptions): Promise<void> {
  const { statuses, where = () => true, as = 'cancelled', note } = options
  const waiting = await tx.sql
    .selectFrom('actions')
    .selectAll()
    .where('owner', '=', tx.owner)
    .where('status', 'in', statuses)
    .orderBy('seq')
    .execute()
  const broken = new Map<string, ActionRow[]>()
  for (const action of waiting.filter(where)) {
    const { callId } = action
    if (callId && !(await Calls.cancel(tx, callId))) continue
    await transition(tx, action, as, { note })
    if (callId) broken.set(callId, [])
  }
  for (const action of waiting) if (action.callId && !where(action)) broken.get(action.callId)?.push(action)
  for (const rest of broken.values()) await deliver(core, tx, rest)
}

/** Ends what has waited too long, for every owner. */
export async function expire(core: Core): Promise<void> {
  const overdue = await core.db.sql
    .selectFrom('actions')
    .select('owner')
    .distinct()
    .where('status', 'in', ['held', 'queued'])
    .where('expiresAt', '<=', core.clock.now())
    .execute()
  for (const { owner } of overdue)
    await transact(core, owner, async (tx) => {
      const late = { where: ({ expiresAt }: ActionRow) => (expiresAt ?? Infinity) <= tx.now, as: 'expired' } as const
      await stop(core, tx, { ...late, statuses: ['held'], note: 'It was not approved in time. Nothing was paid.' })
      await stop(core, tx, { ...late, statuses: ['queued'], note: 'It could not be sent in time. Nothing was paid.' })
    })
}

/** Has the agent pause the vault, if the snapshot shows that it can and must. */
export async function pause(tx: Tx): Promise<void> {
  const vault = await snapshotOf(tx)
  if (!vault || vault.paused || (vault.mandate?.expiresAt ?? 0) <= tx.now) return
  const data = encodeFunctionData({ abi: vaultAbi, functionName: 'pause' })
  await Calls.enqueue(tx, { to: vault.address, data, gas: 100_000, expiresAt: tx.now + DAY, urgent: true })
}

/** What tightening a rule does to actions that are already waiting. */
export const stopEffects: Effects = {
  async freeze(core, tx, { value }) {
    if (!value) return
    // A second freeze counts from now, so that an `unpause` from between the two, read late, does not lift it.
    await tx.sql
      .updateTable('memories')
      .set({ updatedAt: tx.now })
      .where((eb) => eb.and({ owner: tx.owner, kind: 'freeze' }))
      .execute()
    await stop(core, tx, { statuses: ['queued'], note: 'Payments were frozen before it was sent.' })
    await pause(tx)
  },
  async block(core, tx, { value, subject }) {
    const where = ({ to }: ActionRow): boolean => to === (subject as Address)
    if (value) await stop(core, tx, { statuses: ['held', 'queued'], where, note: 'You blocked this payee.' })
  },
  async agent(core, tx, { value, subject }) {
    const where = ({ actor }: ActionRow): boolean => actor === agentActor(subject)
    if (!value) await stop(core, tx, { statuses: ['held', 'queued'], where, note: 'You revoked this agent.' })
  },
}
