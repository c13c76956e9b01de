import * as Name from '../../../shared/reading/name.ts'
import { HOUR } from '../../../shared/time.ts'
import { entryAt } from '../../actions/markets.ts'
import { stop } from '../../actions/stop.ts'
import type { Feature } from '../../context.ts'
import type { ActionRow } from '../../db/tables/core.ts'
import { recordPrices } from './figures.ts'

export const earn: Feature = (context) => ({
  jobs: [{ name: 'prices', every: HOUR, run: () => recordPrices(context) }],
  effects: {
    async blockedProtocol(core, tx, { subject, value }) {
      const where = ({ kind, to }: ActionRow): boolean =>
        kind === 'allocation' && Name.key(entryAt(core, to)?.protocol ?? '') === subject
      if (value) await stop(core, tx, { statuses: ['held', 'queued'], where, note: 'You blocked its protocol.' })
    },
  },
})
