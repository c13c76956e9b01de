import type { Hex } from 'viem'
import type { Db } from '../../db/db.ts'
import type { AttemptRow, CallRow } from '../../db/tables/chain.ts'
import type { Clock, Tx } from '../../journal/journal.ts'
import * as Calls from '../calls.ts'
import type { Chain } from '../chain.ts'
import { unwrap } from '../rpc.ts'
import type { ClockCheck } from '../time.ts'
import type { Attempt, Fees, Head, Outcome, Transport } from '../transport.ts'
import type { Lease } from './lease.ts'

/** The revert data of each part of a call that failed while the rest went on, by that part's id. */
export type Failures = Map<Hex, Hex>

export type CallEnd = { outcome?: Outcome; revert?: Hex | undefined; failures?: Failures }

/** How the sender tells what became of a call. A hook with a `tx` runs in the transaction that changes the call. */
export type SenderHooks = {
  /** Finds what failed inside a call that is mined at depth. It runs before `ended`, and may read the chain. */
  failures(call: CallRow, outcome: Outcome): Promise<Failures>
  /** It would revert, and is about to end unsigned. This may read the chain, and withdraw the call to send another. */
  refused(call: CallRow): Promise<void>
  /** Its `note` changed. */
  waiting(tx: Tx, call: CallRow): Promise<void>
  /** An attempt is stored and about to be broadcast. A user operation has no transaction hash yet. */
  signed(tx: Tx, call: CallRow, txHash: Hex | null): Promise<void>
  /** It was signed and not mined in time, and has just been withdrawn. */
  overdue(tx: Tx, call: CallRow): Promise<void>
  /** It is over: mined at depth (with an `outcome`), refused before signing, expired, or withdrawn and replaced. */
  ended(tx: Tx, call: CallRow, end: CallEnd): Promise<void>
}

/** The chain as last seen, from which calls are signed without asking it anything. */
export type View = { head: Head; spent: number; fees: Fees; funds: bigint | null }

export type Sending = { transport: Transport; view: View }

export type SignedCall = CallRow & { lane: string; nonce: number }

export type OutboxParts = {
  db: Db
  clock: Clock
  checkClock: ClockCheck
  chain: Chain
  lease: Lease
  hooks: SenderHooks
  report(error: unknown): void
}

/** What the parts of the sender share during one lease. The maps go by a call's id, and by the monotonic clock. */
export type Outbox = OutboxParts & {
  /** For each nonce in flight: when the wait began, when it was last broadcast, and whether that was an empty message. */
  flights: Map<string, { signedAt: number; sentAt: number; empty: boolean }>
  /** Since when a nonce has been spent with no receipt to be found, and the block by which it was spent. */
  missingSince: Map<string, { at: number; block: number }>
  /** When each queued call was first found to revert. */
  revertingSince: Map<string, number>
}

/** Whether one of the transport's nonces in flight is spent in the newest block. */
export async function isSpent(nonce: number, { transport, view }: Sending): Promise<boolean> {
  return nonce < view.spent || (await transport.isNext?.(nonce, view.head.number)) === false
}

/** Everything that was signed for a nonce, by any call. Each call's latest attempt comes first. */
export function attemptsAt({ db }: Outbox, lane: string, nonce: number): Promise<AttemptRow[]> {
  return db.sql
    .selectFrom('attempts')
    .selectAll()
    .where((eb) => eb.and({ lane, nonce }))
    .orderBy('number', 'desc')
    .execute()
}

/** Runs `work` unless the call has changed since it was read. Returns whether it ran. */
export function change(outbox: Outbox, call: CallRow, work: (tx: Tx) => Promise<void>): Promise<boolean> {
  return outbox.lease.transact(call.owner, async (tx) => {
    const now = await Calls.find(tx, call.id)
    if (now?.status !== call.status || now.nonce !== call.nonce || now.withdrawnAt !== call.withdrawnAt) return false
    await work(tx)
    return true
  })
}

export async function noteWaiting(outbox: Outbox, call: CallRow, note: string | null): Promise<void> {
  if (call.note === note) return
  await change(outbox, call, async (tx) => {
    await Calls.update(tx, call.id, { note })
    await outbox.hooks.waiting(tx, { ...call, note })
  })
}

export function end(
  outbox: Outbox,
  call: CallRow,
  { patch, ...result }: { patch: Partial<CallRow> } & CallEnd,
): Promise<boolean> {
  return change(outbox, call, async (tx) => {
    await Calls.update(tx, call.id, patch)
    await outbox.hooks.ended(tx, { ...call, ...patch }, result)
  })
}

/** Stores an attempt, which is an empty one if the call is withdrawn. Only if this returns true may its bytes leave the process. */
export async function store(
  outbox: Outbox,
  call: CallRow,
  { transport, attempt, nonce, fees }: { transport: Transport; attempt: Attempt; nonce: number; fees: Fees },
): Promise<boolean> {
  const { hash, raw, gas, maxCost } = attempt
  const { lane } = transport
  const empty = call.withdrawnAt !== null
  const stored = await change(outbox, call, async (tx) => {
    await tx.sql
      .insertInto('attempts')
      .values((eb) => ({
        callId: call.id,
        number: eb.selectFrom('attempts').select(eb.fn.countAll<number>().as('count')).where('callId', '=', call.id),
        hash,
        lane,
        nonce,
        raw,
        empty: empty ? 1 : 0,
        feeAmount: fees.maxFeePerGas,
        tipAmount: fees.maxPriorityFeePerGas,
      }))
      .execute()
    // Either the call or its replacement may be mined, so the dearer of the two stays reserved.
    if (empty) return Calls.update(tx, call.id, { gasAmount: maxCost > call.gasAmount ? maxCost : call.gasAmount })
    const signedAt = call.signedAt ?? tx.now
    const patch = { status: 'signed', lane, nonce, gas, gasAmount: maxCost, signedAt, note: null } as const
    await Calls.update(tx, call.id, patch)
    await outbox.hooks.signed(tx, { ...call, ...patch }, transport.mode === 'direct' ? hash : null)
  })
  if (stored) outbox.flights.set(call.id, { signedAt: performance.now(), sentAt: performance.now(), empty })
  return stored
}

/** What nodes say of bytes, or a nonce, that they have seen before. */
const SEEN = /already|known transaction|nonce too low|replacement.*underpriced|AA25/i

/** Broadcasts. It never throws, and does not trust the node's reply. After a failure, the call is due to be sent again. */
export async function broadcast(
  outbox: Outbox,
  transport: Transport,
  { id, raw }: { id: string; raw: string },
): Promise<void> {
  try {
    await transport.broadcast(raw)
  } catch (error) {
    const cause = unwrap(error)
    if (cause instanceof Error && SEEN.test(cause.message)) return
    const flight = outbox.flights.get(id)
    if (flight) flight.sentAt = Number.NEGATIVE_INFINITY
    outbox.report(cause)
  }
}
