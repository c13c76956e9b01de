import type { MiddlewareHandler, Context as Request } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import { BursarError } from '../../shared/errors.ts'

const MAX_BYTES = 128 * 1024
const MAX_DEPTH = 16
/**
 * The most objects and lists in one body. Each costs memory, even if empty. The largest export has about half as many.
 */
const MAX_CONTAINERS = 1_000_000

export function limitBody(maxSize = MAX_BYTES): MiddlewareHandler {
  function refuse(): never {
    throw new BursarError('TOO_LARGE', `A request to this route can be at most ${maxSize / 1024} KiB.`, 413)
  }
  const count = bodyLimit({
    maxSize,
    onError(c) {
      // A half-read body makes the connection unusable for the next request.
      c.header('Connection', 'close')
      return refuse()
    },
  })
  // Node already cuts a body off at its Content-Length, so checking that header is enough. Hono's check opens the body
  // as a web stream, which takes longer than judging a payment.
  return (c, next) => {
    const length = c.req.header('Content-Length')
    if (length === undefined) return count(c, next)
    return Number(length) <= maxSize ? next() : refuse()
  }
}

/** Makes a queue for requests with large bodies. They are read one at a time, so that only one is in memory. */
export function createQueue(): <Result>(work: () => Promise<Result>) => Promise<Result> {
  let last: Promise<unknown> = Promise.resolve()
  return (work) => {
    const turn = last.then(work)
    last = turn.catch(() => {})
    return turn
  }
}

function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false
  return depth === 0 || Object.values(value).some((inner) => isDeeperThan(inner, depth - 1))
}

function occurrences(text: string, character: string): number {
  let found = 0
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) found++
  return found
}

/** The request's JSON. An empty body is an empty object. */
export async function readJson(c: Request): Promise<unknown> {
  // `c.req.text()` would keep the text in memory until the request ends.
  const text = await c.req.raw.text()
  if (occurrences(text, '{') + occurrences(text, '[') > MAX_CONTAINERS)
    throw new BursarError('TOO_LARGE', 'A body can hold at most a million objects and lists.', 413)
  let value: unknown
  try {
    value = JSON.parse(text || '{}')
  } catch (error) {
    throw new BursarError('INVALID_JSON', `The body is not valid JSON. ${(error as Error).message}`)
  }
  if (isDeeperThan(value, MAX_DEPTH))
    throw new BursarError('TOO_DEEP', `JSON can be nested at most ${MAX_DEPTH} levels deep.`, 413)
  return value
}
