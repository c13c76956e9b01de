import { z } from 'zod'

/**
 * `GET /v1/requests/:key`: what became of a request whose reply was lost. If it is `done`, sending it again only
 * repeats its reply. A chat message is `begun` if the server stopped partway through it.
 */
export const RequestState = z.object({ state: z.enum(['unknown', 'begun', 'done']) })
export type RequestState = z.infer<typeof RequestState>

/** `GET /v1/drafts/:id`. An `open` draft can be confirmed until its `expiresAt`. */
export const DraftStatus = z.object({ status: z.enum(['open', 'confirmed', 'withdrawn']) })
