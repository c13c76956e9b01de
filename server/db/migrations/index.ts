import { type Kysely, Migrator } from 'kysely'
import type { Tables } from '../tables/index.ts'
import { core } from './001-core.ts'
import { chain } from './002-chain.ts'
import { chat } from './003-chat.ts'
import { memory } from './004-memory.ts'
import { schedules } from './005-schedules.ts'
import { x402 } from './006-x402.ts'
import { earn } from './007-earn.ts'
import { relays } from './008-relays.ts'
import { agents } from './009-agents.ts'
import { withdrawals } from './010-withdrawals.ts'
import { debts } from './011-debts.ts'
import { statements } from './012-statements.ts'
import { runs } from './013-runs.ts'
import type { Migration, Store } from './columns.ts'

/** A released migration never changes: a new one goes at the end. */
const migrations: Record<string, Migration> = {
  '001-core': core,
  '002-chain': chain,
  '003-chat': chat,
  '004-memory': memory,
  '005-schedules': schedules,
  '006-x402': x402,
  '007-earn': earn,
  '008-relays': relays,
  '009-agents': agents,
  '010-withdrawals': withdrawals,
  '011-debts': debts,
  '012-statements': statements,
  '013-runs': runs,
}

/** Brings the schema up to date, or up to one migration, whole or not at all. */
export async function migrate(sql: Kysely<Tables>, store: Store, upTo?: string): Promise<void> {
  const steps = Object.entries(migrations).map(([name, step]) => [
    name,
    { up: (db: Kysely<unknown>) => step(db, store) },
  ])
  const provider = { getMigrations: async () => Object.fromEntries(steps) }
  // A migration sees JSON columns as text, since their schemas describe only the newest tables.
  const migrator = new Migrator({ db: sql.withoutPlugins(), provider })
  const { error } = await (upTo ? migrator.migrateTo(upTo) : migrator.migrateToLatest())
  if (error) throw error
}
