import type { Change } from '../shared/api/changes.ts'
import type * as Kinds from '../shared/kinds/index.ts'
import * as Money from '../shared/money.ts'
import { now } from './clock.ts'

/**
 * The model of promise 2: what an owner has permitted, over time. It shares no code with the policy. Each rule is a
 * ceiling on an amount, so a freeze is a ceiling of zero. A ceiling rises just before the owner signs, and falls only
 * once the server has said that it is tightened. So the server may never permit more than this does.
 */
export type Permissions = Map<string, { since: number; ceiling: bigint }[]>

export type Ceiling = [rule: string, amount: bigint]

export const UNLIMITED = 10n ** 30n

/** The rules that stop everything they apply to while they are set. The only reserve in use is above any balance. */
const SWITCHES = ['freeze', 'review', 'memoryOff', 'reserve', 'block', 'agentPause']

/** The ceilings that a change sets. */
export function ceilingsOf({ kind, subject, value }: Change): Ceiling[] {
  const rule = `${kind}:${subject}`
  if (SWITCHES.includes(kind)) return [[rule, value ? 0n : UNLIMITED]]
  if (kind === 'limit') return [[rule, value ? Money.from(`${value.amount}`) : 0n]]
  if (kind === 'budget') return [[rule, value ? Money.from(`${value.amount}`) : UNLIMITED]]
  if (kind !== 'agent') return []
  const terms = value as Kinds.Value<'agent'> | null
  const live = terms && terms.expiresAt > now()
  return [
    [rule, live ? UNLIMITED : 0n],
    [`agentLimit:${subject}`, Money.from(terms?.perPayment ?? '0')],
    [`agentBudget:${subject}`, Money.from(terms?.perDay ?? '0')],
  ]
}

/** Until the owner signs for them, there is no limit to pay under and no agent. */
export function initial(rule: string): bigint {
  return /^(limit|agent|agentLimit|agentBudget):/.test(rule) ? 0n : UNLIMITED
}

/** Every value that a rule's ceiling had between two times. */
export function during(permissions: Permissions, rule: string, from: number, to: number): bigint[] {
  const history = permissions.get(rule) ?? []
  const atStart = history.findLast(({ since }) => since <= from)?.ceiling ?? initial(rule)
  return [atStart, ...history.filter(({ since }) => since > from && since <= to).map(({ ceiling }) => ceiling)]
}

export function current(permissions: Permissions, rule: string): bigint {
  return permissions.get(rule)?.at(-1)?.ceiling ?? initial(rule)
}

function set(permissions: Permissions, [rule, ceiling]: Ceiling): void {
  permissions.set(rule, [...(permissions.get(rule) ?? []), { since: now(), ceiling }])
}

export function raise(permissions: Permissions, ceilings: Ceiling[]): void {
  for (const one of ceilings) if (one[1] > current(permissions, one[0])) set(permissions, one)
}

export function lower(permissions: Permissions, ceilings: Ceiling[]): void {
  for (const one of ceilings) if (one[1] < current(permissions, one[0])) set(permissions, one)
}

/** What a wipe sets: everything as it was at first, except for blocks and a freeze. */
export function afterWipe(permissions: Permissions): Ceiling[] {
  return [...permissions.keys()].filter((rule) => !/^(block|freeze):/.test(rule)).map((rule) => [rule, initial(rule)])
}

/** A backup may hold any rule that the owner ever had. None of them counts until the owner confirms the rules. */
export function restore(permissions: Permissions): void {
  lower(permissions, [['review:', 0n]])
  for (const [rule, history] of permissions)
    if (rule !== 'review:')
      raise(permissions, [[rule, initial(rule)], ...history.map(({ ceiling }): Ceiling => [rule, ceiling])])
}
