import { getConnInfo } from '@hono/node-server/conninfo'
import type { MiddlewareHandler, Context as Request } from 'hono'
import { BursarError } from '../../shared/errors.ts'
import type { Context } from '../context.ts'
import { authenticate, type Caller } from '../features/auth/sessions.ts'
import { aliases, isLoopback } from '../origin.ts'
import { limitByKey, limitCallers } from './rate-limit.ts'

/**
 * Who may call a route. `anyone` needs no token and has no rate limit, and `guest` needs no token but is limited by
 * address. `owner` needs the owner's session, and `agent` takes that or a connected agent's token.
 */
export type Access = 'anyone' | 'guest' | 'owner' | 'agent'

export function bearer(c: Request): string {
  const token = /^Bearer +(\S+)$/i.exec(c.req.header('Authorization') ?? '')?.[1]
  if (!token) throw new BursarError('UNAUTHORIZED', 'Sign in, and send the token as "Authorization: Bearer …".', 401)
  return token
}

/** Makes the check of who is calling and how often. */
export function createGate(context: Context): (c: Request, access: Access) => Promise<Caller | undefined> {
  const { anonymousRate, behindProxy } = context.settings
  const limitCaller = limitCallers(context)
  const limitGuest = limitByKey(anonymousRate)
  const addressOf = (c: Request): string =>
    (behindProxy && c.req.header('X-Forwarded-For')?.split(',').at(-1)?.trim()) || `${getConnInfo(c).remote.address}`

  return async (c, access) => {
    if (access === 'guest') await limitGuest(c, addressOf(c))
    if (access === 'guest' || access === 'anyone') return undefined
    let caller: Caller
    try {
      caller = await authenticate(context, bearer(c))
    } catch (error) {
      // Counted apart, so that a signed-out token which is still being sent cannot keep the owner from signing in.
      await limitGuest(c, `refused ${addressOf(c)}`)
      throw error
    }
    await limitCaller(c, caller)
    if (context.settings.owners?.includes(caller.owner) === false)
      throw new BursarError('OWNER_NOT_ALLOWED', `${caller.owner} is not on this server's list of owners.`, 403)
    if (access === 'owner' && caller.id !== 'owner')
      throw new BursarError(
        'FORBIDDEN',
        'Only the owner can do this. An agent may ask, and read its own payments.',
        403,
      )
    return caller
  }
}

/** Refuses requests from websites. Those carry the site's origin or, after DNS rebinding, the site's host name. */
export function refuseWebsites({ origin }: Context): MiddlewareHandler {
  const ours = aliases(origin)
  const local = isLoopback(origin)
  return (c, next) => {
    const from = c.req.header('Origin')
    if (from && !ours.includes(from) && !/^(chrome|moz)-extension:\/\//.test(from))
      throw new BursarError('FORBIDDEN_ORIGIN', 'Websites cannot call this server.', 403)
    if (local && !isLoopback(c.req.url))
      throw new BursarError('FORBIDDEN_HOST', `This server answers at ${origin}, not under this name.`, 403)
    return next()
  }
}
