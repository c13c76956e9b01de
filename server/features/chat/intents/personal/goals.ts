import { z } from 'zod'
import type { When } from '../../../../../shared/api/when.ts'
import { unusedSubject } from '../../../../../shared/kinds/subject.ts'
import * as Money from '../../../../../shared/money.ts'
import * as Name from '../../../../../shared/reading/name.ts'
import * as Memories from '../../../../memory/memories.ts'
import type { Remembered, Scene } from '../../../intent/context.ts'
import { examples } from '../../../intent/examples/index.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { everywhere, seek } from '../../../intent/grammar/seek.ts'
import { HandOver } from '../../../intent/intent.ts'
import { fitting, stems } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import { type Changes, change, changing } from '../../changes.ts'
import { define } from '../../definition.ts'
import { RATE, rhythm, share, standingFor } from '../coming/standing.ts'
import { BY as DEADLINE } from './deadline.ts'
import {
  assertNoBill,
  describeGoal,
  type Goal,
  goalDate,
  move,
  named,
  newGoal,
  ofThatGoal,
  sumOrShare,
  target,
  towards,
  withSetAside,
} from './goal-slots.ts'
import { GOAL, KNOWN, nameToFill, withoutSuffix } from './goal-words.ts'
import { plainly } from './plain.ts'
import { goalToFill } from './which-goal.ts'

const SAVING =
  '([i am|we are] [also] (saving|trying to save|going to save|planning to save)|save|[my] [new] goal (is [to save]|:)|(set|add|create) a [new] [savings] goal [of|to save|:]) [up]'
const FOR = '(for|towards|toward|to (buy|get))'
const BY = `[${DEADLINE}]`
const SUM = '[about|around|another] {amount} [more]'
const SHARE_OF = `(${share.find[0]}) [aside|away] [(of|from) (it|that|this|[the] {whole:amount}|[the|my] {whose:word}|(the|my|that|this) ([last|latest] {whose:known}|(last|latest) {whose:word}))]`
const NEW_GOAL = /\b(?:an?|new|another) (?:savings? )?(?:goal|pot|fund)\b/i
const LATER = '(when|once|if|as soon as) (i|it|they|my|the|{known}|{person})|on {future}|next (week|month)|tomorrow'
const NOW =
  'I can’t wait for a day or an event, so confirming this sets it aside now. Otherwise tell me when it is time.'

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
      pattern: `(make (it|that) a [savings] goal|[let us|i will] save [up] for (it|that)) ${BY}`,
      carry: ({ amount, what }) => (amount ? { amount, goal: what } : undefined),
    },
    {
      after: ['addBill'],
      pattern: `((make|start|create|set up) a [savings] (goal|pot|fund)|[let us|i will|help me] save [up]) for (it|that) ${BY}`,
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
    { goal, known: isKnown, amount, saved, added = '0', date, vague, rate, per, move, towards, measure },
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

export const setAside = define({
  ...changing,
  name: 'setAside',
  help: { group: 'Ledger and goals', label: 'Set money aside', say: 'set aside 50 for the MacBook' },
  examples: examples.setAside,
  shownBy: 'goalProgress',
  slots: {
    per: rhythm,
    share: { ...share, find: [SHARE_OF] },
    evenly: Slot.flag(
      '(between|across|over|among) (them|both|[the|my] [two] goals|the two|(all: all [of] (them|[the|my] goals|{count})))',
    ),
    amount: Slot.required(sumOrShare, 'How much should I set aside?'),
    all: Slot.flag(),
    each: Slot.flag('(in|into|to|for|towards) (each|both) [of them|goal|goals|one]'),
    from: Slot.text(['(from|out of) [my|the] {@:goal}']),
    goal: plainly({
      ...Slot.text([KNOWN, '(for|to|towards|toward|in|into|at) [a|an|my|the] {@:topic}', '{@:noun} (pot|fund)']),
      read: goalToFill,
    }),
    move,
    later: Slot.custom({
      schema: z.literal(true),
      read(said) {
        const isLater = everywhere(said, LATER).length > 0
        said.unsure ||= isLater
        return isLater || undefined
      },
    }),
  },
  sequels: [
    ofThatGoal(
      `(put|add|move|throw|stick|chuck|(set|put) aside) ${SUM} [aside|away] [in|(in|into|to|towards|for) (it|that|there)] [now]|(start|kick) it [off] with {amount}`,
    ),
    {
      after: ['setAside'],
      pattern: `[do|repeat] (that|it|[the] same) [again] ${rhythm.find[0]} [from now on|automatically]`,
      carry: ({ amount, goal }) => ({ amount, goal }),
    },
    {
      after: ['addBill'],
      pattern: '(keep|put|set|hold) (it|that|that much|the money) (aside|away|back) [for (it|that|me)] [so {phrase}]',
      carry: ({ amount, name }) => ({ amount, goal: name }),
    },
  ],
  patterns: [
    `(unsure: (set|put) [aside|away] (share: {percent}) [aside|away]) ${FOR} ${GOAL}`,
    `[i] ((set|put) (aside|away) ${SUM}|(set|put) ${SUM} (aside|away)|(earmark|stash) ${SUM}) [${FOR} ${GOAL}]`,
    `(put|add|move) ${SUM} (towards|toward) ${GOAL}`,
    `(put|add|move) ${SUM} (to|in|into) [my|the] [{goal:phrase}] (goal|fund)`,
    `(add|(unsure: save)) ${SUM} (to|${FOR}) [my|the] {goal}`,
    `(report: i [have] [just] saved) ${SUM} ${FOR} ${GOAL}`,
    `(set|put) (some|[some] money) aside [${FOR} ${GOAL}]`,
  ],
  redrafts: ({ amount, goal, per, from, move, each, evenly }, other, slots) =>
    other.name === 'setGoal' && amount && !per && !from && !move && !each && !evenly && isThatGoal(goal, slots)
      ? { added: Money.format(Money.from(String(slots.added ?? '0')) + Money.from(amount)) }
      : undefined,
  follow: (before, said) => ({ ...before, ...(said.amount && { share: undefined }), ...said }),
  resolve({ amount, goal, per, from, share, move, each, evenly, all, later }, scene): Changes | HandOver {
    if ((each || evenly) && !per) {
      const goals = fitting(scene, ['goal'], '') as (Remembered & Goal)[]
      if (goals.length !== 2 && !(evenly && goals[1] && all))
        throw new Question(`Into which goals? Say “put ${amount} in ${goals[0]?.value.name ?? 'the bike'}” for each.`)
      const added = each ? Money.from(amount) : Money.downToCents(Money.from(amount) / BigInt(goals.length))
      const changes = goals.flatMap((one) => withSetAside(one, Money.from(one.value.setAside) + added).changes)
      return { changes, together: true }
    }
    if (move) return new HandOver('releaseGoal', { amount, move })
    if (per) return new HandOver('saveRegularly', share ? { share, goal } : { amount, per, goal })
    if (from) return new HandOver('releaseGoal', { amount, goal: from, to: goal })
    const name = nameToFill(goal)
    const remark = later && NOW
    if (stems(name)[0] && !fitting(scene, ['goal'], name)[0]) {
      assertNoBill(scene, name)
      return { ...change('goal', name, { name, setAside: amount }), remark }
    }
    const known = named(scene, /^savings$/i.test(name) ? `${name} goal` : name)
    return { ...withSetAside(known, Money.from(known.value.setAside) + Money.from(amount)), remark }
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
