import { z } from 'zod'
import { Band, isAbove } from '../api/earn.ts'
import * as f from '../api/fields.ts'
import * as Money from '../money.ts'
import { formatSpan, SECOND } from '../time.ts'
import { counted } from '../words.ts'
import type { RuleForm } from './form.ts'
import { defineRule, flag, named, type Rule, single, switchesOn } from './kind.ts'
import { cooldown, frequency } from './pace.ts'
import { reserve } from './savings.ts'

/** What holds until the owner says otherwise. Leverage and acting without asking are off too. */
export const DEFAULT_RISK = { percent: 20, risk: 'medium', liquidity: 'medium' } as const

const PERCENT = 'A share is a whole percentage from 0 to 100.'
const share = z.strictObject({ percent: z.number(PERCENT).int(PERCENT).min(0, PERCENT).max(100, PERCENT) })
const band = z.strictObject({ band: Band })

type Share = z.infer<typeof share>

/** A ceiling on a share of the balance. With no `fallback` in its form, there is no ceiling until one is set. */
function shareRule(form: RuleForm<'percent'>, describe: (next: Share | undefined) => string): Rule<Share> {
  const unset = form.fallback?.percent ?? Infinity
  return defineRule({
    subject: single,
    value: share,
    describe,
    tightens: (old, next) => (next?.percent ?? unset) <= (old?.percent ?? unset),
    form,
  })
}

/** Something that is not allowed until the owner signs for it. */
function permission(form: RuleForm<'switch'>, on: string, off: string): Rule<z.infer<typeof flag>> {
  return defineRule({
    subject: single,
    value: flag,
    describe: (next) => (next ? on : off),
    tightens: (old, next) => old !== undefined || next === undefined,
    form,
  })
}

const section = 'Risk policy'

function byDefault(value: object | undefined): string {
  return value ? '' : ', as by default'
}

/** The risk policy: what may be put into markets. */
export const riskKinds = {
  earnShare: shareRule(
    {
      section,
      input: 'percent',
      title: () => 'Largest deposit',
      about: () => 'Percentages are of your whole balance: spendable and earning together.',
      fallback: { percent: DEFAULT_RISK.percent },
    },
    (next) => `Put at most ${(next ?? DEFAULT_RISK).percent}% of the balance into a market at a time${byDefault(next)}`,
  ),
  earnRisk: defineRule({
    subject: single,
    value: band,
    describe: (next) => `Use markets of up to ${next?.band ?? DEFAULT_RISK.risk} risk${byDefault(next)}`,
    tightens: (old, next) => !isAbove(next?.band ?? DEFAULT_RISK.risk, old?.band ?? DEFAULT_RISK.risk),
    form: { section, input: 'band', title: () => 'Highest risk', fallback: { band: DEFAULT_RISK.risk } },
  }),
  earnLiquidity: defineRule({
    subject: single,
    value: band,
    describe: (next) => `Use markets of at least ${next?.band ?? DEFAULT_RISK.liquidity} liquidity${byDefault(next)}`,
    tightens: (old, next) => !isAbove(old?.band ?? DEFAULT_RISK.liquidity, next?.band ?? DEFAULT_RISK.liquidity),
    form: { section, input: 'band', title: () => 'Lowest liquidity', fallback: { band: DEFAULT_RISK.liquidity } },
  }),
  earnLeverage: permission(
    { section, input: 'switch', title: () => 'Allow leverage' },
    'Allow markets that use leverage',
    'Allow no market that uses leverage',
  ),
  earnUnasked: permission(
    {
      section,
      input: 'switch',
      title: () => 'Act without asking',
      about: () => 'Deposits that you order need no signature',
    },
    'Put money into markets without asking',
    'Ask before putting money into a market',
  ),
  earnExposure: shareRule({ section, input: 'percent', title: () => 'Most in markets', unset: 'No limit' }, (next) =>
    next ? `Keep at most ${next.percent}% of the balance in markets` : 'Allow any share of the balance in markets',
  ),
  earnDailyShare: shareRule(
    { section, input: 'percent', title: () => 'Most in 24 hours', unset: 'No limit' },
    (next) =>
      next
        ? `Put at most ${next.percent}% of the balance into markets in 24 hours`
        : 'Allow any share of the balance to go into markets in 24 hours',
  ),
  earnDailyCount: defineRule({
    ...frequency,
    subject: single,
    describe: (next) =>
      next
        ? `Make at most ${counted(next.count, 'deposit')} into markets in 24 hours`
        : 'Allow any number of deposits into markets',
    form: { section, input: 'count', title: () => 'Deposits in 24 hours', unset: 'No limit' },
  }),
  earnCooldown: defineRule({
    ...cooldown,
    describe: (next) =>
      `${next ? `Wait ${formatSpan(next.seconds * SECOND)}` : 'Stop waiting'} between deposits into markets`,
    form: { section, input: 'duration', title: () => 'Wait between them', unset: 'No wait' },
  }),
  earnReserve: defineRule({
    ...reserve,
    describe: (next) => (next ? `Keep ${Money.usdc(next.amount)} out of markets` : 'Keep no amount out of markets'),
    form: { section, input: 'amount', title: () => 'Keep out of markets', unset: 'Nothing' },
  }),
  allowedProtocols: defineRule({
    subject: single,
    value: z.strictObject({ protocols: z.array(f.line(60).pipe(named)).max(100) }),
    describe(next) {
      if (!next) return 'Allow every protocol that is not blocked'
      const names = next.protocols.map((name) => JSON.stringify(name))
      return names[0] ? `Allow only these protocols: ${names.join(', ')}` : 'Allow no protocol at all'
    },
    tightens: (old, next) => !old || (next?.protocols.every((name) => old.protocols.includes(name)) ?? false),
    form: 'elsewhere',
  }),
  blockedProtocol: defineRule({
    subject: named,
    value: flag,
    describe: (next, name) => `${next ? 'Block' : 'Unblock'} the protocol "${name}"`,
    tightens: switchesOn,
    survivesWipe: true,
    form: 'elsewhere',
  }),
}

export type RiskKind = keyof typeof riskKinds
export const RISK_KINDS = Object.keys(riskKinds) as RiskKind[]
