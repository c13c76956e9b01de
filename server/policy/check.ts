import { agentId } from '../../shared/actor.ts'
import type { RuleName, Value } from '../../shared/kinds/index.ts'
import * as Name from '../../shared/reading/name.ts'
import type { Ceiling, Objection } from './ceiling.ts'
import type { FactName, Facts, Input, Request } from './input.ts'

/** The ways to pick one subject of a rule. Each gives `undefined` if the request has no such subject. */
export const SUBJECTS = {
  /** For a rule that has one value per owner. */
  single: () => '',
  payee: ({ request }) => request.to,
  agent: ({ request }) => agentId(request.actor),
  ensName: ({ request }) => request.name,
  /** A blocked name of the payee's, or else the ENS name that was asked for. It needs the fact `blockedName`. */
  payeeName: ({ request, facts }) => facts.blockedName ?? (request.name && Name.key(request.name)),
  /** It needs the fact `market`. */
  protocol: ({ facts }) => (facts.market ? Name.key(facts.market.protocol) : undefined),
} satisfies Record<string, (input: Pick<Input, 'request' | 'facts'>) => string | undefined>

/** The rules that a check reads and, for each, which subject or `all` of them. */
export type RuleReads = { readonly [Rule in RuleName]?: keyof typeof SUBJECTS | 'all' }

export type NoRules = Record<never, never>

type Stored<Rule extends RuleName> = Value<Rule> & { subject: string; signed: boolean }

/**
 * What a check is given: the rules and facts that it declared, and nothing else. Every rule that it looks at is listed
 * in the verdict as used. The request has no amounts, since a check that depends on them returns a `Ceiling`.
 */
export type Case<Rules extends RuleReads, Fact extends FactName = never> = {
  request: Omit<Request, Ceiling['on']>
  now: number
  rules: { [Rule in keyof Rules & RuleName]: Rules[Rule] extends 'all' ? Stored<Rule>[] : Stored<Rule> | undefined }
  facts: Pick<Facts, Fact>
}

export type Finding = Objection | Ceiling
type Result = Finding | false | null | undefined

type Traits = {
  code: string
  verdict: 'hold' | 'deny'
  /** For a scheduled run it always holds: the signature given in advance does not lift it, and it does not deny. */
  holdsSchedules?: boolean
  /** For a connected agent it holds where it would deny, so that probing cannot find the figure behind it. */
  holdsAgents?: boolean
  /** Only its first objection is reported. */
  firstOnly?: boolean
}

export type Check<Rules extends RuleReads = RuleReads> = Traits & {
  rules: Rules
  facts: readonly FactName[]
  run(given: never): Result | Result[]
}

type Definition<Rules extends RuleReads, Fact extends FactName> = Traits & {
  rules?: Rules & Record<Exclude<keyof Rules, RuleName>, never>
  facts?: readonly Fact[]
  run(given: NoInfer<Case<Rules, Fact>>): Result | Result[]
}

/** Defines a check. What it declares in `rules` and `facts` is what gets loaded, and all that `run` can read. */
export function defineCheck<const Rules extends RuleReads = NoRules, const Fact extends FactName = never>(
  definition: Definition<Rules, Fact>,
): Check<Rules> {
  return { ...definition, rules: definition.rules ?? ({} as Rules), facts: definition.facts ?? [] }
}

type RulesReadBy<Listed> = Listed extends { rules: infer Rules } ? keyof Rules : never

/** `true` if the checks read every rule. Otherwise it names the rules that an owner could set to no effect. */
export type ReadsEveryRule<Listed extends Check> = [RuleName] extends [RulesReadBy<Listed>]
  ? true
  : { noListedCheckReads: Exclude<RuleName, RulesReadBy<Listed>> }
