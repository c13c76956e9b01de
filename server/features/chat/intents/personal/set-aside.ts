import { z } from 'zod'
import * as Money from '../../../../../shared/money.ts'
import * as Name from '../../../../../shared/reading/name.ts'
import * as Memories from '../../../../memory/memories.ts'
import type { Remembered } from '../../../intent/context.ts'
import { examples } from '../../../intent/examples/index.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { seek } from '../../../intent/grammar/seek.ts'
import { HandOver } from '../../../intent/intent.ts'
import { fitting, stems } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import { type Changes, change, changing } from '../../changes.ts'
import { define } from '../../definition.ts'
import { rhythm, share } from '../coming/standing.ts'
import { assertNoBill, type Goal, move, named, ofThatGoal, SHARE_OF, sumOrShare, withSetAside } from './goal-slots.ts'
import { FOR, GOAL, KNOWN, nameToFill, SUM } from './goal-words.ts'
import { isThatGoal } from './goals.ts'
import { plainly } from './plain.ts'
import { goalToFill } from './which-goal.ts'

const LATER = '(when|once|if|as soon as) (i|it|they|my|the|{known}|{person})|on {future}|next (week|month)|tomorrow'
const NOW =
  'I can’t wait for a day or an event, so confirming this sets it aside now. Otherwise tell me when it is time.'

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
        const isLater = seek(said, LATER) !== undefined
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
    `(put|add|move) ${SUM} (to|in|into) [my|the] [{goal:phrase}] (goal|fund) [(unsure: instead)]`,
    `(unsure: (put|add|move) (share: {percent})) [of (it|that)] (to|in|into) [my|the] {goal} [goal|fund|pot]`,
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
  correct({ amount: before, goal, ...done }, { amount, goal: to }) {
    const more = Money.from(amount) - Money.from(before)
    // Money that went into the wrong goal is moved over.
    if (goal && to && !stems(nameToFill(to)).some((word) => stems(goal).includes(word))) {
      const isPlain = more === 0n && !(done.each || done.evenly || done.from || done.move)
      return isPlain ? new HandOver('releaseGoal', { amount, goal, to }) : undefined
    }
    if (more === 0n) return undefined
    return new HandOver(more > 0n ? 'setAside' : 'releaseGoal', {
      goal,
      amount: Money.format(more > 0n ? more : -more),
    })
  },
  /** A goal that does not exist yet may be a misspelling of one that does. */
  needsTap: async ({ at }, { changes }) => !(await Memories.get(at, 'goal', Name.key(changes[0]?.subject ?? ''))),
})
