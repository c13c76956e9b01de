import { index, type Migration, table } from './columns.ts'

export const runs: Migration = async (sql) => {
  await table(sql, 'runs', {
    key: ['owner', 'id'],
    columns: {
      owner: 'text',
      id: 'text',
      fingerprint: 'text',
      source: 'text',
      name: 'text?',
      sheet: 'text?',
      rows: 'text',
      previous: 'text?',
      terms: 'text?',
      signEach: 'bigint',
      signature: 'text?',
      createdAt: 'bigint',
      startedAt: 'bigint?',
      cancelledAt: 'bigint?',
      endedAt: 'bigint?',
    },
  })
  await index(sql, 'runs', ['owner', 'startedAt'])
  await index(sql, 'runs', ['owner', 'sheet', 'startedAt'])
  await index(sql, 'runs', ['endedAt', 'startedAt'])

  await table(sql, 'sheets', {
    key: ['owner', 'id'],
    columns: { owner: 'text', id: 'text', name: 'text', payments: 'text', updatedAt: 'bigint' },
  })
}
