import * as Money from '../../../../../shared/money.ts'
import { examples } from '../../../intent/examples/index.ts'
import { Question } from '../../../intent/grammar/question.ts'
import * as Slot from '../../../intent/slot.ts'
import { type Changes, change, changing } from '../../changes.ts'
import { define } from '../../definition.ts'
import { REMOVE } from '../phrases.ts'
import { move, named, ofThatGoal, withSetAside } from './goal-slots.ts'
import { GOAL, KNOWN } from './goal-words.ts'
import { plainly } from './plain.ts'

export const releaseGoal = define({
  ...changing,
  name: 'releaseGoal',
  help: { group: 'Ledger and goals', label: 'Release money from a goal', say: 'release 20 from the MacBook' },
  examples: examples.releaseGoal,
  shownBy: 'goalProgress',
  slots: {
    amount: Slot.amount(),
    to: Slot.text(['(to|into|(put|stick) it (in|towards)) [my|the] {@:goal}']),
    goal: plainly(
      Slot.text([
        KNOWN,
        '(from|of|off) [my|the] {@:noun}',
        '(the|my) {@:word} (goal|pot|fund|one)',
        '(the|my) {@:noun} (goal|pot|fund|one)',
      ]),
    ),
    move,
    undone: Slot.custom({ ...Slot.flag(), read: (said) => said.has('undoing') || undefined }),
    drop: Slot.flag(
      'delete|remove|get rid|ditch|scrap|cancel|close|drop|give up|not saving|forget|abandon|not going|not happening|bin|kill',
    ),
  },
  // While the set-aside is only a draft, there is nothing to release.
  redrafts: ({ undone }, other) => (undone && other.name === 'setAside' ? null : undefined),
  sequels: [
    {
      after: ['setAside'],
      pattern: '(undoing: (undo|reverse) (it|that)|take (it|that) back [out]) [[,] (i need|because) {phrase}]',
      carry: ({ amount, goal, per, each, evenly, from, move }) =>
        amount && !(per || each || evenly || from || move) ? { amount, goal } : undefined,
    },
    ofThatGoal(
      '((take|pull|move) {amount} [back] out|(take out|take back|release) {amount}) [(of|from) (it|that|there)] [[,] (i|for|because|need) {phrase}]',
    ),
    ofThatGoal('[{word}] [,] i (need|want) {amount} [of (it|that)] back [out] [[,] (for|to|because) {phrase}]'),
    ofThatGoal('empty (it|that) [out]|take (it all|everything) [back] out'),
    ofThatGoal('(drop: delete|remove|give up on) (it|that [one])|(drop: drop|delete|remove) the {goal} one'),
  ],
  patterns: [
    `(release|free [up]) ({amount}|everything|the money) (from|for|set aside for) ${GOAL}`,
    '(take|move) {amount} (out of|from|back from) [my|the] ([{goal:phrase}] (goal|fund)|{goal})',
    `(unsure: move|shift|transfer|switch|swap) ([all] [of] [my|the] {goal} ['s] (money|savings)|[{amount}|everything|it all] from [my|the] {goal} [goal|fund|pot]) [over] (to|into) [my|the] {to:goal} [goal|fund|pot]`,
    `(drop: ${REMOVE}) [my|the] [{goal:phrase}] goal`,
    `(drop: ${REMOVE}) (my|the) goal [for|of] {goal:phrase}`,
    '(unsure: [the|my] {goal} [trip|plan|thing] (drop: (is|got|was) (off|cancelled|canceled|called off|not happening)|fell through))',
    '(unsure: (drop: (i am|we are) (cancelling|canceling|scrapping|giving up on|not going to))) [the|my] {goal} [trip] [anymore|any more]',
    '(drop: i am (no longer|not|done)|stop|i stopped) saving [up] for {goal:phrase} [anymore|any more]',
  ],
  /** A move between goals is always worked out from looser words, or from a correction. */
  needsTap: async (_, { changes }) => changes.filter(({ value }) => value).length > 1,
  resolve({ amount, drop, move, ...said }, scene): Changes {
    const [goal, to] = move ? [move.from, move.to] : [said.goal, said.to]
    const known = named(scene, goal ?? to)
    const other = to ? named(scene, to) : known
    if (other !== known) {
      const moved = Money.from(amount ?? known.value.setAside)
      if (moved === 0n)
        throw new Question(`Nothing is set aside for ${known.value.name} yet, so there is nothing to move.`)
      const changes = [known, other].flatMap(
        (one) => withSetAside(one, Money.from(one.value.setAside) + (one === known ? -moved : moved)).changes,
      )
      return { changes, together: true }
    }
    if (drop && !amount) {
      // A standing set-aside would make its goal again.
      const stands = scene.memories.some(({ kind, subject }) => kind === 'standing' && subject === known.subject)
      const ending = stands ? change('standing', known.subject, null).changes : []
      return {
        changes: [...change('goal', known.subject, null).changes, ...ending],
        ...(stands && { together: true as const }),
      }
    }
    if (!amount && known.value.setAside === '0')
      throw new Question(
        `Nothing is set aside for ${known.value.name}. To drop the goal, say “delete the ${known.value.name} goal”.`,
      )
    return withSetAside(known, amount ? Money.from(known.value.setAside) - Money.from(amount) : 0n)
  },
})
