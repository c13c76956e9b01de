import type { When } from '../../../../../shared/api/when.ts'
import * as Calendar from '../../../../../shared/calendar.ts'
import { unusedSubject } from '../../../../../shared/kinds/subject.ts'
import * as Money from '../../../../../shared/money.ts'
import * as Name from '../../../../../shared/reading/name.ts'
import { examples } from '../../../intent/examples/index.ts'
import * as Line from '../../../intent/grammar/line.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { seek } from '../../../intent/grammar/seek.ts'
import { readSpan } from '../../../intent/grammar/spans.ts'
import { HandOver } from '../../../intent/intent.ts'
import { fitting } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import { flow } from '../../../query/flow.ts'
import { Span } from '../../../query/query.ts'
import { describeSpan } from '../../../query/wording.ts'
import { assertMemoryOn, type Changes, change, changing, describedAs } from '../../changes.ts'
import { define } from '../../definition.ts'
import { todayOf } from '../past/answer.ts'
import { addLead } from '../personal/leads.ts'
import { when } from '../when.ts'
import { times } from './worked.ts'

// Income that is still to come. Bursar keeps no income that repeats and no target, so these do the nearest thing.

/** The next of several paydays: "on the 15th and the 30th". Where only a month is named, it is the end of that. */
function soonest(said: Said): When | undefined {
  const { today } = said
  const days = said.each('ordinal').map((one) => Number.parseInt(one.word('ordinal'), 10) || 1)
  const dates = days.map((day) =>
    today
      .add({ months: day < today.day ? 1 : 0 })
      .with({ day })
      .toString(),
  )
  const [date = Slot.orNothing(() => said.deadline())] = dates.sort()
  return date ? { date } : undefined
}

export const regularIncome = define({
  ...changing,
  describe: describedAs('Expect'),
  name: 'regularIncome',
  help: { group: 'Ledger and goals', label: 'Expect my next pay', say: 'my salary is 2,400 on the 25th' },
  examples: examples.regularIncome,
  shownBy: 'forecast',
  slots: {
    odds: addLead.slots.odds as Slot.Slot<true>,
    when: {
      ...when,
      read: (said, name) => Slot.orNothing(() => when.read(said, name)) ?? soonest(said),
    } as typeof when,
    amount: Slot.required(Slot.amount({ find: ['{@:money}', '{@:figure}', '{@:number}'] }), 'How much is it?'),
    source: Slot.text([
      '(@: salary|paycheck|paycheque|wages|stipend|allowance|pension|retainer|scholarship|bursary)',
      '(from|at) [my|the] ({@:known}|{@:thing})',
      '({@:known}|{@:thing}) (send|sends|pay|pays|give|gives|transfers)',
    ]),
    payer: Slot.text(['from {@:known}', '{start} {@:known}']),
  },
  patterns: ['(unsure: my) (source: salary|paycheck|stipend|allowance) is {amount} [,] (when: on the {day:ordinal})'],
  correct: (_, wanted) => new HandOver('regularIncome', wanted),
  resolve({ amount, when, odds, payer, source: kind = 'pay' }, scene): Changes {
    const source = payer && payer !== kind ? `${kind} from ${payer}` : kind
    const leads = fitting(scene, ['lead'], '')
    const known = leads.find(({ value }) => Name.key(String(value.name)) === Name.key(source))
    const deadline = when === 'now' ? scene.today.toString() : when?.date
    return {
      ...change('lead', known?.subject ?? unusedSubject(source, leads), { name: source, amount, deadline }),
      remark: `I keep only the next one, as money that you expect${odds ? ', and no odds: none of it counts until it is paid' : ''}. Once it is in, say “got paid ${Money.display(amount)}”.`,
    }
  },
})

const SO_FAR = { week: Calendar.weekUpTo, month: Calendar.monthUpTo }

/** Without such a word, a month says when the target is to be reached: "4,000 a month by December". */
const LOOKS_BACK = /\b(?:was|were|did|last|ago|compare\w*)\b|^(?!.*\b(?:earn|make)\b)/

const DAYS = { week: 7, month: 365 / 12, year: 365 }

const UNIT = Slot.choice({ week: 'week|weekly', month: 'month|monthly', year: 'year|yearly' })

/** The period of the target itself. In "60k this year, what is that a month?", the month is only what is asked for. */
function periodOf(said: Said, name: string): keyof typeof DAYS | undefined {
  const own = seek(said, `{amount} (a|per|each|every|this|/) (${name}: week|month|year)`)
  const { last } = said.scene
  const before = last?.intent === 'incomeTarget' && !said.has('amount') ? last.frames[0]?.slots.period : undefined
  if (before) return UNIT.schema.parse(before)
  return own ? UNIT.read(own, name) : said.has('year') ? 'year' : UNIT.read(said, name)
}

/** What a target for each period comes to over some days. A short month is still one month. */
function targetOver({ first, last }: Span, amount: string, period: keyof typeof DAYS): string {
  const days = Calendar.daysBetween(first, last) + 1
  if (period === 'year' && days >= 28 && days <= 31) return Money.format(Money.toCents(Money.from(amount) / 12n))
  const periods = days / DAYS[period]
  const whole = Math.round(periods)
  return times(amount, whole && Math.abs(periods - whole) < 0.1 ? String(whole) : periods.toFixed(6))
}

export const incomeTarget = define({
  kind: 'help',
  name: 'incomeTarget',
  help: { group: 'Ledger and goals', label: 'Compare my income with a target', say: 'I want to earn 3,000 a month' },
  examples: examples.incomeTarget,
  slots: {
    /** Found first, so that it is not taken for the amount. */
    year: Slot.flag('(for|in|of) {year}'),
    amount: Slot.required(
      Slot.amount({ find: ['{@:money}', '{@:figure}', '{@:number}'] }),
      'How much do you want to earn?',
    ),
    period: { ...UNIT, read: periodOf },
    span: Slot.custom({
      schema: Span,
      read(said, name) {
        const range = said.range(name) ?? said.range('year')
        return range && LOOKS_BACK.test(Line.words(said.line)) ? readSpan(said.line, range) : undefined
      },
      find: ['[in|for] {@:span}'],
    }),
  },
  sequels: [
    {
      after: ['incomeTarget'],
      pattern: `how (far [off|away]|close|short) am i [from (it|that)|to (it|that)]|am i (on track|close|there) [yet]
        |how much more [do i need|to go] [to (make|earn)]|how am i doing [so far]
        |(how (far [off|away]|close|short) (was|were) [i|we]|how did (i|we) do|did (i|we) (hit|make|reach|meet) (it|that)) [in|for] {span}`,
      carry: ({ amount, period }) => ({ amount, period }),
    },
  ],
  patterns: ['i (want|would like|need) to (earn|make) {amount} (a|per|every|each|this) (period: week|month|year)'],
  async answer(turn, { amount, period = 'month', span: named }) {
    assertMemoryOn(turn)
    const today = todayOf(turn)
    if (named && named.last < today) {
      const [{ income }, target] = [await flow(turn.at, { span: named }), targetOver(named, amount, period)]
      const short = Money.left(Money.from(target), Money.from(income))
      const scaled = target === amount ? '' : `, which is ${Money.display(amount)} a ${period} over that time`
      return {
        reply: `${Money.usdc(income)} was received ${describeSpan(named, today)}, so you ${short ? `were ${Money.display(short)} short of` : 'reached'} ${Money.display(target)}${scaled}.`,
      }
    }
    const span = period === 'year' ? { first: `${today.slice(0, 4)}-01-01`, last: today } : SO_FAR[period](today)
    const { income } = await flow(turn.at, { span })
    const recent = await flow(turn.at, { span: { first: Calendar.addDays(today, -29), last: today } })
    const left = Money.left(Money.from(amount), Money.from(income))
    return {
      reply: [
        `This ${period} ${Money.usdc(income)} has come in, so you ${left ? `are ${Money.display(left)} short of` : 'have reached'} ${Money.display(amount)}.`,
        ...(period === 'year'
          ? [
              `That target is ${Money.usdc(Money.toCents(Money.from(amount) / 12n))} a month, or ${Money.display(Money.toCents(Money.from(amount) / 52n))} a week.`,
            ]
          : []),
        `In the last 30 days ${Money.display(recent.income)} came in.`,
        'I don’t keep an income target, so name it again whenever you want to compare.',
      ].join(' '),
    }
  },
})
