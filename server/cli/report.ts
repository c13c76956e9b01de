import { BursarError } from '../../shared/errors.ts'
import { redactor } from './redact.ts'

function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error)
  // viem wraps a refusal in errors of its own.
  for (let cause: unknown = error; cause instanceof Error; cause = cause.cause)
    if (cause instanceof BursarError) return cause.message
  return 'details' in error && error.details ? String(error.details) : error.message || error.name
}

/** Ends the command with one plain line. `BURSAR_LOG_LEVEL=debug` adds the stack. */
export function report(error: unknown): never {
  const stack = process.env.BURSAR_LOG_LEVEL === 'debug' && error instanceof Error ? `\n${error.stack}` : ''
  console.error(redactor(process.env)(`bursar: ${messageOf(error).replace(/\s*\n\s*/g, ' ')}${stack}`))
  process.exit(1)
}
