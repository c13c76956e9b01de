import * as Money from '../../../shared/money.ts'
import { type Case, defineCheck } from '../check.ts'

const LIMITS = { limit: 'single', payeeLimit: 'payee' } as const

/** The payee's own limit or the general one. A payee's limit can be above the general one only if it was signed. */
function limitFor(rules: Case<typeof LIMITS>['rules']): { amount: bigint; own: boolean } | undefined {
  const own = rules.payeeLimit
  if (own?.signed) return { amount: Money.from(own.amount), own: true }
  const general = rules.limit
  if (!general) return undefined
  const stricter = own !== undefined && Money.from(own.amount) < Money.from(general.amount)
  return { amount: Money.from((stricter ? own : general).amount), own: stricter }
}

export const noRules = defineCheck({
  code: 'NO_RULES',
  verdict: 'hold',
  holdsSchedules: true,
  rules: { ...LIMITS, memoryOff: 'single' },
  run({ request, rules }) {
    if (rules.memoryOff) return 'Memory is off, so every payment waits for you.'
    if (request.approved) return undefined
    return !limitFor(rules) && 'You have not set a limit yet, so every payment waits for you.'
  },
})

export const unconfirmedRules = defineCheck({
  code: 'RULES_UNCONFIRMED',
  verdict: 'hold',
  holdsSchedules: true,
  rules: { review: 'single' },
  run: ({ rules }) =>
    rules.review && 'This server was restored from a backup. Payments wait until you confirm your rules.',
})

export const missed = defineCheck({
  code: 'MISSED',
  verdict: 'hold',
  holdsSchedules: true,
  run: ({ request }) => request.missed && `It was due on ${request.missed}, and was missed.`,
})

export const overLimit = defineCheck({
  code: 'OVER_LIMIT',
  verdict: 'hold',
  rules: LIMITS,
  run({ rules }) {
    const limit = limitFor(rules)
    if (!limit) return undefined
    const whose = limit.own ? ' for this payee' : ''
    return {
      on: 'amount',
      max: limit.amount,
      label: `Your limit of ${Money.usdc(limit.amount)}${whose}`,
      objection: ({ amount }) => `${Money.display(amount)} is over your ${Money.usdc(limit.amount)} limit${whose}.`,
    }
  },
})
