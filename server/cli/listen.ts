import { once } from 'node:events'
import { createServer } from 'node:http'
import { getRequestListener } from '@hono/node-server'
import { BursarError } from '../../shared/errors.ts'
import { SECOND } from '../../shared/time.ts'

export type Handler = Parameters<typeof getRequestListener>[0]

/** How long requests in progress get to finish when the server stops. */
const GRACE = 5 * SECOND

/** Resolves once the port is open, to the function that closes it. */
export async function listen(handler: Handler, at: { host: string; port: number }): Promise<() => Promise<void>> {
  // Longer than proxies usually keep an idle connection, so that a proxy never reuses one that we have closed.
  const server = createServer({ keepAliveTimeout: 125 * SECOND }, getRequestListener(handler))
  await once(server.listen(at), 'listening').catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'EADDRINUSE')
      throw new BursarError('CANNOT_LISTEN', `Cannot listen on ${at.host}, port ${at.port} (${error.code}).`)
    throw new BursarError('PORT_TAKEN', `Port ${at.port} is in use. Stop what is using it, or choose one with --port.`)
  })
  return async () => {
    const sweep = setInterval(() => server.closeIdleConnections(), 50)
    const deadline = setTimeout(() => server.closeAllConnections(), GRACE)
    await once(server.close(), 'close')
    clearInterval(sweep)
    clearTimeout(deadline)
  }
}
