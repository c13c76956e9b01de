import { z } from 'zod'
import * as f from './fields.ts'
import { Day } from './ledger.ts'
import { PaymentRequest } from './payments.ts'
import { When } from './when.ts'

/** How many days after today a forecast reaches, unless another number is asked for. */
export const FORECAST_DAYS = 30
export const MAX_FORECAST_DAYS = 366

/** The type of the journal event for a reminder. `data.about` is `bill`, `debt` or `shortfall`. */
export const REMINDER = 'reminder.due'

/** An amount that falls due or is expected. */
export const Coming = z
  .object({
    /** A `saving` is a weekly set-aside, which stays in the vault. */
    kind: z.enum(['schedule', 'bill', 'debt', 'saving', 'lead']),
    /** The id or the subject of what it comes from. */
    id: z.string(),
    name: z.string(),
    amount: f.figure,
    /** What is overdue, or is owed with no date, falls due today. */
    date: Day.optional(),
  })
  .meta({ id: 'Coming' })
export type Coming = z.infer<typeof Coming>

/** `GET /v1/forecast` */
export const ForecastQuery = z.strictObject({
  days: z.coerce.number().int().min(1).max(MAX_FORECAST_DAYS).default(FORECAST_DAYS),
})

export const Forecast = z
  .object({
    today: Day,
    last: Day,
    /** What can be spent now: the vault's balance, or with no vault the ledger's. Null if neither is known. */
    funds: z.object({ amount: f.figure, where: z.enum(['vault', 'ledger']) }).nullable(),
    reserve: f.figure,
    /** What goals hold now. */
    setAside: f.figure,
    /** What falls due, the earliest first. `total` includes the weekly set-asides, and `saving` is their part. */
    due: z.object({ total: f.figure, saving: f.figure, items: z.array(Coming) }),
    /** Money that others owe, and leads. No other figure counts on it, except a day's `hoped`. */
    expected: z.object({ total: f.figure, items: z.array(Coming) }),
    /** The funds, less the reserve, what is set aside and what falls due. It is negative if they do not cover those. */
    safe: f.figure.nullable(),
    /** The funds at the end of each day, what of them is set aside, and the funds if dated expected money comes. */
    days: z.array(z.object({ date: Day, balance: f.figure, kept: f.figure, hoped: f.figure })),
    /** The first thing that the funds will not cover, and how much is lacking by the end of that day. */
    shortfall: z.object({ date: Day, amount: f.figure, item: Coming, summary: z.string() }).nullable(),
  })
  .meta({ id: 'Forecast' })
export type Forecast = z.infer<typeof Forecast>

/** `GET /v1/bills` lists these as `{items}`, the soonest first. `POST /v1/changes` sets them, as the kind `bill`. */
export const Bill = z
  .object({
    subject: z.string(),
    name: z.string(),
    amount: f.figure,
    when: When,
    paidUntil: z.string().optional(),
    /** The next date that is not marked as paid. Missing once the bill has ended. */
    next: Day.optional(),
  })
  .meta({ id: 'Bill' })
export type Bill = z.infer<typeof Bill>

/** `POST /v1/goal-payments`. `goal` is the goal's subject. */
export const GoalPaymentRequest = PaymentRequest.extend({ goal: f.line(200) })
export type GoalPaymentRequest = z.infer<typeof GoalPaymentRequest>
