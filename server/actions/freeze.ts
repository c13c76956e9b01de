import { encodeFunctionData, getAbiItem, type Hex, toFunctionSelector } from 'viem'
import type { Stopping } from '../../shared/api/vault.ts'
import { vaultAbi } from '../../shared/generated/abi.ts'
import * as Money from '../../shared/money.ts'
import { MINUTE, SECOND } from '../../shared/time.ts'
import { list } from '../../shared/words.ts'
import * as Calls from '../chain/calls.ts'
import type { Core, Effects } from '../core.ts'
import type { CallRow } from '../db/tables/chain.ts'
import type { ActionRow } from '../db/tables/core.ts'
import { type Scope, type Tx, transact } from '../journal/journal.ts'
import * as Memories from '../memory/memories.ts'
import { snapshotOf } from './snapshot.ts'

/** A pause that is still unmined after this long is late. By then the sender has raised its fee once. */
const LATE_AFTER = 20 * SECOND

const CANNOT_PAUSE = 'Bursar cannot pause your vault, since it has no agent key with a live mandate.'
const USE_WALLET = 'Pause it from your wallet.'
const UNPAUSE_WITHDRAWN = 'You froze payments again before it was sent.'

/** How the data of a call that relays the owner's signed `unpause` begins. */
const UNPAUSE = toFunctionSelector(getAbiItem({ abi: vaultAbi, name: 'unpauseSigned' }))

/** Whether a pause is still being sent, and is not mined yet. */
export function isPending({ status, block, withdrawnAt }: CallRow): boolean {
  return (status === 'queued' || status === 'signed') && block === null && withdrawnAt === null
}

/** The agent's latest pause. One that was made while the clock was far ahead must not hide those after it. */
export function lastPause({ sql, owner, now }: Scope): Promise<CallRow | undefined> {
  return sql
    .selectFrom('calls')
    .selectAll()
    .where((eb) => eb.and({ owner, urgent: 1 }))
    .where('createdAt', '<=', now + MINUTE)
    .orderBy('id', 'desc')
    .limit(1)
    .executeTakeFirst()
}

/** The agent's pause for the freeze of that time. One that is pending from an earlier freeze serves for it too. */
export async function pauseFor(at: Scope, frozenAt: number): Promise<CallRow | undefined> {
  const call = await lastPause(at)
  return call && (call.createdAt >= frozenAt || isPending(call)) ? call : undefined
}

/** Has the agent pause the vault, unless that is done or under way, or the agent cannot. */
export async function pause(tx: Tx): Promise<void> {
  const vault = await snapshotOf(tx)
  if (!vault || vault.paused || (vault.mandate?.expiresAt ?? 0) <= tx.now) return
  const last = await lastPause(tx)
  if (last && (isPending(last) || (last.status !== 'failed' && (last.block ?? 0) > vault.block))) return
  const data = encodeFunctionData({ abi: vaultAbi, functionName: 'pause' })
  // However long an outage lasts, the pause is still wanted after it.
  await Calls.enqueue(tx, { to: vault.address, data, gas: 100_000, expiresAt: Number.MAX_SAFE_INTEGER, urgent: true })
}

function relayedUnpauses({ sql, owner }: Scope, statuses: CallRow['status'][]): Promise<CallRow[]> {
  return sql
    .selectFrom('calls')
    .selectAll()
    .where('status', 'in', statuses)
    .where('owner', '=', owner)
    .where('data', 'like', `${UNPAUSE}%`)
    .execute()
}

/** Takes back any `unpause` that the owner signed before this freeze, and that the server has yet to deliver. */
async function withdrawUnpauses(tx: Tx): Promise<void> {
  for (const { id } of await relayedUnpauses(tx, ['queued', 'signed']))
    if (await Calls.withdraw(tx, id)) await Calls.update(tx, id, { note: UNPAUSE_WITHDRAWN })
}

/** Whether a transaction may be a relayed `unpause` that was taken back, and that a node has mined all the same. */
export async function mayBeWithdrawnUnpause(at: Scope, txHash: Hex): Promise<boolean> {
  const calls = await relayedUnpauses(at, ['signed', 'succeeded'])
  // A call learns its transaction's hash only at depth.
  return calls.some((call) => call.withdrawnAt !== null && (call.status === 'signed' || call.txHash === txHash))
}

function signedActions({ sql, owner }: Scope): Promise<Pick<ActionRow, 'id' | 'to' | 'amount'>[]> {
  return sql
    .selectFrom('actions')
    .select(['id', 'to', 'amount'])
    .where((eb) => eb.and({ owner, status: 'submitted' }))
    .orderBy('seq')
    .execute()
}

/** The state of a freeze whose pause is not mined yet. Null if there is no freeze, or once the vault is paused. */
export async function stoppingOf(at: Scope): Promise<Stopping | null> {
  const freeze = await Memories.row(at, 'freeze', '')
  const vault = freeze?.value ? await snapshotOf(at) : null
  if (!freeze || !vault || vault.paused) return null
  const call = await pauseFor(at, freeze.updatedAt)
  if (call && call.block !== null && call.status !== 'failed') return null
  const pending = call !== undefined && isPending(call)
  const since = Math.min(freeze.updatedAt, call?.createdAt ?? Infinity)
  const problem = pending ? call.note : call?.note ? `The pause failed. ${call.note}` : CANNOT_PAUSE
  const late = problem !== null || at.now - since >= LATE_AFTER
  return { since, late, problem, payments: (await signedActions(at)).map(({ id }) => id) }
}

/** Describes the current state of a freeze to the owner. */
export async function describeFreeze(at: Scope): Promise<string> {
  const stopping = await stoppingOf(at)
  if (!stopping)
    return (await snapshotOf(at))
      ? 'Frozen. Your vault is paused, and no agent can pay from it until you unfreeze it with your wallet.'
      : 'Frozen. Bursar pays nothing until you unfreeze it with your wallet.'
  const sentences = ['Stopping. Bursar sends no more payments, but your vault is not paused yet.']
  if (stopping.late) sentences.push(stopping.problem ?? 'The pause is taking longer than it should.', USE_WALLET)
  else sentences.push('The pause is on its way.')
  const signed = await signedActions(at)
  const named = signed.slice(0, 5).map(({ amount, to }) => `${Money.usdc(amount)} to ${to}`)
  if (signed.length > named.length) named.push(`${signed.length - named.length} more`)
  if (signed.length > 0) sentences.push(`Already signed, and may still be paid: ${list(named)}.`)
  return sentences.join(' ')
}

/** Journals that a freeze is not on the chain yet: once when it begins, and once if it becomes late. */
export async function recordStopping(tx: Tx): Promise<void> {
  const stopping = await stoppingOf(tx)
  if (!stopping) return
  const type = stopping.late ? 'freeze.late' : 'freeze.stopping'
  const subject = `${stopping.since}`
  const told = await tx.sql
    .selectFrom('journal')
    .select('seq')
    .where((eb) => eb.and({ owner: tx.owner, subject, type }))
    .executeTakeFirst()
  if (!told) await tx.record({ type, subject, summary: await describeFreeze(tx), data: stopping })
}

/** Tells each owner whose pause has become late. */
export async function reportLatePauses(core: Core): Promise<void> {
  const waiting = await core.db.sql
    .selectFrom('calls')
    .select('owner')
    .where('status', 'in', ['queued', 'signed'])
    .where('urgent', '=', 1)
    .execute()
  for (const { owner } of waiting) await transact(core, owner, recordStopping)
}

export const freezeEffects: Effects = {
  async freeze(_, tx, { value }) {
    if (!value) {
      const last = await lastPause(tx)
      if (last && (last.status === 'signed' || isPending(last))) await Calls.withdraw(tx, last.id)
      return
    }
    // A second freeze counts from now, so that an `unpause` from between the two, read late, does not lift it.
    await tx.sql
      .updateTable('memories')
      .set({ updatedAt: tx.now })
      .where((eb) => eb.and({ owner: tx.owner, kind: 'freeze' }))
      .execute()
    await withdrawUnpauses(tx)
    await pause(tx)
    await recordStopping(tx)
  },
}
