import type { ClientRequest, InferRequestType, InferResponseType } from 'hono/client'
import type { ApiSchema } from '../../server/http/schema.ts'

export type Method = 'get' | 'post' | 'put' | 'delete'

/** The paths that the server serves for a method, as its routes write them: `/v1/payments/:id`. */
export type Path<M extends Method> = {
  [P in keyof ApiSchema]: `$${M}` extends keyof ApiSchema[P] ? P : never
}[keyof ApiSchema]

type Routes = { [P in keyof ApiSchema]: ClientRequest<'', P, ApiSchema[P]> }
type Call<M extends Method, P extends keyof Routes> = Routes[P][`$${M}` & keyof Routes[P]]
type Request<M extends Method, P extends keyof Routes> = InferRequestType<Call<M, P>>

/**
 * What a route takes: `param` for its path, `query`, `json` for its body, and `key` if it needs an `Idempotency-Key`.
 * Make a key when the form opens, not on each click, so that a second click cannot pay twice.
 */
export type Input<M extends Method, P extends keyof Routes> = Omit<Request<M, P>, 'header'> &
  (Request<M, P> extends { header: unknown } ? { key: string } : unknown)

export type Reply<M extends Method, P extends keyof Routes> = InferResponseType<Call<M, P>>

/** The arguments after a path: one object, which may be left out if it has no required field. */
export type Arguments<Fields> = Record<never, never> extends Fields ? [input?: Fields] : [input: Fields]

/** The paths that reply with a list, and the type of such a list's items. */
export type ListPath = { [P in Path<'get'>]: Reply<'get', P> extends { items: unknown[] } ? P : never }[Path<'get'>]
export type ItemOf<P extends ListPath> = Reply<'get', P> extends { items: (infer Item)[] } ? Item : never

/** The URL of a list with its filters, which remembers the type of its items. */
export type ListUrl<Item> = string & { readonly item: Item }

export type UrlParts = { param?: object; query?: object }

/** Adds a query to a URL, leaving out blank values. */
export function withQuery(url: string, query: object = {}): string {
  const given = Object.entries(query).flatMap(([name, value]) => ((value ?? '') === '' ? [] : [[name, `${value}`]]))
  return given.length ? `${url}${url.includes('?') ? '&' : '?'}${new URLSearchParams(given)}` : url
}

/** Fills in a route's path. Cached replies are stored under these URLs, so their spelling must not change. */
export function urlOf(path: string, { param = {}, query }: UrlParts = {}): string {
  const values: Record<string, string> = { ...param }
  return withQuery(
    path.replace(/:(\w+)/g, (_, name) => encodeURIComponent(`${values[name]}`)),
    query,
  )
}

export function listUrl<P extends ListPath>(path: P, ...[input]: Arguments<Input<'get', P>>): ListUrl<ItemOf<P>> {
  return urlOf(path, input as UrlParts) as ListUrl<ItemOf<P>>
}
