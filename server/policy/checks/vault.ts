import * as Money from '../../../shared/money.ts'
import { list } from '../../../shared/words.ts'
import { available, redeemable } from '../balances.ts'
import { type Check, defineCheck, type NoRules } from '../check.ts'

export const noVault = defineCheck({
  code: 'NO_VAULT',
  verdict: 'deny',
  facts: ['vault'],
  run: ({ facts }) => !facts.vault && 'You have no vault yet. Create one and deposit USDC first.',
})

export const frozen = defineCheck({
  code: 'FROZEN',
  verdict: 'deny',
  holdsSchedules: true,
  rules: { freeze: 'single' },
  facts: ['vault'],
  run({ rules, facts }) {
    if (!rules.freeze && !facts.vault?.paused) return undefined
    // Nothing is called frozen before the vault's pause is in a block.
    const state = facts.vault?.paused ? 'Payments are frozen.' : 'You asked for a freeze, so Bursar sends no payments.'
    return `${state} Unfreeze them with your wallet.`
  },
})

/** With `offerEarnings`, the objection offers to take the missing amount out of markets, if they could pay it. */
export function insufficientFunds({ offerEarnings }: { offerEarnings: boolean }): Check<NoRules> {
  return defineCheck({
    code: 'INSUFFICIENT_FUNDS',
    verdict: 'deny',
    holdsSchedules: true,
    holdsAgents: true,
    facts: ['vault', 'inFlight'],
    run: ({ facts: { vault, inFlight } }) =>
      vault && {
        on: 'total',
        max: available({ vault, inFlight }),
        label: "Your vault's balance",
        objection({ order, total, left }) {
          const after = inFlight.all > 0n ? ', after payments on their way' : ''
          const message = `${order} is more than the ${Money.usdc(left)} in your vault${after}.`
          const missing = total - left
          if (!offerEarnings || missing > Money.sum(vault.markets.map(redeemable))) return message
          const offer = `You can take the missing ${Money.usdc(missing)} out of what is earning.`
          return { message: `${message} ${offer}`, shortfall: Money.format(missing) }
        },
      },
  })
}

export const overMandate = defineCheck({
  code: 'OVER_MANDATE',
  verdict: 'hold',
  firstOnly: true,
  facts: ['vault', 'hasAgent', 'inFlight'],
  run({ request, facts: { vault, hasAgent, inFlight }, now }) {
    if (!vault || !hasAgent) return undefined
    const { mandate } = vault
    if (!mandate) return 'Your vault gives this agent no mandate.'
    if (mandate.expiresAt <= now) return "The agent's mandate has expired. Renew it on the Vault screen."
    const counted = vault.window.filter(({ returnsAt }) => returnsAt > now).sort((a, b) => a.returnsAt - b.returnsAt)
    return [
      {
        on: 'amount',
        max: mandate.perPayment,
        label: "The vault's cap per payment",
        objection: ({ amount }) =>
          `${Money.display(amount)} is over the vault's cap of ${Money.usdc(mandate.perPayment)} a payment.`,
      },
      mandate.allowlistOnly && !vault.allowlist.includes(request.to) && "This payee is not on the vault's allowlist.",
      {
        on: 'total',
        max: mandate.perDay - Money.sum(counted.map(({ amount }) => amount)) - inFlight.mandated,
        risesAt: counted[0]?.returnsAt,
        label: "The vault's 24-hour cap",
        objection: ({ order, left }) => `${order} is over the ${Money.usdc(left)} left of the vault's 24-hour cap.`,
      },
    ]
  },
})

export const belowReserve = defineCheck({
  code: 'BELOW_RESERVE',
  verdict: 'hold',
  rules: { reserve: 'single', goal: 'all' },
  facts: ['vault', 'inFlight'],
  run({ rules, facts }) {
    if (!facts.vault) return undefined
    const reserve = Money.from(rules.reserve?.amount ?? '0')
    const goals = rules.goal
    const kept = reserve + Money.sum(goals.map(({ setAside }) => Money.from(setAside)))
    if (kept === 0n) return undefined
    const purposes = [...(reserve > 0n ? ['your reserve'] : []), ...goals.map(({ name }) => name)]
    return {
      on: 'total',
      max: available(facts) - kept,
      label: `The ${Money.usdc(kept)} that you set aside`,
      objection: () => `This would dip into the ${Money.usdc(kept)} set aside for ${list(purposes)}.`,
    }
  },
})
