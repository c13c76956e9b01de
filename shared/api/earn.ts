import { z } from 'zod'
import * as f from './fields.ts'
import { Decision } from './payments.ts'

/** A level of risk or of liquidity, in rising order. */
export const Band = z.enum(['low', 'medium', 'high'], 'Expected low, medium or high.')
export type Band = z.infer<typeof Band>

export function isAbove(band: Band, other: Band): boolean {
  return Band.options.indexOf(band) > Band.options.indexOf(other)
}

/** What the operator's catalogue says of a market. */
export const CatalogueEntry = z.object({
  id: z.string(),
  /** The name of an example market ends in "(example)". */
  name: z.string(),
  market: f.knownAddress,
  protocol: z.string(),
  /** The asset that the market keeps the money in, which may differ from the token that it accepts. */
  holds: z.string(),
  risk: Band,
  liquidity: Band,
  leverage: z.boolean(),
  example: z.boolean(),
})
export type CatalogueEntry = z.infer<typeof CatalogueEntry>

/** What is read from the chain about a market. Each field is null while it is not known. */
export const Figures = z.object({
  /** The token that the market accepts. */
  asset: z.object({ address: f.knownAddress, symbol: z.string() }).nullable(),
  /** The market's total assets, in whole units of that token. */
  size: z.string().nullable(),
  /** The rise of its share price over the last `span` milliseconds, as a simple percentage a year. */
  yield: z.object({ percent: z.string(), span: z.number() }).nullable(),
})
export type Figures = z.infer<typeof Figures>

/** `GET /v1/opportunities` lists them as `{items}`, each with the verdict that a deposit of one cent would get. */
export const Opportunity = z
  .object({
    ...CatalogueEntry.shape,
    ...Figures.shape,
    ...Decision.shape,
    /** Warnings, in plain words, of risks that the risk and liquidity levels do not cover. */
    warnings: z.array(z.string()),
    /** Whether the owner has listed it on their vault. */
    listed: z.boolean(),
    /** The largest deposit that would not be denied now. */
    most: f.figure,
  })
  .meta({ id: 'Opportunity' })
export type Opportunity = z.infer<typeof Opportunity>

/** `GET /v1/positions` lists them as `{items}`. A market outside the catalogue has its address as its id and name. */
export const Position = z
  .object({
    ...CatalogueEntry.pick({ name: true, market: true }).shape,
    opportunityId: z.string(),
    /** What redeeming all of it would bring now. */
    value: f.figure,
    /** The part of the value that a listed market would not pay out now. */
    locked: f.figure,
    listed: z.boolean(),
  })
  .meta({ id: 'Position' })
export type Position = z.infer<typeof Position>

/** `POST /v1/allocations` and `/v1/allocations/preview` */
export const AllocationRequest = z.strictObject({ opportunityId: f.text(80), amount: f.amount })
export type AllocationRequest = z.infer<typeof AllocationRequest>

/**
 * `POST /v1/redemptions`. With no amount, it takes everything out. With no opportunity, it starts with the most liquid
 * market.
 */
export const RedemptionRequest = AllocationRequest.partial()
export type RedemptionRequest = z.infer<typeof RedemptionRequest>

export const Assessment = z.object({ summary: z.string().min(1).max(600), risks: z.array(z.string().max(300)).max(6) })
export type Assessment = z.infer<typeof Assessment>

/**
 * `GET /v1/opportunities/:id/assessment`: a model's opinion, or the reason that there is none. It never affects a
 * verdict.
 */
export const Advice = z.object({ assessment: Assessment.nullable(), note: z.string().optional() })
export type Advice = z.infer<typeof Advice>
