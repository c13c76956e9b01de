import { z } from 'zod'
import * as f from './fields.ts'

/** Sets one remembered thing, or with a null `value` forgets it. `shared/kinds` says what each kind takes. */
export const Change = z
  .strictObject({
    kind: z.string().max(40),
    subject: f.text(200).default(''),
    value: z.record(z.string(), z.unknown()).nullable(),
  })
  .meta({ id: 'Change' })
export type Change = z.infer<typeof Change>

/** `POST /v1/changes` */
export const ChangeRequest = z.strictObject({
  changes: z.array(Change).min(1).max(500),
  /** All or nothing: if any change needs a signature, they all wait for it, in one proposal. */
  together: z.boolean().optional(),
})
export type ChangeRequest = z.infer<typeof ChangeRequest>

/** Where a memory came from, with the owner's own words when they were typed in chat. */
export const Source = z.strictObject({
  via: z.enum(['chat', 'form', 'import', 'learned', 'chain', 'restore', 'automatic']),
  words: f.text(2000).optional(),
})
export type Source = z.infer<typeof Source>

/** The current value of one subject. `GET /v1/memory?kind=a,b` lists them as `{items}`. */
export const Memory = z
  .object({
    kind: z.string(),
    subject: z.string(),
    value: z.record(z.string(), z.unknown()),
    text: z.string(),
    /** The position in the journal of its last change. */
    version: z.number(),
    /** Whether the owner signed this value, or signed a looser one that was later tightened. */
    signed: z.boolean(),
    source: Source,
    updatedAt: f.time,
  })
  .meta({ id: 'Memory' })
export type Memory = z.infer<typeof Memory>

/** Changes that wait for the owner. `GET /v1/proposals` lists the open ones as `{items}`. */
export const Proposal = z
  .object({
    id: f.hash,
    summary: z.string(),
    /** `replaces` is the version of the memory that each change would replace, or 0 if there is none. */
    changes: z.array(z.object({ ...Change.shape, replaces: z.number() })),
    /** Why Bursar suggests it; empty when the owner asked. */
    evidence: z.array(z.string()),
    /** False for a suggestion that only tightens a rule, which is accepted without a signature. */
    needsSignature: z.boolean(),
    status: z.enum(['open', 'accepted', 'dismissed', 'expired']),
    expiresAt: f.time,
    typedData: f.typedData,
    /** The wordings in which it may be signed. `typedData` is in wording 1, the only one of a server that gives none. */
    wordings: z.array(z.number()).optional(),
  })
  .meta({ id: 'Proposal' })
export type Proposal = z.infer<typeof Proposal>

export const Applied = z.object({ ...Change.shape, text: z.string() })
export type Applied = z.infer<typeof Applied>

/** What `POST /v1/changes` did at once, and what waits for a signature. */
export const ChangeResult = z.object({ applied: z.array(Applied), proposals: z.array(Proposal) })
export type ChangeResult = z.infer<typeof ChangeResult>

/** `POST /v1/proposals/:id/accept` */
export const AcceptRequest = z.strictObject({ signature: f.signature.optional() })

/** What was changed. Connecting an agent also returns its `token`, which is never shown again. */
export const Accepted = z.object({ applied: z.array(Applied), token: z.string().optional() })
export type Accepted = z.infer<typeof Accepted>
