import { agentId } from '../../shared/actor.ts'
import type { Decision, Reason, Verdict } from '../../shared/api/payments.ts'
import * as Kinds from '../../shared/kinds/index.ts'
import { type Ceiling, objectionOf } from './ceiling.ts'
import { type Check, type Finding, SUBJECTS } from './check.ts'
import type { Input, Remembered, Request } from './input.ts'

/** Journalled with each verdict. Raise it when `Input` changes, or the same input would get other reasons. */
export const VERSION = 2

const UNCHECKED = 'This rule could not be checked, so it does not pass.'

export function isCeiling(finding: Finding): finding is Ceiling {
  return typeof finding === 'object' && 'max' in finding
}

/** The rules that a check declared. Each is a getter, so that only those which it looks at are noted as used. */
function rulesFor(check: Check, input: Input, used: Set<Remembered>): object {
  const rules = {}
  for (const [kind, which] of Object.entries(check.rules)) {
    function get(): unknown {
      const matches = (rule: Remembered): boolean => which === 'all' || rule.subject === SUBJECTS[which](input)
      const found = input.rules.filter((rule) => rule.kind === kind && matches(rule))
      for (const rule of found) used.add(rule)
      const values = found.map(({ value, subject, signed }) => ({ ...value, subject, signed }))
      return which === 'all' ? values : values[0]
    }
    Object.defineProperty(rules, kind, { get })
  }
  return rules
}

/** What a check finds: objections, and ceilings that are yet to be compared. One that cannot run objects. */
export function findingsOf(check: Check, input: Input, used = new Set<Remembered>()): Finding[] {
  const { request, now } = input
  if (check.facts.some((name) => input.facts[name] === undefined)) return [UNCHECKED]
  const facts = Object.fromEntries(check.facts.map((name) => [name, input.facts[name]]))
  try {
    const results = check.run({ request, now, facts, rules: rulesFor(check, input, used) } as never)
    return [results].flat().flatMap((result) => result || [])
  } catch {
    return [UNCHECKED]
  }
}

function reasonsOf(check: Check, input: Input, used: Set<Remembered>): Reason[] {
  const { code } = check
  try {
    return findingsOf(check, input, used)
      .flatMap((finding) => (isCeiling(finding) ? (objectionOf(finding, input) ?? []) : finding))
      .slice(0, check.firstOnly ? 1 : undefined)
      .map((objection) => (typeof objection === 'string' ? { code, message: objection } : { code, ...objection }))
  } catch {
    return [{ code, message: UNCHECKED }]
  }
}

/** What an objection of this check would mean for this request. `approve` means that the check does not apply. */
function weightOf(check: Check, { actor, approved }: Request): Verdict {
  if (check.holdsSchedules && actor === 'schedule') return 'hold'
  if (approved) return check.verdict === 'deny' ? 'deny' : 'approve'
  return check.holdsAgents && agentId(actor) !== undefined ? 'hold' : check.verdict
}

/** Judges one request. It reports every reason that applies; deny beats hold, and hold beats approve. */
export function evaluate(checks: readonly Check[], input: Input): Decision {
  const used = new Set<Remembered>()
  const reasons: Reason[] = []
  let verdict: Verdict = 'approve'
  for (const check of checks) {
    const weight = weightOf(check, input.request)
    const found = weight === 'approve' ? [] : reasonsOf(check, input, used)
    if (found.length > 0 && verdict !== 'deny') verdict = weight
    reasons.push(...found)
  }
  return {
    verdict,
    reasons,
    used: [...used].map((rule) => ({ kind: rule.kind, subject: rule.subject, text: Kinds.describe(rule) })),
  }
}
