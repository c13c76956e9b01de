import { z } from 'zod'
import type { When } from '../../../../../shared/api/when.ts'
import { unusedSubject } from '../../../../../shared/kinds/subject.ts'
import * as Money from '../../../../../shared/money.ts'
import * as Name from '../../../../../shared/reading/name.ts'
import type { Remembered, Scene } from '../../../intent/context.ts'
import { examples } from '../../../intent/examples/index.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { seek } from '../../../intent/grammar/seek.ts'
import { HandOver } from '../../../intent/intent.ts'
import { fitting, stems } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import { type Changes, change, changing } from '../../changes.ts'
import { define } from '../../definition.ts'
import { RATE, rhythm, standingFor } from '../coming/standing.ts'
import { BY as DEADLINE } from './deadline.ts'
import {
  describeGoal,
  type Goal,
  goalDate,
  move,
  named,
  newGoal,
  ofThatGoal,
  rateMeant,
  target,
  towards,
} from './goal-slots.ts'
import { FOR, KNOWN, SUM, withoutSuffix } from './goal-words.ts'

const SAVING =
  '([i am|we are] [also] (saving|trying to save|going to save|planning to save)|save|[my] [new] goal (is [to save]|:)|(set|add|create) a [new] [savings] goal [of|to save|:]) [up]'
const BY = `[${DEADLINE}]`
const NEW_GOAL =
  /\b(?:(?:an?|new|another) (?:savings? )?|(?:make|start|create|open|add|set up) (?:me )?an? (?:[a-z]+ ){1,2})(?:goal|pot|fund)\b/i
const AS_A_GOAL = `((make|turn) (it|that) [into] a [savings] (goal|pot|fund)|((make|start|create|set up) a [savings] (goal|pot|fund)|[let us|i will|help me] save [up]) for (it|that))
  [instead|then] ${BY} [[,] [and] (called: (call|name) it) {goal:words}]`

/** Whether a name, or the lack of one, means the goal that these slots of `setGoal` would make. */
export function isThatGoal(name: string | undefined, { goal = 'Savings' }: Record<string, unknown>): boolean {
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
  describe: describeGoal,
  slots: {
    rate: Slot.amount({ find: [RATE] }),
    per: rhythm,
    date: goalDate,
    vague: Slot.text(),
    saved: Slot.amount({
      find: [
        '{@:amount} [already] (saved|(set|put) (aside|away)|so far)|(have|already) saved [up] {@:amount}',
        '(already (have|got)|starting (with|from|at)) [about|like] {@:amount}|(have|got) {@:amount} [of it] already',
      ],
    }),
    /** What was set aside for it while it was a draft. */
    added: Slot.amount({ find: [] }),
    amount: target,
    goal: newGoal([
      '(called: called|named|(call|name) (it|(the|that|this) (goal|pot|fund))) (@: [new] {topic})',
      KNOWN,
      '(called: a|an|my) (@: {thing} (pot|fund))',
      "(for|towards|buy|afford|(goal|fund|pot) (:|,|-)) [a|an|the|my|some] [new|used|better] (@: {thing} ['s {thing}])",
      '(a|an|my) {@:thing} goal',
      '(@: {thing} (pot|fund))',
      '((want|need|get) (a|an|some) [new|used|better]|(go|going|trip|move|moving) to) {@:thing}',
      '(loose: (my|the|a|an) {@:noun})',
      '(loose: {@:noun})',
      '(loose: {@:purpose}|(@: christmas|xmas|easter))',
    ]),
    move,
    towards,
    ofTarget: Slot.custom({
      ...Slot.flag(),
      read: ({ line }) => /\b(?:goal|target|total|costs?|needs?)\b/i.test(line.text) || undefined,
    }),
    /** A target that only the owner can work out. */
    measure: Slot.custom({
      schema: z.string(),
      read: (said) => seek(said, '(all: {count} months [worth] of [my] {word})')?.text('all'),
    }),
    known: {
      ...Slot.flag(
        'change|raise|increase|lower|reduce|update|move|bump|push|deadline|(the|its) [goal] (target|date)|up it',
      ),
      // A new goal has a target and a deadline too.
      read: (said, name) => (said.has(name) && !NEW_GOAL.test(said.line.text)) || undefined,
    } satisfies Slot.Slot<true>,
  },
  sequels: [
    {
      after: ['afford'],
      pattern: AS_A_GOAL,
      carry: ({ amount, what }) => (amount ? { amount, goal: what } : undefined),
    },
    {
      after: ['addBill'],
      pattern: AS_A_GOAL,
      carry: ({ amount, name, when }) => ({ amount, goal: name, date: (when as When | undefined)?.date }),
    },
    ofThatGoal(`(known: i (need|want|would like)) [to have] (it|that|the money) ${DEADLINE}`, [
      'setAside',
      'goalProgress',
      'saveRegularly',
    ]),
    {
      after: ['saveRegularly'],
      pattern: `([i] need|[the|my] (target|goal) is|until i (have|reach|hit)) [about] {amount} [[in] total|in all|altogether] ${BY}`,
      carry: ({ goal, amount, per }) => ({ goal, rate: amount, per, known: goal ? undefined : true }),
    },
    ofThatGoal(
      `([i] [have] already (have|got|saved)|i have [already] [got|saved]) [about] {saved:amount} [saved] [in cash] [for it|of it] [already|so far]`,
      ['goalProgress', 'setAside', 'setGoal'],
    ),
    ofThatGoal('(known: (i am|we are) (going|leaving|flying)|i need it) [in|on|by|for] {date:future}', [
      'goalProgress',
      'setAside',
    ]),
    ofThatGoal('(known: make|change|set|move|push|extend) (the|its) (deadline|date) [back|out] [to] {date}'),
    ofThatGoal(
      `(known: make|change|set|raise|lower|move|bump|push) (it|that) [up|down|back] [to] ({amount} ${BY}|{date})`,
      ['goalProgress'],
    ),
    ofThatGoal(`[{phrase} (,|so)] (known: raise|lower|bump|up) (it|that|the (goal|target)) [up|down] to {amount}`, [
      'setGoal',
      'goalProgress',
    ]),
  ],
  patterns: [
    `${SAVING} ${SUM} ${BY} ${FOR} {goal:phrase} ${BY}`,
    `${SAVING} ${FOR} {goal:phrase} [[,] [(it|that|which) (costs|is)|i need|need|target|:] ${SUM}] ${BY}`,
    `(${SAVING} ${FOR}|my [new] goal is) (a|an) {amount} {goal:phrase} ${BY}`,
    `(unsure: i want to buy) {goal:phrase} for {amount} ${BY}`,
    `[my] [new] goal (is|:) [to (buy|get)] {goal:phrase} [,|for] {amount} ${BY}`,
    `(unsure: i need) {amount} ${FOR} {goal:phrase} ${BY}`,
    `(unsure: i (need|want|would like) [to have]) {amount} (saved [up]|(put|set) (away|aside)) [${FOR} {goal:phrase}] ${BY}`,
    `${SAVING} {amount} ${BY}`,
    `(unsure: (put|set) (away|aside)) {amount} ${FOR} {goal:phrase} ${DEADLINE}`,
    `(known: change|make|set|raise|lower|update|move) [my|the] [{goal:phrase}] (goal|target) [to] ({amount} ${BY}|{date})`,
    '(known: change|make|set|update|move) [my|the] [{goal:phrase}] deadline [to] ({year:count}|{date})',
    '(unsure: (known: raise|increase|bump|lower|reduce|cut)) [my|the] {goal} [goal|target] [up|down] by {step:amount}',
    // A goal may share its name with a schedule or an entry.
    `(unsure: (known: change|make|set|raise|lower|update|move|bump)) [my|the] {goal} [up|down] [to] ({amount} ${BY}|{date})`,
    '{goal:phrase} (known: now costs) {amount}',
    `(unsure: [put] {saved:amount} (in|into) (a|an) [new] {goal:phrase} , [with a] (target|goal) [of|is] {amount})`,
  ],
  correct: (_, wanted) => new HandOver('setGoal', { ...wanted, added: undefined }),
  redrafts: (own, other, slots) =>
    other.name === 'setGoal' && (own.known || own.saved) && isThatGoal(own.goal, slots)
      ? { ...own, goal: undefined, known: undefined }
      : undefined,
  // Saying a goal again keeps whatever the new sentence leaves out.
  resolve(
    { goal, known: isKnown, amount, saved, added = '0', date, vague, rate, per, move, towards, ofTarget, measure },
    scene,
  ): Changes | HandOver {
    if (move && !date) return new HandOver('releaseGoal', { amount, move })
    if (towards && !rate && !saved) return new HandOver('setAside', { amount, goal })
    if (rate && !amount && !date) return new HandOver('saveRegularly', { amount: rate, per, goal })
    const name =
      isKnown && !(goal && isDrafted(scene, goal))
        ? named(scene, goal).value.name
        : goal?.replace(/^(?:pot|fund|savings?)$/i, '') || (amount ? 'Savings' : '')
    if (!stems(name)[0]) throw new Question('What are you saving for? Say “I’m saving 500 for a bike”.')
    const all = scene.memories.filter(({ kind }) => kind === 'goal') as (Remembered & Goal)[]
    const key = Name.key(name)
    // A goal still goes by its old name while its new one is a draft.
    const known =
      all.find(({ value }) => Name.key(value.name) === key) ??
      all.find(({ subject, draft }) => draft && subject === key)
    const old = known?.value
    const every = isKnown && known && amount && !date && !ofTarget && rateMeant(scene, known, amount)
    if (every) return new HandOver('saveRegularly', { amount, per: every, goal: name })
    if (old && !amount && !date && !saved && !vague && added === '0')
      throw new Question(
        `${old.name} stays as it is. I can change its target or its date, or move money between goals, but I don’t rank them.`,
      )
    const value = {
      name: old?.name ?? name,
      target: amount ?? old?.target,
      date: date ?? old?.date,
      setAside: Money.format(Money.from(saved ?? old?.setAside ?? '0') + Money.from(added)),
    }
    const remark = vague && `I need a date for “${vague}”. Say “change my ${name} deadline to 30 June”, for instance.`
    const unpriced = measure && !value.target && `What does “${measure}” come to? Tell me, and that is its target.`
    const subject = known?.subject ?? unusedSubject(name, all)
    const regular = rate ? standingFor(scene, subject, value, { amount: rate, per }) : undefined
    return {
      changes: [...change('goal', subject, value).changes, ...(regular?.changes ?? [])],
      remark: remark || unpriced || regular?.remark,
    }
  },
})
