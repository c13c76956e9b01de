import * as f from '../../../shared/api/fields.ts'
import { KnownPayee, Spending, SpendingQuery } from '../../../shared/api/payees.ts'
import { directory } from '../../features/payees/directory.ts'
import { spending } from '../../features/payees/spending.ts'
import { defineRoutes } from '../api.ts'

export const payeeRoutes = defineRoutes((api) => [
  api.get(
    '/v1/payees',
    { summary: 'Everyone paid, named, trusted or blocked', returns: f.items(KnownPayee) },
    async ({ at }) => ({ items: await directory(at) }),
  ),

  api.get(
    '/v1/spending',
    { summary: 'What was paid, by day and by payee', query: SpendingQuery, returns: Spending },
    ({ at, query }) => spending(at, query.days),
  ),
])
