import { MINUTE, SECOND } from '../../../shared/time.ts'
import type { CallRow } from '../../db/tables/chain.ts'
import { lookupFor } from '../attempt-lookup.ts'
import type { Head, Transport } from '../transport.ts'
import { conclude } from './conclude.ts'
import { NOTES } from './notes.ts'
import { noteWaiting, type Outbox, type View } from './outbox.ts'
import { fillGaps, resend } from './resend.ts'
import { sign, waiting } from './sign.ts'

/** With no block seen for this long, nothing is signed: what is signed can no longer expire. */
const BLIND_MS = 30 * SECOND

export type Sender = {
  /** Brings the view of the chain up to this block, if anything needs it. */
  look(head: Head): Promise<void>
  /** Signs what is queued, asking the chain nothing. Returns the broadcasts under way. */
  send(): Promise<Promise<void>[]>
  /** Follows what is signed to its end. */
  track(): Promise<void>
}

/** The sender for one lease. `send` may run beside `look` and `track`, but not beside itself. */
export function createSender(parts: Omit<Outbox, 'flights'>): Sender {
  const outbox: Outbox = { ...parts, flights: new Map() }
  const { db, chain } = outbox
  const { transport } = chain
  let view: View | undefined
  let readAt = Number.NEGATIVE_INFINITY
  let seenAt = performance.now()
  let settled = { hash: '', spent: 0 }

  async function spentAtDepth(transport: Transport, { head, spent }: View): Promise<number> {
    if (chain.depth === 0) return spent
    if (head.number < chain.depth) return 0
    if (settled.hash !== head.hash)
      settled = { hash: head.hash, spent: await transport.spent(head.number - chain.depth) }
    return settled.spent
  }

  /** Drops the timers of calls and gaps that are over. */
  function forget(calls: CallRow[], spent: number): void {
    const open = new Set(calls.flatMap(({ id }) => [id, `missing:${id}`]))
    for (const id of outbox.flights.keys())
      if (id.startsWith('gap:') ? Number(id.slice(4)) < spent : !open.has(id)) outbox.flights.delete(id)
  }

  return {
    async look(head) {
      if (!transport) return
      const open = await db.sql
        .selectFrom('calls')
        .select('id')
        .where('status', 'in', ['queued', 'signed'])
        .limit(1)
        .executeTakeFirst()
      const age = performance.now() - readAt
      const moved = head.hash !== view?.head.hash
      if (age > MINUTE || (open && (moved || age > 2 * SECOND))) {
        const [spent, fees, funds] = await Promise.all([
          transport.spent(head.number),
          transport.fees(head),
          transport.funds(),
        ])
        view = { head, spent, fees, funds }
        readAt = performance.now()
      }
      seenAt = performance.now()
    },

    async send() {
      const calls = await waiting(outbox)
      const blind = performance.now() - seenAt > BLIND_MS
      if (transport && !blind) return view && calls.length > 0 ? sign(outbox, calls, { transport, view }) : []
      for (const call of calls) await noteWaiting(outbox, call, transport ? NOTES.unreachable : NOTES.noAgent)
      return []
    },

    async track() {
      if (!transport || !view) return
      const sending = { transport, view }
      const { head, spent } = view
      const open = await db.sql
        .selectFrom('calls')
        .selectAll()
        .where('status', 'in', ['queued', 'signed'])
        .orderBy('nonce')
        .execute()
      forget(open, spent)
      const signed = open.filter((call) => call.status === 'signed')
      // After a change of key or mode, what the last transport signed is looked for, and signed anew if it never lands.
      for (const lane of new Set(signed.map((call) => call.lane))) {
        if (lane === null || lane === transport.lane) continue
        const left = signed.filter((call) => call.lane === lane)
        await conclude(outbox, left, { transport: lookupFor(chain.client, lane, head), head }).catch(outbox.report)
      }

      const ours = signed.filter((call) => call.lane === transport.lane)
      const below = (nonce: number): CallRow[] => ours.filter((call) => call.nonce !== null && call.nonce < nonce)
      const unmined = ours.slice(below(spent).length)
      await resend(outbox, unmined, sending)
      await fillGaps(outbox, unmined, sending).catch(outbox.report)
      if (unmined.length < ours.length)
        await conclude(outbox, below(await spentAtDepth(transport, view)), { transport, head })
    },
  }
}
