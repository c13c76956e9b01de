import type { Hex } from 'viem'
import type { Db } from '../../db/db.ts'
import type { CallRow } from '../../db/tables/chain.ts'
import type { Clock, Tx } from '../../journal/journal.ts'
import * as Calls from '../calls.ts'
import type { Chain } from '../chain.ts'
import { unwrap } from '../rpc.ts'
import type { Attempt, Fees, Head, Outcome, Transport } from '../transport.ts'
import type { Lease } from './lease.ts'

/** How the sender tells what became of a call. Each runs in the owner's transaction that changes the call. */
export type SenderHooks = {
  /** Its `note` changed. */
  waiting(tx: Tx, call: CallRow): Promise<void>
  /** An attempt is stored and about to be broadcast. A user operation has no transaction hash yet. */
  signed(tx: Tx, call: CallRow, txHash: Hex | null): Promise<void>
  /** It is over: settled at depth with an `outcome`, refused before signing, or expired. */
  ended(tx: Tx, call: CallRow, end: { outcome?: Outcome; revert?: Hex | undefined }): Promise<void>
}

/** The chain as last seen, from which calls are signed without asking it anything. */
export type View = { head: Head; spent: number; fees: Fees; funds: bigint | null }

/** What the parts of the sender share during one lease. */
export type Outbox = {
  db: Db
  clock: Clock
  chain: Chain
  lease: Lease
  hooks: SenderHooks
  report(error: unknown): void
  /** Since when each call in flight has been waited for, and when it was last broadcast, on the monotonic clock. */
  flights: Map<string, { signedAt: number; sentAt: number }>
}

/** Runs `work` unless the call has moved on since it was read. Returns whether it ran. */
export function change(outbox: Outbox, call: CallRow, work: (tx: Tx) => Promise<void>): Promise<boolean> {
  return outbox.lease.transact(call.owner, async (tx) => {
    const now = await Calls.find(tx, call.id)
    if (now?.status !== call.status || now.nonce !== call.nonce) return false
    await work(tx)
    return true
  })
}

export async function noteWaiting(outbox: Outbox, call: CallRow, note: string): Promise<void> {
  if (call.note === note) return
  await change(outbox, call, async (tx) => {
    await Calls.update(tx, call.id, { note })
    await outbox.hooks.waiting(tx, { ...call, note })
  })
}

export function end(
  outbox: Outbox,
  call: CallRow,
  { patch, ...result }: { patch: Partial<CallRow> } & Parameters<SenderHooks['ended']>[2],
): Promise<boolean> {
  return change(outbox, call, async (tx) => {
    await Calls.update(tx, call.id, patch)
    await outbox.hooks.ended(tx, { ...call, ...patch }, result)
  })
}

/** Stores an attempt. Only if this returns true may its bytes leave the process. */
export async function store(
  outbox: Outbox,
  call: CallRow,
  { transport, attempt, nonce, fees }: { transport: Transport; attempt: Attempt; nonce: number; fees: Fees },
): Promise<boolean> {
  const { hash, raw, gas, maxCost } = attempt
  const { lane } = transport
  const stored = await change(outbox, call, async (tx) => {
    const signedAt = call.signedAt ?? tx.now
    const patch = { status: 'signed', lane, nonce, gas, gasAmount: maxCost, signedAt, note: null } as const
    const offer = { feeAmount: fees.maxFeePerGas, tipAmount: fees.maxPriorityFeePerGas }
    await tx.sql
      .insertInto('attempts')
      .values((eb) => {
        const earlier = eb.selectFrom('attempts').select(eb.fn.countAll<number>().as('count'))
        return { callId: call.id, number: earlier.where('callId', '=', call.id), hash, lane, nonce, raw, ...offer }
      })
      .execute()
    await Calls.update(tx, call.id, patch)
    await outbox.hooks.signed(tx, { ...call, ...patch }, transport.mode === 'direct' ? hash : null)
  })
  if (stored) outbox.flights.set(call.id, { signedAt: performance.now(), sentAt: performance.now() })
  return stored
}

/** What nodes say of bytes, or a nonce, that they have seen before. */
const SEEN = /already|known transaction|nonce too low|replacement.*underpriced|AA25/i

/** Never throws, and no answer settles anything. After a failure, the call is due to be sent again. */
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
