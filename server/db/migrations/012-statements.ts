import { index, type Migration, table } from './columns.ts'

export const statements: Migration = async (sql) => {
  await sql.schema.alterTable('ledger').addColumn('category', 'text').execute()
  await sql.schema.alterTable('ledger').addColumn('categorisedAt', 'bigint').execute()
  await index(sql, 'ledger', ['owner', 'categorisedAt'])

  // Every log that is stored already is still to be booked.
  await sql.schema
    .alterTable('logs')
    .addColumn('booked', 'bigint', (definition) => definition.notNull().defaultTo(0))
    .execute()
  await index(sql, 'logs', ['owner', 'booked', 'orphaned', 'block'])

  await table(sql, 'movements', {
    key: ['owner', 'key'],
    columns: {
      owner: 'text',
      key: 'text',
      kind: 'text',
      at: 'bigint',
      block: 'bigint',
      logIndex: 'bigint',
      amount: 'bigint',
      party: 'text?',
      txHash: 'text?',
      entry: 'text?',
      memo: 'text?',
      actor: 'text?',
      actorName: 'text?',
    },
  })
  await index(sql, 'movements', ['owner', 'at', 'block', 'logIndex', 'key'])
  await index(sql, 'movements', ['owner', 'block'])
  await index(sql, 'movements', ['owner', 'kind', 'block'])
  await table(sql, 'movementTotals', {
    key: ['owner', 'day'],
    columns: { owner: 'text', day: 'bigint', amount: 'bigint' },
  })
}
