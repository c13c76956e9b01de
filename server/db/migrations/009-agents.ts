import { sql as raw, type SqlBool } from 'kysely'
import { index, type Migration, table } from './columns.ts'

export const agents: Migration = async (sql) => {
  await table(sql, 'wipedAgents', {
    key: ['owner', 'id'],
    columns: { owner: 'text', id: 'text', nameHash: 'text', rank: 'bigint' },
  })
  await index(sql, 'actions', ['owner', 'key'])
  await index(sql, 'purchases', ['owner', 'key'])
  await sql.schema
    .createIndex('actions_from_chain')
    .on('actions')
    .columns(['owner', 'actor', 'to', 'amount'])
    .where(raw<SqlBool>`actor = 'chain'`)
    .execute()

  const webhooks = sql.schema.alterTable('webhooks')
  for (const column of ['agentSeq', 'nextGroupAt', 'suspended'])
    await webhooks.addColumn(column, 'bigint', (definition) => definition.notNull().defaultTo(0)).execute()
  await webhooks.addColumn('addedAt', 'bigint').execute()
  await raw`update webhooks set ${raw.ref('agentSeq')} = seq`.execute(sql)
}
