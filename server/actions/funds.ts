import type { Hex } from 'viem'
import { agentId, CHAIN } from '../../shared/actor.ts'
import type { ActionRow } from '../db/tables/core.ts'
import type { Scope } from '../journal/journal.ts'
import { PAYMENTS, type Window, windowKey } from '../policy/ceiling.ts'
import type { Facts, Tally } from '../policy/input.ts'
import { kindOf } from './kinds/index.ts'
import { snapshotOf } from './snapshot.ts'
import * as Spending from './spending.ts'

const COLUMNS = ['id', 'kind', 'actor', 'to', 'amount', 'approval', 'status', 'countedAt'] as const
type Unseen = Pick<ActionRow, (typeof COLUMNS)[number]>

/** The state of an owner's money, from the database alone. */
export type Funds = Pick<Facts, 'vault' | 'inFlight'> & {
  /** The actions on their way that the snapshot does not show yet. */
  unseen: Unseen[]
  /** What a running total counted in the last `span` milliseconds. What is still in flight counts at any age. */
  spent(scope: string, span: number): Promise<Tally>
  /** Counts an action that was left out. */
  include(action: Unseen): void
}

function scopesOf(action: Unseen): string[] {
  return kindOf(action).scopes(action)
}

/** Reads the funds as if the actions in `leftOut` had never been ordered. */
export async function fundsOf(at: Scope, leftOut: ReadonlySet<Hex> = new Set()): Promise<Funds> {
  const vault = await snapshotOf(at)
  const rows = await at.sql
    .selectFrom('actions')
    .select(COLUMNS)
    .where('owner', '=', at.owner)
    .where('status', 'in', ['queued', 'submitted', 'confirmed'])
    .where('seenBlock', 'is', null)
    .execute()
  const since = Spending.reader(at)
  const tallies = new Map<string, Window & Tally>()
  const included = new Set<Hex>()

  async function tally({ scope, span }: Window): Promise<Tally> {
    const start = at.now - span
    let { amount, count } = await since(scope, start)
    for (const action of rows.filter((row) => scopesOf(row).includes(scope))) {
      const isCounted = (action.countedAt ?? 0) > start
      const wanted = leftOut.has(action.id) ? included.has(action.id) : isCounted || action.status !== 'confirmed'
      const correction = Number(wanted) - Number(isCounted)
      amount += BigInt(correction) * action.amount
      count += correction
    }
    // Any agent may have ordered a payment that is known only from the chain, so it counts against each of them.
    if (agentId(scope) !== undefined) amount += (await since(CHAIN, start)).amount
    return { amount, count }
  }

  const funds: Funds = {
    vault,
    unseen: [],
    inFlight: { all: 0n, mandated: 0n },
    async spent(scope, span) {
      const key = windowKey({ scope, span })
      const known = tallies.get(key) ?? { scope, span, ...(await tally({ scope, span })) }
      tallies.set(key, known)
      return { amount: known.amount, count: known.count }
    },
    include(action) {
      const scopes = scopesOf(action)
      const { all, mandated } = funds.inFlight
      included.add(action.id)
      funds.unseen.push(action)
      funds.inFlight = {
        all: kindOf(action).direction === 'out' ? all + action.amount : all,
        mandated: scopes.includes(PAYMENTS) ? mandated + action.amount : mandated,
      }
      for (const known of tallies.values()) {
        if (!scopes.includes(known.scope)) continue
        known.amount += action.amount
        known.count++
      }
    },
  }
  for (const row of rows) if (!leftOut.has(row.id)) funds.include(row)
  return funds
}
