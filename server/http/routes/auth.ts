import { z } from 'zod'
import { Nonce, Session, SignIn, SignOut } from '../../../shared/api/auth.ts'
import { createNonce, signIn } from '../../features/auth/sign-in.ts'
import { signOut } from '../../features/sign-out/sign-out.ts'
import { defineRoutes } from '../api.ts'

export const authRoutes = defineRoutes((api, context) => [
  api.post('/v1/auth/nonce', { summary: 'A nonce for one sign-in', access: 'guest', returns: Nonce }, async () => ({
    nonce: await createNonce(context),
  })),

  api.post(
    '/v1/auth/verify',
    { summary: 'Sign in with an EIP-4361 message', access: 'guest', body: SignIn, returns: Session },
    ({ body }) => signIn(context, body),
  ),

  api.post(
    '/v1/auth/logout',
    { summary: 'Sign out', body: SignOut, returns: z.object({}) },
    async ({ caller, body }) => {
      await signOut(context, caller, body)
      return {}
    },
  ),
])
