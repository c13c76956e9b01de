import { z } from 'zod'
import { DAY, formatSpan, PERIOD_WORDS, type Period, SECOND } from '../time.ts'
import { counted } from '../words.ts'
import { defineRule, single } from './kind.ts'

export const MAX_COUNT = 1_000_000
export const MAX_WAIT = 30 * DAY

export const frequency = defineRule({
  subject: z.enum(['hour', 'day', 'week', 'month']),
  value: z.strictObject({ count: z.number().int().min(0).max(MAX_COUNT) }),
  describe: (next, period) =>
    next
      ? `Make at most ${counted(next.count, 'payment')} per ${period}`
      : `Allow any number of payments per ${period}`,
  tightens: (old, next) => next !== undefined && next.count <= (old?.count ?? next.count),
  form: {
    section: 'How often',
    input: 'count',
    title: (period) => `Payments per ${period}`,
    about: (period) =>
      `After this many in any ${PERIOD_WORDS[period as Period]}, the next one waits for your signature.`,
    unset: 'Any',
  },
})

export const cooldown = defineRule({
  subject: single,
  value: z.strictObject({
    seconds: z
      .number()
      .int()
      .min(1)
      .max(MAX_WAIT / SECOND),
  }),
  describe: (next) =>
    next ? `Wait ${formatSpan(next.seconds * SECOND)} between payments` : 'Stop waiting between payments',
  tightens: (old, next) => (next?.seconds ?? 0) >= (old?.seconds ?? 0),
  form: {
    section: 'How often',
    input: 'duration',
    title: () => 'Wait between payments',
    about: () => 'A payment that follows another sooner than this waits for your signature.',
    unset: 'None',
  },
})
