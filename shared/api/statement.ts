import { z } from 'zod'
import * as f from './fields.ts'
import { Day } from './ledger.ts'

/** The most lines that one statement holds. */
export const MAX_LINES = 50_000

/**
 * What changed a vault's balance. `dust` sums the tiny transfers of one block past the first few. `unlisted` is a
 * difference from the chain's balance that no log which Bursar has read explains.
 */
const MovementKind = z.enum([
  'deposit',
  'withdrawal',
  'payment',
  'x402',
  'allocation',
  'redemption',
  'dust',
  'unlisted',
])

/** A vault's records begin with its being `created`, or else with the balance `carried` from before Bursar saw it. */
export const StoredKind = z.enum([...MovementKind.options, 'created', 'carried'])
export type StoredKind = z.infer<typeof StoredKind>

const StatementDay = Day.refine((day) => day < '9999', 'That is too far ahead.')

/** `GET /v1/statement`. Both days are included, and are the owner's own. */
export const StatementQuery = z.strictObject({
  from: StatementDay.optional().describe('By default, the first of the month of `to`.'),
  to: StatementDay.optional().describe('By default, today.'),
  format: z.enum(['json', 'csv', 'koinly'], 'Give json, csv or koinly.').default('json'),
})
export type StatementQuery = z.infer<typeof StatementQuery>

export const StatementLine = z
  .object({
    date: Day,
    kind: z.enum([...MovementKind.options, 'income', 'expense']),
    /** Negative when money left. */
    amount: f.figure,
    /** The other side, and its name among the contacts or markets. */
    party: f.knownAddress.optional(),
    name: z.string().optional(),
    memo: z.string(),
    category: z.string(),
    txHash: f.hash.optional(),
  })
  .meta({ id: 'StatementLine' })
export type StatementLine = z.infer<typeof StatementLine>

export const StatementItem = z
  .object({
    ...StatementLine.shape,
    /** Its block's time. */
    at: f.time,
    /** What the vault held after it. */
    balance: f.figure,
    /** `owner`, `schedule`, an agent's name, or `unknown` if this server did not order it. Deposits have none. */
    orderedBy: z.string().optional(),
  })
  .meta({ id: 'StatementItem' })
export type StatementItem = z.infer<typeof StatementItem>

export const Statement = z
  .object({
    from: Day,
    to: Day,
    timeZone: z.string(),
    vault: f.knownAddress.nullable(),
    /** The USDC in the vault, without what is in markets. Null if the days end before Bursar's records of it begin. */
    opening: f.figure.nullable(),
    closing: f.figure.nullable(),
    moneyIn: f.figure,
    moneyOut: f.figure,
    /** Every movement of the vault, in the chain's order. `opening` plus their amounts is `closing`. */
    items: z.array(StatementItem),
    /** What others sent to the owner's wallet, and what the owner typed in. Neither is in the balances. */
    wallet: z.array(StatementLine),
    typed: z.array(StatementLine),
    /** False if the chain could not be read up to the end of these days. */
    complete: z.boolean(),
    /** What a reader should know, in sentences. */
    notes: z.array(z.string()),
  })
  .meta({ id: 'Statement' })
export type Statement = z.infer<typeof Statement>
