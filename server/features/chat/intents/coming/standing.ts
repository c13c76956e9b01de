import { z } from 'zod'
import * as Calendar from '../../../../../shared/calendar.ts'
import * as Dates from '../../../../../shared/dates.ts'
import * as Kinds from '../../../../../shared/kinds/index.ts'
import type { Standing } from '../../../../../shared/kinds/standing.ts'
import { unusedSubject } from '../../../../../shared/kinds/subject.ts'
import * as Money from '../../../../../shared/money.ts'
import type { Remembered, Scene } from '../../../intent/context.ts'
import { examples } from '../../../intent/examples/index.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { HandOver } from '../../../intent/intent.ts'
import { fitting, theOne } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import { change } from '../../changes.ts'
import { define } from '../../definition.ts'
import { nameToFill, withoutSuffix } from '../personal/goal-words.ts'
import { plainly } from '../personal/plain.ts'
import { goalToFill, isOnAGoal } from '../personal/which-goal.ts'
import { type Explained, explaining } from './explaining.ts'

type Goal = Remembered & { value: Kinds.Value<'goal'> }

const VERB = '[always|automatically] (put|set|save|keep|stash|earmark|add|move) [aside|away]'
const SHARE = '(share: {percent}|{count} (percent|per cent)|half|a (third|quarter|fifth|tenth))'
const INCOME =
  '((everything|all|what|whatever|anything) [that] (i (get [paid]|earn|make|receive)|comes in)|(every|each|all [of]|any) [my] (income|payment|invoice|paycheck) [i (get|receive)]|my (income|earnings|pay))'
const WEEKLY = '((a|per|each|every|/) week|weekly|(every|each) monday)'
const FOR = '(for|towards|toward|to|in|into) [a|an|my|the] ({goal}|{goal:topic}) [goal|fund|pot|savings]'
const HOW_MUCH = 'How much should I set aside: an amount each week, or a share of each income?'
const SHARES: Record<string, number> = { half: 50, 'a third': 33.33, 'a quarter': 25, 'a fifth': 20, 'a tenth': 10 }

const goal = Slot.text([
  '[for|to|towards] [my|the] {@:goal}',
  '[for] [a] (@: rainy day)',
  '(for|towards|toward|to|in|into) [a|an|my|the] {@:topic}',
  '{@:noun} (pot|fund)',
])

export const share = Slot.custom({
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

const EVERY = {
  day: '(a|per|each|every|/) day|daily',
  week: '(a|per|each|every|/) (week|wk)|weekly|(every|each) (monday|tuesday|wednesday|thursday|friday|saturday|sunday)',
  fortnight: '(a|per|each|every) fortnight|every (other week|(2|two) weeks)|fortnightly|biweekly',
  month: '(a|per|each|every|/) (month|mo)|monthly',
  year: '(a|per|each|every|/) year|yearly',
  income: `(a|per|each|every) (payday|paycheck|time)|whenever|of (everything|every|each|all|what|whatever)`,
}
type Rhythm = keyof typeof EVERY
const RHYTHMS = Object.keys(EVERY) as Rhythm[]
const IN_A_YEAR = { day: 364n, week: 52n, fortnight: 26n, month: 12n, year: 1n }
const HOW_OFTEN = `(${RHYTHMS.map((name) => `(every_${name}: ${EVERY[name]})`).join('|')})`

/** Finds an amount together with how often it is set aside, which `rhythm` then reads. */
export const RATE = `{@:amount} [aside|away] ${HOW_OFTEN}`

/** How often. "20 a week" must not be taken for a single sum. */
export const rhythm = Slot.custom({
  schema: z.enum(RHYTHMS),
  read: (said) => RHYTHMS.find((name) => said.has(`every_${name}`)),
  find: [HOW_OFTEN],
})

type Rate = { percent?: number | undefined; amount?: string | undefined; per?: Rhythm | undefined }

/** A goal's standing set-aside at a new rate. Amounts are kept by the week, so any other is converted, and that is said. */
export function standingFor(
  scene: Scene,
  subject: string,
  { name, target, setAside }: Kinds.Value<'goal'>,
  { percent, amount = '0', per = 'week' }: Rate,
): Explained {
  if (!percent && per === 'income')
    throw new Question('From each income I can set aside a share, but no fixed amount. What share, or how much a week?')
  const old = scene.memories.find((one) => one.kind === 'standing' && one.subject === subject)
  const kept = old?.value as Standing | undefined
  const isWeekly = percent || per === 'week' || per === 'income'
  const weekly = isWeekly ? amount : Money.format(Money.toCents((Money.from(amount) * IN_A_YEAR[per]) / 52n))
  const upTo = kept ? kept.upTo : !percent && target && Money.from(target) > Money.from(setAside) ? target : undefined
  const rates = { percent: percent ?? kept?.percent, weekly: percent ? kept?.weekly : weekly }
  const today = scene.today.toString()
  const monday = Dates.format(Calendar.addDays(today, 8 - Calendar.weekday(today)))
  return {
    ...change('standing', subject, { name, ...rates, upTo }),
    remark: isWeekly
      ? undefined
      : `I set money aside by the week, and ${Money.usdc(amount)} a ${per} comes to ${Money.display(weekly)} a week.`,
    afterword:
      old && old.draft !== 'new'
        ? undefined
        : `It starts ${percent ? 'with your next income' : `on Monday, ${monday}`}. Lowering or ending it takes your signature.`,
  }
}

/** A share of every income is as often for tax as for a goal, so with nothing to go by it is asked for. */
function purposeOf(said: Said, slot: string): string | undefined {
  const { scene, line } = said
  const named = goalToFill(said, slot) ?? line.tokens.find(({ word }) => /^tax(?:es)?$/.test(word))?.word
  if (named || !said.has('share') || scene.amended || isOnAGoal(scene)) return named
  const names = fitting(scene, ['goal'], '').map(({ value }) => `“${value.name}”`)
  const [only, another] = scene.memories.filter(({ kind, value }) => kind === 'standing' && value.percent)
  if (only && !another) return String(only.value.name)
  if (names[0])
    throw new Question(`What is that share for: ${names.slice(0, 5).join(', ')}, or something new, such as tax?`)
  return undefined
}

/** What a goal needs each week to be reached by its date, or by the one that was just tried. */
function neededWeekly(
  { today, last }: Scene,
  { target = '0', setAside, date }: Kinds.Value<'goal'>,
): string | undefined {
  const tried = last?.intent === 'goalProgress' ? last.frames[0]?.slots : undefined
  const by = (tried?.date as string | undefined) ?? date
  const left = Money.left(Money.from(target), Money.from(setAside))
  const step = BigInt(by ? Math.ceil(Calendar.daysBetween(today.toString(), by) / 7) : 0) * Money.CENT
  return left > 0n && step > 0n ? Money.format(((left + step - 1n) / step) * Money.CENT) : undefined
}

export const saveRegularly = define({
  ...explaining,
  name: 'saveRegularly',
  help: { group: 'Ledger and goals', label: 'Save regularly', say: 'save 20 a week for Lisbon' },
  examples: examples.saveRegularly,
  shownBy: 'goalProgress',
  slots: {
    share,
    amount: Slot.amount({ find: [RATE, '{@:money}', '{@:figure}'] }),
    per: rhythm,
    goal: plainly({ ...goal, answer: '[for] {@:phrase}', read: purposeOf }),
    /** Set where the owner names a weekday or a payer, since a set-aside keeps neither. */
    only: Slot.custom({
      schema: z.enum(['day', 'payer']),
      read: ({ line: { text } }) =>
        /\b(?:tues|wednes|thurs|fri|satur|sun)day/i.test(text)
          ? 'day'
          : /\b(?:from (?!now|my|each|every|all|today|next)\w|pays? me)/i.test(text)
            ? 'payer'
            : undefined,
    }),
  },
  sequels: [
    {
      after: ['saveRegularly'],
      pattern: '[just] (lower|raise|drop|bump|up|reduce|increase) (it|that) [up|down] to {amount}',
      carry: ({ goal, per, amount }) => (amount ? { goal, per } : undefined),
    },
    {
      after: ['goalProgress'],
      pattern: `[yes|yeah] [let us] (do (it|that)|set (it|that) up|(save|put|set) that [much] [aside|away]|automate (it|that)|make (it|that) automatic) [for me] [automatically] [${HOW_OFTEN}]`,
      carry: ({ goal, about, weekly, monthly }) => ({
        goal: goal ?? about,
        amount: weekly ?? monthly,
        per: monthly ? 'month' : undefined,
      }),
    },
    {
      after: ['setGoal', 'setAside', 'goalProgress'],
      pattern: `(${VERB}|make (it|that)) [in] {amount} [aside|away|in|(in|into|to) (it|that|there)] ${HOW_OFTEN} [aside|away] [(in|into|to|towards|for) (it|that|there)] [automatically]`,
      carry: ({ goal, about }) => ({ goal: goal ?? about }),
    },
  ],
  patterns: [
    `${VERB} (${SHARE} [aside|away] (of|from) ${INCOME}|{amount} [aside|away] ${WEEKLY}) [aside|away] [${FOR}]`,
    `${VERB} {amount} [aside|away] ${FOR} ${WEEKLY}`,
    `(unsure: save|(put|set) (aside|away)) {amount} (a|per|each|every) ((every_day: day)|(every_month: month)) [${FOR}]`,
  ],
  correct: (_, wanted) => new HandOver('saveRegularly', wanted),
  // After "10%", a bare "make it 15" is a share too.
  follow: (before, said) =>
    before.share && said.amount && !said.per && Number(said.amount) <= 100
      ? { ...before, ...said, share: Number(said.amount), amount: undefined }
      : { ...before, ...(said.amount && !said.share && { share: undefined }), ...said },
  resolve({ share: percent, amount: said, per, goal, only }, scene): Explained {
    if (!percent && !said && !goal) throw new Question(HOW_MUCH)
    const goals = fitting(scene, ['goal'], '') as Goal[]
    const name = nameToFill(goal) || (goals[0] ? '' : 'Savings')
    const known = fitting(scene, ['goal'], name)[0] && (theOne(scene, ['goal'], name, '') as Goal)
    const subject = known?.subject ?? unusedSubject(name, goals)
    const value = known?.value ?? { name, setAside: '0' }
    const amount = said ?? (percent ? undefined : neededWeekly(scene, value))
    if (!percent && !amount) throw new Question(HOW_MUCH)
    const standing = standingFor(scene, subject, value, { percent, amount, per: said ? per : undefined })
    const caveat = percent
      ? only === 'payer' && 'A share holds for every income, whoever pays it.'
      : only === 'day' && 'I set money aside on Mondays, and can’t choose another day.'
    const made = known && known.draft !== 'new' ? [] : [Kinds.change('goal', subject, value)]
    return { ...standing, remark: standing.remark ?? (caveat || undefined), changes: [...made, ...standing.changes] }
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
  sequels: [
    {
      after: ['saveRegularly'],
      pattern: '(pause|hold off on|stop doing) (it|that|this) [for (now|a (bit|while))]',
      carry: ({ goal }) => ({ goal }),
    },
  ],
  removes: (other) => other.name === 'saveRegularly',
  resolve({ goal }, scene): Explained {
    const none = `I set nothing aside regularly${goal ? ` for “${goal}”` : ''}.`
    const { subject } = theOne(scene, ['standing'], withoutSuffix(goal), none)
    return { ...change('standing', subject, null), afterword: 'What is already set aside stays.' }
  },
})
