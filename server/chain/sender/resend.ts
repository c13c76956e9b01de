import type { AttemptRow, CallRow } from '../../db/tables/chain.ts'
import { each } from '../../each.ts'
import { scope } from '../../journal/journal.ts'
import * as Calls from '../calls.ts'
import type { Message, Transport } from '../transport.ts'
import { cap, outbid } from './fees.ts'
import { NOTES } from './notes.ts'
import { attemptsAt, broadcast, noteWaiting, type Outbox, type Sending, type SignedCall, store } from './outbox.ts'

/** A message that does nothing but spend a nonce. */
function emptyMessage({ agent }: Transport): Message {
  return { to: agent, data: '0x', gas: 50_000 }
}

/** Signs a call's nonce again at a higher fee, with an empty message if the call is withdrawn. Returns any new bytes. */
async function replace(
  outbox: Outbox,
  call: SignedCall,
  earlier: AttemptRow[],
  { transport, view }: Sending,
): Promise<string | undefined> {
  const { nonce } = call
  const fees = outbid(earlier, view.fees, outbox.chain.feeCeiling)
  const attempt = await transport.sign(call.withdrawnAt === null ? call : emptyMessage(transport), { nonce, fees })
  const repeated = earlier.some(({ hash, callId }) => hash === attempt.hash && callId === call.id)
  if (view.funds !== null && attempt.maxCost > view.funds) await noteWaiting(outbox, call, NOTES.outOfGas)
  else if (repeated) await noteWaiting(outbox, call, NOTES.feesTooHigh)
  else if (await store(outbox, call, { transport, attempt, nonce, fees })) return attempt.raw
  return undefined
}

/** Whether a call may be broadcast now. A stop may have come, on any server, since the round read it. */
async function maySend(outbox: Outbox, call: CallRow): Promise<boolean> {
  if (call.withdrawnAt !== null) return true
  const at = scope(outbox, call.owner)
  const current = await Calls.find(at, call.id)
  return current?.withdrawnAt === null && current.expiresAt > at.now
}

async function resendOne(outbox: Outbox, call: SignedCall, sending: Sending): Promise<void> {
  const { patienceMs } = outbox.chain
  const { transport, view } = sending
  const now = performance.now()
  const empty = call.withdrawnAt !== null
  const known = outbox.flights.get(call.id)
  const isNew = known?.empty !== empty
  const flight = known && !isNew ? known : { signedAt: now, sentAt: Number.NEGATIVE_INFINITY, empty }
  outbox.flights.set(call.id, flight)
  if (now - flight.sentAt < patienceMs / 2) return
  flight.sentAt = now

  const earlier = await attemptsAt(outbox, transport.lane, call.nonce)
  // A withdrawn call's own bytes are never sent again, so at first it has nothing to resend.
  const last = earlier.find((attempt) => attempt.callId === call.id && Boolean(attempt.empty) === empty)
  // A call that only waits behind another is not stuck, unless the going rate has passed it too.
  const stuck =
    !last ||
    call.nonce === view.spent ||
    last.feeAmount < view.head.baseFee ||
    (await transport.isNext?.(call.nonce, view.head.number).catch(outbox.report))
  if (!stuck) flight.signedAt = now
  let raw = last?.raw
  if (!last || (stuck && now - flight.signedAt >= patienceMs)) {
    flight.signedAt = now
    raw = (await replace(outbox, call, earlier, sending).catch(outbox.report)) ?? raw
  }
  if (raw && (await maySend(outbox, call))) await broadcast(outbox, transport, { id: call.id, raw })
}

/** The owners whose pause is about to be signed. It gets the first choice of their withdrawn nonces. */
async function aboutToPause({ db, clock }: Outbox): Promise<Set<string>> {
  const pauses = await db.sql
    .selectFrom('calls')
    .select(['owner', 'note', 'retryAt'])
    .where((eb) => eb.and({ status: 'queued', urgent: 1 }))
    .execute()
  const ready = pauses.filter(({ note, retryAt }) => retryAt <= clock.now() || note !== NOTES.outOfGas)
  return new Set(ready.map(({ owner }) => owner))
}

/**
 * Sends unmined calls again, since nodes drop and lose them, and replaces those that have waited too long. The nonce
 * of a withdrawn call goes to an empty transaction, unless a pause has taken it.
 */
export async function resend(outbox: Outbox, calls: SignedCall[], sending: Sending): Promise<void> {
  const withdrawn = calls.filter(({ withdrawnAt }) => withdrawnAt !== null)
  const pausing = withdrawn.length > 0 ? await aboutToPause(outbox) : undefined
  const byNonce = new Map(withdrawn.filter(({ owner }) => !pausing?.has(owner)).map((call) => [call.nonce, call]))
  for (const call of calls) if (call.withdrawnAt === null) byNonce.set(call.nonce, call)
  await each(
    calls.filter((call) => byNonce.get(call.nonce) === call),
    (call) => resendOne(outbox, call, sending),
  )
}

/**
 * Fills each nonce gap with an empty transaction, since later calls wait behind it. A gap is left when a reorg drops
 * a transaction that was settled, or one that this database did not send.
 */
export async function fillGaps(outbox: Outbox, calls: SignedCall[], { transport, view }: Sending): Promise<void> {
  const held = new Set(calls.map((call) => call.nonce))
  const last = Math.min(calls.at(-1)?.nonce ?? 0, view.spent + transport.capacity)
  const now = performance.now()
  for (let nonce = view.spent; nonce < last; nonce++) {
    if (held.has(nonce)) continue
    const id = `gap:${nonce}`
    const flight = outbox.flights.get(id) ?? { signedAt: now, sentAt: now, empty: true }
    outbox.flights.set(id, flight)
    if (now - flight.sentAt < outbox.chain.patienceMs || !(await outbox.lease.current())) continue
    flight.sentAt = now
    // Twice the going rate outbids whatever may be stuck there.
    const { maxFeePerGas, maxPriorityFeePerGas } = view.fees
    const doubled = { maxFeePerGas: 2n * maxFeePerGas, maxPriorityFeePerGas: 2n * maxPriorityFeePerGas }
    const fees = cap(doubled, outbox.chain.feeCeiling)
    const { raw } = await transport.sign(emptyMessage(transport), { nonce, fees })
    await broadcast(outbox, transport, { id, raw })
  }
}
