import { decide } from '../../actions/judge.ts'
import { Input } from '../../policy/input.ts'
import { VERSION } from '../../policy/policy.ts'
import { decideVersion1 } from './policy-1.ts'

export type Outcome = { verdict: string; reasons: { code: string }[] }

/** The released versions of the policy, by number. One is added here when `VERSION` rises past it. */
export const frozenPolicies: Record<number, (input: unknown) => Outcome> = { 1: decideVersion1 }

/** Decides a journalled input again, by the version of the policy that decided it. Undefined for an unknown version. */
export function replay(version: number, input: unknown): Outcome | undefined {
  return version === VERSION ? decide(Input.parse(input)) : frozenPolicies[version]?.(input)
}

/** What a replay must reproduce. The wording of a reason may change. */
export function outline({ verdict, reasons }: Outcome): string {
  return [verdict, ...reasons.map(({ code }) => code)].join(' ')
}
