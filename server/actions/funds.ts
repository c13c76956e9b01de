import * as Money from '../../shared/money.ts'
import type { Scope } from '../journal/journal.ts'
import type { Facts, Tally } from '../policy/input.ts'
import { snapshotOf } from './snapshot.ts'
import * as Spending from './spending.ts'
import type { Moving } from './trades.ts'

/** Where an owner's money stands, from the database alone. */
export type Funds = Pick<Facts, 'vault' | 'inFlight'> & {
  /** The actions on their way that the snapshot does not show yet. */
  unseen: Moving[]
  /** What a running total counted in the last `span` milliseconds. What is still in flight counts at any age. */
  spent(scope: string, span: number): Promise<Tally>
}

export async function fundsOf(at: Scope): Promise<Funds> {
  const vault = await snapshotOf(at)
  const unseen = await at.sql
    .selectFrom('actions')
    .select(['kind', 'actor', 'to', 'amount', 'approval', 'status', 'countedAt'])
    .where('owner', '=', at.owner)
    .where('status', 'in', ['queued', 'submitted', 'confirmed'])
    .where('seenBlock', 'is', null)
    .execute()
  const since = Spending.reader(at)
  const total = (rows: typeof unseen): bigint => Money.sum(rows.map(({ amount }) => amount))
  return {
    vault,
    unseen,
    inFlight: {
      all: total(unseen.filter(({ kind }) => kind !== 'redemption')),
      mandated: total(unseen.filter((row) => Spending.scopesOf(row).includes(Spending.PAYMENTS))),
    },
    async spent(scope, span) {
      const start = at.now - span
      const { amount, count } = await since(scope, start)
      const slow = unseen.filter(
        (row) => row.status !== 'confirmed' && (row.countedAt ?? 0) <= start && Spending.scopesOf(row).includes(scope),
      )
      return { amount: amount + total(slow), count: count + slow.length }
    },
  }
}
