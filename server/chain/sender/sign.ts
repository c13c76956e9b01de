import type { Address } from 'viem'
import { BursarError } from '../../../shared/errors.ts'
import type { CallRow } from '../../db/tables/chain.ts'
import { scope } from '../../journal/journal.ts'
import * as Calls from '../calls.ts'
import { explainMissedMove, missedMoves } from '../missed-moves.ts'
import { type Attempt, type Fees, WouldRevertError } from '../transport.ts'
import { cap, outbid } from './fees.ts'
import { NOTES } from './notes.ts'
import { attemptsAt, broadcast, end, isSpent, type Outbox, type Sending, store } from './outbox.ts'
import { dueCalls, PAGE, putOff } from './queue.ts'

/** A nonce to sign for, the fees to offer, and the wei that is there to pay them. */
type Slot = { nonce: number; fees: Fees; funds: bigint | null }

/** The next unused nonce, and how much room and ETH the calls in flight leave. */
async function nextSlot({ db, chain }: Outbox, { transport, view }: Sending): Promise<Slot & { room: number }> {
  const unmined = await db.sql
    .selectFrom('calls')
    .select((eb) => [eb.fn.max<number | null>('nonce').as('last'), eb.fn.sum<bigint | null>('gasAmount').as('amount')])
    .where('lane', '=', transport.lane)
    .where('nonce', '>=', view.spent)
    .executeTakeFirstOrThrow()
  const nonce = unmined.last === null ? view.spent : unmined.last + 1
  const funds = view.funds === null ? null : view.funds - (unmined.amount ?? 0n)
  return { nonce, fees: cap(view.fees, chain.feeCeiling), funds, room: transport.capacity - (nonce - view.spent) }
}

/** The lowest unspent nonce of an owner's withdrawn calls. A pause takes it, so as to be mined before all of them. */
async function withdrawnSlot(outbox: Outbox, owner: Address, sending: Sending): Promise<Slot | undefined> {
  const { transport, view } = sending
  const signed = await outbox.db.sql
    .selectFrom('calls')
    .select(['nonce', 'withdrawnAt'])
    .where((eb) => eb.and({ status: 'signed', lane: transport.lane, owner }))
    .orderBy('nonce')
    .execute()
  const inUse = new Set(signed.filter(({ withdrawnAt }) => withdrawnAt === null).map(({ nonce }) => nonce))
  for (const { nonce } of signed) {
    if (nonce === null || inUse.has(nonce) || (await isSpent(nonce, sending).catch(() => false))) continue
    const fees = outbid(await attemptsAt(outbox, transport.lane, nonce), view.fees, outbox.chain.feeCeiling)
    return { nonce, fees, funds: view.funds }
  }
  return undefined
}

/** Deals with a call that could not be signed. One that would revert gets a moment before it fails. */
async function handleRefusal(outbox: Outbox, call: CallRow, error: unknown): Promise<void> {
  const { patienceMs, pollMs } = outbox.chain
  if (!(error instanceof WouldRevertError)) {
    outbox.report(error)
    const note = error instanceof BursarError ? `Waiting: ${error.message}` : NOTES.unreachable
    return putOff(outbox, new Map([[call, note]]), 4 * pollMs)
  }
  // What the call depends on may still be in flight, or on its way to a replica.
  const since = outbox.revertingSince.get(call.id) ?? performance.now()
  outbox.revertingSince.set(call.id, since)
  if (performance.now() - since < patienceMs / 3) return putOff(outbox, new Map([[call, call.note]]), pollMs)
  await outbox.hooks.refused(call)
  await end(outbox, call, { patch: { status: 'failed', note: NOTES.reverted }, revert: error.revert })
}

/** The broadcasts that a round has begun, and whether more calls are ready for another round. */
export type Round = { broadcasts: Promise<void>[]; more: boolean }

/** Signs, stores and broadcasts each queued call that can go. It does not wait for the broadcasts. */
export async function signQueued(outbox: Outbox, sending: Sending): Promise<Round> {
  const { transport, view } = sending
  const { feeCeiling, gasBudget } = outbox.chain
  const next = await nextSlot(outbox, sending)
  const calls = await dueCalls(outbox, { urgentOnly: next.room <= 0 })
  const spentBy = new Map<Address, Calls.GasSpent>()
  const waiting = new Map<CallRow, string>()
  const broadcasts: Promise<void>[] = []

  async function trySigning(call: CallRow, slot: Slot): Promise<Attempt | undefined> {
    const spent = spentBy.get(call.owner) ?? (await Calls.gasSpent(scope(outbox, call.owner)))
    spentBy.set(call.owner, spent)

    function obstacle(cost: bigint): string | undefined {
      if (view.head.baseFee > feeCeiling) return NOTES.feesTooHigh
      if (slot.funds !== null && cost > slot.funds) return NOTES.outOfGas
      if (!call.urgent && spent.all + cost > gasBudget) return NOTES.overBudget
      if (call.forAgent && spent.agents + cost > Calls.agentsShare(gasBudget)) return NOTES.overAgentsShare
      return undefined
    }

    const known = obstacle(BigInt(call.gas ?? 21_000) * slot.fees.maxFeePerGas)
    if (known) return void waiting.set(call, known)
    const attempt = await transport.sign(call, slot).catch((error) => handleRefusal(outbox, call, error))
    if (!attempt) return undefined
    if (attempt.gas > Calls.MAX_GAS)
      return void (await end(outbox, call, { patch: { status: 'failed', note: NOTES.tooMuchGas } }))
    const found = obstacle(attempt.maxCost)
    if (found) return void waiting.set(call, found)
    if (call.expiresAt <= outbox.clock.now()) return undefined
    if (!(await store(outbox, call, { transport, attempt, nonce: slot.nonce, fees: slot.fees }))) return undefined
    spent.all += attempt.maxCost
    if (call.forAgent) spent.agents += attempt.maxCost
    return attempt
  }

  const missed = calls.length > 0 ? await missedMoves(outbox.db.sql) : undefined
  for (const call of calls) {
    const move = missed?.get(call.owner)
    if (move && !call.urgent) {
      waiting.set(call, `Waiting: ${explainMissedMove(move)}`)
      continue
    }
    const withdrawn = call.urgent ? await withdrawnSlot(outbox, call.owner, sending) : undefined
    const attempt = withdrawn || next.room > 0 ? await trySigning(call, withdrawn ?? next) : undefined
    if (!attempt) continue
    broadcasts.push(broadcast(outbox, transport, { id: call.id, raw: attempt.raw }))
    if (!withdrawn) {
      next.nonce++
      next.room--
    }
    if (next.funds !== null) next.funds -= attempt.maxCost
    // SQLite never yields, and the broadcast should leave before the next call is signed.
    await new Promise(setImmediate)
  }
  await putOff(outbox, waiting)
  return { broadcasts, more: calls.length === PAGE && next.room > 0 }
}
