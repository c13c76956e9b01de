import { z } from 'zod'
import { CatalogueEntry } from '../../shared/api/earn.ts'
import * as f from '../../shared/api/fields.ts'
import { ActionKind } from '../../shared/api/payments.ts'
import { Snapshot } from '../../shared/api/vault.ts'

const Request = z.object({
  kind: ActionKind,
  /** `owner`, `schedule` or `agent:<id>`. */
  actor: z.string(),
  to: f.knownAddress,
  amount: f.money,
  /** The ENS name that `to` was resolved from. */
  name: z.string().optional(),
  /** The whole order that this request is part of; by itself, its own amount and 1. */
  total: f.money,
  count: z.number(),
  /** Whether the owner has signed it, which lifts holds. */
  approved: z.boolean(),
  /** For a scheduled run that comes late: when it was due, in words. */
  missed: z.string().optional(),
})

const Remembered = z.object({
  kind: z.string(),
  subject: z.string(),
  value: z.record(z.string(), z.unknown()),
  signed: z.boolean(),
})
export type Remembered = z.output<typeof Remembered>

const Tally = z.object({ amount: f.money, count: z.number() })
export type Tally = z.output<typeof Tally>

/** What is on its way into all markets, and into and out of this one, that the snapshot does not show yet. */
const Trade = z.object({
  enteringAll: f.money,
  entering: f.money,
  leaving: f.money,
  /** Whether a redemption is of the whole position, whatever that is worth by then. */
  everything: z.boolean(),
})
export type Trade = z.output<typeof Trade>

const Facts = z.object({
  token: f.knownAddress,
  factory: f.knownAddress,
  /** False on a server with no agent key, for which no mandate exists to be judged by. */
  hasAgent: z.boolean(),
  vault: Snapshot.nullable(),
  /** What is on its way out that the snapshot does not show yet, and the part of it that uses the mandate. */
  inFlight: z.object({ all: f.money, mandated: f.money }),
  /** What the rules let through in each sliding span that a rule names: a period, `cooldown` or `agent`. */
  spent: z.record(z.string(), Tally),
  paidBefore: z.boolean(),
  /** A known address that the payee resembles. */
  lookalike: f.knownAddress.nullable(),
  /** Whether this actor ordered the same in the last ten minutes. */
  repeated: z.boolean(),
  /** Whether the owner rejected the last three payments to this payee. */
  rejected: z.boolean(),
  /** What the catalogue says of the address, if it is a market. */
  market: CatalogueEntry.pick({ protocol: true, risk: true, liquidity: true, leverage: true }).optional(),
  trade: Trade.optional(),
})
export type Facts = z.output<typeof Facts>

/** All that a verdict depends on. It is journalled in its encoded form, from which the verdict can be replayed. */
export const Input = z.object({ request: Request, rules: z.array(Remembered), facts: Facts, now: z.number() })
export type Input = z.output<typeof Input>
