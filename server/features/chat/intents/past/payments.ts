import * as Calendar from '../../../../../shared/calendar.ts'
import * as Money from '../../../../../shared/money.ts'
import * as Name from '../../../../../shared/reading/name.ts'
import type { ActionRow } from '../../../../db/tables/core.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import type { Party } from '../../../intent/party.ts'
import * as Categories from '../../../ledger/categories.ts'
import { locate } from '../../../names/request.ts'
import type { Span } from '../../../query/query.ts'
import type { Turn } from '../../definition.ts'

/** How many of the latest payments "that" can mean. */
const RECENT = 200

/** What the owner said of the payment that they mean. */
export type Which = {
  payee?: Party | undefined
  agent?: string | undefined
  amount?: string | undefined
  about?: string | undefined
  span?: Span | undefined
}

/** The amount to look for. "Was it 35 or 53?" asks which it was, and so narrows nothing. */
export function oneAmount(said: Said, name: string): string | undefined {
  return / or /.test(said.word(name)) ? undefined : said.amountIfAny(name)
}

/** The recent payments that fit, whatever became of them, latest first. */
export async function recentPayments(turn: Turn, { payee, agent, amount, about, span }: Which): Promise<ActionRow[]> {
  const { sql, owner } = turn.at
  const to = payee && (await locate(turn, payee)).to
  const recent = await sql
    .selectFrom('actions')
    .selectAll()
    .where((eb) => eb.and({ owner, ...(to && { to }) }))
    .orderBy('seq', 'desc')
    .limit(RECENT)
    .execute()
  const mentions = Categories.mentioning(about ?? '')
  const since = span ? Calendar.startOf(span.first, turn.timeZone) : 0
  const until = span ? Calendar.startOf(Calendar.addDays(span.last, 1), turn.timeZone) : Infinity
  return recent.filter(
    (action) =>
      (!agent || (action.actorName !== null && ['*', Name.key(action.actorName)].includes(Name.key(agent)))) &&
      (!amount || action.amount === Money.from(amount)) &&
      (!about || mentions(action.memo ?? '')) &&
      action.createdAt >= since &&
      action.createdAt < until,
  )
}
