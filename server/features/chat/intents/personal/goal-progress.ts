import { z } from 'zod'
import * as f from '../../../../../shared/api/fields.ts'
import * as Calendar from '../../../../../shared/calendar.ts'
import * as Dates from '../../../../../shared/dates.ts'
import type { Value } from '../../../../../shared/kinds/index.ts'
import { describeRate, type Standing } from '../../../../../shared/kinds/standing.ts'
import * as Money from '../../../../../shared/money.ts'
import { counted } from '../../../../../shared/words.ts'
import { examples } from '../../../intent/examples/index.ts'
import { everywhere, seek } from '../../../intent/grammar/seek.ts'
import { HandOver } from '../../../intent/intent.ts'
import { fitting } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Goals from '../../../ledger/goals.ts'
import { assertMemoryOn } from '../../changes.ts'
import type { Turn } from '../../definition.ts'
import { defineFigure } from '../money/left-out.ts'
import { DAYS_IN, describePace, describePlan, part } from '../money/pace.ts'
import { leftOver } from '../money/repeating.ts'
import { dayOf } from '../money/spoken-sums.ts'
import { todayOf } from '../past/answer.ts'
import { SHOW } from '../phrases.ts'
import { deadline } from './deadline.ts'
import { ABOUT_A_GOAL, KNOWN, MAX_LISTED, withoutSuffix } from './goal-words.ts'
import { goalsIn, goalToFill } from './which-goal.ts'

const PER = '(a|per|each|every) (per: day|week|month)'
const RATE = '({weekly:amount} (a|per|each|every) week|{monthly:amount} (a|per|each|every) month)'
const PUT = '[only|just] (save|saved|do|did|put|add|added|pay|paid) [in|away|aside|back|it off at]'
const LUMP = '(put|add|added) [in]|(start|started) with|already (have|had)|(gives|give|gave|sends) me|(chips|puts) in'
const SAME_AGAIN = '(do|did|put|add) (that|the same) [much|amount] [in|away|aside] (each|every) (week|month)'
const FROM = '(start|starting|beginning) [saving] [in|on|from] {first:date}|from {first:future}'
const PRICED = ['addBill', 'afford', 'iOwe'] as const

/** An amount with its rhythm, wherever it stands: a pattern may have taken it for part of the goal's name. */
function rate(rhythm: string): Slot.Slot<string> {
  const slot = Slot.amount({ find: [`{@:amount} (${rhythm})`] })
  return { ...slot, read: (said, name) => slot.read(said, name) ?? seek(said, `{amount} (${rhythm})`)?.amountIfAny() }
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

/** What a further question about a goal, or about a price to save up for, takes from the one before. */
function carry(slots: Record<string, unknown>): Record<string, unknown> {
  const { goal, about, sum, priced, date, several, lump, target, start } = slots
  return { about: goal ?? about, sum, priced, date, several, lump, target, start }
}

export const goalProgress = defineFigure({
  kind: 'recall',
  name: 'goalProgress',
  help: { group: 'Ledger and goals', label: 'See how my goals are going', say: 'what am I saving for?' },
  examples: examples.goalProgress,
  slots: {
    // These come first, since a date would take the "at 150 a" of "at 150 a month" for a time of day.
    weekly: rate('(a|per|each|every|/) (week|wk)|weekly'),
    monthly: rate('(a|per|each|every|/) (month|mo)|monthly'),
    fortnightly: rate('every (two|2|other) (week|weeks)|a fortnight|fortnightly|biweekly'),
    target: Slot.amount({ find: ['(it|that) (costs|cost) {@:amount}'] }),
    start: Slot.custom({ schema: z.iso.date(), find: [FROM], read: (said) => everywhere(said, FROM).map(dayOf)[0] }),
    date: {
      ...deadline,
      // A day that follows a vague time, as in "by spring break, March 15", is the one that is meant.
      read: (said, name) => deadline.read((said.has('vague') && seek(said, '{date:future}')) || said, name),
    } satisfies typeof deadline,
    /** Set where the date of one goal is meant for all. */
    byThen: Slot.flag('by then|by (that|the same) (date|time)'),
    /** A sum that would go in at once, and one that stands in for the rate that was last spoken of. */
    lump: Slot.amount({ find: [`(${LUMP}) [another] {@:amount} [in] [now|today|at once|up front|upfront]`] }),
    instead: Slot.custom({
      schema: f.amount,
      read: (said, name) => said.amountIfAny(name) ?? (seek(said, SAME_AGAIN) && said.scene.figure?.amount),
    }),
    priced: Slot.custom({
      schema: f.amount,
      read: ({ scene: { last } }) =>
        PRICED.some((name) => name === last?.intent)
          ? f.amount.safeParse(last?.frames[0]?.slots.amount).data
          : undefined,
    }),
    which: Slot.flag('which'),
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
      carry,
    },
    {
      after: ABOUT_A_GOAL,
      pattern: `how (far [along|off|away]|close) am i|(how much|what) [is] (left|more) [to go]|how is (it|that) going|when (will|do|would) i (get there|(reach|hit|have) (it|{number})) [then]
        |how long [will (it|that) take|to go]|(how long|how many (weeks|months)) (to go|is that|[is that] at ${RATE})|how much [${PER}] (do|would|should) i [need|have] [to] [save|(put|set) (away|aside)] [${PER}] [to get there]
        |(how much|what) [${PER}] [is|does|would] [that|it] [be|come to|work out (to|at)] ${PER}|how much ${PER} [is|would] (that|it) [be]|(what|how much) is in (it|there) [now]`,
      carry,
    },
    {
      after: ABOUT_A_GOAL,
      pattern: `((can|could|will|would) i (do (it|that)|make it|get there) (with|on|at|if i (save|do))|what (if i (save|saved|do|did)|about)) ${RATE}
        |(is|would) ${RATE} [be] enough`,
      carry,
    },
    {
      after: ABOUT_A_GOAL,
      pattern: `what if (i ${PUT} (${RATE}|{lump:amount} [in] (now|today|at once|up front|upfront)|{instead:amount})|it (was|were|is) (${RATE}|{instead:amount})
        |i (wait|waited|(push|move|leave) it [back]) (until|till|to) {date}|it (costs|cost) {target:amount}|(i|{phrase}) (${LUMP}) {lump:amount})`,
      carry: (slots, said) => ({
        ...carry(slots),
        ...(!(said.weekly ?? said.monthly ?? said.fortnightly) && {
          weekly: slots.weekly,
          monthly: slots.monthly,
          fortnightly: slots.fortnightly,
          per: slots.per,
        }),
      }),
    },
    {
      after: ['goalProgress'],
      pattern: '(what|how) about {instead:amount}',
      carry: (slots) => ((slots.weekly ?? slots.monthly ?? slots.fortnightly) ? slots : undefined),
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
    ...((said.weekly ?? said.monthly ?? said.fortnightly) && {
      weekly: undefined,
      monthly: undefined,
      fortnightly: undefined,
      instead: undefined,
    }),
    ...said,
  }),
  resolve({ goal, about: named, sum: said, priced, onGoals, several, which, instead, fortnightly, ...plan }, scene) {
    if (fortnightly) plan.weekly = Money.format(part(Money.from(instead ?? fortnightly), 2))
    // Straight after a price or a debt, "what if I save 200 a month" is about that, and not about some other goal.
    const sum = said ?? (onGoals || goal || plan.total ? undefined : priced)
    const { amount: typed, period } = scene.figure ?? {}
    const rate =
      !fortnightly && (instead ?? (sum && typed !== sum && period && !plan.weekly && !plan.monthly ? typed : undefined))
    const isMonthly = instead ? (plan.monthly ?? plan.per === 'month') : period === 'month'
    const isTarget = fitting(scene, ['goal'], '').some(({ value }) => value.target === said && said)
    const about = which && !several ? undefined : (named ?? (plan.total ? undefined : goal))
    const meant = several
      ? fitting(scene, ['goal'], '').filter(({ subject }) => several.includes(subject))
      : fitting(scene, ['goal'], withoutSuffix(about))
    const rateOf = (subject: string): Standing | undefined =>
      scene.memories.find((one) => one.kind === 'standing' && one.subject === subject)?.value as Standing | undefined
    return {
      ...plan,
      ...(rate && (isMonthly ? { monthly: rate } : { weekly: rate })),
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
  async answer(turn, { about, meant = [], reach, total, byThen, lump, target, sum: price, ...plan }) {
    assertMemoryOn(turn)
    const today = todayOf(turn)
    if (price) {
      const rest = Money.left(Money.from(target ?? price), Money.from(lump ?? '0'))
      const head = `For ${Money.usdc(target ?? price)}${lump ? `, less ${Money.display(lump)}` : ''}`
      return { reply: `${head}: ${describePlan(rest, { per: 'week', ...plan }, today)}` }
    }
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
      const together = one && plan.date && describePlan(Money.sum(goals.map(leftOf)), plan, today)
      if (together) sum.push(`For all of them: ${together}`)
      const head = `${one ? '' : `No goal is called “${about}”. `}Your goals:`
      return { reply: [head, ...lines.map((line) => `• ${line}`), ...sum, ...reached].join('\n') }
    }
    const stored = all.find(({ subject }) => subject === one.subject)
    const goal = one.drafted ?? stored
    const left = Money.left(goal ? leftOf({ ...goal, ...(target && { target }) }) : 0n, Money.from(lump ?? '0'))
    const more = lump && `With ${Money.display(lump)} more in it${left ? ':' : ', you would be there.'}`
    const isAsked = plan.date ?? plan.weekly ?? plan.monthly ?? plan.per
    const tried = {
      ...(isAsked ? plan : { weekly: one.standing?.weekly }),
      date: plan.date ?? goal?.date,
    }
    const planned = left > 0n ? describePlan(left, tried, plan.start ?? today) : undefined
    const from = planned && plan.start && `Starting on ${Dates.format(plan.start)}:`
    const pace = stored && !one.drafted && left > 0n ? await Goals.weeklyPace(turn.at, stored) : undefined
    const toGo =
      left === 0n || one.drafted
        ? ''
        : planned && (isAsked || !pace)
          ? `${Money.usdc(left)} to go.`
          : describePace(left, pace, today)
    const costs = target && `Say that it costs ${Money.display(target)}.`
    return { reply: [...linesOf(one), costs, more, toGo, from, planned, ...reached].filter(Boolean).join(' ') }
  },
})
