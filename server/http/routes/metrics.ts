import { getConnInfo } from '@hono/node-server/conninfo'
import type { Context as Request } from 'hono'
import { routePath } from 'hono/route'
import { timingSafeEqual } from 'hono/utils/buffer'
import { BursarError } from '../../../shared/errors.ts'
import { SECOND } from '../../../shared/time.ts'
import type { Context } from '../../context.ts'
import { isLoopback } from '../../origin.ts'
import { defineRoutes } from '../api.ts'
import { createMetrics } from '../metrics.ts'

/**
 * If a metrics token is set, whoever sends it may scrape. If not, only this machine may, and only with no proxy in
 * front.
 */
async function mayScrape(c: Request, { origin, settings }: Context): Promise<boolean> {
  const { metricsToken, behindProxy } = settings
  if (metricsToken) return timingSafeEqual(c.req.header('Authorization') ?? '', `Bearer ${metricsToken}`)
  return isLoopback(origin) && !behindProxy && /^(::1$|(::ffff:)?127\.)/.test(`${getConnInfo(c).remote.address}`)
}

/** This comes first in the list of routes, so that its middleware times and logs all the others. */
export const metricsRoutes = defineRoutes((api, context) => {
  const metrics = createMetrics(context)

  api.app.use(async (c, next) => {
    const start = performance.now()
    await next()
    const ms = performance.now() - start
    // Record the route's pattern, not the path, which is text that the caller chose.
    const request = { method: c.req.method, route: routePath(c), status: c.res.status }
    metrics.requests.observe(request, ms / SECOND)
    context.log[request.method === 'GET' && c.res.ok ? 'debug' : 'info']({ ...request, ms: Math.round(ms) }, 'Request')
  })

  const summary = 'Figures for Prometheus. Takes BURSAR_METRICS_TOKEN as a bearer token, unless it is all on localhost'

  return [
    api.get('/metrics', { summary, access: 'guest', returns: 'text/plain' }, async ({ c }) => {
      if (!(await mayScrape(c, context)))
        throw new BursarError(
          'UNAUTHORIZED',
          'Send the server\'s BURSAR_METRICS_TOKEN as "Authorization: Bearer …".',
          401,
        )
      return c.body(await metrics.scrape(), 200, { 'Content-Type': metrics.contentType })
    }),
  ]
})
