import { DAY } from '../../../shared/time.ts'
import type { AttemptRow } from '../../db/tables/chain.ts'
import { each } from '../../each.ts'
import type { AttemptLookup } from '../attempt-lookup.ts'
import { hashes } from '../blocks.ts'
import * as Calls from '../calls.ts'
import { indexedAtDepth } from '../indexer/indexer.ts'
import type { Head, Outcome } from '../transport.ts'
import { NOTES } from './notes.ts'
import { attemptsAt, change, end, type Outbox, type SignedCall } from './outbox.ts'
import { resume } from './queue.ts'

/** Puts a signed call back in the queue, for a new nonce. Should the old bytes be mined after all, its id pays once. */
function requeue(outbox: Outbox, call: SignedCall): Promise<boolean> {
  outbox.flights.delete(call.id)
  outbox.missingSince.delete(call.id)
  return change(outbox, call, async (tx) => {
    await Calls.update(tx, call.id, { status: 'queued', lane: null, nonce: null, gasAmount: 0n, retryAt: 0 })
    tx.announce(Calls.TOPIC)
  })
}

/** The attempt that spent a call's nonce. It may be an empty one, or another call's. */
async function findMined(
  outbox: Outbox,
  call: SignedCall,
  transport: AttemptLookup,
): Promise<{ attempt: AttemptRow; outcome: Outcome } | undefined> {
  for (const attempt of await attemptsAt(outbox, transport.lane, call.nonce)) {
    const outcome = await transport.lookup(attempt.hash)
    if (outcome) return { attempt, outcome }
  }
  return undefined
}

/**
 * Deals with a call for whose nonce there is no receipt. A lagging replica gets time to catch up, and the logs are
 * read, since they show a payment even if its transaction is unknown here. After that, something else took the nonce.
 */
async function concludeMissing(outbox: Outbox, call: SignedCall, head: Head): Promise<void> {
  const { db, clock, chain } = outbox
  const since = outbox.missingSince.get(call.id) ?? { at: performance.now(), block: head.number - chain.pace.depth() }
  outbox.missingSince.set(call.id, since)
  if (performance.now() - since.at <= 2 * chain.patienceMs || (await indexedAtDepth(db)) < since.block) return
  if (call.withdrawnAt === null) await requeue(outbox, call)
  else if (call.lane === chain.transport?.lane)
    await end(outbox, call, { patch: { status: 'cancelled', note: NOTES.replaced, gasAmount: 0n } })
  // The nonce of an earlier transport cannot be taken over, so nothing can prove that the call will never be mined.
  else if (clock.now() > call.withdrawnAt + DAY)
    await end(outbox, call, { patch: { status: 'failed', note: NOTES.stranded, gasAmount: 0n } })
}

/** Ends calls whose nonces are spent at depth, by the receipt of whichever attempt was mined. */
export async function conclude(
  outbox: Outbox,
  calls: SignedCall[],
  { transport, head }: { transport: AttemptLookup; head: Head },
): Promise<void> {
  const { client, pace } = outbox.chain
  const hashAt = hashes(client, head)
  const ended: SignedCall[] = []
  await each(calls, async (call) => {
    const mined = await findMined(outbox, call, transport)
    if (!mined) return concludeMissing(outbox, call, head)
    const { attempt, outcome } = mined
    const { success, txHash, block, blockHash, cost, revert } = outcome
    const own = attempt.callId === call.id
    // A pause that lost its nonce to a withdrawn call must not wait for depth before it tries the next one.
    if (!own && call.withdrawnAt === null) return requeue(outbox, call)
    if (block > head.number - pace.depth() || (await hashAt(block)) !== blockHash) return
    ended.push(call)
    if (!own || attempt.empty)
      return end(outbox, call, { patch: { status: 'cancelled', note: NOTES.replaced, gasAmount: own ? cost : 0n } })
    const result = success
      ? ({ status: 'succeeded', note: null } as const)
      : ({ status: 'failed', note: NOTES.reverted } as const)
    const failures = await outbox.hooks.failures(call, outcome)
    return end(outbox, call, { patch: { ...result, txHash, block, gasAmount: cost }, outcome, revert, failures })
  })
  // A call costs less than was reserved for it, which leaves room in its owner's gas budget.
  for (const owner of new Set(ended.map((call) => call.owner))) {
    const forAgent = ended.some((call) => call.owner === owner && call.forAgent)
    await resume(outbox.db.sql, forAgent ? [NOTES.overBudget, NOTES.overAgentsShare] : [NOTES.overBudget], owner)
  }
}
