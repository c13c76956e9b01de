import * as Calendar from '../../../../../shared/calendar.ts'
import * as Dates from '../../../../../shared/dates.ts'
import type { Value } from '../../../../../shared/kinds/index.ts'
import { describeRate } from '../../../../../shared/kinds/standing.ts'
import { unusedSubject } from '../../../../../shared/kinds/subject.ts'
import * as Money from '../../../../../shared/money.ts'
import * as Name from '../../../../../shared/reading/name.ts'
import { counted, list } from '../../../../../shared/words.ts'
import * as Memories from '../../../../memory/memories.ts'
import type { Remembered, Scene } from '../../../intent/context.ts'
import { examples } from '../../../intent/examples/index.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { HandOver, type Sequel } from '../../../intent/intent.ts'
import { fitting, stems, theOne } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Goals from '../../../ledger/goals.ts'
import { assertMemoryOn, type Changes, change, changing } from '../../changes.ts'
import { define } from '../../definition.ts'
import { todayOf } from '../past/answer.ts'
import { REMOVE, SHOW } from '../phrases.ts'
import { BY as DEADLINE, deadline } from './deadline.ts'

/** A goal that was renamed keeps its subject. */
type Goal = { subject: string; value: Value<'goal'> }

const SAVING =
  '([i am|we are] [also] (saving|trying to save|going to save|planning to save)|save|[my] [new] goal (is [to save]|:)|(set|add|create) a [new] [savings] goal [of|to save|:]) [up]'
const FOR = '(for|towards|toward|to (buy|get))'
const BY = `[${DEADLINE}]`
const GOAL = '{goal:phrase} [goal|fund|savings]'
const SUM = '[about|around|another] {amount} [more]'
const MAX_LISTED = 15
const KNOWN = '[for|to|towards|from] [my|the] {@:goal}'

/** "20 a week" and "25% of what I get" must not be taken for a single sum. */
const repeating = Slot.custom({
  ...Slot.flag(),
  read(said, name) {
    if (!said.has(name)) return undefined
    throw new Question(
      'To do that again and again, say “save 20 a week for the trip” or “put 25% of everything I get paid aside for tax”.',
    )
  },
  find: [
    '(@: (a|per|each|every) (day|week|month|time|payday)|weekly|monthly|daily|of (everything|every|all|what)|percent|whenever)',
  ],
})

const ABOUT_A_GOAL = ['setGoal', 'setAside', 'releaseGoal', 'goalProgress'] as const

/** A wording in which "it" is the goal that was last spoken of. */
function ofThatGoal(pattern: string, after: Sequel['after'] = ABOUT_A_GOAL): Sequel {
  return { after, pattern, carry: ({ goal, about }) => ({ goal: goal ?? about }) }
}

function withoutSuffix(name = ''): string {
  return name.replace(/\s*\b(?:goals?|fund|pot|savings|target)$/i, '')
}

function named(scene: Scene, goal?: string): Goal {
  const names = fitting(scene, ['goal'], '').map(({ value }) => `“${value.name}”`)
  const none = `I don’t know that goal. ${names[0] ? `You have ${list(names.slice(0, MAX_LISTED))}.` : 'Start with “I’m saving 500 for a bike”.'}`
  return theOne(scene, ['goal'], withoutSuffix(goal), none) as Remembered & Goal
}

function withSetAside({ subject, value }: Goal, amount: bigint): Changes {
  if (amount < 0n) throw new Question(`Only ${Money.usdc(value.setAside)} is set aside for ${value.name}.`)
  return change('goal', subject, { ...value, setAside: Money.format(amount) })
}

/** A goal's name, which is asked for where "it" stands for nothing that was spoken of. */
function newGoal(find: string[]): Slot.Slot<string> {
  return {
    ...Slot.text(find),
    answer: '[for] {@:phrase}',
    read(said, slot) {
      const { amended, subjects, last } = said.scene
      const name = said.thing(slot)
      const points = said.line.tokens.some(({ word }) => word === 'it' || word === 'that')
      const isKnown = amended || subjects?.goal || last?.frames[0]?.slots.what || said.has('known')
      if (!stems(withoutSuffix(name))[0] && points && !isKnown) throw new Question('What are you saving for?')
      return name
    },
  }
}

/** Whether a name, or the lack of one, means the goal that these slots of `setGoal` would make. */
function isThatGoal(name: string | undefined, { goal = 'Savings' }: Record<string, unknown>): boolean {
  return stems(withoutSuffix(name)).every((word) => stems(String(goal)).includes(word))
}

/** Whether a name is that of a new goal that is still a draft. */
function isDrafted(scene: Scene, name: string | undefined): boolean {
  const { change } = scene
  const slots = change?.intent === 'setGoal' && change.stage !== 'done' ? change.frames[0]?.slots : undefined
  const isNew = slots && !(slots.known && !slots.goal) && !fitting(scene, ['goal'], String(slots.goal ?? 'Savings'))[0]
  return Boolean(isNew && isThatGoal(name, slots))
}

export const setGoal = define({
  ...changing,
  name: 'setGoal',
  help: { group: 'Ledger and goals', label: 'Set a savings goal', say: 'I’m saving 2,000 for a MacBook by June' },
  examples: examples.setGoal,
  shownBy: 'goalProgress',
  slots: {
    date: deadline,
    vague: Slot.text(),
    repeating,
    saved: Slot.amount({
      find: ['{@:amount} [already] (saved|(set|put) (aside|away))|(have|already) saved {@:amount}'],
    }),
    /** What was set aside for it while it was a draft. */
    added: Slot.amount({ find: [] }),
    amount: Slot.amount({ find: ['{@:money}', '{@:figure}', '{@:number}'] }),
    goal: newGoal([
      KNOWN,
      '(called|named|call it) {@:topic}',
      '(for|towards|buy|goal (:|,)) [a|an|the|my] [new] {@:topic}',
      '(a|an|my) (@: {topic} (pot|fund))',
      '(a|an|my) {@:topic} goal',
      '{@:noun}',
    ]),
    known: Slot.flag('change|raise|lower|update|move|bump|push|deadline|(the|its) [goal] (target|date)|up it'),
  },
  sequels: [
    {
      after: ['afford'],
      pattern: `(make (it|that) a [savings] goal|[let us|i will] save [up] for (it|that)) ${BY}`,
      carry: ({ amount, what }) => (amount ? { amount, goal: what } : undefined),
    },
    ofThatGoal('(known: make|change|set|move|push|extend) (the|its) (deadline|date) [back|out] [to] {date}'),
    ofThatGoal(
      `(known: make|change|set|raise|lower|move|bump|push) (it|that) [up|down|back] [to] ({amount} ${BY}|{date})`,
      ['goalProgress'],
    ),
  ],
  patterns: [
    `${SAVING} ${SUM} ${BY} ${FOR} {goal:phrase} ${BY}`,
    `${SAVING} ${FOR} {goal:phrase} [[,] [(it|that|which) (costs|is)|i need|need|target|:] ${SUM}] ${BY}`,
    `(${SAVING} ${FOR}|my [new] goal is) (a|an) {amount} {goal:phrase} ${BY}`,
    `(unsure: i want to buy) {goal:phrase} for {amount} ${BY}`,
    `[my] [new] goal (is|:) [to (buy|get)] {goal:phrase} [,|for] {amount} ${BY}`,
    `(unsure: i need) {amount} ${FOR} {goal:phrase} ${BY}`,
    `${SAVING} {amount} ${BY}`,
    `(unsure: (put|set) (away|aside)) {amount} ${FOR} {goal:phrase} ${DEADLINE}`,
    `(known: change|make|set|raise|lower|update|move) [my|the] [{goal:phrase}] (goal|target|deadline) [to] ({amount} ${BY}|{date})`,
    // A goal may share its name with a schedule or an entry.
    `(unsure: (known: change|make|set|raise|lower|update|move|bump)) [my|the] {goal} [up|down] [to] ({amount} ${BY}|{date})`,
    '{goal:phrase} (known: now costs) {amount}',
  ],
  correct: (_, wanted) => new HandOver('setGoal', { ...wanted, added: undefined }),
  redrafts: (own, other, slots) =>
    other.name === 'setGoal' && (own.known || own.saved) && isThatGoal(own.goal, slots)
      ? { ...own, goal: undefined, known: undefined }
      : undefined,
  // Saying a goal again keeps whatever the new sentence leaves out.
  resolve({ goal, known: isKnown, amount, saved, added = '0', date, vague }, scene): Changes {
    const name =
      isKnown && !(goal && isDrafted(scene, goal))
        ? named(scene, goal).value.name
        : goal?.replace(/^(?:pot|fund|savings?)$/i, '') || (amount ? 'Savings' : '')
    if (!stems(name)[0]) throw new Question('What are you saving for? Say “I’m saving 500 for a bike”.')
    const all = scene.memories.filter(({ kind }) => kind === 'goal') as (Remembered & Goal)[]
    const key = Name.key(name)
    const known = all.find(({ value }) => Name.key(value.name) === key)
    const old = known?.value
    const value = {
      name: old?.name ?? name,
      target: amount ?? old?.target,
      date: date ?? old?.date,
      setAside: Money.format(Money.from(saved ?? old?.setAside ?? '0') + Money.from(added)),
    }
    const remark = vague && `I need a date for “${vague}”. Say “change my ${name} deadline to 30 June”, for instance.`
    return { ...change('goal', known?.subject ?? unusedSubject(name, all), value), remark }
  },
})

export const setAside = define({
  ...changing,
  name: 'setAside',
  help: { group: 'Ledger and goals', label: 'Set money aside', say: 'set aside 50 for the MacBook' },
  examples: examples.setAside,
  shownBy: 'goalProgress',
  slots: {
    repeating,
    amount: Slot.required(Slot.amount(), 'How much should I set aside?'),
    goal: Slot.text([KNOWN, '(for|to|towards|toward|in|into|at) [a|an|my|the] {@:topic}', '{@:noun} (pot|fund)']),
  },
  sequels: [
    ofThatGoal(
      `(put|add|move|throw|stick|chuck|(set|put) aside) ${SUM} [aside|away] [in|(in|into|to|towards|for) (it|that|there)] [now]|(start|kick) it [off] with {amount}`,
    ),
  ],
  patterns: [
    `[i] ((set|put) (aside|away) ${SUM}|(set|put) ${SUM} (aside|away)|(earmark|stash) ${SUM}) [${FOR} ${GOAL}]`,
    `(put|add|move) ${SUM} (towards|toward) ${GOAL}`,
    `(put|add|move) ${SUM} (to|in|into) [my|the] [{goal:phrase}] (goal|fund)`,
    `(add|(unsure: save)) ${SUM} (to|${FOR}) [my|the] {goal}`,
    `i [have] [just] saved ${SUM} ${FOR} ${GOAL}`,
    `(set|put) (some|[some] money) aside [${FOR} ${GOAL}]`,
  ],
  redrafts: ({ amount, goal }, other, slots) =>
    other.name === 'setGoal' && amount && isThatGoal(goal, slots)
      ? { added: Money.format(Money.from(String(slots.added ?? '0')) + Money.from(amount)) }
      : undefined,
  resolve({ amount, goal }, scene) {
    const name = withoutSuffix(goal).replace(/ one$/i, '')
    if (stems(name)[0] && !fitting(scene, ['goal'], name)[0]) return change('goal', name, { name, setAside: amount })
    const known = named(scene, goal)
    return withSetAside(known, Money.from(known.value.setAside) + Money.from(amount))
  },
  correct({ amount: before, goal }, { amount }) {
    const more = Money.from(amount) - Money.from(before)
    if (more === 0n) return undefined
    return new HandOver(more > 0n ? 'setAside' : 'releaseGoal', {
      goal,
      amount: Money.format(more > 0n ? more : -more),
    })
  },
  /** A goal that does not exist yet may be a misspelling of one that does. */
  needsTap: async ({ at }, { changes }) => !(await Memories.get(at, 'goal', Name.key(changes[0]?.subject ?? ''))),
})

export const releaseGoal = define({
  ...changing,
  name: 'releaseGoal',
  help: { group: 'Ledger and goals', label: 'Release money from a goal', say: 'release 20 from the MacBook' },
  examples: examples.releaseGoal,
  shownBy: 'goalProgress',
  slots: {
    amount: Slot.amount(),
    goal: Slot.text([KNOWN, '(from|of|off) [my|the] {@:noun}', '(the|my) {@:noun} (goal|pot|fund|one)']),
    drop: Slot.flag('delete|remove|get rid|ditch|scrap|cancel|close|drop|give up|not saving'),
  },
  sequels: [
    ofThatGoal(
      '((take|pull|move) {amount} [back] out|(take out|take back|release) {amount}) [(of|from) (it|that|there)]',
    ),
    ofThatGoal('(drop: delete|remove|give up on) (it|that [one])|(drop: drop|delete|remove) the {goal} one'),
  ],
  patterns: [
    `(release|free [up]) ({amount}|everything|the money) (from|for|set aside for) ${GOAL}`,
    '(take|move) {amount} (out of|from|back from) [my|the] ([{goal:phrase}] (goal|fund)|{goal})',
    `(drop: ${REMOVE}) [my|the] [{goal:phrase}] goal`,
    `(drop: ${REMOVE}) (my|the) goal [for|of] {goal:phrase}`,
    '(drop: i am (no longer|not|done)|stop|i stopped) saving [up] for {goal:phrase} [anymore|any more]',
  ],
  resolve({ amount, goal, drop }, scene) {
    const known = named(scene, goal)
    if (drop && !amount) {
      // A standing set-aside would make its goal again.
      const stands = scene.memories.some(({ kind, subject }) => kind === 'standing' && subject === known.subject)
      const ending = stands ? change('standing', known.subject, null).changes : []
      return {
        changes: [...change('goal', known.subject, null).changes, ...ending],
        ...(stands && { together: true as const }),
      }
    }
    return withSetAside(known, amount ? Money.from(known.value.setAside) - Money.from(amount) : 0n)
  },
})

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

type Plan = { date?: string | undefined; weekly?: string | undefined; monthly?: string | undefined }

/** Says how long what is left takes at a rate that the owner named, or what rate their date needs. */
function describePlan(left: bigint, { date, weekly, monthly }: Plan, today: string): string | undefined {
  const rate = weekly ?? monthly
  if (rate) {
    const [unit, each] = [weekly ? 'week' : 'month', Money.from(rate)]
    return `At ${Money.usdc(each)} a ${unit}, the rest takes ${counted(Number((left + each - 1n) / each), unit)}.`
  }
  if (!date) return undefined
  const each = (days: number): bigint => {
    const step = BigInt(Math.max(1, Math.ceil(Calendar.daysBetween(today, date) / days))) * Money.CENT
    return ((left + step - 1n) / step) * Money.CENT
  }
  return `To get there by ${Dates.format(date)}, set aside ${Money.usdc(each(7))} a week. That is about ${Money.display(each(30.5))} a month.`
}

type Drafted = { amount?: string; saved?: string; added?: string; date?: string }

function describeDrafted({ amount, saved = '0', added = '0', date }: Drafted, plan: Plan, today: string): string {
  if (!amount) return 'That goal is not saved yet, and has no target. Say “I’m saving 500 for a bike”, for instance.'
  const left = Money.left(Money.from(amount), Money.from(saved) + Money.from(added))
  const pace = left > 0n ? describePlan(left, { date, ...plan }, today) : undefined
  return [`That goal would have ${Money.usdc(left)} to go.`, pace].filter(Boolean).join(' ')
}

export const goalProgress = define({
  kind: 'recall',
  name: 'goalProgress',
  help: { group: 'Ledger and goals', label: 'See how my goals are going', say: 'what am I saving for?' },
  examples: examples.goalProgress,
  slots: {
    date: deadline,
    weekly: Slot.amount({ find: ['{@:amount} (a|per|each|every) week'] }),
    monthly: Slot.amount({ find: ['{@:amount} (a|per|each|every) month'] }),
    goal: Slot.text(),
    about: Slot.text([KNOWN, '(for|hit|reach|towards|on) [my|the] {@:noun}']),
  },
  sequels: [
    {
      after: ABOUT_A_GOAL,
      pattern: `how (far [along|off|away]|close) am i|how much [is] (left|more) [to go]|how is (it|that) going|when will i (get there|reach it|hit it)
        |how long [will (it|that) take|to go]|how much do i (need|have) [to save] [(a|per|each) (week|month)] [to get there]`,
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
  resolve: ({ goal, about = goal, ...plan }, scene) => ({
    ...plan,
    drafted:
      (about || Object.keys(plan)[0]) && isDrafted(scene, about)
        ? (scene.change?.frames[0]?.slots as Drafted)
        : undefined,
    kinds: ['goal'],
    about: withoutSuffix(about) || undefined,
    subjects: fitting(scene, ['goal'], withoutSuffix(about)).map(({ subject }) => subject),
  }),
  async answer(turn, { about, subjects, drafted, ...plan }) {
    assertMemoryOn(turn)
    const today = todayOf(turn)
    if (drafted) return { reply: describeDrafted(drafted, plan, today) }
    const all = await Goals.list(turn.at, today)
    const goals = all.filter(({ subject }) => subjects.includes(subject))
    const [goal, another] = goals
    if (!all[0]) return { reply: 'You have no goal yet. Start with “I’m saving 500 for a bike”.' }
    if (!goal || another) {
      const lines = (goal ? goals : all).slice(0, MAX_LISTED).map((one) => `• ${Goals.describe(one)}`)
      return { reply: [`${goal ? '' : `No goal is called “${about}”. `}Your goals:`, ...lines].join('\n') }
    }
    const left = Money.from(goal.left ?? '0')
    const standing = await Memories.get(turn.at, 'standing', goal.subject)
    const rate = plan.date || plan.monthly ? plan : { weekly: plan.weekly ?? standing?.weekly }
    const regular = standing ? [`I set aside ${describeRate(standing)} for it.`] : []
    const pace =
      left > 0n
        ? [
            describePlan(left, { ...plan, ...rate }, today) ??
              describePace(left, await Goals.weeklyPace(turn.at, goal), today),
          ]
        : []
    return { reply: [Goals.describe(goal), ...regular, ...pace].join(' ') }
  },
})
