import * as Money from '../../../shared/money.ts'
import { counted } from '../../../shared/words.ts'
import { UNNAMED } from '../query/groups.ts'
import { percent } from '../query/wording.ts'
import { DAYS, type Figures } from './figures.ts'

const MAX_OBSERVATIONS = 5

/** With fewer days of records than this, a weekly rate would be a guess. */
const MIN_DAYS_FOR_A_RATE = 14

/** A rise in a category is worth a mention from this amount, if it is also half as much again. */
const MIN_RISE = 20n * Money.UNIT

export type Observation = (figures: Figures) => string | string[] | false | undefined

/** The weekly rate of a total, to the cent. Undefined if the records are too short. */
function weekly(total: bigint, { days }: Figures): bigint | undefined {
  return days >= MIN_DAYS_FOR_A_RATE ? Money.toCents((total * 7n) / BigInt(days)) : undefined
}

const vaultShort: Observation = ({ scheduled, overview }) => {
  const short = Money.left(scheduled, Money.from(overview.available))
  return (
    short > 0n &&
    `${Money.usdc(scheduled)} is scheduled in the next ${DAYS} days, and your vault has ${Money.display(overview.available)}. Add ${Money.display(short)} to cover it.`
  )
}

const budgetsUsed: Observation = ({ overview }) =>
  overview.budgets
    .filter(({ amount, spent }) => spent !== '0' && Money.from(spent) * 5n >= Money.from(amount) * 4n)
    .map(
      ({ amount, spent, period }) =>
        `Your vault has spent ${Money.display(spent)} of your budget of ${Money.usdc(amount)} a ${period}.`,
    )

export const inAndOut: Observation = ({ income, spent }) => {
  if (spent.total + income.total === 0n) return undefined
  const both = `In the last ${DAYS} days ${Money.usdc(income.total)} came in and ${Money.display(spent.total)} went out`
  if (spent.total > income.total)
    return `${both}, so you spent ${Money.display(spent.total - income.total)} more than you got.`
  return `${both}, so you kept ${percent(income.total - spent.total, income.total)} of it.`
}

const runway: Observation = (figures) => {
  const { ledger, spent, income } = figures
  const rate = weekly(spent.total, figures)
  if (ledger === undefined || !rate || spent.total <= income.total) return undefined
  const weeks = Number(ledger / rate)
  const lasts = weeks > 0 ? `about ${counted(weeks, 'week')}` : 'less than a week'
  return `At ${Money.usdc(rate)} a week and with no more income, the ${Money.display(ledger)} in your ledger lasts ${lasts}.`
}

const goalPace: Observation = (figures) => {
  const { goals, income, spent } = figures
  const goal = goals.find(({ perWeek }) => perWeek)
  const kept = weekly(Money.left(income.total, spent.total), figures)
  if (!goal?.perWeek) return undefined
  const needs = `${goal.name} needs ${Money.usdc(goal.perWeek)} a week to be there in time`
  return kept === undefined ? `${needs}.` : `${needs}, and lately you have kept ${Money.display(kept)} a week.`
}

const habits: Observation = ({ habits }) =>
  habits
    .filter(({ total }) => total > 0n)
    .map(
      ({ text, category, total }) =>
        `You told me: “${text}”. In the last ${DAYS} days ${category} took ${Money.usdc(total)}.`,
    )

export const largestCategory: Observation = ({ spent }) => {
  const top = spent.groups.find(({ label }) => label !== UNNAMED)
  if (!top || top !== spent.groups[0] || spent.groups.length < 2) return undefined
  return `Your largest cost in the last ${DAYS} days was ${top.label}: ${Money.usdc(top.total)}, or ${percent(top.total, spent.total)} of all that you spent.`
}

const sharpestRise: Observation = ({ spent, spentBefore }) => {
  const [rise] = spent.groups
    .map(({ label, total }) => ({
      label,
      total,
      before: spentBefore.groups.find((one) => one.label === label)?.total ?? 0n,
    }))
    .filter(
      ({ label, total, before }) =>
        label !== UNNAMED && before > 0n && total - before >= MIN_RISE && 2n * total >= 3n * before,
    )
    .sort((a, b) => Number(b.total - b.before - (a.total - a.before)))
  return (
    rise &&
    `Spending on ${rise.label} rose to ${Money.usdc(rise.total)}, from ${Money.display(rise.before)} in the ${DAYS} days before.`
  )
}

const onePayer: Observation = ({ income }) => {
  const [top, second] = income.groups
  if (!top || !second || top.label === UNNAMED || top.total * 4n < income.total * 3n) return undefined
  return `${percent(top.total, income.total)} of your income in the last ${DAYS} days came from ${top.label}.`
}

const nothingAside: Observation = ({ goals, income, spent }) =>
  income.total > spent.total &&
  goals.length === 0 &&
  'You have no goal yet. Name one, as in “I’m saving 500 for a bike”, and I can guard what you set aside.'

/** The most pressing first. */
const OBSERVATIONS: Observation[] = [
  ({ missed }) => missed,
  vaultShort,
  budgetsUsed,
  inAndOut,
  runway,
  goalPace,
  sharpestRise,
  habits,
  largestCategory,
  onePayer,
  nothingAside,
]

/** What is worth saying about an owner's figures, a sentence or two each. */
export function observe(figures: Figures): string[] {
  return OBSERVATIONS.flatMap((observation) => observation(figures) || []).slice(0, MAX_OBSERVATIONS)
}
