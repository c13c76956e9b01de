import { z } from 'zod'
import * as f from './fields.ts'

/** A day in the owner's time zone. */
export const Day = z.iso.date('Give a date as YYYY-MM-DD.').refine((day) => day >= '1970', 'That is before 1970.')

export const EntryId = z.string().regex(/^[\w-]{1,80}$/, "That is not an entry's id.")

/** `opening` is the balance that the owner started with. There is only one: recording another replaces it. */
export const EntryType = z.enum(['opening', 'income', 'expense'])

/** A category's name, which is kept in lower case. */
export const categoryName = f.line(40).transform((name) => name.toLowerCase())

/** One line of the ledger. */
export const Entry = z
  .object({
    id: EntryId,
    type: EntryType,
    amount: f.figure,
    /** The part of `amount` that no total counts, since it was lent or it repays a debt. */
    excluded: f.figure.optional(),
    note: z.string(),
    /** The owner's own, or else guessed. A starting balance has none. */
    category: z.string().optional(),
    date: Day,
    /** `typed` by the owner, or seen on chain in the `vault` or the owner's `wallet`. */
    origin: z.enum(['typed', 'vault', 'wallet']),
    /** Who paid or was paid, and their name among the contacts. */
    party: f.knownAddress.optional(),
    name: z.string().optional(),
    txHash: f.hash.optional(),
  })
  .meta({ id: 'LedgerEntry' })
export type Entry = z.infer<typeof Entry>

/** `POST /v1/ledger`. Without a date it is today's. */
export const EntryRequest = z.strictObject({
  type: EntryType,
  amount: f.amountOrZero,
  note: f.text(500).trim().optional(),
  date: Day.optional(),
  category: categoryName.optional(),
})
export type EntryRequest = z.infer<typeof EntryRequest>

/** `POST /v1/ledger/:id/correct`. For an entry that came from the chain, only the note and category can change. */
export const Correction = EntryRequest.extend({
  type: EntryType.exclude(['opening']),
  /** Null has it guessed again. */
  category: categoryName.nullable(),
}).partial()
export type Correction = z.infer<typeof Correction>

/** `GET /v1/ledger`, latest date first. */
export const LedgerQuery = z.strictObject({
  limit: f.pageQuery.limit,
  cursor: z
    .string()
    .regex(/^\d{4}-\d\d-\d\d_\d{1,15}$/, 'Use the `next` of the page before.')
    .optional(),
  type: EntryType.optional(),
  search: f.text(100).optional(),
})
export type LedgerQuery = z.infer<typeof LedgerQuery>

export const Flow = z.object({ income: f.figure, spent: f.figure })
export type Flow = z.infer<typeof Flow>

export const Goal = z
  .object({
    subject: z.string(),
    name: z.string(),
    target: f.figure.optional(),
    date: z.string().optional(),
    setAside: f.figure,
    /** The part of `setAside` that the vault does not hold. It does not count as progress. */
    uncovered: f.figure.optional(),
    /** The share of the target that is set aside, rounded down, and the amount that is still missing. */
    percent: z.number().optional(),
    left: f.figure.optional(),
    /** How much must be set aside to reach the target by its date, rounded up to a cent. */
    perWeek: f.figure.optional(),
  })
  .meta({ id: 'Goal' })
export type Goal = z.infer<typeof Goal>

/** A category's budget, and what was spent on it this week or month. */
export const CategoryBudget = z
  .object({
    category: z.string(),
    amount: f.figure,
    period: z.enum(['week', 'month']),
    spent: f.figure,
    /** Set once most of it is used. */
    warning: z.string().optional(),
  })
  .meta({ id: 'CategoryBudget' })
export type CategoryBudget = z.infer<typeof CategoryBudget>

/** `GET /v1/categories` */
export const CategoryOverview = z.object({
  /** This month's spending by category, the largest first. */
  spent: z.array(z.object({ category: z.string(), amount: f.figure })),
  budgets: z.array(CategoryBudget),
  /** The categories to choose from. Any other name makes a new one. */
  names: z.array(z.string()),
})
export type CategoryOverview = z.infer<typeof CategoryOverview>

/** `GET /v1/money` */
export const Finances = z.object({
  today: Day,
  /** The opening balance, plus all income, less all spending. */
  balance: f.figure,
  /** False with no starting balance, or below zero. `balance` is then only a sum, and not to be shown. */
  balanceKnown: z.boolean(),
  /** This calendar week, from Monday, and this calendar month. */
  week: Flow,
  month: Flow,
  goals: z.array(Goal),
  /** Typed entries that seem to duplicate an entry from the chain. */
  merges: z.array(z.object({ typed: Entry, seen: Entry })),
  /** What `POST /v1/ledger/undo` would take back. */
  undo: z.string().nullable(),
  /** The number of that edit. Given as `step`, it keeps a repeated undo from taking back another. */
  undoStep: z.number().optional(),
})
export type Finances = z.infer<typeof Finances>

/** What a change to the ledger did, in words, and the balance after it. */
export const LedgerResult = z.object({
  summary: z.string(),
  entry: Entry.optional(),
  balance: f.figure,
  balanceKnown: z.boolean(),
  /** A sentence for each budget that the entry counts in, and that is nearly or wholly used. */
  warnings: z.array(z.string()),
})
export type LedgerResult = z.infer<typeof LedgerResult>
