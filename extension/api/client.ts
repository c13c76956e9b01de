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

  /** `mayBeDone` is for a request that changes something: it may be only the reply that was lost. */
  constructor(server: string, { mayBeDone = false } = {}) {
    const rest = mayBeDone ? ', so Bursar cannot tell whether this was done.' : '. Check that it is running.'
    super('OFFLINE', `The server at ${new URL(server).host} does not answer${rest}`, 503)
  }
}

/** The routes that take a body, but change nothing that the owner would have to check. */
const HARMLESS = /\/preview$|^\/v1\/auth\/(nonce|verify)$/

const ALREADY_SENT = 'An earlier try reached the server with other details, so this one was not carried out.'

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
  function unanswered(method: string, url: string): never {
    throw new OfflineError(server, { mayBeDone: method !== 'GET' && !HARMLESS.test(url) })
  }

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
    }).catch(() => unanswered(method, url))
    if (response.ok) return response
    const refusal: Partial<ErrorBody> = await response.json().catch(() => ({}))
    // An error in any other form comes from a proxy in front of a server that is down.
    if (!refusal.error) unanswered(method, url)
    if (response.status === 401 && login) await Stored.endLogin(login, 'Your session has ended. Sign in again.')
    const { code, message, plain = message } = refusal.error
    throw new BursarError(code, code === 'IDEMPOTENCY_CONFLICT' ? ALREADY_SENT : plain, response.status)
  }

  /** A reply that breaks off, or is not JSON, is no answer either. */
  async function read(method: string, url: string, input?: AnyInput): Promise<unknown> {
    return (await send(method, url, input)).json().catch(() => unanswered(method, url))
  }

  function call<M extends Method>(method: M): Call<M> {
    const request = async (path: string, input?: AnyInput): Promise<unknown> => {
      const json = method === 'post' ? (input?.json ?? {}) : input?.json
      return read(method.toUpperCase(), urlOf(path, input), { ...input, json })
    }
    return request as Call<M>
  }

  return {
    get: call('get'),
    post: call('post'),
    put: call('put'),
    delete: call('delete'),
    page: (list, query) => read('GET', withQuery(list, query)) as Promise<Page<never>>,
    open: (path, ...[input]) => send('GET', urlOf(path, input as AnyInput), input as AnyInput),
  }
}
