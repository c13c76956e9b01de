import { z } from 'zod'
import type { Value } from '../../../../shared/kinds/index.ts'
import * as Money from '../../../../shared/money.ts'
import * as Name from '../../../../shared/reading/name.ts'
import type { Remembered, Scene } from '../../intent/context.ts'
import { examples } from '../../intent/examples/index.ts'
import { Question } from '../../intent/grammar/question.ts'
import type { Said } from '../../intent/grammar/said.ts'
import { stems, theOne } from '../../intent/remembered.ts'
import * as Slot from '../../intent/slot.ts'
import { type Changes, change, changing } from '../changes.ts'
import { define } from '../definition.ts'
import { REMOVE } from './phrases.ts'

/** A goal that was renamed keeps its subject. */
type Goal = { subject: string; value: Value<'goal'> }

const SAVING =
  '([i am|we are] [also] (saving|trying to save|going to save|planning to save)|save|[my] [new] goal (is [to save]|:)|(set|add|create) a [new] [savings] goal [of|to save|:]) [up]'
const FOR = '(for|towards|toward|to (buy|get))'
const BY = `[(by|before|due) ([the] end of (the|this|(next: next)) (ending: week|month|year)|[[the] end of] ({year:count}|[next] {date})
  |(vague: [the|this|next] (spring|summer|autumn|fall|winter|christmas|xmas|easter|new year)))|(date: in {count} (weeks|months|year|years))]`
const GOAL = '{goal:phrase} [goal|fund|savings]'
const SUM = '[about|around|another] {amount}'

function named(scene: Scene, goal = ''): Goal {
  const none = 'I don’t know that goal. Start with “I’m saving 500 for a bike”.'
  return theOne(scene, ['goal'], goal.replace(/\b(?:goal|fund|savings)$/i, ''), none) as Remembered & Goal
}

/** The last day of the time that `BY` captured. */
function deadline(said: Said): string | undefined {
  if (said.has('year')) {
    const year = said.count('year')
    if (year < said.today.year || year > 2200) throw new Question('By when? Say “by June”, for instance.')
    return `${year}-12-31`
  }
  const unit = said.word('ending')
  if (!unit) return said.deadline()
  const day = said.today.add({ [`${unit}s`]: said.has('next') ? 1 : 0 })
  const last =
    unit === 'week'
      ? day.add({ days: 7 - day.dayOfWeek })
      : day.with({ month: unit === 'year' ? 12 : day.month, day: 31 })
  return last.toString()
}

/** Changes what is set aside for a goal. */
function moveAside(scene: Scene, name: string | undefined, next: (aside: bigint) => bigint): Changes {
  const { subject, value: goal } = named(scene, name)
  const amount = next(Money.from(goal.setAside))
  if (amount < 0n) throw new Question(`Only ${Money.usdc(goal.setAside)} is set aside for ${goal.name}.`)
  return change('goal', subject, { ...goal, setAside: Money.format(amount) })
}

export const setGoal = define({
  ...changing,
  name: 'setGoal',
  help: { group: 'Ledger and goals', label: 'Set a savings goal', say: 'I’m saving 2,000 for a MacBook by June' },
  examples: examples.setGoal,
  slots: {
    date: Slot.custom({ schema: z.iso.date(), read: deadline, find: ['(by|before) {date}'] }),
    vague: Slot.text(),
    amount: Slot.amount(),
    goal: Slot.text(['(for|towards|buy) [a|an|the|my] {@:name}', '{@:goal}']),
    known: Slot.custom({ schema: z.boolean(), read: (said) => said.has('known') || undefined }),
  },
  patterns: [
    `${SAVING} ${SUM} ${BY} ${FOR} {goal:phrase} ${BY}`,
    `${SAVING} ${FOR} {goal:phrase} [[,] [(it|that|which) (costs|is)|i need|target|:] ${SUM}] ${BY}`,
    `(${SAVING} ${FOR}|my [new] goal is) (a|an) {amount} {goal:phrase} ${BY}`,
    `(unsure: i want to buy) {goal:phrase} for {amount} ${BY}`,
    `[my] [new] goal (is|:) [to (buy|get)] {goal:phrase} [,|for] {amount} ${BY}`,
    `(unsure: i need) {amount} ${FOR} {goal:phrase} ${BY}`,
    `${SAVING} {amount} ${BY}`,
    `(known: change|make|set|raise|lower|update|move) [my|the] [{goal:phrase}] (goal|target|deadline) [to] ({amount} ${BY}|{date})`,
    '{goal:phrase} (known: now costs) {amount}',
  ],
  // Saying a goal again keeps whatever the new sentence leaves out.
  resolve({ goal, known: isKnown, amount, date, vague }, scene): Changes {
    const name = isKnown ? named(scene, goal).value.name : (goal ?? (amount ? 'Savings' : ''))
    if (!stems(name)[0]) throw new Question('What are you saving for? Say “I’m saving 500 for a bike”.')
    const all = scene.memories.filter(({ kind }) => kind === 'goal') as (Remembered & Goal)[]
    const key = Name.key(name)
    const known = all.find(({ value }) => Name.key(value.name) === key) ?? all.find(({ subject }) => subject === key)
    const old = known?.value
    const value = {
      name: old?.name ?? name,
      target: amount ?? old?.target,
      date: date ?? old?.date,
      setAside: old?.setAside ?? '0',
    }
    const remark = vague && `I need a date for “${vague}”. Say “change my ${name} deadline to 30 June”, for instance.`
    return { ...change('goal', known?.subject ?? name, value), remark }
  },
})

export const setAside = define({
  ...changing,
  name: 'setAside',
  help: { group: 'Ledger and goals', label: 'Set money aside', say: 'set aside 50 for the MacBook' },
  examples: examples.setAside,
  slots: { amount: Slot.required(Slot.amount(), 'How much should I set aside?'), goal: Slot.goal() },
  patterns: [
    `[i] ((set|put) (aside|away) ${SUM}|(set|put) ${SUM} (aside|away)|(earmark|stash) ${SUM}) [${FOR} ${GOAL}]`,
    `(put|add|move) ${SUM} (towards|toward) ${GOAL}`,
    `(put|add|move) ${SUM} (to|in|into) [my|the] [{goal:phrase}] (goal|fund)`,
    `i [have] [just] saved ${SUM} ${FOR} ${GOAL}`,
    `(set|put) (some|[some] money) aside [${FOR} ${GOAL}]`,
  ],
  resolve: ({ amount, goal }, scene) => moveAside(scene, goal, (aside) => aside + Money.from(amount)),
})

export const releaseGoal = define({
  ...changing,
  name: 'releaseGoal',
  help: { group: 'Ledger and goals', label: 'Release money from a goal', say: 'release 20 from the MacBook' },
  examples: examples.releaseGoal,
  slots: {
    amount: Slot.amount(),
    goal: Slot.goal(),
    drop: Slot.custom({ schema: z.boolean(), read: (said) => said.has('drop') || undefined }),
  },
  patterns: [
    `(release|free [up]) ({amount}|everything|the money) (from|for|set aside for) ${GOAL}`,
    '(take|move) {amount} (out of|from|back from) [my|the] [{goal:phrase}] (goal|fund)',
    `(drop: ${REMOVE}) [my|the] [{goal:phrase}] goal`,
    `(drop: ${REMOVE}) (my|the) goal [for|of] {goal:phrase}`,
    '(drop: i am (no longer|not|done)|stop|i stopped) saving [up] for {goal:phrase} [anymore|any more]',
  ],
  resolve: ({ amount, goal, drop }, scene) =>
    drop
      ? change('goal', named(scene, goal).subject, null)
      : moveAside(scene, goal, (aside) => (amount ? aside - Money.from(amount) : 0n)),
})
