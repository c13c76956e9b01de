import { sql } from 'kysely'
import { shorten } from '../../../shared/address.ts'
import * as Calendar from '../../../shared/calendar.ts'
import * as Dates from '../../../shared/dates.ts'
import type { Value } from '../../../shared/kinds/index.ts'
import * as Money from '../../../shared/money.ts'
import { counted } from '../../../shared/words.ts'
import { payeeCards } from '../../actions/present.ts'
import type { ActionRow } from '../../db/tables/core.ts'
import type { Scope } from '../../journal/journal.ts'
import { localDate } from '../../memory/local-time.ts'

const MAX_DENIED = 20

/** Whether the same amount has since been sent to the same payee. */
async function wasMadeUp({ sql, owner }: Scope, { to, amount, createdAt }: ActionRow): Promise<boolean> {
  const later = await sql
    .selectFrom('actions')
    .select('status')
    .where((eb) => eb.and({ owner, to, amount }))
    .where('createdAt', '>', createdAt)
    .orderBy('createdAt')
    .limit(MAX_DENIED)
    .execute()
  return later.some(({ status }) => ['queued', 'submitted', 'confirmed'].includes(status))
}

/** Tells of the scheduled payments that were denied after a time, and have not been paid since. */
export async function deniedRuns(at: Scope, after: number): Promise<string | undefined> {
  const denied = await at.sql
    .selectFrom('actions')
    .selectAll()
    .where((eb) => eb.and({ owner: at.owner, actor: 'schedule' }))
    // As an expression, this makes SQLite read the schedules' few payments, and not every denial of an agent's.
    .where(sql`status || ''`, '=', 'denied')
    .where('createdAt', '>', after)
    .orderBy('createdAt', 'desc')
    .limit(MAX_DENIED)
    .execute()
  const unpaid = []
  for (const action of denied) if (!(await wasMadeUp(at, action))) unpaid.push(action)
  const [latest, ...earlier] = unpaid
  if (!latest) return undefined

  const { to, amount, createdAt } = latest
  const who = (await payeeCards(at, [to]))(to).name ?? shorten(to)
  const [reason] = latest.reasons
  const date = Dates.format(await localDate(at, createdAt))
  return [
    `Your scheduled ${Money.usdc(amount)} to ${who} was denied on ${date}, and not paid.`,
    reason?.message,
    earlier.length > 0 && `Activity shows ${counted(earlier.length, 'more scheduled payment')} that went unpaid.`,
  ]
    .filter(Boolean)
    .join(' ')
}

/** Tells of the lead whose date passed most recently. */
export function overdueLead(leads: Value<'lead'>[], today: string): string | undefined {
  const [lead, ...others] = leads
    .map(({ name, deadline = today }) => ({ name, late: Calendar.daysBetween(deadline, today) }))
    .filter(({ late }) => late > 0)
    .sort((a, b) => a.late - b.late)
  if (!lead) return undefined
  const more = others.length > 0 ? ` (and ${counted(others.length, 'other lead')})` : ''
  const when = lead.late === 1 ? 'yesterday' : `${lead.late} days ago`
  return `Overdue: ${lead.name}, due ${when}${more}. Tell me if you got it, or if it fell through.`
}
