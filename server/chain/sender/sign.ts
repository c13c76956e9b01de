import { BursarError } from '../../../shared/errors.ts'
import type { CallRow } from '../../db/tables/chain.ts'
import { scope } from '../../journal/journal.ts'
import * as Calls from '../calls.ts'
import { type Attempt, type Transport, WouldRevertError } from '../transport.ts'
import { cap } from './fees.ts'
import { NOTES } from './notes.ts'
import { broadcast, end, noteWaiting, type Outbox, store, type View } from './outbox.ts'

/** The next nonce, and how much room and ETH the calls in flight leave. */
async function nextSlot(
  { db }: Outbox,
  transport: Transport,
  view: View,
): Promise<{ nonce: number; room: number; funds: bigint | null }> {
  const unmined = await db.sql
    .selectFrom('calls')
    .select((eb) => [eb.fn.max<number | null>('nonce').as('last'), eb.fn.sum<bigint | null>('gasAmount').as('amount')])
    .where('lane', '=', transport.lane)
    .where('nonce', '>=', view.spent)
    .executeTakeFirstOrThrow()
  const nonce = unmined.last === null ? view.spent : unmined.last + 1
  const funds = view.funds === null ? null : view.funds - (unmined.amount ?? 0n)
  return { nonce, room: transport.capacity - (nonce - view.spent), funds }
}

/** A call that would revert gets a moment, since what it depends on may be in flight or on a replica's way. */
async function refused(outbox: Outbox, call: CallRow, error: unknown): Promise<void> {
  if (!(error instanceof WouldRevertError)) {
    outbox.report(error)
    return noteWaiting(outbox, call, error instanceof BursarError ? `Waiting: ${error.message}` : NOTES.unreachable)
  }
  const since = outbox.flights.get(call.id)?.signedAt ?? performance.now()
  outbox.flights.set(call.id, { signedAt: since, sentAt: since })
  if (performance.now() - since < outbox.chain.patienceMs / 3) return
  await end(outbox, call, { patch: { status: 'failed', note: NOTES.reverted }, revert: error.revert })
  outbox.flights.delete(call.id)
}

/** Ends the queued calls that are out of time, and returns the others in the order of sending. */
export async function waiting(outbox: Outbox): Promise<CallRow[]> {
  const calls = await outbox.db.sql
    .selectFrom('calls')
    .selectAll()
    .where('status', '=', 'queued')
    .orderBy('urgent', 'desc')
    .orderBy('id')
    .execute()
  const now = outbox.clock.now()
  for (const call of calls)
    if (call.expiresAt <= now) await end(outbox, call, { patch: { status: 'expired', note: NOTES.expired } })
  return calls.filter((call) => call.expiresAt > now)
}

/** Signs, stores and broadcasts each call that can go. It returns the broadcasts without waiting for them. */
export async function sign(
  outbox: Outbox,
  calls: CallRow[],
  { transport, view }: { transport: Transport; view: View },
): Promise<Promise<void>[]> {
  const { chain } = outbox
  const fees = cap(view.fees, chain.feeCeiling)
  const broadcasts: Promise<void>[] = []
  let { nonce, room, funds } = await nextSlot(outbox, transport, view)

  function obstacle(cost: bigint, budget: bigint | null): string | undefined {
    if (view.head.baseFee > chain.feeCeiling) return NOTES.feesTooHigh
    if (funds !== null && cost > funds) return NOTES.outOfGas
    if (budget !== null && cost > budget) return NOTES.overBudget
    return undefined
  }

  for (const call of calls) {
    if (room <= 0) break
    let attempt: Attempt | undefined
    const budget = call.urgent ? null : chain.gasBudget - (await Calls.gasSpent(scope(outbox, call.owner)))
    let note = obstacle(BigInt(call.gas ?? 21_000) * fees.maxFeePerGas, budget)
    if (!note) {
      try {
        attempt = await transport.sign(call, { nonce, fees })
      } catch (error) {
        await refused(outbox, call, error)
        continue
      }
      if (attempt.gas > Calls.MAX_GAS) {
        await end(outbox, call, { patch: { status: 'failed', note: NOTES.tooMuchGas } })
        continue
      }
      note = obstacle(attempt.maxCost, budget)
    }
    if (note) await noteWaiting(outbox, call, note)
    if (note || !attempt || call.expiresAt <= outbox.clock.now()) continue
    if (!(await store(outbox, call, { transport, attempt, nonce, fees }))) continue
    broadcasts.push(broadcast(outbox, transport, { id: call.id, raw: attempt.raw }))
    nonce++
    room--
    if (funds !== null) funds -= attempt.maxCost
    // SQLite never yields, and the broadcast should leave before the next call is signed.
    await new Promise(setImmediate)
  }
  return broadcasts
}
