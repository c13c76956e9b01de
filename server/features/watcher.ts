import type { JournalEvent } from '../../shared/api/journal.ts'
import { BursarError } from '../../shared/errors.ts'
import type { Core } from '../core.ts'
import type { Follower } from '../journal/follow.ts'
import { type Tx, transact } from '../journal/journal.ts'

export type Watcher = {
  /** The types of event that it wants. */
  on: string[]
  run(core: Core, tx: Tx, event: JournalEvent): Promise<void>
}

/** Whether an event is still in the journal. A wipe may have deleted it since it was read. */
async function isInJournal({ sql, owner }: Tx, { seq }: JournalEvent): Promise<boolean> {
  const query = sql.selectFrom('journal').select('seq')
  return (await query.where((eb) => eb.and({ owner, seq })).executeTakeFirst()) !== undefined
}

/** Runs each watcher in its own transaction. A refusal is logged and skipped, since a retry would be refused too. */
export function watch(core: Core, name: string, watchers: Watcher[]): Follower {
  return {
    name,
    async handle(event, owner) {
      for (const { run } of watchers.filter(({ on }) => on.includes(event.type)))
        await transact(core, owner, async (tx) => (await isInJournal(tx, event)) && run(core, tx, event)).catch(
          (error) => {
            if (!(error instanceof BursarError) || error.status >= 500) throw error
            core.log.warn({ err: error, follower: name }, 'An event was passed over')
          },
        )
    },
  }
}
