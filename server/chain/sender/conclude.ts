import type { CallRow } from '../../db/tables/chain.ts'
import { each } from '../../each.ts'
import type { AttemptLookup } from '../attempt-lookup.ts'
import { hashes } from '../blocks.ts'
import * as Calls from '../calls.ts'
import type { Head, Outcome } from '../transport.ts'
import { NOTES } from './notes.ts'
import { change, end, type Outbox } from './outbox.ts'

/** Puts a signed call back in the queue, for a new nonce. Should the old bytes land after all, its id pays once. */
function requeue(outbox: Outbox, call: CallRow): Promise<boolean> {
  outbox.flights.delete(call.id)
  return change(outbox, call, async (tx) => {
    await Calls.update(tx, call.id, { status: 'queued', lane: null, nonce: null, gasAmount: 0n })
    tx.announce(Calls.TOPIC)
  })
}

async function outcomeOf({ db }: Outbox, call: CallRow, transport: AttemptLookup): Promise<Outcome | null> {
  const attempts = await db.sql
    .selectFrom('attempts')
    .select('hash')
    .where('callId', '=', call.id)
    .where('lane', '=', transport.lane)
    .where('nonce', '=', call.nonce)
    .orderBy('number', 'desc')
    .execute()
  for (const { hash } of attempts) {
    const outcome = await transport.lookup(hash)
    if (outcome) return outcome
  }
  return null
}

/** Ends calls whose nonces are spent at depth, by the receipt of whichever attempt was mined. */
export async function conclude(
  outbox: Outbox,
  calls: CallRow[],
  { transport, head }: { transport: AttemptLookup; head: Head },
): Promise<void> {
  const { client, depth, patienceMs } = outbox.chain
  const hashAt = hashes(client, head)
  await each(calls, async (call) => {
    const outcome = await outcomeOf(outbox, call, transport)
    if (!outcome) {
      // A lagging replica catches up. If no receipt ever comes, some other transaction took the nonce.
      const id = `missing:${call.id}`
      const since = outbox.flights.get(id)?.signedAt ?? performance.now()
      outbox.flights.set(id, { signedAt: since, sentAt: since })
      if (performance.now() - since > 2 * patienceMs) await requeue(outbox, call)
      return
    }
    const { success, txHash, block, blockHash, cost, revert } = outcome
    if (block > head.number - depth || (await hashAt(block)) !== blockHash) return
    const result = success
      ? ({ status: 'succeeded', note: null } as const)
      : ({ status: 'failed', note: NOTES.reverted } as const)
    await end(outbox, call, { patch: { ...result, txHash, block, gasAmount: cost }, outcome, revert })
  })
}
