import { z } from 'zod'
import * as Calendar from '../../../../../shared/calendar.ts'
import * as Dates from '../../../../../shared/dates.ts'
import * as Kinds from '../../../../../shared/kinds/index.ts'
import type { Standing } from '../../../../../shared/kinds/standing.ts'
import { unusedSubject } from '../../../../../shared/kinds/subject.ts'
import * as Money from '../../../../../shared/money.ts'
import type { Remembered } from '../../../intent/context.ts'
import { examples } from '../../../intent/examples/index.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { HandOver } from '../../../intent/intent.ts'
import { fitting, theOne } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import { change } from '../../changes.ts'
import { define } from '../../definition.ts'
import { type Explained, explaining } from './explaining.ts'

type Goal = Remembered & { value: Kinds.Value<'goal'> }

const VERB = '[always|automatically] (put|set|save|keep|stash|earmark|add|move) [aside|away]'
const SHARE = '(share: {percent}|{count} (percent|per cent)|half|a (quarter|fifth|tenth))'
const INCOME =
  '((everything|all|what|whatever|anything) [that] (i (get [paid]|earn|make|receive)|comes in)|(every|each|all [of]|any) [my] (income|payment|invoice|paycheck) [i (get|receive)]|my (income|earnings|pay))'
const WEEKLY = '((a|per|each|every|/) week|weekly|(every|each) monday)'
const FOR = '(for|towards|toward|to|in|into) [a|an|my|the] ({goal}|{goal:topic}) [goal|fund|pot|savings]'
const SHARES: Record<string, number> = { half: 50, 'a quarter': 25, 'a fifth': 20, 'a tenth': 10 }

const goal = Slot.text([
  '[for|to|towards] [my|the] {@:goal}',
  '(for|towards|toward|to|in|into) [a|an|my|the] {@:topic}',
  '{@:noun} (pot|fund)',
])

const share = Slot.custom({
  schema: z.number(),
  read(said) {
    if (!said.has('share')) return undefined
    const percent = said.has('count')
      ? said.count()
      : (SHARES[said.word('share')] ?? Number.parseFloat(said.word('share')))
    if (!Kinds.kinds.standing.value.safeParse({ name: 'any', percent }).success)
      throw new Question('A share is from 0.01% to 100%, with at most two decimals. What share should I set aside?')
    return percent
  },
  find: [SHARE],
})

/** Takes no value: it is there to turn down a rhythm that is not kept. */
const otherRhythm = Slot.custom({
  schema: z.never(),
  read(said, name) {
    if (!said.has(name)) return undefined
    throw new Question(
      `I can set aside an amount each week, or a share of each income, but not “${said.text(name)}”. How much a week?`,
    )
  },
  find: [
    '(@: (a|per|each|every) (day|month|year|fortnight|payday|time)|every (other|{count}) (week|weeks)|daily|monthly|yearly|fortnightly|biweekly)',
  ],
})

function withoutSuffix(name = ''): string {
  return name.replace(/\s*\b(?:goal|fund|pot|savings)$/i, '')
}

export const saveRegularly = define({
  ...explaining,
  name: 'saveRegularly',
  help: { group: 'Ledger and goals', label: 'Save regularly', say: 'save 20 a week for Lisbon' },
  examples: examples.saveRegularly,
  shownBy: 'goalProgress',
  slots: {
    share,
    // "Every time I get paid" is the rhythm of a share.
    otherRhythm: {
      ...otherRhythm,
      read: (said, name) => (said.has('share') ? undefined : otherRhythm.read(said, name)),
    } as typeof otherRhythm,
    amount: Slot.amount({ find: [`{@:amount} [aside|away] ${WEEKLY}`, '{@:money}', '{@:figure}'] }),
    goal,
  },
  sequels: [
    {
      after: ['setGoal', 'setAside', 'goalProgress'],
      pattern: `${VERB} {amount} [aside|away] ${WEEKLY} [aside|away] [(in|into|to|towards|for) (it|that)]`,
      carry: ({ goal, about }) => ({ goal: goal ?? about }),
    },
  ],
  patterns: [
    `${VERB} (${SHARE} [aside|away] (of|from) ${INCOME}|{amount} [aside|away] ${WEEKLY}) [aside|away] [${FOR}]`,
    `${VERB} {amount} [aside|away] ${FOR} ${WEEKLY}`,
    `(save|(put|set) (aside|away)) {amount} (otherRhythm: (a|per|each|every) (day|month)) [${FOR}]`,
  ],
  correct: (_, wanted) => new HandOver('saveRegularly', wanted),
  resolve({ share: percent, amount, goal }, scene): Explained {
    if (!percent && !amount)
      throw new Question('How much should I set aside: an amount each week, or a share of each income?')
    const goals = fitting(scene, ['goal'], '') as Goal[]
    const name = withoutSuffix(goal) || (goals[0] ? '' : 'Savings')
    const known = fitting(scene, ['goal'], name)[0] && (theOne(scene, ['goal'], name, '') as Goal)
    const subject = known?.subject ?? unusedSubject(name, goals)
    const old = scene.memories.find((one) => one.kind === 'standing' && one.subject === subject)?.value as
      | Standing
      | undefined
    const { target, setAside = '0' } = known?.value ?? {}
    const upTo = old ? old.upTo : !percent && target && Money.from(target) > Money.from(setAside) ? target : undefined
    const rates = { percent: percent ?? old?.percent, weekly: percent ? old?.weekly : amount }
    const today = scene.today.toString()
    const monday = Dates.format(Calendar.addDays(today, 8 - Calendar.weekday(today)))
    return {
      changes: [
        ...(known ? [] : [Kinds.change('goal', subject, { name, setAside: '0' })]),
        Kinds.change('standing', subject, { name: known?.value.name ?? name, ...rates, upTo }),
      ],
      afterword: old
        ? undefined
        : `It starts ${percent ? 'with your next income' : `on Monday, ${monday}`}. Lowering or ending it takes your signature.`,
    }
  },
})

export const stopSaving = define({
  ...explaining,
  name: 'stopSaving',
  help: { group: 'Ledger and goals', label: 'Stop saving regularly', say: 'stop the weekly saving' },
  examples: examples.stopSaving,
  shownBy: 'goalProgress',
  slots: { goal: Slot.text(['{@:standing}', ...goal.find]) },
  patterns: [
    `stop (saving|(setting|putting) [money] (aside|away)) [{amount} ${WEEKLY}|${SHARE}] (for|towards) [my|the] {goal:standing} [goal|fund]`,
    '(stop|end|cancel) [my|the] [{goal:standing}] (weekly|automatic|standing|regular) (saving|savings|set-aside) [for [my|the] {goal:standing}]',
  ],
  removes: (other) => other.name === 'saveRegularly',
  resolve({ goal }, scene): Explained {
    const none = `I set nothing aside regularly${goal ? ` for “${goal}”` : ''}.`
    const { subject } = theOne(scene, ['standing'], withoutSuffix(goal), none)
    return { ...change('standing', subject, null), afterword: 'What is already set aside stays.' }
  },
})
