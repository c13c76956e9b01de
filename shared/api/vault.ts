import { z } from 'zod'
import * as f from './fields.ts'

const Window = z.array(z.object({ amount: f.money, returnsAt: z.number() }))

/** A share price, in the unit of a market's `convertToAssets(1e18)`. */
const price = z.codec(z.string().regex(/^\d+$/), z.bigint(), { decode: BigInt, encode: String })

/** A market that a vault lists, or still has shares of. */
const Holding = z.object({
  address: f.knownAddress,
  /** The USDC that redeeming all its shares would bring. */
  value: f.money,
  /**
   * The owner's terms, the price now (null if the market does not tell), the deposits that count against the cap, and
   * the part of the value that the market would not pay out now.
   */
  listing: z
    .object({
      asset: f.knownAddress,
      perDay: f.money,
      minPrice: price,
      maxPrice: price,
      price: price.nullable(),
      window: Window,
      locked: f.money,
    })
    .nullable(),
})
export type Holding = z.output<typeof Holding>

/** A vault's state as of one block. */
export const Snapshot = z.object({
  address: f.knownAddress,
  version: z.literal([1, 2]).default(1),
  /** The version 1 vault that this one took over from. Ids go on being derived from that address. */
  predecessor: f.knownAddress.nullable().default(null),
  /** With a predecessor: the USDC at that address. It is not part of `balance` until the owner sweeps it. */
  predecessorBalance: f.money.optional(),
  /** With a predecessor: whether approvals and schedules that were signed for it in this `epoch` hold here. */
  takesOldApprovals: z.boolean().optional(),
  block: z.number(),
  balance: f.money,
  paused: z.boolean(),
  /** Rises when an agent is revoked; an approval names the epoch that it was signed in. */
  epoch: z.number(),
  /** The mandate of this server's agent; null when it has none. */
  mandate: z
    .object({ perPayment: f.money, perDay: f.money, expiresAt: z.number(), allowlistOnly: z.boolean() })
    .nullable(),
  allowlist: z.array(f.knownAddress),
  /** The spending that counts against the 24-hour cap, and when each part stops counting. */
  window: Window,
  markets: z.array(Holding),
})
export type Snapshot = z.output<typeof Snapshot>
export type SnapshotJson = z.input<typeof Snapshot>

/** A freeze whose pause is not mined yet. The server sends no payments, but the vault would still honour them. */
const Stopping = z.object({
  since: f.time,
  /** Whether the pause is overdue or cannot be sent, so that the owner should pause from their wallet. */
  late: z.boolean(),
  /** What holds the pause up, if that is known. */
  problem: z.string().nullable(),
  /** The ids of the payments that are already signed, and may still be mined. */
  payments: z.array(f.hash),
})
export type Stopping = z.infer<typeof Stopping>

/** `GET /v1/overview`: what the popup and Home show. `?refresh=true` reads the vault from the chain first. */
export const Overview = z
  .object({
    owner: f.knownAddress,
    /** The journal's last position, from which `/v1/events` continues. */
    seq: z.number(),
    vault: (Snapshot as z.ZodType as z.ZodType<SnapshotJson>).nullable(),
    /** Whether payments are refused, by a freeze or a paused vault. See `stopping` before calling it "Frozen". */
    frozen: z.boolean(),
    stopping: Stopping.nullable(),
    /** The balance, less the payments that are being sent. */
    available: f.figure,
    /** What the vault's shares in markets are worth. It is not part of the balance, and cannot be spent. */
    earning: f.figure,
    /** What the reserve and goals hold back. */
    setAside: f.figure,
    /** The most that may leave now with no signature, by every rule of the policy. */
    maySpend: f.figure,
    /** The most of that in one payment, to the payee with the highest limit. */
    perPayment: f.figure,
    /** The ceiling that decides `maySpend`: its reason code, and a name such as "Your budget of 100 USDC a day". */
    limitedBy: z.object({ code: z.string(), label: z.string() }).nullable(),
    /** Sentences to show with `maySpend`: how much may go at a time, or why nothing may. */
    summary: z.string(),
    /** The next time that `maySpend` rises, and by how much. */
    returns: z.object({ amount: f.figure, at: f.time }).nullable(),
    /** The limit per payment; null when none is remembered. */
    limit: f.figure.nullable(),
    budgets: z.array(z.object({ period: z.string(), amount: f.figure, spent: f.figure })),
    waiting: z.object({ payments: z.number(), proposals: z.number() }),
  })
  .meta({ id: 'Overview' })
export type Overview = z.infer<typeof Overview>
