import { MINUTE } from '../../../shared/time.ts'
import type { Sql } from '../../db/db.ts'
import type { CallRow } from '../../db/tables/chain.ts'
import * as Calls from '../calls.ts'
import { NOTES } from './notes.ts'
import { change, end, noteWaiting, type Outbox } from './outbox.ts'

/** The most calls that one round reads. */
export const PAGE = 256

/** Ends the queued calls that are out of time, and withdraws the signed ones. While it is unknown whether the clock is right, they only wait. */
export async function expireCalls(outbox: Outbox): Promise<void> {
  const overdue = await outbox.db.sql
    .selectFrom('calls')
    .selectAll()
    .where('status', 'in', ['queued', 'signed'])
    .where('expiresAt', '<=', outbox.clock.now())
    .where('withdrawnAt', 'is', null)
    .execute()
  if (overdue.length === 0 || (await outbox.checkClock()) !== 'right') return
  // The clock may have been put right since they were read.
  for (const call of overdue.filter(({ expiresAt }) => expiresAt <= outbox.clock.now())) {
    if (call.status === 'queued') await end(outbox, call, { patch: { status: 'expired', note: NOTES.expired } })
    else
      await change(outbox, call, async (tx) => {
        await Calls.withdraw(tx, call.id)
        await outbox.hooks.overdue(tx, call)
      })
  }
}

/** The queued calls that are not put off, in the order of sending: pauses, owners' own calls, and then agents'. */
export function dueCalls({ db, clock }: Outbox, { urgentOnly = false } = {}): Promise<CallRow[]> {
  return db.sql
    .selectFrom('calls')
    .selectAll()
    .where('status', '=', 'queued')
    .where('urgent', 'in', urgentOnly ? [1] : [0, 1])
    .where('retryAt', '<=', clock.now())
    .where('expiresAt', '>', clock.now())
    .orderBy('urgent', 'desc')
    .orderBy('forAgent')
    .orderBy('id')
    .limit(PAGE)
    .execute()
}

/** Notes why calls cannot be sent, and skips them for `ms`, or until `resume` is called with that reason. */
export async function putOff(outbox: Outbox, waiting: Map<CallRow, string | null>, ms = MINUTE): Promise<void> {
  if (waiting.size === 0) return
  const ids = [...waiting.keys()].map(({ id }) => id)
  for (const [call, note] of waiting) await noteWaiting(outbox, call, note)
  await outbox.db.sql
    .updateTable('calls')
    .set({ retryAt: outbox.clock.now() + ms })
    .where('id', 'in', ids)
    .execute()
}

/** Has the next round read the calls that were put off for one of these reasons: one owner's, or everybody's. */
export async function resume(sql: Sql, notes: string[], owner?: CallRow['owner']): Promise<void> {
  const query = sql.updateTable('calls').set({ retryAt: 0 }).where('status', '=', 'queued').where('note', 'in', notes)
  await (owner ? query.where('owner', '=', owner) : query).execute()
}

/** Has the next round read the calls that were put off while the clock was ahead, which could otherwise wait for days. */
export async function resumeAfterClockJump({ db, clock }: Outbox): Promise<void> {
  await db.sql
    .updateTable('calls')
    .set({ retryAt: 0 })
    .where('status', '=', 'queued')
    .where('retryAt', '>', clock.now() + MINUTE)
    .execute()
}
