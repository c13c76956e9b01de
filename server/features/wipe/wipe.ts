import * as Kinds from '../../../shared/kinds/index.ts'
import { forgetQuotedRules } from '../../actions/rejudge.ts'
import { stop } from '../../actions/stop.ts'
import type { Changed, Core } from '../../core.ts'
import { ERASED } from '../../db/db.ts'
import type { Tx } from '../../journal/journal.ts'

export const KEPT_KINDS = Object.keys(Kinds.kinds).filter((kind) => Kinds.get(kind).survivesWipe)

/** Forgets all but blocks, the freeze and bare payment records, and starts a new journal. */
export async function wipe(core: Core, tx: Tx, { value }: Changed): Promise<void> {
  if (!value) return
  const { sql, owner } = tx
  await stop(core, tx, { statuses: ['held', 'queued'], note: 'Memory was wiped.' })
  await sql
    .updateTable('actions')
    .set({ memo: null, actorName: null, reasons: [], used: [] })
    .where('owner', '=', owner)
    .execute()
  await forgetQuotedRules(tx)
  // A payment's detail is the ENS name that it was ordered by.
  await sql
    .updateTable('actions')
    .set({ detail: null })
    .where((eb) => eb.and({ owner, kind: 'payment' }))
    .execute()
  await sql
    .deleteFrom('memories')
    .where('owner', '=', owner)
    .where((eb) => eb.or([eb('kind', 'not in', KEPT_KINDS), eb('value', 'is', null)]))
    .execute()
  await sql
    .updateTable('memories')
    .set({ source: { via: 'form' } })
    .where('owner', '=', owner)
    .execute()
  for (const table of ['earlierMemories', 'proposals'] as const)
    await sql.deleteFrom(table).where('owner', '=', owner).execute()
  await sql.deleteFrom('payees').where('owner', '=', owner).where('lastPaidAt', 'is', null).execute()
  await sql.deleteFrom('sessions').where('owner', '=', owner).where('actor', '!=', 'owner').execute()
  await tx.restart()
  tx.announce(ERASED)
  await tx.record({ type: 'memory.wiped', summary: 'Memory was wiped' })
}
