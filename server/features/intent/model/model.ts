import type { z } from 'zod'
import { BursarError } from '../../../../shared/errors.ts'

export type Question<Answer> = {
  /** Names the schema for the provider: letters, digits and underscores. */
  name: string
  /** Written by Bursar alone. Anything that a user or a page wrote belongs in `input`. */
  instructions: string
  /** Sent as earlier turns. Without them a small model fills every list to its end. */
  examples?: { input: unknown; answer: Answer }[]
  /** Sent as JSON. */
  input: unknown
  /** An object schema. Strict providers need every field present, so use `nullable`, not `optional`. */
  schema: z.ZodType<Answer>
}

export type Model = {
  name: string
  /** Gives an answer that fits the schema, within the time-out, or throws `ModelError`. */
  ask<Answer>(question: Question<Answer>): Promise<Answer>
  /** Disconnects any request that was left loading a model, which would keep the process from ending. */
  close(): Promise<void>
}

/** Its message is Bursar's own wording, never the provider's, which may quote a key. */
export class ModelError extends BursarError {
  override name = 'ModelError'

  constructor(cause: string) {
    super('MODEL_UNAVAILABLE', `The model ${cause}.`, 503)
  }
}

export type Settings = {
  apiKey?: string
  baseUrl?: string
  /** Tried in order. */
  models: [string, ...string[]]
  /** How long the owner waits for each model, in milliseconds. */
  timeout?: number
  /** How long a request that timed out stays connected, in case it is loading the model. */
  loadTime?: number
}

/** What the owner is told when a model was wanted and did not answer. */
export function noticeOf(error: ModelError): string {
  return `${error.message} I answered without it.`
}
