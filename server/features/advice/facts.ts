import { FORECAST_DAYS } from '../../../shared/api/forecast.ts'
import * as Calendar from '../../../shared/calendar.ts'
import * as Money from '../../../shared/money.ts'
import { DAY, PERIODS, type Period } from '../../../shared/time.ts'
import { counted } from '../../../shared/words.ts'
import type { Core } from '../../core.ts'
import type { Scope } from '../../journal/journal.ts'
import { localDate } from '../../memory/local-time.ts'
import { forecast } from '../forecast/forecast.ts'
import type { Fact } from '../intent/answers/answer.ts'
import { UNNAMED } from '../query/groups.ts'
import type { Filter } from '../query/query.ts'
import { run } from '../query/run.ts'
import { percent } from '../query/wording.ts'
import { DAYS, type Figures, figuresOf } from './figures.ts'
import { inAndOut, largestCategory, type Observation, observe } from './observations.ts'

// The owner's own figures that bear on one kind of advice.

/** What advice was asked about: a sum, which may repeat, or a kind of spending. */
export type Matter = {
  amount?: string | undefined
  period?: Period | undefined
  topic?: { name: string; filter: Partial<Filter> } | undefined
}

type Describe = (figures: Figures, matter: Matter, at: Scope) => Promise<string | undefined> | ReturnType<Observation>

const LATELY = `In the last ${DAYS} days`

/** What a month costs, over as many as 60 days. Undefined if the records are too short. */
function monthly({ spent, spentBefore, days }: Figures): { month: bigint; covered: number } | undefined {
  const total = spent.total + spentBefore.total
  const covered = spentBefore.count > 0 ? 2 * DAYS : days
  if (total === 0n || covered < DAYS / 2) return undefined
  return { month: Money.toCents((total * BigInt(DAYS)) / BigInt(covered)), covered }
}

const cushion: Describe = (figures) => {
  const { month, covered = 0 } = monthly(figures) ?? {}
  if (!month) return 'I know too little of your spending to put a figure on a cushion.'
  return `In the last ${counted(covered, 'day')} you spent about ${Money.usdc(month)} a month, which makes ${Money.display(3n * month)} to ${Money.usdc(6n * month)} for a cushion of three to six months.`
}

const lasts: Describe = (figures) => {
  const { month, covered = 0 } = monthly(figures) ?? {}
  const { overview, ledger } = figures
  const [funds, where] = overview.vault ? [Money.from(overview.available), 'vault'] : [ledger, 'ledger']
  if (!month || !funds) return undefined
  return `In the last ${counted(covered, 'day')} you spent about ${Money.usdc(month)} a month. At that pace, with nothing coming in, the ${Money.usdc(funds)} in your ${where} lasts about ${counted(Number((funds * BigInt(DAYS)) / month), 'day')}.`
}

const weekly: Describe = (figures) => {
  const { month, covered = 0 } = monthly(figures) ?? {}
  if (!month) return undefined
  return `In the last ${counted(covered, 'day')} you spent about ${Money.usdc(Money.toCents((month * 7n) / BigInt(DAYS)))} a week, or ${Money.display(month)} a month, bills included.`
}

function shareOfIncome(words: string, parts: bigint): Describe {
  return ({ income: { total } }) =>
    total > 0n && `${LATELY} ${Money.usdc(total)} came in, so ${words} ${Money.usdc(Money.toCents(total / parts))}.`
}

const spare: Describe = async (_, { amount, period }, at) => {
  const { safe } = await forecast(at, FORECAST_DAYS)
  if (safe === null) return undefined
  const free = safe.startsWith('-') ? 0n : Money.from(safe)
  const now = `After what is set aside and what falls due in ${FORECAST_DAYS} days, ${Money.usdc(free)} is safe to spend`
  if (!amount || period) return `${now}.`
  const sum = Money.from(amount)
  return `${now}, so ${Money.display(sum)} ${sum > free ? 'is more than you can spare' : `would leave ${Money.display(free - sum)}`}.`
}

const weight: Describe = async (figures, { amount, period, topic }, at) => {
  const { income, spent } = figures
  const ofIncome = (sum: bigint): string =>
    `${percent(sum, income.total)} of the ${Money.usdc(income.total)} that came in`
  if (amount && income.total > 0n) {
    const sum = Money.toCents((Money.from(amount) * BigInt(DAYS)) / BigInt(period ? PERIODS[period] / DAY : DAYS))
    const rate = period && period !== 'month' ? ` is about ${Money.display(sum)} a month, which` : ''
    return `${Money.usdc(amount)}${period ? ` a ${period}` : ''}${rate} is ${ofIncome(sum)} over the last ${DAYS} days.`
  }
  if (!topic || spent.total === 0n) return [inAndOut(figures), largestCategory(figures)].filter(Boolean).join(' ')
  const last = await localDate(at)
  const span = { first: Calendar.addDays(last, 1 - DAYS), last }
  const { total } = await run(at, { filter: { ...topic.filter, direction: 'out', span }, shape: { type: 'total' } })
  return `${LATELY} ${topic.name} took ${Money.usdc(total)}: ${percent(total, spent.total)} of your spending${income.total > 0n ? `, and ${ofIncome(total)}` : ''}.`
}

const payers: Describe = ({ income: { total, groups } }) => {
  const [top] = groups
  if (!top) return undefined
  const from = top.label === UNNAMED ? '' : `, and ${percent(top.total, total)} of it was from ${top.name ?? top.label}`
  return `${LATELY} ${Money.usdc(total)} came in${from}.`
}

const goal: Describe = ({ goals }) => {
  const open = goals.find(({ target, setAside }) => target && Money.from(setAside) < Money.from(target))
  return open?.target && `${open.name} still needs ${Money.usdc(Money.from(open.target) - Money.from(open.setAside))}.`
}

const observations: Describe = (figures) =>
  observe(figures)
    .map((text) => `• ${text}`)
    .join('\n') ||
  'I have too little to go on. Tell me what you earn and spend, as in “spent 12 on lunch”, and ask again.'

const FACTS: Record<Fact, Describe> = {
  observations,
  cushion,
  lasts,
  weekly,
  spare,
  weight,
  payers,
  goal,
  inAndOut,
  largest: largestCategory,
  tenth: shareOfIncome('each 10% is', 10n),
  raise: shareOfIncome('10% more would have added', 10n),
  fifth: shareOfIncome('20% is', 5n),
  third: shareOfIncome('a third is', 3n),
}

/** A line for each of these facts that the records bear out. */
export async function describeFacts(core: Core, at: Scope, facts: readonly Fact[], matter: Matter): Promise<string[]> {
  if (!facts[0]) return []
  const figures = await figuresOf(core, at)
  const lines = await Promise.all(facts.map((fact) => FACTS[fact](figures, matter, at)))
  return lines.flatMap((line) => line || [])
}
