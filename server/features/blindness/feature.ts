import { z } from 'zod'
import { MINUTE, SECOND } from '../../../shared/time.ts'
import { storedBlindness } from '../../chain/blindness.ts'
import type { Feature } from '../../context.ts'
import type { Core } from '../../core.ts'
import * as Meta from '../../db/meta.ts'
import { type Entry, type Tx, transact } from '../../journal/journal.ts'

/** A laptop catches up after every sleep, so owners are told of that only if it takes this long. */
const SLOW_CATCH_UP = 10 * MINUTE

/** The `since` of the blindness that owners have been told of, until they are told that it is over. */
const toldOf = Meta.define('blindnessTold', z.number().nullable())

async function has({ sql, owner }: Tx, type: string, subject: string): Promise<boolean> {
  const query = sql.selectFrom('journal').select('seq')
  return (await query.where((eb) => eb.and({ owner, subject, type })).executeTakeFirst()) !== undefined
}

/** Journals an entry once for every owner of a vault. With `after`, only for those who have that event. */
async function tell(core: Core, entry: Entry & { subject: string }, after?: string): Promise<void> {
  const owners = await core.db.sql.selectFrom('owners').select('address').where('vault', 'is not', null).execute()
  for (const { address } of owners)
    await transact(core, address, async (tx) => {
      if (after && !(await has(tx, after, entry.subject))) return
      if (!(await has(tx, entry.type, entry.subject))) await tx.record(entry)
    })
}

/** Tells owners when the server loses sight of the chain, and when it has read all that it missed. */
async function announce(core: Core): Promise<void> {
  const { sql } = core.db
  const blind = await storedBlindness.get(sql)
  const told = await toldOf.get(sql)
  if (told && !blind) {
    const summary = 'The server follows the chain again, and has caught up.'
    await tell(core, { type: 'chain.followed', subject: `${told}`, summary }, 'chain.blind')
    await toldOf.set(sql, null)
  } else if (blind && !told && (blind.cause !== 'behind' || core.clock.now() - blind.since > SLOW_CATCH_UP)) {
    const { summary, cause, since } = blind
    await tell(core, { type: 'chain.blind', subject: `${since}`, summary, data: { cause, since } })
    await toldOf.set(sql, since)
  }
}

export const blindness: Feature = (context) => ({
  jobs: [{ name: 'blindness', every: 2 * SECOND, run: () => announce(context) }],
})
