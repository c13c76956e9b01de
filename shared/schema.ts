import type { z } from 'zod'
import { BursarError } from './errors.ts'

/** Turns the first problem that zod found into a `BursarError` that names the field. */
export function refusal({ issues: [issue] }: z.ZodError): BursarError {
  const code = issue?.code === 'custom' ? issue.params?.code : undefined
  const field = issue?.path.length ? `${issue.path.join('.')}: ` : ''
  return new BursarError(code ?? 'INVALID_REQUEST', `${field}${issue?.message}`.slice(0, 500))
}

export function parse<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input)
  if (!result.success) throw refusal(result.error)
  return result.data
}
