import type { RuleName } from '../../shared/kinds/index.ts'
import type { ReadsEveryRule } from './check.ts'
import * as Agent from './checks/agent.ts'
import * as Budget from './checks/budget.ts'
import * as Limit from './checks/limit.ts'
import * as Market from './checks/market.ts'
import * as Payee from './checks/payee.ts'
import * as Risk from './checks/risk.ts'
import * as Vault from './checks/vault.ts'

// Reasons are reported in the order of these lists.

/** For any money that leaves the vault for good. */
export const spendingChecks = [
  Payee.invalidPayee,
  Payee.blocked,
  Vault.noVault,
  Vault.frozen,
  Vault.insufficientFunds({ offerEarnings: true }),
  Agent.agentEnded,
  Agent.agentPaused,
  Agent.maybePaid,
  Limit.unconfirmedRules,
  Limit.noRules,
  Limit.overLimit,
  Agent.agentLimit,
  Budget.overBudget,
  Agent.agentBudget,
  Budget.tooFrequent,
  Budget.cooldown,
  Vault.overMandate,
  Payee.newPayee,
  Agent.agentPayee,
  Payee.lookalike,
  Payee.nameChanged,
  Payee.rejectedBefore,
  Vault.belowReserve,
] as const

export const paymentChecks = [...spendingChecks, Payee.repeat, Limit.missed] as const

export const depositChecks = [
  Market.unknownMarket,
  Payee.blocked,
  Risk.riskTooHigh,
  Risk.liquidityTooLow,
  Risk.leverage,
  Risk.protocolBlocked,
  Risk.protocolNotAllowed,
  Risk.overShare,
  Risk.overExposure,
  Risk.overDailyShare,
  Risk.belowEarnReserve,
  Risk.tooManyDeposits,
  Risk.depositCooldown,
  Risk.askFirst,
  Vault.noVault,
  Vault.frozen,
  Market.noMandate,
  Market.notListed('List it'),
  Market.wrongAsset,
  Market.outOfBounds('in'),
  Market.overDepositCap,
  Vault.insufficientFunds({ offerEarnings: false }),
  { ...Vault.belowReserve, verdict: 'deny' },
  Limit.unconfirmedRules,
] as const

export const withdrawalChecks = [
  Vault.noVault,
  Vault.frozen,
  Market.noMandate,
  Market.notListed('Take the money out'),
  Market.wrongAsset,
  Market.outOfBounds('out'),
  Market.overPosition,
  Market.locked,
] as const

// A rule that no listed check reads would be stored and then ignored. This line makes that a type error.
true satisfies ReadsEveryRule<(typeof paymentChecks | typeof depositChecks | typeof withdrawalChecks)[number]>

/** The rules that bear on every payment, whoever orders it and whoever is paid. Goals are shown apart from them. */
export const rulesForAllPayments = paymentChecks
  .flatMap(({ rules }) => Object.entries(rules))
  .filter(([kind, which]) => (which === 'single' || which === 'all') && kind !== 'goal')
  .map(([kind]) => kind as RuleName)
