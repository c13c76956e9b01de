import type { AttemptRow, CallRow } from '../../db/tables/chain.ts'
import { each } from '../../each.ts'
import type { Transport } from '../transport.ts'
import { cap, raise } from './fees.ts'
import { NOTES } from './notes.ts'
import { broadcast, noteWaiting, type Outbox, store, type View } from './outbox.ts'

type Sending = { transport: Transport; view: View }

/** Signs the same nonce again at a higher fee. Returns the new bytes, if there are any. */
async function replace(
  outbox: Outbox,
  call: CallRow,
  last: AttemptRow,
  { transport, view }: Sending,
): Promise<string | null> {
  const { feeCeiling } = outbox.chain
  const { nonce } = last
  const fees = raise({ maxFeePerGas: last.feeAmount, maxPriorityFeePerGas: last.tipAmount }, view.fees, feeCeiling)
  const attempt = await transport.sign(call, { nonce, fees })
  if (view.funds !== null && attempt.maxCost > view.funds) await noteWaiting(outbox, call, NOTES.outOfGas)
  else if (attempt.hash === last.hash) await noteWaiting(outbox, call, NOTES.feesTooHigh)
  else if (await store(outbox, call, { transport, attempt, nonce, fees })) return attempt.raw
  return null
}

/** Sends unmined calls again, since nodes drop and lose them, and replaces those that have waited too long. */
export async function resend(outbox: Outbox, calls: CallRow[], sending: Sending): Promise<void> {
  const { patienceMs } = outbox.chain
  const { transport, view } = sending
  await each(calls, async (call) => {
    const now = performance.now()
    const flight = outbox.flights.get(call.id) ?? { signedAt: now, sentAt: Number.NEGATIVE_INFINITY }
    outbox.flights.set(call.id, flight)
    if (now - flight.sentAt < patienceMs / 2) return
    flight.sentAt = now

    const last = await outbox.db.sql
      .selectFrom('attempts')
      .selectAll()
      .where('callId', '=', call.id)
      .where('lane', '=', transport.lane)
      .where('nonce', '=', call.nonce)
      .orderBy('number', 'desc')
      .executeTakeFirstOrThrow()
    // One that only waits behind another is not at fault, unless the going rate has passed it too.
    const atFault =
      call.nonce === view.spent ||
      last.feeAmount < view.head.baseFee ||
      (await transport.isNext?.(last.nonce, view.head.number).catch(outbox.report))
    if (!atFault) flight.signedAt = now
    let raw: string | null = null
    if (atFault && now - flight.signedAt >= patienceMs) {
      flight.signedAt = now
      raw = await replace(outbox, call, last, sending).catch((error) => {
        outbox.report(error)
        return null
      })
    }
    await broadcast(outbox, transport, { id: call.id, raw: raw ?? last.raw })
  })
}

/**
 * Spends, on nothing, each nonce that no call holds and that later calls wait behind. Such a gap is left when a reorg
 * drops a transaction that was settled, or that was not this database's.
 */
export async function fillGaps(outbox: Outbox, calls: CallRow[], { transport, view }: Sending): Promise<void> {
  const held = new Set(calls.map((call) => call.nonce))
  const last = Math.min(calls.at(-1)?.nonce ?? 0, view.spent + transport.capacity)
  const now = performance.now()
  for (let nonce = view.spent; nonce < last; nonce++) {
    if (held.has(nonce)) continue
    const id = `gap:${nonce}`
    const flight = outbox.flights.get(id) ?? { signedAt: now, sentAt: now }
    outbox.flights.set(id, flight)
    if (now - flight.sentAt < outbox.chain.patienceMs || !(await outbox.lease.current())) continue
    flight.sentAt = now
    // Twice the going rate outbids whatever may be stuck there.
    const { maxFeePerGas, maxPriorityFeePerGas } = view.fees
    const doubled = { maxFeePerGas: 2n * maxFeePerGas, maxPriorityFeePerGas: 2n * maxPriorityFeePerGas }
    const nothing = { to: transport.agent, data: '0x', gas: 50_000 } as const
    const { raw } = await transport.sign(nothing, { nonce, fees: cap(doubled, outbox.chain.feeCeiling) })
    await broadcast(outbox, transport, { id, raw })
  }
}
