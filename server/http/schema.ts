// The extension imports this file, so it holds types only: nothing here may reach its bundle.
import type { z } from 'zod'
import type { Route } from './api.ts'
import type { routes } from './routes/index.ts'

type AnyRoute = ReturnType<(typeof routes)[number]>[number]

/** A query is sent as text, but a client gives its numbers and booleans as such. */
type QueryInput<Input, Output> = {
  [Name in keyof Input]: Output[Name & keyof Output] extends number | boolean | undefined
    ? Output[Name & keyof Output]
    : Input[Name]
}

/** One part of a request: refused if the route has no such part, and optional if all its fields are. */
type Part<Name extends string, Fields> =
  Fields extends Record<string, never>
    ? { [_ in Name]?: never }
    : Record<never, never> extends Fields
      ? { [_ in Name]?: Fields }
      : { [_ in Name]: Fields }

type Endpoint<R> =
  R extends Route<
    unknown,
    unknown,
    { body: infer Body; query: infer Query; params: infer Params; returns: infer Returns; keyed: infer Keyed }
  >
    ? {
        input: Part<'param', z.input<Params>> &
          Part<'query', QueryInput<z.input<Query>, z.output<Query>>> &
          ([z.input<Body>] extends [Record<string, never>] ? { json?: never } : { json: z.input<Body> }) &
          (Keyed extends true ? { header: { 'Idempotency-Key': string } } : unknown)
        output: Returns extends z.ZodType ? z.output<Returns> : unknown
        outputFormat: Returns extends z.ZodType ? 'json' : 'body'
        status: 200
      }
    : never

/** Every route by its path and method, in the form that `hono/client` takes its types from. */
export type ApiSchema = {
  [Path in AnyRoute['path']]: { [R in Extract<AnyRoute, { path: Path }> as `$${R['method']}`]: Endpoint<R> }
}
