import { z } from 'zod'
import { Proposal } from './changes.ts'
import * as f from './fields.ts'
import { Payment, PaymentRequest } from './payments.ts'
import { When } from './when.ts'

/** A payment that is made on its dates. Its runs are payments whose `actor` is `schedule`. */
export const Schedule = z
  .object({
    ...Payment.pick({ id: true, to: true, amount: true, memo: true, name: true, lastPaidAt: true }).shape,
    when: When,
    timeZone: z.string(),
    /** The signed dates that are still to come. */
    upcoming: z.array(f.time),
    /** Why it should be signed again: its dates run out soon, or revoking an agent voided its approval. */
    renewal: z.enum(['due', 'voided']).optional(),
  })
  .meta({ id: 'Schedule' })
export type Schedule = z.infer<typeof Schedule>

/** `GET /v1/schedules`. `warning` is set when the server may be off on a due date. */
export const Schedules = z.object({ items: z.array(Schedule), warning: z.string().optional() })
export type Schedules = z.infer<typeof Schedules>

/** `POST /v1/schedules`. Dates are read in the owner's remembered time zone. */
export const ScheduleRequest = z.strictObject({ ...PaymentRequest.shape, when: When })
export type ScheduleRequest = z.infer<typeof ScheduleRequest>

/** A schedule that waits for its signature, and what the owner should know first. */
export const Scheduling = z.object({ proposal: Proposal, warnings: z.array(z.string()) })
export type Scheduling = z.infer<typeof Scheduling>
