import { DAY, HOUR } from '../../../shared/time.ts'
import type { Feature } from '../../context.ts'

/** After this long a retried message is read again. Its payments still cannot be made twice. */
const KEPT_FOR = 30 * DAY

// A draft goes before the steps that confirmed it, so that it is never left without them.
const TABLES = ['conversations', 'drafts', 'chatSteps'] as const

export const chatFeature: Feature = ({ db, clock }) => ({
  effects: {
    async wipe(_, { sql, owner }, { value }) {
      for (const table of value ? TABLES : []) await sql.deleteFrom(table).where('owner', '=', owner).execute()
    },
  },
  jobs: [
    {
      name: 'chat',
      every: HOUR,
      needsRightClock: true,
      async run() {
        const cutoff = clock.now() - KEPT_FOR
        for (const table of TABLES) await db.sql.deleteFrom(table).where('createdAt', '<', cutoff).execute()
      },
    },
  ],
})
