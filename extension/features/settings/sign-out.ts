import type { SignOut } from '../../../shared/api/auth.ts'
import { createApi } from '../../api/client.ts'
import { endLogin, type Login } from '../../hot/stored.ts'

/** Ends the session. This browser can always forget its own, but only the server can end the others. */
export async function signOut(login: Login, json: SignOut = {}): Promise<void> {
  if (json.everywhere) await createApi(login.server, login).post('/v1/auth/logout', { json })
  await endLogin(login)
}
