import {
  AliasNode,
  type ColumnNode,
  type ColumnUpdateNode,
  type InsertQueryNode,
  type KyselyPlugin,
  type OperationNode,
  PrimitiveValueListNode,
  type QueryId,
  type RootOperationNode,
  TableNode,
  ValueListNode,
  ValueNode,
  ValuesNode,
} from 'kysely'
import type { z } from 'zod'
import { jsonColumns } from './tables/index.ts'

type Schemas = Record<string, z.ZodType | undefined>

const schemasByTable: Record<string, Schemas | undefined> = jsonColumns

/** The tables whose columns a query writes or returns. */
function tablesOf(query: RootOperationNode): (OperationNode | undefined)[] {
  if (query.kind === 'InsertQueryNode') return [query.into]
  if (query.kind === 'UpdateQueryNode') return [query.table]
  if (query.kind !== 'SelectQueryNode' && query.kind !== 'DeleteQueryNode') return []
  return [...(query.from?.froms ?? []), ...(query.joins ?? []).map(({ table }) => table)]
}

function schemasOf(source: OperationNode | undefined): Schemas | undefined {
  if (source && AliasNode.is(source)) return schemasOf(source.node)
  return source && TableNode.is(source) ? schemasByTable[source.table.identifier.name] : undefined
}

function encode(schema: z.ZodType | undefined, value: unknown): unknown {
  return schema && value !== null ? JSON.stringify(schema.encode(value)) : value
}

function encodeNode(schema: z.ZodType | undefined, node: OperationNode): OperationNode {
  return ValueNode.is(node) ? ValueNode.create(encode(schema, node.value)) : node
}

function encodeUpdates(schemas: Schemas, updates?: readonly ColumnUpdateNode[]): ColumnUpdateNode[] | undefined {
  return updates?.map((update) => {
    const schema = schemas[(update.column as ColumnNode).column?.name]
    return schema ? { ...update, value: encodeNode(schema, update.value) } : update
  })
}

function encodeInsert(schemas: Schemas, insert: InsertQueryNode): InsertQueryNode {
  const { columns = [], values, onConflict } = insert
  if (!values || !ValuesNode.is(values)) return insert
  const byPosition = columns.map(({ column }) => schemas[column.name])
  const rows = values.values.map((row) =>
    PrimitiveValueListNode.is(row)
      ? PrimitiveValueListNode.create(row.values.map((value, index) => encode(byPosition[index], value)))
      : ValueListNode.create(row.values.map((node, index) => encodeNode(byPosition[index], node))),
  )
  return {
    ...insert,
    values: ValuesNode.create(rows),
    onConflict: onConflict && { ...onConflict, updates: encodeUpdates(schemas, onConflict.updates) },
  }
}

const schemasByQuery = new WeakMap<QueryId, Schemas>()

/**
 * Both databases store JSON as text. This plugin checks each JSON column against its schema in `jsonColumns` as it is
 * written and as it is read, so the rest of the server sees only typed values. A column that is selected under another
 * name, or by raw SQL, stays text.
 */
export const json: KyselyPlugin = {
  transformQuery({ node, queryId }) {
    const found = tablesOf(node).map(schemasOf).filter(Boolean)
    if (found.length === 0) return node
    const schemas: Schemas = Object.assign({}, ...found)
    schemasByQuery.set(queryId, schemas)
    if (node.kind === 'InsertQueryNode') return encodeInsert(schemas, node)
    return node.kind === 'UpdateQueryNode' ? { ...node, updates: encodeUpdates(schemas, node.updates) } : node
  },
  async transformResult({ result, queryId }) {
    for (const [column, schema] of Object.entries(schemasByQuery.get(queryId) ?? {}))
      for (const row of result.rows) {
        const text = row[column]
        if (schema && typeof text === 'string') row[column] = schema.parse(JSON.parse(text))
      }
    return result
  },
}
