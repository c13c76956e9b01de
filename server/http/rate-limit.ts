import type { Context as Request } from 'hono'
import { rateLimiter } from 'hono-rate-limiter'
import { z } from 'zod'
import { BursarError } from '../../shared/errors.ts'
import { MINUTE } from '../../shared/time.ts'
import type { Context } from '../context.ts'
import type { Caller } from '../features/auth/sessions.ts'
import { scope } from '../journal/journal.ts'
import * as Memories from '../memory/memories.ts'

/** The requests a minute that each of an owner's sessions may make, whatever the others have used. */
const SESSION_SHARE = 120
/** The further requests a minute that each session may make to the routes by which an owner can freeze. */
const FREEZE_RESERVE = 10
/** The largest body that is read from a request over the limit. */
const MAX_URGENT_BYTES = 1024

const CHAT_ROUTES = /^\/v1\/(chat|drafts\/[^/]+\/confirm)$/

const FreezeOnly = z.strictObject({
  changes: z.tuple([
    z.strictObject({ kind: z.literal('freeze'), subject: z.literal('').optional(), value: z.strictObject({}) }),
  ]),
})

/** Counts a request under a key, and says whether it is within the limit. */
type Counter = (c: Request, key: string) => Promise<boolean>

function counter(limit: number, { headers = true } = {}): Counter {
  const count = rateLimiter<{ Variables: { rateKey: string } }>({
    windowMs: MINUTE,
    limit,
    standardHeaders: headers && 'draft-6',
    keyGenerator: (c) => c.get('rateKey'),
    handler() {},
  })
  return async (c, key) => {
    let within = false
    c.set('rateKey', key)
    await count(c, async () => {
      within = true
    })
    return within
  }
}

function refuseOverLimit(limit: number): never {
  throw new BursarError('RATE_LIMITED', `That is more than ${limit} requests a minute. Wait, then try again.`, 429)
}

/** Makes a check that refuses more than `limit` requests a minute under one key. */
export function limitByKey(limit: number): (c: Request, key: string) => Promise<void> {
  const within = counter(limit)
  return async (c, key) => {
    if (!(await within(c, key))) refuseOverLimit(limit)
  }
}

/**
 * Makes the rate check for signed-in callers. Each agent has its own count. An owner's sessions share one, but past
 * it a session can still stop things, so that a stolen session cannot keep the owner from doing so.
 */
export function limitCallers(context: Context): (c: Request, caller: Caller) => Promise<void> {
  const { ownerRate } = context.settings
  const withinRate = counter(ownerRate)
  const withinShare = counter(Math.min(SESSION_SHARE, ownerRate), { headers: false })
  const withinReserve = counter(FREEZE_RESERVE, { headers: false })

  async function isUrgent(c: Request, { owner, session }: Caller): Promise<boolean> {
    const { method, path } = c.req
    if (method !== 'POST') return false
    if (CHAT_ROUTES.test(path)) return withinReserve(c, session)
    if (path !== '/v1/auth/logout' && path !== '/v1/changes') return false
    if (!(Number(c.req.header('Content-Length')) <= MAX_URGENT_BYTES)) return withinReserve(c, session)
    // A sign-out and a first freeze are not counted, since neither can succeed twice in a row.
    if (path === '/v1/auth/logout') return true
    const body = await c.req.raw
      .clone()
      .text()
      .then(JSON.parse)
      .catch(() => undefined)
    if (!FreezeOnly.safeParse(body).success) return false
    return !(await Memories.get(scope(context, owner), 'freeze')) || withinReserve(c, session)
  }

  return async (c, caller) => {
    const isOwner = caller.id === 'owner'
    const hasShare = isOwner && (await withinShare(c, caller.session))
    if (await withinRate(c, `${caller.owner} ${caller.id}`)) return
    if (!hasShare && !(isOwner && (await isUrgent(c, caller)))) refuseOverLimit(ownerRate)
    c.header('Retry-After', undefined)
  }
}
