import type { ErrorBody, Page } from '../../shared/api/fields.ts'
import { BursarError } from '../../shared/errors.ts'
import { SECOND } from '../../shared/time.ts'
import * as Stored from '../hot/stored.ts'
import {
  type Arguments,
  type Input,
  type ListUrl,
  type Method,
  type Path,
  type Reply,
  type UrlParts,
  urlOf,
  withQuery,
} from './routes.ts'

const TIMEOUT = 60 * SECOND

export class OfflineError extends BursarError {
  override name = 'OfflineError'

  constructor(server: string) {
    super('OFFLINE', `The server at ${new URL(server).host} does not answer. Check that it is running.`, 503)
  }
}

/** `signal` replaces the default time-out. */
type Options = { signal?: AbortSignal }

type Call<M extends Method> = <P extends Path<M>>(
  path: P,
  ...input: Arguments<Input<M, P> & Options>
) => Promise<NoInfer<Reply<M, P>>>

/**
 * The server's routes, with the types that the server declares for them.
 *
 * @example
 * const payment = await api.post('/v1/payments/:id/approve', { param: { id }, json: { signature } })
 */
export type Api = { [M in Method]: Call<M> } & {
  /** One page of a list. */
  page<Item>(list: ListUrl<Item>, query: { cursor?: string | null; limit?: number }): Promise<Page<Item>>
  /** A GET whose reply is a file or a stream, left unread. */
  open<P extends Path<'get'>>(path: P, ...input: Arguments<Input<'get', P> & Options>): Promise<Response>
}

type AnyInput = UrlParts & Options & { json?: unknown; key?: string }

/** A client for one server. It throws a refusal as a `BursarError`, and signs out if the session has ended. */
export function createApi(server: string, login?: Stored.Login): Api {
  async function send(method: string, url: string, { json, key, signal }: AnyInput = {}): Promise<Response> {
    const response = await fetch(server + url, {
      method,
      headers: {
        ...(login && { authorization: `Bearer ${login.token}` }),
        ...(json !== undefined && { 'content-type': 'application/json' }),
        ...(key && { 'idempotency-key': key }),
      },
      body: json === undefined ? undefined : JSON.stringify(json),
      cache: 'no-store',
      credentials: 'omit',
      signal: signal ?? AbortSignal.timeout(TIMEOUT),
    }).catch(() => {
      throw new OfflineError(server)
    })
    if (response.ok) return response
    const refusal: Partial<ErrorBody> = await response.json().catch(() => ({}))
    // An error in any other form comes from a proxy in front of a server that is down.
    if (!refusal.error) throw new OfflineError(server)
    if (response.status === 401 && login) await Stored.endLogin(login, 'Your session has ended. Sign in again.')
    throw new BursarError(refusal.error.code, refusal.error.message, response.status)
  }

  function call<M extends Method>(method: M): Call<M> {
    const request = async (path: string, input?: AnyInput): Promise<unknown> => {
      const json = method === 'post' ? (input?.json ?? {}) : input?.json
      return (await send(method.toUpperCase(), urlOf(path, input), { ...input, json })).json()
    }
    return request as Call<M>
  }

  return {
    get: call('get'),
    post: call('post'),
    put: call('put'),
    delete: call('delete'),
    page: async (list, query) => (await send('GET', withQuery(list, query))).json(),
    open: (path, ...[input]) => send('GET', urlOf(path, input as AnyInput), input as AnyInput),
  }
}
