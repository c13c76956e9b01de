import { z } from 'zod'
import { Memory, Proposal } from './changes.ts'
import * as f from './fields.ts'
import { Flow, Goal } from './ledger.ts'
import { Overview } from './vault.ts'

/** `GET /v1/recall`: everything that a new session needs to know. Calling it counts as a visit. */
export const Recall = z.object({
  /** False for an owner of whom nothing is remembered, and while memory is off. */
  remembers: z.boolean(),
  memoryOff: z.boolean(),
  opener: z.string(),
  overview: Overview,
  /** The rules that apply to every payment. */
  rules: z.array(Memory),
  /** Empty while memory is off. */
  goals: z.array(Goal),
  /** What entered the ledger since the last visit. `since` is null during the first visit. */
  moved: Flow.extend({ since: f.time.nullable() }).nullable(),
  /** The suggestion that the greeting makes, such as setting aside part of an income. */
  proposals: z.array(Proposal),
})
export type Recall = z.infer<typeof Recall>
