import type { Address } from 'viem'
import { looksLike } from '../../shared/address.ts'
import type { Status } from '../../shared/api/payments.ts'
import * as Kinds from '../../shared/kinds/index.ts'
import { MINUTE } from '../../shared/time.ts'
import type { Core } from '../core.ts'
import type { Scope } from '../journal/journal.ts'
import { blockedNameOf } from '../memory/blocked-names.ts'
import * as Payees from '../memory/payees.ts'
import { windowKey } from '../policy/ceiling.ts'
import { type Check, SUBJECTS } from '../policy/check.ts'
import type { FactName, Facts, Input, Remembered } from '../policy/input.ts'
import { findingsOf, isCeiling } from '../policy/policy.ts'
import { type Funds, fundsOf } from './funds.ts'
import { kindOf } from './kinds/index.ts'
import { entryAt, sumOfKind } from './markets.ts'
import type { Actor, Request } from './order.ts'

const GOING: Status[] = ['queued', 'submitted', 'confirmed']

/** Whether this actor ordered the same in the last ten minutes. An order that ended unpaid does not count. */
async function isRepeat({ sql, owner, now }: Scope, actor: Actor, { kind, to, amount }: Request): Promise<boolean> {
  const recent = await sql
    .selectFrom('actions')
    .select(['actor', 'kind', 'status'])
    .where((eb) => eb.and({ owner, to, amount }))
    .where('createdAt', '>', now - 10 * MINUTE)
    .execute()
  return recent.some((row) => row.actor === actor.id && row.kind === kind && ['held', ...GOING].includes(row.status))
}

/** Whether the owner rejected the last three payments to this payee. */
export async function wasRejected({ sql, owner }: Scope, to: Address): Promise<boolean> {
  const payments = sql
    .selectFrom('actions')
    .select('seq')
    .where((eb) => eb.and({ owner, to }))
  const [, , third] = await payments.where('status', '=', 'rejected').orderBy('seq', 'desc').limit(3).execute()
  if (!third) return false
  return !(await payments.where('status', 'in', GOING).where('seq', '>', third.seq).limit(1).executeTakeFirst())
}

type Sources = { core: Core; at: Scope; actor: Actor; request: Request; funds: Funds }

/** How each fact is found. A loader runs only if a check declares its fact. */
const loaders: { [Name in FactName]: (sources: Sources) => Facts[Name] | Promise<Facts[Name]> } = {
  token: ({ core }) => core.chain.token,
  factory: ({ core: { chain }, request: { to } }) => (to === chain.factory2 ? to : chain.factory),
  hasAgent: ({ core }) => core.chain.agent !== null,
  // The input is journalled, so it keeps only this payee's entry of the allowlist.
  vault: ({ funds: { vault }, request }) =>
    vault && { ...vault, allowlist: vault.allowlist.filter((address) => address === request.to) },
  inFlight: ({ funds }) => funds.inFlight,
  paidBefore: async ({ at, request }) => (await Payees.lastPaid(at, [request.to])).has(request.to),
  blockedName: async ({ at, request }) => (await blockedNameOf(at, request.to)) ?? null,
  async lookalike({ at, funds, request: { to } }) {
    const own = [at.owner, funds.vault?.address, funds.vault?.predecessor].find(
      (address) => address && looksLike(address, to),
    )
    return own ?? (await Payees.lookalike(at, to)) ?? null
  },
  repeated: ({ at, actor, request }) => isRepeat(at, actor, request),
  rejected: ({ at, request }) => wasRejected(at, request.to),
  market: ({ core, request }) => entryAt(core, request.to) ?? null,
  trade: ({ funds: { unseen }, request: { to, detail } }) => ({
    enteringAll: sumOfKind(unseen, 'allocation'),
    entering: sumOfKind(unseen, 'allocation', to),
    leaving: sumOfKind(unseen, 'redemption', to),
    everything: detail?.everything === true,
  }),
}

/** Loads the rules that these checks declare, in one query of index look-ups. */
async function loadRules({ sql, owner }: Scope, checks: readonly Check[], input: Input): Promise<Remembered[]> {
  const whole = new Set<string>()
  const picked = new Map<string, { kind: string; subject: string }>()
  for (const [kind, which] of checks.flatMap(({ rules }) => Object.entries(rules))) {
    if (which === 'all' || which === 'single') whole.add(kind)
    else {
      const subject = SUBJECTS[which](input)
      if (subject !== undefined) picked.set(`${kind}:${subject}`, { kind, subject })
    }
  }
  const current = sql
    .selectFrom('memories')
    .select(['kind', 'subject', 'value', 'signed'])
    .where('owner', '=', owner)
    .where('value', 'is not', null)
  const rows = await current
    .where('kind', 'in', [...whole])
    .unionAll(
      [...picked.values()].filter(({ kind }) => !whole.has(kind)).map((key) => current.where((eb) => eb.and(key))),
    )
    .orderBy('kind')
    .orderBy('subject')
    .execute()
  return rows
    .map(({ kind, subject, value, signed }) => ({ kind, subject, value: value ?? {}, signed: signed === 1 }))
    .filter(({ kind, value }) => Kinds.get(kind).restricts?.(value) ?? true)
}

type InputOptions = {
  /** For a caller that has read them already, or leaves some actions out of them. */
  funds?: Funds
  /** Facts to take as given. */
  known?: Partial<Facts>
}

/**
 * Gathers what the checks of a request's kind declare: facts, rules, and what was spent under each of their ceilings.
 * Nothing here grows with the owner's history.
 */
export async function inputFor(
  core: Core,
  at: Scope,
  actor: Actor,
  request: Request,
  options: InputOptions = {},
): Promise<Input> {
  const { kind, to, amount, name, missed, maybePaid } = request
  const { checks, facts: ownLoaders } = kindOf(request)
  const funds = options.funds ?? (await fundsOf(at))
  const approved = Boolean(request.signed)
  const input: Input = {
    request: { kind, actor: actor.id, to, amount, name, missed, maybePaid, total: amount, count: 1, approved },
    rules: [],
    facts: { ...options.known },
    spent: {},
    now: at.now,
  }
  for (const fact of new Set(checks.flatMap(({ facts }) => facts))) {
    if (fact in input.facts) continue
    const value = await (ownLoaders?.[fact]?.(at, request) ?? loaders[fact]({ core, at, actor, request, funds }))
    Object.assign(input.facts, { [fact]: value })
  }
  input.rules = await loadRules(at, checks, input)
  for (const { window } of checks.flatMap((check) => findingsOf(check, input)).filter(isCeiling))
    if (window) input.spent[windowKey(window)] ??= await funds.spent(window.scope, window.span)
  return input
}
