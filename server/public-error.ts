import { BursarError } from '../shared/errors.ts'
import type { Core } from './core.ts'
import { isDiskFull } from './db/probe.ts'

/** What a caller is told of an error. One that is not a refusal is logged, and its details stay on the server. */
export function toPublicError({ log }: Core, error: unknown): BursarError {
  if (error instanceof BursarError) return error
  log.error({ err: error }, 'A request failed')
  if (isDiskFull(error))
    return new BursarError(
      'DISK_FULL',
      "The server's disk is full, so this may not have been done. Once it has room, send the same request again.",
      507,
    )
  return new BursarError('INTERNAL', 'The server failed. It is safe to send the same request again.', 500)
}
