import { isAbove } from '../../../shared/api/earn.ts'
import { DEFAULT_RISK } from '../../../shared/kinds/risk.ts'
import * as Money from '../../../shared/money.ts'
import * as Name from '../../../shared/reading/name.ts'
import { DAY, formatSpan, SECOND } from '../../../shared/time.ts'
import { counted } from '../../../shared/words.ts'
import { available, earning } from '../balances.ts'
import { DEPOSITS } from '../ceiling.ts'
import { defineCheck } from '../check.ts'
import type { Facts } from '../input.ts'

// The owner's risk policy. A breach denies, so a signature on one deposit cannot lift it.

const BALANCES = ['vault', 'inFlight', 'trade'] as const
type Balances = Pick<Facts, (typeof BALANCES)[number]>

/** What is in markets or on its way in. It is rounded to cents, so that a market's own rounding moves no ceiling. */
function invested({ vault, trade }: Balances): bigint {
  return Money.toCents(earning(vault)) + trade.enteringAll
}

/** A share of the whole balance: what is spendable and what is earning together. A deposit does not change it. */
function shareOf(facts: Balances, percent: number): bigint {
  return ((available(facts) + invested(facts)) * BigInt(percent)) / 100n
}

export const riskTooHigh = defineCheck({
  code: 'RISK_TOO_HIGH',
  verdict: 'deny',
  rules: { earnRisk: 'single' },
  facts: ['market'],
  run({ rules, facts: { market } }) {
    const highest = rules.earnRisk?.band ?? DEFAULT_RISK.risk
    return market && isAbove(market.risk, highest) && `Its risk is ${market.risk}, and you allow ${highest} at most.`
  },
})

export const liquidityTooLow = defineCheck({
  code: 'LIQUIDITY_TOO_LOW',
  verdict: 'deny',
  rules: { earnLiquidity: 'single' },
  facts: ['market'],
  run({ rules, facts: { market } }) {
    const lowest = rules.earnLiquidity?.band ?? DEFAULT_RISK.liquidity
    if (!market || !isAbove(lowest, market.liquidity)) return undefined
    return `Its liquidity is ${market.liquidity}, and you ask for ${lowest} at least.`
  },
})

export const leverage = defineCheck({
  code: 'LEVERAGE',
  verdict: 'deny',
  rules: { earnLeverage: 'single' },
  facts: ['market'],
  run: ({ rules, facts }) =>
    facts.market?.leverage && !rules.earnLeverage && 'It uses leverage, which you do not allow.',
})

export const protocolBlocked = defineCheck({
  code: 'PROTOCOL_BLOCKED',
  verdict: 'deny',
  rules: { blockedProtocol: 'protocol' },
  facts: ['market'],
  run: ({ rules, facts: { market } }) => market && rules.blockedProtocol && `You blocked ${market.protocol}.`,
})

export const protocolNotAllowed = defineCheck({
  code: 'PROTOCOL_NOT_ALLOWED',
  verdict: 'deny',
  rules: { allowedProtocols: 'single' },
  facts: ['market'],
  run: ({ rules, facts: { market } }) =>
    market &&
    rules.allowedProtocols?.protocols.includes(Name.key(market.protocol)) === false &&
    `${market.protocol} is not among the protocols that you allow.`,
})

export const overShare = defineCheck({
  code: 'OVER_SHARE',
  verdict: 'deny',
  rules: { earnShare: 'single' },
  facts: BALANCES,
  run({ rules, facts }) {
    const { percent } = rules.earnShare ?? DEFAULT_RISK
    if (!facts.vault) return undefined
    return {
      on: 'amount',
      max: shareOf(facts, percent),
      label: `Your rule of ${percent}% at a time`,
      objection: ({ left }) => `You allow ${percent}% of your balance at a time, which is ${Money.usdc(left)}.`,
    }
  },
})

export const overExposure = defineCheck({
  code: 'OVER_EXPOSURE',
  verdict: 'deny',
  rules: { earnExposure: 'single' },
  facts: BALANCES,
  run: ({ rules: { earnExposure: rule }, facts }) =>
    rule && {
      on: 'total',
      max: shareOf(facts, rule.percent) - invested(facts),
      label: `Your rule of ${rule.percent}% in markets`,
      objection: ({ left }) =>
        `You allow ${rule.percent}% of your balance in markets, which leaves room for ${Money.usdc(left)}.`,
    },
})

export const overDailyShare = defineCheck({
  code: 'OVER_DAILY_SHARE',
  verdict: 'deny',
  rules: { earnDailyShare: 'single' },
  facts: BALANCES,
  run: ({ rules: { earnDailyShare: rule }, facts }) =>
    rule && {
      on: 'total',
      max: shareOf(facts, rule.percent),
      window: { scope: DEPOSITS, span: DAY },
      label: `Your rule of ${rule.percent}% in 24 hours`,
      objection: ({ left }) =>
        `You allow ${rule.percent}% of your balance into markets in 24 hours, which leaves ${Money.usdc(left)}.`,
    },
})

export const belowEarnReserve = defineCheck({
  code: 'BELOW_RESERVE',
  verdict: 'deny',
  rules: { earnReserve: 'single' },
  facts: ['vault', 'inFlight'],
  run: ({ rules: { earnReserve: rule }, facts }) =>
    rule && {
      on: 'total',
      max: available(facts) - Money.from(rule.amount),
      label: 'What you keep out of markets',
      objection: () => `This would dip into the ${Money.usdc(rule.amount)} that you keep out of markets.`,
    },
})

export const tooManyDeposits = defineCheck({
  code: 'TOO_FREQUENT',
  verdict: 'deny',
  rules: { earnDailyCount: 'single' },
  run: ({ rules: { earnDailyCount: rule } }) =>
    rule && {
      on: 'count',
      max: BigInt(rule.count),
      window: { scope: DEPOSITS, span: DAY },
      label: `Your rule of ${counted(rule.count, 'deposit')} in 24 hours`,
      objection: () => `You allow ${counted(rule.count, 'deposit')} into markets in 24 hours, and none is left.`,
    },
})

export const depositCooldown = defineCheck({
  code: 'TOO_FREQUENT',
  verdict: 'deny',
  rules: { earnCooldown: 'single' },
  run({ rules }) {
    if (!rules.earnCooldown) return undefined
    const span = rules.earnCooldown.seconds * SECOND
    return {
      on: 'count',
      max: 1n,
      window: { scope: DEPOSITS, span },
      label: `Your wait of ${formatSpan(span)} between deposits`,
      objection: () => `You asked to wait ${formatSpan(span)} between deposits into markets.`,
    }
  },
})

export const askFirst = defineCheck({
  code: 'ASK_FIRST',
  verdict: 'hold',
  rules: { memoryOff: 'single', earnUnasked: 'single' },
  run({ rules }) {
    if (rules.memoryOff) return 'Memory is off, so every deposit into a market waits for you.'
    return !rules.earnUnasked && 'Bursar asks before it puts money into a market.'
  },
})
