import * as Calendar from '../../../../../shared/calendar.ts'
import * as Dates from '../../../../../shared/dates.ts'
import type { Value } from '../../../../../shared/kinds/index.ts'
import { describeRate, type Standing } from '../../../../../shared/kinds/standing.ts'
import * as Money from '../../../../../shared/money.ts'
import { counted } from '../../../../../shared/words.ts'
import * as Goals from '../../../ledger/goals.ts'
import { assertMemoryOn } from '../../changes.ts'
import type { Outcome, Turn } from '../../definition.ts'
import { DAYS_IN, describePace, describePlan, part } from '../money/pace.ts'
import { leftOver } from '../money/repeating.ts'
import { todayOf } from '../past/answer.ts'
import { MAX_LISTED } from './goal-words.ts'

// The answer to a question about goals, or about a sum to save up.

const MAX_PERIODS = 1200

type Plan = Parameters<typeof describePlan>[1] & { start?: string | undefined }

/** A goal that the question is about, with what a draft would make of it. */
type Meant = {
  subject: string
  drafted: Value<'goal'> | undefined
  standing: Standing | undefined
  isRateDrafted: boolean
}

export type Asked = Plan & { meant?: Meant[]; share?: number | undefined } & Partial<
    Record<'about' | 'lump' | 'target' | 'sum', string | undefined>
  > &
  Partial<Record<'reach' | 'total' | 'byThen' | 'accrues' | 'astray', true | undefined>>

function leftOf({ target = '0', setAside }: Value<'goal'>): bigint {
  return Money.left(Money.from(target), Money.from(setAside))
}

function describeDrafted(goal: Value<'goal'>): string {
  const held = goal.target
    ? `${Money.display(goal.setAside)} of ${Money.usdc(goal.target)} set aside, and ${Money.usdc(leftOf(goal))} to go`
    : `${Money.usdc(goal.setAside)} set aside, and no target`
  return `Once you confirm its draft, ${goal.name} has ${held}.`
}

/** What some goals need between them, held against what the last 30 days left over. */
async function describeReach(turn: Turn, goals: Value<'goal'>[]): Promise<string> {
  const today = todayOf(turn)
  const left = Money.sum(goals.map(leftOf))
  if (left === 0n) return ''
  const { spare, words } = await leftOver(turn)
  const monthly = Money.sum(
    goals.map((goal) =>
      goal.date ? part(leftOf(goal), Math.round(Calendar.daysBetween(today, goal.date) / DAYS_IN.month)) : 0n,
    ),
  )
  const verdict = monthly
    ? `${goals[1] ? 'Their dates need' : 'Its date needs'} about ${Money.display(monthly)} a month, which is ${monthly <= spare ? 'within' : 'more than'} that.`
    : spare > 0n && `With all of that saved, it takes ${counted(Number((left + spare - 1n) / spare), 'month')}.`
  return [goals[1] && `Together, ${Money.usdc(left)} is still to go.`, words, verdict].filter(Boolean).join(' ')
}

/** `describePlan`, with the day on which a rate gets there. */
function describeWhen(left: bigint, plan: Plan, today: string): string | undefined {
  const [start, rate] = [plan.start ?? today, plan.weekly ?? plan.monthly]
  const words = describePlan(left, plan, start)
  const count = rate ? Number((left + Money.from(rate) - 1n) / Money.from(rate)) : 0
  const from = words && plan.start ? `Starting on ${Dates.format(start)}: ` : ''
  if (!words || !count || count > MAX_PERIODS) return words && from + words
  const day = plan.weekly ? Calendar.addDays(start, 7 * count) : Calendar.addMonths(start, count)
  return from + words.replace(/\.(?= |$)/, `. You would be there on ${Dates.format(day)}.`)
}

/** What a rate puts aside by a date, on top of what is `held`. */
function describeAccrued(
  { weekly, monthly, date, start }: Plan,
  held: bigint,
  today: string,
  aim = 0n,
): string | undefined {
  const [rate, unit] = [weekly ?? monthly, weekly ? 'week' : 'month'] as const
  if (!rate || !date) return undefined
  const count = Math.max(0, Math.round(Calendar.daysBetween(start ?? today, date) / DAYS_IN[unit]))
  const saved = Money.from(rate) * BigInt(count)
  const more = held ? `, or ${Money.display(saved + held)} with the ${Money.display(held)} that you start with` : ''
  return `By ${Dates.format(date)} that is ${Money.usdc(saved)}, from ${counted(count, unit)} at ${Money.display(rate)}${more}${aim > saved + held ? `, which leaves ${Money.display(aim - saved - held)} to go` : ''}.`
}

export async function describeGoals(turn: Turn, asked: Asked): Promise<Outcome> {
  const { about, meant = [], reach, total, byThen, lump, target, share, accrues, astray, sum: price, ...plan } = asked
  assertMemoryOn(turn)
  const today = todayOf(turn)
  const accrued = (held: bigint, aim?: bigint): string | undefined =>
    accrues && describeAccrued(plan, held + Money.from(lump ?? '0'), today, aim)
  const alone = !about && !total && accrued(0n)
  if (alone) return { reply: alone }
  if (price) {
    const rest = Money.left(Money.from(target ?? price), Money.from(lump ?? '0'))
    const head = `For ${Money.usdc(target ?? price)}${lump ? `, less ${Money.display(lump)}` : ''}`
    return { reply: `${head}: ${describeWhen(rest, { per: 'week', ...plan }, today)}` }
  }
  const all = await Goals.list(turn.at, today)
  if (astray && all[0])
    return { reply: `How much do you want to reach? Give me the sum, or name a goal, such as ${all[0].name}.` }
  const linesOf = ({ subject, drafted, standing, isRateDrafted }: Meant): string[] => [
    ...all
      .filter((one) => one.subject === subject)
      .map((one) => Goals.describe(meant[1] ? one : { ...one, perWeek: undefined })),
    ...(drafted ? [describeDrafted(drafted)] : []),
    ...(standing ? [`${isRateDrafted ? 'A draft would' : 'I'} set aside ${describeRate(standing)} for it.`] : []),
  ]
  const [one, another] = meant
  if (!one && !all[0]) return { reply: 'You have no goal yet. Start with “I’m saving 500 for a bike”.' }
  const goals = meant.flatMap(({ subject, drafted }) => drafted ?? all.find((goal) => goal.subject === subject) ?? [])
  if (byThen)
    plan.date ??= goals
      .flatMap(({ date }) => date ?? [])
      .sort()
      .at(-1)
  const reached = reach
    ? [
        await describeReach(
          turn,
          goals.map((goal) => ({ ...goal, date: plan.date ?? goal.date })),
        ),
      ].filter(Boolean)
    : []
  const planFor = ({ subject, drafted }: Meant): string[] => {
    const goal = drafted ?? all.find((stored) => stored.subject === subject)
    const wanted = goal && plan.per && leftOf(goal) > 0n && (plan.date ?? goal.date)
    return wanted ? [describePlan(leftOf(goal), { per: plan.per, date: wanted }, today) ?? []].flat() : []
  }
  if (!one || another) {
    const order = ({ subject }: { subject: string }): number => all.findIndex((goal) => goal.subject === subject)
    const lines = one
      ? meant.toSorted((a, b) => order(a) - order(b)).map((goal) => [...linesOf(goal), ...planFor(goal)].join(' '))
      : all.slice(0, MAX_LISTED).map(Goals.describe)
    const held = Money.sum(goals.map(({ setAside }) => Money.from(setAside)))
    const sum =
      total && one
        ? [
            `In all, ${Money.usdc(held)} is set aside and ${Money.display(Money.sum(goals.map(leftOf)))} is to go${meant.some(({ drafted }) => drafted) ? ', counting drafts' : ''}.`,
          ]
        : []
    const rest = Money.left(Money.sum(goals.map(leftOf)), Money.from(lump ?? '0'))
    const together = one && rest > 0n && (plan.date ?? plan.weekly ?? plan.monthly) && describeWhen(rest, plan, today)
    if (together) sum.push(`For all of them, with ${Money.usdc(rest)} to go: ${accrued(held) ?? together}`)
    const head = `${one ? '' : `No goal is called “${about}”. `}Your goals:`
    return { reply: [head, ...lines.map((line) => `• ${line}`), ...sum, ...reached].join('\n') }
  }
  const stored = all.find(({ subject }) => subject === one.subject)
  const goal = one.drafted ?? stored
  const whole = Money.from(target ?? goal?.target ?? '0')
  const aim = share ? Money.toCents((whole * BigInt(Math.round(share * 100))) / 10_000n) : whole
  const held = Money.from(goal?.setAside ?? '0')
  const left = Money.left(aim, held + Money.from(lump ?? '0'))
  const more = lump && `With ${Money.display(lump)} more in it${left ? ':' : ', you would be there.'}`
  const isAsked = plan.date ?? plan.weekly ?? plan.monthly ?? plan.per
  const tried = {
    ...(isAsked ? plan : { weekly: one.standing?.weekly }),
    date: plan.date ?? goal?.date,
  }
  const planned = left > 0n ? describeWhen(left, { ...tried, start: plan.start }, today) : undefined
  const pace = stored && !one.drafted && left > 0n ? await Goals.weeklyPace(turn.at, stored) : undefined
  const toGo =
    left === 0n || (one.drafted && !share && !target && !lump)
      ? ''
      : planned && (isAsked || !pace)
        ? `${Money.usdc(left)} to go.`
        : describePace(left, pace, today)
  const costs = share
    ? `${share}% of it is ${Money.display(aim)}${left ? ':' : ', so you are there.'}`
    : target &&
      target !== goal?.target &&
      `Say that you need ${Money.display(target)}${left ? '.' : ': you are there.'}`
  return {
    reply: [accrued(held, aim), ...linesOf(one), costs, more, toGo, planned, ...reached].filter(Boolean).join(' '),
  }
}
