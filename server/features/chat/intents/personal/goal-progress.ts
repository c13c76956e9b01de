import { z } from 'zod'
import * as f from '../../../../../shared/api/fields.ts'
import type { When } from '../../../../../shared/api/when.ts'
import type { Value } from '../../../../../shared/kinds/index.ts'
import type { Standing } from '../../../../../shared/kinds/standing.ts'
import * as Money from '../../../../../shared/money.ts'
import type { Scene } from '../../../intent/context.ts'
import { examples } from '../../../intent/examples/index.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { everywhere, seek } from '../../../intent/grammar/seek.ts'
import { HandOver } from '../../../intent/intent.ts'
import { fitting } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import { isFree } from '../debts/lines.ts'
import { defineFigure } from '../money/left-out.ts'
import { part } from '../money/pace.ts'
import { dayOf } from '../money/spoken-sums.ts'
import { SHOW } from '../phrases.ts'
import { deadline } from './deadline.ts'
import { type Asked, describeGoals } from './goal-answer.ts'
import { ABOUT_A_GOAL, KNOWN, MAX_LISTED, withoutSuffix } from './goal-words.ts'
import { goalsIn, goalToFill, isOnAGoal } from './which-goal.ts'

const PER = '(a|per|each|every) (per: day|week|month)'
const RATE = '({weekly:amount} (a|per|each|every) week|{monthly:amount} (a|per|each|every) month)'
const PUT = '[only|just] (save|saved|do|did|put|add|added|pay|paid) [in|away|aside|back|it off at]'
const LUMP = '(put|add|added) [in]|(start|started) with|already (have|had)|(gives|give|gave|sends) me|(chips|puts) in'
const SAME_AGAIN = '(do|did|put|add) (that|the same) [much|amount] [in|away|aside] (each|every) (week|month)'
const FROM = '(start|starting|beginning) [saving] [in|on|from] {first:date}|from {first:future}'
const YEAR = `(year: ${Array.from({ length: 14 }, (_, at) => 2026 + at).join('|')})`
const PRICED = ['addBill', 'afford', 'iOwe'] as const

/** An amount with its rhythm, wherever it stands: a pattern may have taken it for part of the goal's name. */
function rate(rhythm: string): Slot.Slot<string> {
  const slot = Slot.amount({ find: [`{@:amount} (${rhythm})`] })
  return { ...slot, read: (said, name) => slot.read(said, name) ?? seek(said, `{amount} (${rhythm})`)?.amountIfAny() }
}

/** What "it" is in "if I put it in Lisbon": the price that was just typed, or else the sum that was just shown. */
function sumInHand({ last, unread, figure, shown }: Scene): string | undefined {
  return unread || last?.intent === 'afford' || last?.intent === 'goalProgress'
    ? figure?.amount
    : (shown?.amount ?? figure?.amount)
}

function isOfAGoal(scene: Scene, sum: string | undefined): boolean {
  return fitting(scene, ['goal'], '').some(({ value }) => sum && (value.target === sum || value.setAside === sum))
}

/** Whether a question may be about some other sum than a goal's: it follows talk of one, or has one that no slot took. */
function isAstray(said: Said): boolean {
  const { scene } = said
  if (scene.amended) return false
  const isUnread = everywhere(said, '{amount:figure}').some(
    (one) =>
      isFree(said, one.range('amount')?.start ?? 0) &&
      !isOfAGoal(
        scene,
        Slot.orNothing(() => one.amount()),
      ),
  )
  return (
    isUnread || (!isOnAGoal(scene) && Boolean(/\d/.test(scene.unread ?? '') || scene.figure?.amount || scene.shown))
  )
}

/** What a further question about a goal, or about a price to save up for, takes from the one before. */
function carry(slots: Record<string, unknown>): Record<string, unknown> {
  const { goal, about, sum, priced, due, date, several, lump, target, start } = slots
  return { about: sum ? about : (goal ?? about), sum, priced, due, date, several, lump, target, start }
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
    daily: rate('(a|per|each|every|/) day|daily'),
    target: Slot.amount({ find: ['(it|that|{about:goal}) (costs|cost) {@:amount}'] }),
    /** A part of the target to aim at. */
    share: Slot.custom({
      schema: z.number(),
      find: ['(half: halfway|half way|half-way)|(to|reach|hit|until|till) [i am [at]] ({@:percent}|(half: half))'],
      read: (said, name) => (said.has('half') ? 50 : Number.parseFloat(said.word(name)) || undefined),
    }),
    accrues: Slot.flag('(how much|what) [money] (will|would) (i have|be in|that (be|make))|(is|be) left'),
    start: Slot.custom({ schema: z.iso.date(), find: [FROM], read: (said) => everywhere(said, FROM).map(dayOf)[0] }),
    date: {
      ...deadline,
      find: [...deadline.find, `(for|in) ${YEAR}`],
      // A day that follows a vague time, as in "by spring break, March 15", is the one that is meant.
      read: (said, name) => deadline.read((said.has('vague') && seek(said, '{date:future}')) || said, name),
    } satisfies typeof deadline,
    /** Set where the date of one goal is meant for all. */
    byThen: Slot.flag('by then|by (that|the same) (date|time)'),
    /** A sum that would go in at once, and one that stands in for the rate that was last spoken of. */
    lump: Slot.custom({
      schema: f.amount,
      find: [
        `(${LUMP}) [another] {@:amount} [in] [now|today|at once|up front|upfront]`,
        '{start} i (have|have got|got) (held: {@:figure})|(have|got) (held: {@:amount}) (saved|already|(put|set) (away|aside))',
        'if i (put|add|added) (pointed: it|that) (in|into|to|towards)',
      ],
      read(said, name) {
        const sum = said.has('pointed') ? sumInHand(said.scene) : said.amountIfAny(name)
        // "I have 200 saved" may only tell of what a goal holds already.
        return said.has('held') && isOfAGoal(said.scene, sum) ? undefined : sum
      },
    }),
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
    due: Slot.custom({
      schema: z.iso.date(),
      read({ scene: { last } }) {
        const { due, when } =
          (last?.intent !== 'afford' && PRICED.some((name) => name === last?.intent) && last?.frames[0]?.slots) || {}
        return z.iso.date().safeParse(due ?? (when as When | undefined)?.date).data
      },
    }),
    astray: Slot.custom({ schema: z.literal(true), read: (said) => isAstray(said) || undefined }),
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
    sum: Slot.amount({
      find: [
        '[to] (get|get to|reach|hit|have|to save [up]|for|need|costs|costing) {@:figure}|(for|buy|afford|want) (a|an) {@:number}',
        '(target|goal) [of|is] {@:figure}|is {@:money}',
      ],
    }),
    about: { ...Slot.text([KNOWN, '(for|hit|reach|towards|on) [my|the] {@:noun}']), read: goalToFill },
  },
  sequels: [
    {
      after: PRICED,
      pattern: `how much [${PER}] (do|would|should) i [need|have] [to] (save|(put|set) (away|aside)) [${PER}] [for (it|that)]`,
      carry: ({ amount }) => (amount ? { sum: amount } : undefined),
    },
    {
      after: ABOUT_A_GOAL,
      pattern:
        '(reach: is (that|it|this) [even] (realistic|doable|feasible|possible|manageable)|can i [realistically] (manage|do) (that|it))',
      carry,
    },
    {
      after: ABOUT_A_GOAL,
      pattern: `how (far [along|off|away]|close) am i|what (%|percent|percentage) [of the way] [there] am i [at|there]|(how much|what) [is] (left|more) [to go]|how is (it|that) going|when (will|do|would) i (get there|(reach|hit|have) (it|{share:percent}|{target:number})) [then]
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
        |i (wait|waited|(push|move|leave) it [back]) (until|till|to) {date}|(it|{about:goal}) (costs|cost) {target:amount}|(i|{phrase}) (${LUMP}) {lump:amount})`,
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
      pattern: '((what|how) about|{start} (and|or)) [at|with] {instead:amount}|(at|with) {instead:amount}',
      carry: (slots) => ((slots.weekly ?? slots.monthly ?? slots.fortnightly) ? slots : undefined),
    },
    {
      after: ['goalProgress'],
      pattern: '[about|around] {sum:amount}',
      carry: (slots) => (slots.astray && !(slots.about ?? slots.goal ?? slots.priced) ? slots : undefined),
    },
    {
      after: ['goalProgress'],
      pattern: '(what (date|day|month)|when) (is|would|will) (that|it) [be]',
      carry: (slots) => slots,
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
    ...(said.about && { several: undefined, sum: undefined, target: undefined, share: undefined }),
    ...((said.weekly ?? said.monthly ?? said.fortnightly ?? said.daily) && {
      daily: undefined,
      weekly: undefined,
      monthly: undefined,
      fortnightly: undefined,
      instead: undefined,
    }),
    ...said,
  }),
  resolve(
    {
      goal,
      about: named,
      sum: said,
      priced,
      onGoals,
      several,
      which,
      instead,
      fortnightly,
      daily,
      due,
      astray,
      ...plan
    },
    scene,
  ): Asked & Record<string, unknown> {
    if (daily && !plan.weekly && !plan.monthly) plan.weekly = Money.format(Money.from(daily) * 7n)
    if (fortnightly) plan.weekly = Money.format(part(Money.from(instead ?? fortnightly), 2))
    // Straight after a price or a debt, "what if I save 200 a month" is about that, and not about some other goal.
    const sum = said ?? (onGoals || goal || named || plan.total ? undefined : priced)
    const { amount: typed, period } = scene.figure ?? {}
    const isRate = period === 'week' || period === 'month'
    const rate =
      !fortnightly &&
      (instead ?? (sum && typed !== sum && isRate && !(plan.weekly ?? plan.monthly ?? plan.per) ? typed : undefined))
    const isMonthly = instead ? (plan.monthly ?? plan.per === 'month') : period === 'month'
    const isTarget = fitting(scene, ['goal'], '').some(({ value }) => value.target === said && said)
    const about = which && !several ? undefined : (named ?? (plan.total ? undefined : goal))
    const meant = several
      ? fitting(scene, ['goal'], '').filter(({ subject }) => several.includes(subject))
      : fitting(scene, ['goal'], withoutSuffix(about))
    const rateOf = (subject: string): Standing | undefined =>
      scene.memories.find((one) => one.kind === 'standing' && one.subject === subject)?.value as Standing | undefined
    const isPlan = plan.weekly ?? plan.monthly ?? plan.per ?? plan.date
    return {
      ...plan,
      ...(rate && (isMonthly ? { monthly: rate } : { weekly: rate })),
      ...(several && { total: true as const }),
      // Beside a goal's name, a sum is what to aim at in place of its target.
      ...(named && meant[0]
        ? { target: plan.target ?? (isTarget ? undefined : said) }
        : { sum: isTarget ? undefined : sum }),
      date: plan.date ?? (sum && sum === priced ? due : undefined),
      astray:
        astray && isPlan && !(about || onGoals || several || which || plan.total || isTarget) ? astray : undefined,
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
  answer: describeGoals,
})
