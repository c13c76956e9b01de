import { Statement, StatementQuery } from '../../../shared/api/statement.ts'
import { fileName } from '../../../shared/statement.ts'
import { files } from '../../features/statement/files.ts'
import { statement } from '../../features/statement/statement.ts'
import { defineRoutes } from '../api.ts'

export const statementRoutes = defineRoutes((api, context) => [
  api.get(
    '/v1/statement',
    {
      summary: "The vault's balances and movements over some days; as text/csv with `format=csv` or `koinly`",
      query: StatementQuery,
      returns: Statement,
    },
    async ({ c, at, query: { format, ...days } }) => {
      const made = await statement(context, at, days)
      if (format === 'json') return made
      return c.body(await files[format](made), 200, {
        'Content-Type': 'text/csv; charset=utf-8',
        'Content-Disposition': `attachment; filename="${fileName(made, format)}"`,
      })
    },
  ),
])
