import { index, type Migration } from './columns.ts'

export const withdrawals: Migration = async (sql) => {
  const zeroByDefault = [
    ['calls', 'forAgent'],
    ['calls', 'retryAt'],
    ['attempts', 'empty'],
  ] as const
  for (const [table, column] of zeroByDefault)
    await sql.schema
      .alterTable(table)
      .addColumn(column, 'bigint', (definition) => definition.notNull().defaultTo(0))
      .execute()
  await sql.schema.alterTable('calls').addColumn('withdrawnAt', 'bigint').execute()
  await sql.schema.alterTable('actions').addColumn('withdrawal', 'text').execute()
  await index(sql, 'calls', ['status', 'urgent', 'retryAt'])
  await index(sql, 'calls', ['status', 'expiresAt'])
  await index(sql, 'calls', ['owner', 'urgent', 'id'])
  await index(sql, 'attempts', ['lane', 'nonce'])
}
