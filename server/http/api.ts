import type { OpenAPIHono, RouteConfig } from '@hono/zod-openapi'
import type { Context as Request } from 'hono'
import { z } from 'zod'
import * as f from '../../shared/api/fields.ts'
import { BursarError } from '../../shared/errors.ts'
import * as Schema from '../../shared/schema.ts'
import type { Context } from '../context.ts'
import type { Caller } from '../features/auth/sessions.ts'
import { type Scope, scope } from '../journal/journal.ts'
import { createQueue, limitBody, readJson } from './body.ts'
import { type Access, createGate } from './gate.ts'
import { type KeyedRequests, trackKeyedRequests } from './keyed.ts'

const Nothing = z.strictObject({})

type Method = 'get' | 'post' | 'put' | 'delete'

type Spec<Body, Query, Params, Returns, Who, Keyed> = {
  summary: string
  /** Who may call the route. The default is the owner alone. */
  access?: Who
  body?: Body
  query?: Query
  params?: Params
  /** The schema of the JSON reply, or the media type of a `Response` that the handler builds itself. */
  returns: Returns
  /** Whether the route requires an `Idempotency-Key` header. */
  keyed?: Keyed
  /** The largest body that the route accepts, if it is above the default. Above a mebibyte, requests take turns. */
  maxBytes?: number
}

/** What a handler receives, already validated. `at` is the database, scoped to the caller's owner. */
type Call<Body, Query, Params, Who> = {
  body: z.output<Body>
  query: z.output<Query>
  params: z.output<Params>
  key: string
  c: Request
} & (Who extends 'anyone' | 'guest' ? unknown : { caller: Caller; at: Scope })

type Reply<Returns> = (Returns extends z.ZodType ? z.output<Returns> : never) | Response

/** A route that has been added to the app. `schema.ts` derives the client's types from these. */
export type Route<M = Method, Path = string, S = unknown> = { method: M; path: Path; spec: S }

type AddRoute<M extends Method> = <
  Path extends string,
  Returns extends z.ZodType | string,
  Body extends z.ZodType = typeof Nothing,
  Query extends z.ZodObject = typeof Nothing,
  Params extends z.ZodObject = typeof Nothing,
  Who extends Access = 'owner',
  Keyed extends boolean = false,
>(
  path: Path,
  spec: Spec<Body, Query, Params, Returns, Who, Keyed>,
  handle: (call: Call<Body, Query, Params, Who>) => Reply<Returns> | Promise<Reply<Returns>>,
) => NoInfer<Route<M, Path, { body: Body; query: Query; params: Params; returns: Returns; keyed: Keyed }>>

/** A route is declared once. That gives it its checks, its limits, its entry in `/openapi.json` and its client types. */
export type Api = { [M in Method]: AddRoute<M> } & {
  /** The Hono app, for an endpoint with a protocol of its own, such as MCP. */
  app: OpenAPIHono
  /** The authentication and rate limits that every route passes, for such an endpoint to call itself. */
  admit: ReturnType<typeof createGate>
  /** The owners' keyed requests that are being served. */
  keyed: KeyedRequests
}

type Routes<R> = (api: Api, context: Context) => R[]

/** Declares a feature's routes. Return them all, because the extension can call only those that are returned. */
export function defineRoutes<R extends Route = never>(add: Routes<R>): Routes<R> {
  return add
}

type AnySpec = Spec<z.ZodType, z.ZodObject, z.ZodObject, z.ZodType | string, Access, boolean>

function describe(method: Method, path: string, spec: AnySpec): RouteConfig {
  const { summary, access = 'owner', body, query, params, returns, keyed } = spec
  const json = (schema: z.ZodType): Record<string, { schema: z.ZodType }> => ({ 'application/json': { schema } })
  return {
    method,
    path: path.replace(/:(\w+)/g, '{$1}'),
    summary,
    description: access === 'agent' ? "Also takes a connected agent's token." : undefined,
    security: access === 'owner' || access === 'agent' ? [{ bearer: [] }] : [],
    request: {
      ...(body && { body: { content: json(body) } }),
      ...(keyed && { headers: z.object({ 'Idempotency-Key': f.idempotencyKey }) }),
      query,
      params,
    },
    responses: {
      200: {
        description: 'Done',
        content: typeof returns === 'string' ? { [returns]: { schema: {} } } : json(returns),
      },
      default: { description: 'A refusal, with its cause', content: json(f.ErrorBody) },
    },
  }
}

function readKey(c: Request): string {
  const key = f.idempotencyKey.safeParse(c.req.header('Idempotency-Key'))
  if (key.success) return key.data
  const message = 'Send an Idempotency-Key header of 1 to 200 ASCII characters, and the same one on a retry.'
  throw new BursarError('IDEMPOTENCY_KEY_REQUIRED', message)
}

export function createApi(app: OpenAPIHono, context: Context): Api {
  const admit = createGate(context)
  const inTurn = createQueue()
  const keyed = trackKeyedRequests()
  const route = <M extends Method>(method: M): AddRoute<M> => {
    const add = (path: string, spec: AnySpec, handle: (call: object) => unknown): Route => {
      app.openAPIRegistry.registerPath(describe(method, path, spec))
      const limit = limitBody(spec.maxBytes)
      app.on(method, path, async (c) => {
        const caller = await admit(c, spec.access ?? 'owner')
        if (method !== 'get') await limit(c, async () => {})
        const respond = async (): Promise<unknown> =>
          handle({
            c,
            caller,
            params: Schema.parse(spec.params ?? Nothing, c.req.param()),
            query: Schema.parse(spec.query ?? Nothing, c.req.query()),
            body: Schema.parse(spec.body ?? Nothing, method === 'get' ? {} : await readJson(c)),
            key: spec.keyed ? readKey(c) : '',
            at: caller && scope(context, caller.owner),
          })
        const serve = (): Promise<unknown> => ((spec.maxBytes ?? 0) > 2 ** 20 ? inTurn(respond) : respond())
        const key = spec.keyed && caller?.id === 'owner' && c.req.header('Idempotency-Key')
        const answer = await (key ? keyed.serve(caller.owner, key, serve) : serve())
        return answer instanceof Response ? answer : c.json(answer as object)
      })
      return { method, path, spec }
    }
    return add as AddRoute<M>
  }
  return { app, admit, keyed, get: route('get'), post: route('post'), put: route('put'), delete: route('delete') }
}
