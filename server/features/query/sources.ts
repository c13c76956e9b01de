import { type SelectQueryBuilder, sql } from 'kysely'
import type { Address } from 'viem'
import { agentActor } from '../../../shared/actor.ts'
import type { Entry } from '../../../shared/api/ledger.ts'
import * as Calendar from '../../../shared/calendar.ts'
import * as Money from '../../../shared/money.ts'
import { MINUTE } from '../../../shared/time.ts'
import { SPENDING_KINDS } from '../../actions/kinds/index.ts'
import type { Scope } from '../../journal/journal.ts'
import { timeZoneOf } from '../../memory/local-time.ts'
import { findAgents, findParty, naming } from './parties.ts'
import type { Filter } from './query.ts'

/** Every time zone's midnight falls on a quarter of an hour, so all payments of one such slot are on the same day. */
const SLOT = 15 * MINUTE

const CATEGORY_IN_LEDGER = sql<
  string | null
>`(select category from ledger where ledger.owner = actions.owner and ledger.id = actions.id)`

/** The columns that the ledger and the payments have in common. `period` is a date, or a slot of time. */
export type Row = {
  id: string
  seq: number
  amount: bigint
  note: string
  /** The owner's own category, if they have given one. */
  category: string | null
  period: string | number
  origin: Entry['origin']
  party: Address | null
  agent: string | null
}

type Rows = SelectQueryBuilder<{ found: Row }, 'found', object>

/** Rows that fit a filter as far as SQL can tell. */
export type Source = {
  rows: Rows
  dateOf(period: Row['period']): string
  /** Which rows may name their party in their note: those that were typed, or all, as the owner writes income's notes. */
  notesName: 'none' | 'typed' | 'all'
  /** A test that each row's note must still pass. */
  accepts?: (note: string) => boolean
}

function narrow(rows: unknown, { amount, over, under }: Filter): Rows {
  return (rows as Rows)
    .$if(amount !== undefined, (query) => query.where('amount', '=', Money.from(amount ?? '0')))
    .$if(over !== undefined, (query) => query.where('amount', '>', Money.from(over ?? '0')))
    .$if(under !== undefined, (query) => query.where('amount', '<', Money.from(under ?? '0')))
}

function entries({ sql: db, owner }: Scope, filter: Filter): Source {
  const { direction, span, party } = filter
  // Money that is lent or repaid is neither income nor spending, but it did pass between the owner and that party.
  const amount = party ? sql<bigint>`amount` : sql<bigint>`amount - ${sql.ref('excludedAmount')}`
  let found = db
    .selectFrom('ledger')
    .select(['id', 'seq', amount.as('amount'), 'note', 'category', 'date as period', 'origin', 'party'])
    .select(sql<null>`cast(null as text)`.as('agent'))
    .where((eb) => eb.and({ owner, state: 'live', type: direction === 'in' ? 'income' : 'expense' }))
    .where(amount, '>', 0n)
  if (span) found = found.where((eb) => eb.between('date', span.first, span.last))
  return {
    rows: narrow(db.selectFrom(found.as('found')), filter),
    dateOf: String,
    notesName: direction === 'in' ? 'all' : 'typed',
  }
}

/** Confirmed payments and x402 purchases. `unrecorded` keeps only those that the ledger has not seen. */
async function payments(at: Scope, filter: Filter, { unrecorded }: { unrecorded: boolean }): Promise<Source> {
  const { span, agent } = filter
  const zone = await timeZoneOf(at)
  let found = at.sql
    .selectFrom('actions')
    .select((eb) => [
      'id',
      'seq',
      'amount',
      sql<string>`coalesce(memo, '')`.as('note'),
      (unrecorded ? sql<null>`cast(null as text)` : CATEGORY_IN_LEDGER).as('category'),
      sql<number>`${eb.ref('countedAt')} / ${sql.lit(SLOT)}`.as('period'),
      sql.lit('vault').as('origin'),
      // As an expression, this keeps SQLite from reading a payee's whole history in place of the span.
      sql<Address>`${eb.ref('to')} || ''`.as('party'),
      'actorName as agent',
    ])
    .where((eb) => eb.and({ owner: at.owner, status: 'confirmed' }))
    .where('kind', 'in', SPENDING_KINDS)
  if (span)
    found = found
      .where('countedAt', '>=', Calendar.startOf(span.first, zone))
      .where('countedAt', '<', Calendar.startOf(Calendar.addDays(span.last, 1), zone))
  if (agent === '*') found = found.where('actor', 'like', agentActor('%'))
  else if (agent) found = found.where('actor', 'in', ['', ...(await findAgents(at, agent))])
  if (unrecorded) {
    const recorded = sql<boolean>`exists (select 1 from ledger where ledger.owner = actions.owner and ledger.id = actions.id)`
    found = found.where('to', '!=', at.owner).where((eb) => eb.not(recorded))
  }
  const dateAt = Calendar.datesIn(zone)
  const dateOf: Source['dateOf'] = (slot) => dateAt(Number(slot) * SLOT)
  return { rows: narrow(at.sql.selectFrom(found.as('found')), filter), dateOf, notesName: 'none' }
}

/**
 * Where the money that fits a filter is stored. No sum is in two sources. Without a `source`, payments that the ledger
 * lacks are added to it: those that confirmed a moment ago, and those from before a wipe.
 */
export async function sourcesOf(at: Scope, filter: Filter): Promise<Source[]> {
  const { direction, agent } = filter
  // Only a payment knows its agent.
  const source = agent ? 'vault' : filter.source
  const ledger = source === 'vault' ? [] : [entries(at, filter)]
  const paid = source === 'ledger' || direction === 'in' ? [] : [await payments(at, filter, { unrecorded: !source })]
  if (!filter.party) return [...ledger, ...paid]

  const party = await findParty(at, filter.party)
  const byAddress = party.addresses.length > 0 ? [...ledger, ...paid] : []
  const notByAddress = (rows: Rows): Rows =>
    direction === 'out'
      ? rows.where('party', 'is', null)
      : rows.where(sql`coalesce(party, '')`, 'not in', ['none', ...party.addresses])
  return [
    ...byAddress.map((one) => ({ ...one, rows: one.rows.where('party', 'in', party.addresses) })),
    ...ledger.map((one) => ({ ...one, rows: notByAddress(one.rows), accepts: naming(party, direction) })),
  ]
}
