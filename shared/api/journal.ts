import { z } from 'zod'
import * as f from './fields.ts'

/**
 * One row of the journal. `GET /v1/events?after=` streams them, each as an unnamed server-sent event whose id is
 * its `seq`; without `after`, from now on.
 */
export const JournalEvent = z
  .object({
    seq: z.number(),
    at: f.time,
    /** `<area>.<what happened>`: `action.held`, `action.confirmed`, `memory.set`, `vault.deposit`… */
    type: z.string(),
    /** What it is about: an action's or a proposal's id, or `<kind>:<subject>` for a memory. */
    subject: z.string(),
    summary: z.string(),
    data: z.record(z.string(), z.unknown()),
  })
  .meta({ id: 'JournalEvent' })
export type JournalEvent = z.infer<typeof JournalEvent>

/** `GET /v1/journal`, a page of events. */
export const JournalQuery = z.strictObject({
  ...f.pageQuery,
  /** A whole type, or an area such as `action`. */
  type: f.text(60).optional(),
  subject: f.text(250).optional(),
  since: z.coerce.number().pipe(f.time).optional(),
  until: z.coerce.number().pipe(f.time).optional(),
  /** Words in the summary, or any search that would find the payment that the event is about. */
  search: f.text(100).trim().optional(),
})
export type JournalQuery = z.infer<typeof JournalQuery>
