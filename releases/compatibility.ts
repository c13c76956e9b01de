import { isDeepStrictEqual } from 'node:util'

type Schema = {
  $ref?: string
  type?: string | string[]
  enum?: unknown[]
  properties?: Record<string, Schema>
  required?: string[]
  additionalProperties?: Schema | boolean
  items?: Schema
  anyOf?: Schema[]
  oneOf?: Schema[]
  allOf?: Schema[]
  [keyword: string]: unknown
}
type Content = { content?: Record<string, { schema?: Schema }> }
type Operation = {
  description?: string
  security?: unknown[]
  parameters?: { name: string; in: string; required?: boolean; schema: Schema }[]
  requestBody?: Content
  responses: Record<string, Content>
}
export type Document = {
  paths: Record<string, Record<string, Operation>>
  components?: { schemas?: Record<string, Schema> }
}
export type Tool = { name: string; inputSchema: Schema; outputSchema?: Schema }

/** A request must take all that it took. A response must give all that it gave, in the same types. */
type Comparison = { direction: 'request' | 'response'; documents: [old?: Document, now?: Document] }

const UPPER_BOUNDS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems', 'maxProperties']
const LOWER_BOUNDS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems', 'minProperties']
/** Whether one of these takes more than another cannot be told, so any change counts. */
const OPAQUE = ['pattern', 'format', 'const', 'multipleOf', 'uniqueItems', 'propertyNames', 'prefixItems', 'not']

/** A schema as alternatives that each have at most one type, and no reference or combination at the top. */
function alternatives(schema: Schema, document?: Document): Schema[] {
  const { $ref, anyOf, oneOf, allOf, ...own } = schema
  const named = $ref ? [document?.components?.schemas?.[$ref.split('/').at(-1) ?? ''] ?? {}] : []
  let found = Array.isArray(own.type) ? own.type.map((type) => ({ ...own, type })) : [own as Schema]
  for (const choices of [anyOf, oneOf, ...[...named, ...(allOf ?? [])].map((part) => [part])]) {
    const parts = choices?.flatMap((choice) => alternatives(choice, document))
    if (parts) found = found.flatMap((base) => parts.map((part) => merge(base, part)))
  }
  return found
}

function merge(base: Schema, part: Schema): Schema {
  const required = [...(base.required ?? []), ...(part.required ?? [])]
  return { ...part, ...base, required, properties: { ...base.properties, ...part.properties } }
}

function takesType({ type }: Schema, other: Schema): boolean {
  return type === undefined || type === other.type || (type === 'number' && other.type === 'integer')
}

function requestBreaks(old: Schema, now: Schema): string[] {
  const bound = (schema: Schema, keyword: string, unset: number): number => Number(schema[keyword] ?? unset)
  const narrowed = [
    ...UPPER_BOUNDS.filter((keyword) => bound(now, keyword, Infinity) < bound(old, keyword, Infinity)),
    ...LOWER_BOUNDS.filter((keyword) => bound(now, keyword, -Infinity) > bound(old, keyword, -Infinity)),
    ...OPAQUE.filter((keyword) => keyword in now && !isDeepStrictEqual(old[keyword], now[keyword])),
    ...(now.enum && !old.enum ? ['enum'] : []),
    ...(now.additionalProperties === false && old.additionalProperties !== false ? ['additionalProperties'] : []),
  ]
  return [
    ...narrowed.map((keyword) => `is narrowed by ${keyword}`),
    ...(now.required ?? []).filter((name) => !old.required?.includes(name)).map((name) => `now requires ${name}`),
    ...('default' in old && !isDeepStrictEqual(old.default, now.default) ? ['has another default'] : []),
  ]
}

function responseBreaks(old: Schema, now: Schema): string[] {
  const changed = OPAQUE.filter((keyword) => keyword in old && !isDeepStrictEqual(old[keyword], now[keyword]))
  return [
    ...changed.map((keyword) => `has another ${keyword}`),
    ...(old.required ?? []).filter((name) => !now.required?.includes(name)).map((name) => `may now lack ${name}`),
  ]
}

function alternativeBreaks(at: string, old: Schema, now: Schema, comparison: Comparison): string[] {
  const lost = old.enum?.filter((value) => now.enum && !now.enum.includes(value)) ?? []
  const own = comparison.direction === 'request' ? requestBreaks(old, now) : responseBreaks(old, now)
  const found = [...own, ...lost.map((value) => `lost the value ${value}`)].map((fault) => `${at} ${fault}`)
  for (const [name, property] of Object.entries(old.properties ?? {}))
    found.push(...schemaBreaks(`${at}.${name}`, property, now.properties?.[name], comparison))
  for (const keyword of ['items', 'additionalProperties'] as const) {
    const [before = {}, after = {}] = [old[keyword], now[keyword]]
    if (typeof before === 'object' && typeof after === 'object' && (old[keyword] || now[keyword]))
      found.push(...schemaBreaks(`${at}[]`, before, after, comparison))
  }
  return found
}

function schemaBreaks(at: string, old: Schema, now: Schema | undefined, comparison: Comparison): string[] {
  if (!now) return [`${at} is gone`]
  const { direction, documents } = comparison
  const [olds, nows] = [alternatives(old, documents[0]), alternatives(now, documents[1])]
  const fits = (before: Schema, after: Schema): boolean =>
    direction === 'request' ? takesType(after, before) : takesType(before, after)
  const found = olds.flatMap((before) => {
    const tries = nows
      .filter((after) => fits(before, after))
      .map((one) => alternativeBreaks(at, before, one, comparison))
    return tries.sort((a, b) => a.length - b.length)[0] ?? [`${at} is no longer ${before.type ?? 'of any type'}`]
  })
  const strangers = direction === 'response' ? nows.filter((after) => !olds.some((before) => fits(before, after))) : []
  return [...found, ...strangers.map(({ type }) => `${at} may now be ${type ?? 'of any type'}`)]
}

/** Parameters and bodies as the properties of one object, so that they are compared as any others. */
function objectOf(parameters: Operation['parameters'] = [], { content = {} }: Content = {}): Schema {
  const fields = [
    ...parameters.map((one) => ({ ...one, key: `${one.in}:${one.name}` })),
    ...Object.entries(content).map(([key, { schema = {} }]) => ({ key, schema, required: false })),
  ]
  return {
    properties: Object.fromEntries(fields.map(({ key, schema }) => [key, schema])),
    required: fields.filter(({ required }) => required).map(({ key }) => key),
  }
}

function operationBreaks(at: string, old: Operation, now: Operation, documents: Comparison['documents']): string[] {
  const request: Comparison = { direction: 'request', documents }
  const inputOf = ({ parameters, requestBody }: Operation): Schema => objectOf(parameters, requestBody)
  const found = schemaBreaks(`${at} request`, inputOf(old), inputOf(now), request)
  // A caller that sent no body is read as having sent an empty object.
  const newBody = !old.requestBody && now.requestBody?.content?.['application/json']?.schema
  if (newBody)
    found.push(...schemaBreaks(`${at} body`, { type: 'object', additionalProperties: false }, newBody, request))
  for (const [status, response] of Object.entries(old.responses)) {
    const today = now.responses[status] && objectOf([], now.responses[status])
    found.push(...schemaBreaks(`${at} ${status}`, objectOf([], response), today, { direction: 'response', documents }))
  }
  const takesAgents = ({ description = '' }: Operation): boolean => description.includes("agent's token")
  if (!old.security?.length && now.security?.length) found.push(`${at} now needs a token`)
  if (takesAgents(old) && !takesAgents(now)) found.push(`${at} no longer takes an agent's token`)
  return found
}

/** What a program written against the old OpenAPI document would find removed or narrowed. */
export function apiBreaks(old: Document, now: Document): string[] {
  return Object.entries(old.paths).flatMap(([path, operations]) =>
    Object.entries(operations).flatMap(([method, operation]) => {
      const [at, today] = [`${method.toUpperCase()} ${path}`, now.paths[path]?.[method]]
      return today ? operationBreaks(at, operation, today, [old, now]) : `${at} is gone`
    }),
  )
}

/** The same for a list of MCP tools. */
export function toolBreaks(old: Tool[], now: Tool[]): string[] {
  return old.flatMap(({ name, inputSchema, outputSchema }) => {
    const today = now.find((tool) => tool.name === name)
    const inputs = schemaBreaks(name, inputSchema, today?.inputSchema, { direction: 'request', documents: [] })
    if (!today || !outputSchema) return inputs
    const result: Comparison = { direction: 'response', documents: [] }
    return [...inputs, ...schemaBreaks(`${name} result`, outputSchema, today.outputSchema, result)]
  })
}
