import { z } from 'zod'
import * as Calendar from '../../../../../shared/calendar.ts'
import * as Dates from '../../../../../shared/dates.ts'
import type { Value } from '../../../../../shared/kinds/index.ts'
import { describeRate, type Standing } from '../../../../../shared/kinds/standing.ts'
import * as Money from '../../../../../shared/money.ts'
import { counted, list } from '../../../../../shared/words.ts'
import { examples } from '../../../intent/examples/index.ts'
import { HandOver } from '../../../intent/intent.ts'
import { fitting } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Goals from '../../../ledger/goals.ts'
import { assertMemoryOn } from '../../changes.ts'
import { define, type Turn } from '../../definition.ts'
import { leftOver } from '../money/repeating.ts'
import { todayOf } from '../past/answer.ts'
import { SHOW } from '../phrases.ts'
import { deadline } from './deadline.ts'
import { ABOUT_A_GOAL, KNOWN, MAX_LISTED, withoutSuffix } from './goal-words.ts'
import { goalsIn, goalToFill } from './which-goal.ts'

const PER = '(a|per|each|every) (per: day|week|month)'
const RATE = '({weekly:amount} (a|per|each|every) week|{monthly:amount} (a|per|each|every) month)'
const PRICED = ['addBill', 'afford', 'iOwe'] as const
const DAYS_IN = { day: 1, week: 7, month: 30.5 }

/** Says when a goal will be reached at the pace at which money has been set aside for it. */
function describePace(left: bigint, pace: bigint | undefined, today: string): string {
  const head = `${Money.usdc(left)} to go.`
  if (!pace) return `${head} Once you have set money aside over a week or more, I can tell when you’ll get there.`
  const weeks = Number((left + pace - 1n) / pace)
  const when =
    weeks > 520
      ? 'more than ten years'
      : `about ${counted(weeks, 'week')}, until ${Dates.format(Calendar.addDays(today, 7 * weeks))}`
  return `${head} At your pace so far, ${Money.display(pace)} a week, that takes ${when}.`
}

/** What the owner asked about: a date or a rate to try, or the period (`per`) for which they want the rate. */
type Plan = {
  date?: string | undefined
  weekly?: string | undefined
  monthly?: string | undefined
  per?: keyof typeof DAYS_IN | undefined
}

/** An equal part of a sum, rounded up to a cent. */
function part(sum: bigint, parts: number): bigint {
  const step = BigInt(Math.max(1, parts)) * Money.CENT
  return ((sum + step - 1n) / step) * Money.CENT
}

/** Says how long what is left takes at a rate, and what rate a date needs. */
function describePlan(left: bigint, { date, weekly, monthly, per }: Plan, today: string): string | undefined {
  const days = date ? Calendar.daysBetween(today, date) : 0
  const periods = { day: days, week: Math.ceil(days / 7), month: Math.round(days / DAYS_IN.month) }
  const others = (['day', 'month'] as const)
    .filter((unit) => unit === per || (unit === 'month' && periods.month > 0))
    .map((unit) => `${Money.display(part(left, periods[unit]))} a ${unit}`)
  const needed =
    date && days > 0
      ? `To get there by ${Dates.format(date)}, set aside ${Money.usdc(part(left, periods.week))} a week.${others[0] ? ` That is about ${others.join(', or ')}.` : ''}`
      : undefined
  const rate = weekly ?? monthly
  if (rate) {
    const [unit, each] = [weekly ? 'week' : 'month', Money.from(rate)] as const
    const count = Number((left + each - 1n) / each)
    const takes = `At ${Money.usdc(each)} a ${unit}, the rest takes ${counted(count, unit)}`
    if (!date || !needed) return `${takes}.`
    return count <= periods[unit]
      ? `${takes}, in time for ${Dates.format(date)}.`
      : `${takes}, which is too slow. ${needed}`
  }
  if (needed || !per) return needed
  const options = [3, 6, 12].map(
    (months) =>
      `${Money.display(part(left, Math.round((months * DAYS_IN.month) / DAYS_IN[per])))} a ${per} over ${months} months`,
  )
  return `It has no date ahead, so that depends: ${list(options)}. By when do you want it?`
}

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

export const goalProgress = define({
  kind: 'recall',
  name: 'goalProgress',
  help: { group: 'Ledger and goals', label: 'See how my goals are going', say: 'what am I saving for?' },
  examples: examples.goalProgress,
  slots: {
    date: deadline,
    weekly: Slot.amount({ find: ['{@:amount} ((a|per|each|every|/) (week|wk)|weekly)'] }),
    monthly: Slot.amount({ find: ['{@:amount} ((a|per|each|every|/) (month|mo)|monthly)'] }),
    per: Slot.choice({ day: 'day|daily', week: 'week|weekly', month: 'month|monthly' }),
    reach: Slot.flag(
      'realistic|realistically|doable|feasible|possible|manageable|(hit|reach|afford|manage|do) (both|them|all)',
    ),
    total: Slot.flag('together|altogether|total|combined|overall|across'),
    goal: Slot.text(),
    onGoals: Slot.custom({
      schema: z.literal(true),
      read: ({ line }) =>
        /\b(?:goals?|funds?|pots?|savings|saved|saving (?:up )?for|progress)\b/i.test(line.text) || undefined,
    }),
    several: Slot.custom({
      schema: z.array(z.string()),
      read: (said) => (goalsIn(said)[0] ? goalsIn(said) : undefined),
    }),
    /** A bill or a price to save up for, which is no goal. */
    sum: Slot.amount({ find: ['(get|get to|reach|hit|have|to save|for) {@:figure}'] }),
    about: { ...Slot.text([KNOWN, '(for|hit|reach|towards|on) [my|the] {@:noun}']), read: goalToFill },
  },
  sequels: [
    {
      after: PRICED,
      pattern: `how much [${PER}] (do|would|should) i [need|have] [to] (save|(put|set) (away|aside)) [${PER}] [for (it|that)]`,
      carry: ({ amount, when, due, date = due ?? (when as { date?: string } | undefined)?.date }) =>
        amount ? { sum: amount, date } : undefined,
    },
    {
      after: ABOUT_A_GOAL,
      pattern:
        '(reach: is (that|it|this) [even] (realistic|doable|feasible|possible|manageable)|can i [realistically] (manage|do) (that|it))',
      carry: ({ goal, about, date }) => ({ about: goal ?? about, date }),
    },
    {
      after: ABOUT_A_GOAL,
      pattern: `how (far [along|off|away]|close) am i|(how much|what) [is] (left|more) [to go]|how is (it|that) going|when (will|do|would) i (get there|(reach|hit|have) (it|{number})) [then]
        |how long [will (it|that) take|to go]|how much [${PER}] (do|would|should) i [need|have] [to] [save|(put|set) (away|aside)] [${PER}] [to get there]
        |(how much|what) [${PER}] [is|does|would] [that|it] [be|come to|work out (to|at)] ${PER}|how much ${PER} [is|would] (that|it) [be]`,
      carry: ({ goal, about }) => ({ about: goal ?? about }),
    },
    {
      after: ABOUT_A_GOAL,
      pattern: `((can|could|will|would) i (do (it|that)|make it|get there) (with|on|at|if i (save|do))|what (if i (save|saved|do|did)|about)) ${RATE}
        |(is|would) ${RATE} [be] enough`,
      carry: ({ goal, about }) => ({ about: goal ?? about }),
    },
  ],
  patterns: [
    `what am i saving [up] for|[${SHOW}] [all] [my|the] ([savings] (goal|goals)|progress)|what goals do i have`,
    'how (much (have i|did i) (saved|save|set aside)|(close|far) am i) [(for|to|from|towards) {about:phrase}] [goal]',
    'how (is|are) (my|the) [{about:phrase}] (goal|goals|fund|savings) [going|doing|coming along]',
    'how am i doing (on|with) (my|the) [{about:phrase}] (goal|goals|fund)',
    'how much (more do i need|is left to save) [for {about:phrase}]',
    '(how long (until|till|before) i [can]|when (can|will) i [be able to]) (buy|afford|hit|reach) {about:phrase}',
  ],
  changedBy: ({ goal, about = goal }) => new HandOver('setGoal', { goal: about, known: true }),
  follow: (before, said) => ({
    ...before,
    ...(said.about && { several: undefined }),
    ...((said.weekly ?? said.monthly) && { weekly: undefined, monthly: undefined }),
    ...said,
  }),
  resolve({ goal, about: named, sum: said, onGoals, several, ...plan }, scene) {
    // Straight after a price or a debt, "what if I save 200 a month" is about that, and not about some other goal.
    const isOnPrice = !onGoals && !goal && !plan.total && PRICED.some((name) => name === scene.last?.intent)
    const sum = said ?? (isOnPrice ? (scene.last?.frames[0]?.slots.amount as string | undefined) : undefined)
    const isTarget = fitting(scene, ['goal'], '').some(({ value }) => value.target === said && said)
    const about = named ?? (plan.total ? undefined : goal)
    const meant = several
      ? fitting(scene, ['goal'], '').filter(({ subject }) => several.includes(subject))
      : fitting(scene, ['goal'], withoutSuffix(about))
    const rateOf = (subject: string): Standing | undefined =>
      scene.memories.find((one) => one.kind === 'standing' && one.subject === subject)?.value as Standing | undefined
    return {
      ...plan,
      ...(several && { total: true as const }),
      sum: named || isTarget ? undefined : sum,
      kinds: ['goal'],
      about: withoutSuffix(about) || undefined,
      subjects: meant.map(({ subject }) => subject),
      meant: meant.slice(0, MAX_LISTED).map(({ subject, value, draft }) => ({
        subject,
        drafted: draft && (value as Value<'goal'>),
        standing: rateOf(subject),
        isRateDrafted: scene.memories.some((one) => one.kind === 'standing' && one.subject === subject && one.draft),
      })),
    }
  },
  async answer(turn, { about, meant = [], reach, total, sum: price, ...plan }) {
    assertMemoryOn(turn)
    const today = todayOf(turn)
    if (price)
      return { reply: `For ${Money.usdc(price)}: ${describePlan(Money.from(price), { per: 'week', ...plan }, today)}` }
    const all = await Goals.list(turn.at, today)
    const linesOf = ({ subject, drafted, standing, isRateDrafted }: (typeof meant)[number]): string[] => [
      ...all
        .filter((one) => one.subject === subject)
        .map((one) => Goals.describe(meant[1] ? one : { ...one, perWeek: undefined })),
      ...(drafted ? [describeDrafted(drafted)] : []),
      ...(standing ? [`${isRateDrafted ? 'A draft would' : 'I'} set aside ${describeRate(standing)} for it.`] : []),
    ]
    const [one, another] = meant
    if (!one && !all[0]) return { reply: 'You have no goal yet. Start with “I’m saving 500 for a bike”.' }
    const goals = meant.flatMap(({ subject, drafted }) => drafted ?? all.find((goal) => goal.subject === subject) ?? [])
    const reached = reach
      ? [
          await describeReach(
            turn,
            goals.map((goal) => ({ ...goal, date: plan.date ?? goal.date })),
          ),
        ].filter(Boolean)
      : []
    const planFor = ({ subject, drafted }: (typeof meant)[number]): string[] => {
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
      const head = `${one ? '' : `No goal is called “${about}”. `}Your goals:`
      return { reply: [head, ...lines.map((line) => `• ${line}`), ...sum, ...reached].join('\n') }
    }
    const stored = all.find(({ subject }) => subject === one.subject)
    const left = one.drafted ? leftOf(one.drafted) : Money.from(stored?.left ?? '0')
    const isAsked = plan.date ?? plan.weekly ?? plan.monthly ?? plan.per
    const tried = {
      ...(isAsked ? plan : { weekly: one.standing?.weekly }),
      date: plan.date ?? (one.drafted ?? stored)?.date,
    }
    const planned = left > 0n ? describePlan(left, tried, today) : undefined
    const pace = stored && !one.drafted && left > 0n ? await Goals.weeklyPace(turn.at, stored) : undefined
    const toGo =
      left === 0n || one.drafted
        ? ''
        : planned && (isAsked || !pace)
          ? `${Money.usdc(left)} to go.`
          : describePace(left, pace, today)
    return { reply: [...linesOf(one), toGo, planned, ...reached].filter(Boolean).join(' ') }
  },
})
