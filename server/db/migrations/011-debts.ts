import { index, type Migration, table } from './columns.ts'

export const debts: Migration = async (sql) => {
  await table(sql, 'debts', {
    key: ['owner', 'id'],
    columns: {
      owner: 'text',
      id: 'text',
      seq: 'bigint',
      direction: 'text',
      kind: 'text',
      name: 'text',
      address: 'text?',
      amount: 'bigint',
      leftAmount: 'bigint',
      memo: 'text',
      date: 'text',
      due: 'text?',
      number: 'bigint?',
      batch: 'text',
      source: 'text?',
      payment: 'text?',
      state: 'text',
      createdAt: 'bigint',
      updatedAt: 'bigint',
    },
  })
  await index(sql, 'debts', ['owner', 'seq'], { unique: true })
  await index(sql, 'debts', ['owner', 'state', 'updatedAt'])
  for (const column of ['batch', 'source', 'payment']) await index(sql, 'debts', ['owner', column])
  await table(sql, 'repayments', {
    key: ['owner', 'id'],
    columns: {
      owner: 'text',
      id: 'text',
      debt: 'text',
      how: 'text',
      amount: 'bigint',
      entry: 'text?',
      date: 'text',
      state: 'text',
      createdAt: 'bigint',
    },
  })
  for (const column of ['debt', 'entry']) await index(sql, 'repayments', ['owner', column])
  await sql.schema
    .alterTable('ledger')
    .addColumn('excludedAmount', 'bigint', (definition) => definition.notNull().defaultTo(0))
    .execute()
}
