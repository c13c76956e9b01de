import { BursarError } from '../../shared/errors.ts'
import * as Stored from '../hot/stored.ts'
import { createApi } from './client.ts'

/** Tells the sign-in screen that a session outlives the sign-out. */
async function sayStillOpen({ server }: Stored.Login): Promise<void> {
  if (await Stored.get('login')) return
  const warning = `You are signed out here, but ${new URL(server).host} did not confirm it, so the session may last there until it expires. To end it, sign in and choose “Sign out everywhere”.`
  await Stored.set({ farewell: `${(await Stored.get('farewell')) ?? ''} ${warning}`.trim() })
}

/**
 * Ends a session on its server whenever this browser drops or replaces it. This runs in the service worker, because
 * every page reloads at that moment.
 */
export function endDroppedSessions(): void {
  Stored.watch('login', (login, dropped) => {
    if (!dropped || dropped.token === login?.token) return
    createApi(dropped.server, dropped)
      .post('/v1/auth/logout', { json: {} })
      .catch((error) => (error instanceof BursarError && error.status === 401 ? undefined : sayStillOpen(dropped)))
  })
}
