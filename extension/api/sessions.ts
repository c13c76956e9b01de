import * as Stored from '../hot/stored.ts'
import { createApi } from './client.ts'

/**
 * Ends a session on its server whenever this browser drops or replaces it. This runs in the service worker, because
 * every page reloads at that moment.
 */
export function endDroppedSessions(): void {
  Stored.watch('login', (login, dropped) => {
    if (!dropped || dropped.token === login?.token) return
    // If the server is down, the session lasts until it expires, but nothing has its token any more.
    createApi(dropped.server, dropped)
      .post('/v1/auth/logout', { json: {} })
      .catch(() => undefined)
  })
}
