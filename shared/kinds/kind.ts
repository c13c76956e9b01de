import { z } from 'zod'
import type { Address } from '../address.ts'
import * as f from '../api/fields.ts'
import * as Money from '../money.ts'
import * as Name from '../reading/name.ts'
import type { InputFor, RuleForm } from './form.ts'
import type { Wording } from './wordings.ts'

/** What else is remembered, for the kinds whose strictness depends on it. */
export type Surroundings = {
  /** The general limit per payment. */
  limit: bigint | undefined
  /** Whether the owner signed the old value. */
  signed: boolean
}

/** One kind of remembered thing. A missing value (never set, or forgotten) is `undefined`. */
export type Kind<Value> = {
  subject: z.ZodType<string>
  value: z.ZodType<Value>
  /** The change in the words that the owner reads and signs. They must tell any two values apart, to the minute. */
  describe(value: Value | undefined, subject: string, wording: Wording): string
  /** True only if no verdict can become milder. Everything else takes the owner's signature. */
  tightens(old: NoInfer<Value> | undefined, next: NoInfer<Value> | undefined, surroundings: Surroundings): boolean
  /** Why this value is not valid for this subject, if it is not. */
  problemWith?(value: Value, subject: string): string | false
  /** The payee that it is about, by which a verdict finds it. */
  address?(value: Value, subject: string): Address
  /** For a rule: false for a value that restricts nothing, which verdicts then leave out. */
  restricts?(value: Value): boolean
  /** Whether a wipe leaves it in place. */
  survivesWipe?: boolean
}

export function define<Value>(kind: Kind<Value>): Kind<Value> {
  return kind
}

/** A kind that verdicts read. Its `form` is `elsewhere` if a screen of its own sets it, as for a payee's limit. */
export type Rule<Value> = Kind<Value> & { form: RuleForm<InputFor<NoInfer<Value>>> | 'elsewhere' }

export function defineRule<Value>(rule: Rule<Value>): Rule<Value> {
  return rule
}

/** The subject of a kind that has one value per owner. */
export const single = z.literal('', 'This kind takes no subject.')

/** A subject that is a name, compared without case or accents. */
export const named = f.line(200).transform(Name.key).pipe(z.string().min(1, 'This needs a name.'))

/** The value of a kind that is either on or off. */
export const flag = z.strictObject({})

type WithAmount = { amount: string }

/** A ceiling tightens when it is added or lowered. */
export function lowers(old: WithAmount | undefined, next: WithAmount | undefined): boolean {
  return next !== undefined && (old === undefined || Money.from(next.amount) <= Money.from(old.amount))
}

/** A restriction tightens when it is switched on. */
export function switchesOn(_old: unknown, next: unknown): boolean {
  return next !== undefined
}

/** For a kind that no verdict reads, so that no change to it needs a signature. */
export function always(): boolean {
  return true
}
