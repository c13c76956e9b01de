import type { Address } from 'viem'
import { z } from 'zod'
import { Draft } from '../../../shared/api/chat.ts'
import * as f from '../../../shared/api/fields.ts'

const Anything = z.record(z.string(), z.unknown())
const Party = z.union([
  z.object({ address: f.knownAddress, name: z.string().optional() }),
  z.object({ ens: z.string() }),
])

/** What a reply left for the owner to answer, and what it spoke of. Release 1 stored the first three. */
export const Cards = z.object({
  drafts: z.array(z.string()),
  /** Those that it made and that wait for approval. */
  payments: z.array(f.hash),
  proposals: z.array(f.hash),
  /** Drafts that have been confirmed since, so that a second "yes" is a retry. */
  confirmed: z.array(z.string()).optional(),
  mentioned: z.array(z.string()).optional(),
  /** The figure that it showed, and any rate, for arithmetic on "that". */
  shown: z
    .object({
      amount: z.string(),
      rate: z.object({ amount: z.string(), period: z.enum(['hour', 'day', 'week', 'month', 'year']) }).optional(),
    })
    .optional(),
})
export type Cards = z.infer<typeof Cards>

/** An intent's slots as far as they are known, and why those that were said could not be used. */
const Frame = z.object({
  slots: Anything,
  faults: z.record(z.string(), z.object({ code: z.string(), message: z.string(), text: z.string().optional() })),
})
export type Frame = z.infer<typeof Frame>

/** An intent that was asked for. It waits for an answer (`asked`), for a tap or a signature (`waiting`), or is `done`. */
const Topic = z.object({
  intent: z.string(),
  frames: z.array(Frame),
  stage: z.enum(['asked', 'waiting', 'done']),
  guess: z.boolean(),
  /** What its reply left waiting, which a correction takes back. */
  cards: Cards.optional(),
})
export type Topic = z.infer<typeof Topic>

const Topics = z.strictObject({
  /** What clients were given as `pending`, to name this dialogue by. */
  turn: z.string().optional(),
  /** When the last message was heard. */
  at: z.number(),
  last: Topic.optional(),
  /** An open question or draft that `last` interrupted. */
  unfinished: Topic.optional(),
  /** The change that was asked for last, once a question has taken its place as `last`. */
  earlier: Topic.optional(),
  /** Set where the last message made no topic, as a sum or a question about fees does, and so stands after `last`. */
  digressed: z.literal(true).optional(),
  /** The intent that the conversation is on, which the classifier goes by. */
  subject: z.string().optional(),
  /** The agent, the goal and the people that were last spoken of. */
  subjects: z
    .object({ agent: z.string().optional(), goal: z.string().optional(), people: z.array(z.string()).optional() })
    .optional(),
  /** The last amount that the owner typed, how often they said that it repeats, and the one contact named beside it. */
  figure: z
    .object({
      amount: z.string().optional(),
      period: z.enum(['day', 'week', 'month', 'year']).optional(),
      party: Party.optional(),
    })
    .optional(),
  /** The last few turns, the latest first. `missed` marks a message that was not understood, and `isSum` arithmetic. */
  exchanges: z
    .array(
      z.object({
        message: z.string(),
        reply: z.string(),
        missed: z.literal(true).optional(),
        isSum: z.literal(true).optional(),
      }),
    )
    .optional(),
  /** Whom "her" and "them" mean. */
  payee: Party.optional(),
  /** A message that was not understood, and the intents that were suggested for it. */
  offer: z.object({ text: z.string(), intents: z.array(z.string()) }).optional(),
})

export type Dialogue = z.infer<typeof Topics> & { cards: Cards }

/** Release 1 kept half-made orders, or the words around a missing amount. Null was stored as JSON. */
const ReleaseOnePending = z.object({
  at: z.number(),
  stage: z.enum(['asked', 'drafted', 'done']),
  guess: z.boolean(),
  orders: z.array(z.looseObject({ faults: Frame.shape.faults })).optional(),
  frame: z.tuple([z.string(), z.string()]).optional(),
})
export type ReleaseOnePending = z.infer<typeof ReleaseOnePending>

export const Pending = z.union([Topics, ReleaseOnePending, z.null()])

/** All that confirming a draft needs. Release 1 stored `intent` as its kind with its arguments. */
export const DraftContent = z.object({
  intent: z.looseObject({ kind: z.string() }),
  text: z.string(),
  names: z.array(z.tuple([z.string(), f.knownAddress])),
  card: Draft.omit({ id: true, expiresAt: true }),
})
export type DraftContent = z.infer<typeof DraftContent>

export type ChatTables = {
  /** The result of each step of a turn, stored with whatever that step changed. */
  chatSteps: { owner: Address; key: string; result: Record<string, unknown>; createdAt: number }
  /** Each session's dialogue. `digest` is the hash of the `pending` that the last reply gave its client. */
  conversations: {
    owner: Address
    session: string
    pending: z.infer<typeof Pending> | null
    digest: string
    cards: Cards
    createdAt: number
  }
  drafts: {
    owner: Address
    id: string
    content: DraftContent
    /** Only release 1 used it. */
    digest: string
    status: 'open' | 'confirmed' | 'withdrawn'
    createdAt: number
  }
}
