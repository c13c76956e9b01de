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
  /** The sum and the number of the requests in its order. For a lone request they are its own amount and 1. */
  total: f.money,
  count: z.number(),
  /** Whether the owner has signed it, which lifts holds. */
  approved: z.boolean(),
  /** For a scheduled run that comes late: when it was due, in words. */
  missed: z.string().optional(),
  /** Whether it may be an agent's retry of a payment whose order was lost. */
  maybePaid: z.boolean().optional(),
})
export type Request = z.output<typeof Request>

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

/** Everything that a check can ask to know, besides the request and the owner's rules. */
const Facts = z.object({
  token: f.knownAddress,
  factory: f.knownAddress,
  /** False on a server with no agent key. Such a server has no mandate to check. */
  hasAgent: z.boolean(),
  vault: Snapshot.nullable(),
  /** What is on its way out that the snapshot does not show yet, and the part of it that uses the mandate. */
  inFlight: z.object({ all: f.money, mandated: f.money }),
  /** Whether the owner has paid this address before. */
  paidBefore: z.boolean(),
  /** A blocked name that the payee's address has now. */
  blockedName: z.string().nullable(),
  /** A known address that the payee resembles. */
  lookalike: f.knownAddress.nullable(),
  /** Whether this actor ordered the same in the last ten minutes. */
  repeated: z.boolean(),
  /** Whether the owner rejected the last three payments to this payee. */
  rejected: z.boolean(),
  /** What the catalogue says of the address, if it is a market. */
  market: CatalogueEntry.pick({ protocol: true, risk: true, liquidity: true, leverage: true }).nullable(),
  trade: Trade,
})
export type Facts = z.output<typeof Facts>
export type FactName = keyof Facts

/** All that a verdict depends on. It is journalled in its encoded form, from which the verdict can be replayed. */
export const Input = z.object({
  request: Request,
  /** The rules and the facts that the checks of this kind of action declare. */
  rules: z.array(Remembered),
  facts: Facts.partial(),
  /** What was spent in each sliding window that a ceiling names, by `windowKey`. */
  spent: z.record(z.string(), Tally),
  now: z.number(),
})
export type Input = z.output<typeof Input>
