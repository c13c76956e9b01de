import { z } from 'zod'
import type { Change } from '../api/changes.ts'
import { BursarError } from '../errors.ts'
import * as Schema from '../schema.ts'
import { agent, agentPause, agentToken, noRetries } from './agent.ts'
import { bill } from './bill.ts'
import { budget } from './budget.ts'
import { categoryBudget } from './category-budget.ts'
import type { Kind } from './kind.ts'
import { limit, payeeLimit } from './limit.ts'
import { cooldown, frequency } from './pace.ts'
import { block, blockName, contact, newPayees, pin, removedPayee, trust } from './payees.ts'
import { habit, identity, lead, note, preference, timeZone } from './personal.ts'
import { riskKinds } from './risk.ts'
import { goal, reserve } from './savings.ts'
import { schedule } from './schedule.ts'
import { standing } from './standing.ts'
import { freeze, memoryOff, review, wipe } from './switches.ts'
import { WORDINGS, type WordingNumber, wordings } from './wordings.ts'

/** The memories that verdicts read. The build fails unless a check in `server/policy/lists.ts` declares each one. */
export const rules = {
  limit,
  payeeLimit,
  budget,
  frequency,
  cooldown,
  reserve,
  goal,
  pin,
  trust,
  block,
  blockName,
  newPayees,
  freeze,
  memoryOff,
  review,
  agent,
  agentPause,
  ...riskKinds,
} satisfies Record<string, { form: unknown }>

/** Everything that Bursar can remember. */
export const kinds = {
  ...rules,
  contact,
  removedPayee,
  wipe,
  agentToken,
  noRetries,
  schedule,
  identity,
  preference,
  note,
  habit,
  lead,
  timeZone,
  bill,
  categoryBudget,
  standing,
}

export type RuleName = keyof typeof rules

export function isRule(name: string): name is RuleName {
  return Object.hasOwn(rules, name)
}

export type KindName = keyof typeof kinds
export type Value<Name extends KindName> = z.output<(typeof kinds)[Name]['value']>

export function get(name: string): Kind<Record<string, unknown>> {
  if (!Object.hasOwn(kinds, name))
    throw new BursarError(
      'INVALID_REQUEST',
      `Bursar remembers no "${name}". It knows: ${Object.keys(kinds).join(', ')}.`,
    )
  return kinds[name as KindName] as Kind<Record<string, unknown>>
}

/** A typed change; with a null value it forgets. */
export function change<Name extends KindName>(kind: Name, subject: string, value: Value<Name> | null): Change {
  return { kind, subject, value: value as Change['value'] }
}

/** Making a schema costs far more than using it, and an import checks many changes. */
const schemas = new Map<string, z.ZodType<Omit<Change, 'kind'>>>()

/** Checks a change against its kind, and normalises its subject and value. */
export function parse({ kind, subject, value }: Change): Change {
  const schema = schemas.get(kind) ?? z.object({ subject: get(kind).subject, value: get(kind).value.nullable() })
  schemas.set(kind, schema)
  const parsed = Schema.parse(schema, { subject, value })
  const problem = parsed.value && get(kind).problemWith?.(parsed.value, parsed.subject)
  if (problem) throw new BursarError('INVALID_REQUEST', problem)
  return { kind, ...parsed }
}

/** A change in the words that the owner reads and signs. */
export function describe(change: Change): string {
  return describeIn(WORDINGS[0], change)
}

/** The same in any wording, for a signature that another release makes or checks. */
export function describeIn(wording: WordingNumber, { kind, subject, value }: Change): string {
  return get(kind).describe(value ?? undefined, subject, wordings[wording])
}
