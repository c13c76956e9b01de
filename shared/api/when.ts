import { z } from 'zod'

/** When a scheduled payment is due, in the owner's time zone. Without `every` it is due once. */
export const When = z.strictObject({
  /** The first due date. */
  date: z.iso.date(),
  /** `HH:MM`, if the owner said. */
  time: z.iso.time({ precision: -1 }).optional(),
  every: z.enum(['day', 'week', 'month', 'year']).optional(),
  /** 2 for "every other week". */
  interval: z.number().int().min(1).max(366).optional(),
  /** The day of the month that was asked for, which a short month may lack; 31 for "the last day". */
  day: z.number().int().min(1).max(31).optional(),
  times: z.number().int().min(1).max(1000).optional(),
  until: z.iso.date().optional(),
})
export type When = z.infer<typeof When>
