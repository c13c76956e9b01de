import * as Money from '../../../shared/money.ts'
import { formatSpan, PERIODS, type Period, SECOND } from '../../../shared/time.ts'
import { counted } from '../../../shared/words.ts'
import { PAYMENTS } from '../ceiling.ts'
import { defineCheck } from '../check.ts'

export const overBudget = defineCheck({
  code: 'OVER_BUDGET',
  verdict: 'hold',
  rules: { budget: 'all' },
  run: ({ rules }) =>
    rules.budget.map(({ subject: period, amount }) => ({
      on: 'total',
      max: Money.from(amount),
      window: { scope: PAYMENTS, span: PERIODS[period as Period] },
      label: `Your budget of ${Money.usdc(amount)} a ${period}`,
      objection: ({ order, left }) =>
        `${order} is over the ${Money.display(left)} left of your ${Money.usdc(amount)} a ${period}.`,
    })),
})

export const tooFrequent = defineCheck({
  code: 'TOO_FREQUENT',
  verdict: 'hold',
  rules: { frequency: 'all' },
  run: ({ rules }) =>
    rules.frequency.map(({ subject: period, count }) => ({
      on: 'count',
      max: BigInt(count),
      window: { scope: PAYMENTS, span: PERIODS[period as Period] },
      label: `Your rule of ${counted(count, 'payment')} per ${period}`,
      objection: ({ spent }) =>
        `You allow ${counted(count, 'payment')} per ${period}, and ${spent.count} went out in the last one.`,
    })),
})

export const cooldown = defineCheck({
  code: 'TOO_FREQUENT',
  verdict: 'hold',
  rules: { cooldown: 'single' },
  run({ rules }) {
    if (!rules.cooldown) return undefined
    const span = rules.cooldown.seconds * SECOND
    return {
      on: 'count',
      max: 1n,
      window: { scope: PAYMENTS, span },
      label: `Your wait of ${formatSpan(span)} between payments`,
      objection: () => `You asked to wait ${formatSpan(span)} between payments.`,
    }
  },
})
