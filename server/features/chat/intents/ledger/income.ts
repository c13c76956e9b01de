import type { When } from '../../../../../shared/api/when.ts'
import * as Calendar from '../../../../../shared/calendar.ts'
import { unusedSubject } from '../../../../../shared/kinds/subject.ts'
import * as Money from '../../../../../shared/money.ts'
import * as Name from '../../../../../shared/reading/name.ts'
import { examples } from '../../../intent/examples/index.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { fitting } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import { flow } from '../../../query/flow.ts'
import { assertMemoryOn, type Changes, change, changing, describedAs } from '../../changes.ts'
import { define } from '../../definition.ts'
import { todayOf } from '../past/answer.ts'
import { when } from '../when.ts'

// Income that is still to come. Bursar keeps no income that repeats and no target, so these do the nearest thing.

/** The next of several paydays: "on the 15th and the 30th". */
function soonest(said: Said): When | undefined {
  const { today } = said
  const days = said.each('ordinal').map((one) => Number.parseInt(one.word('ordinal'), 10) || 1)
  const dates = days.map((day) =>
    today
      .add({ months: day < today.day ? 1 : 0 })
      .with({ day })
      .toString(),
  )
  const [date] = dates.sort()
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
  },
  patterns: ['(unsure: my) (source: salary|paycheck|stipend|allowance) is {amount} [,] (when: on the {day:ordinal})'],
  resolve({ amount, when, source = 'pay' }, scene): Changes {
    const leads = fitting(scene, ['lead'], '')
    const known = leads.find(({ value }) => Name.key(String(value.name)) === Name.key(source))
    const deadline = when === 'now' ? scene.today.toString() : when?.date
    return {
      ...change('lead', known?.subject ?? unusedSubject(source, leads), { name: source, amount, deadline }),
      remark: `I keep only the next one, as money that you expect. Once it is in, say “got paid ${Money.display(amount)}”.`,
    }
  },
})

const SO_FAR = { week: Calendar.weekUpTo, month: Calendar.monthUpTo }

export const incomeTarget = define({
  kind: 'help',
  name: 'incomeTarget',
  help: { group: 'Ledger and goals', label: 'Compare my income with a target', say: 'I want to earn 3,000 a month' },
  examples: examples.incomeTarget,
  slots: {
    amount: Slot.required(
      Slot.amount({ find: ['{@:money}', '{@:figure}', '{@:number}'] }),
      'How much do you want to earn?',
    ),
    period: Slot.choice({ week: 'week|weekly', month: 'month|monthly', year: 'year|yearly' }),
  },
  sequels: [
    {
      after: ['incomeTarget'],
      pattern: `how (far [off|away]|close|short) am i [from (it|that)|to (it|that)]|am i (on track|close|there) [yet]
        |how much more [do i need|to go] [to (make|earn)]|how am i doing [so far]`,
      carry: (slots) => slots,
    },
  ],
  patterns: ['i (want|would like|need) to (earn|make) {amount} (a|per|every|each|this) (period: week|month|year)'],
  async answer(turn, { amount, period = 'month' }) {
    assertMemoryOn(turn)
    const today = todayOf(turn)
    const span = period === 'year' ? { first: `${today.slice(0, 4)}-01-01`, last: today } : SO_FAR[period](today)
    const { income } = await flow(turn.at, { span })
    const recent = await flow(turn.at, { span: { first: Calendar.addDays(today, -29), last: today } })
    const left = Money.left(Money.from(amount), Money.from(income))
    return {
      reply: [
        `This ${period} ${Money.usdc(income)} has come in, so you ${left ? `are ${Money.display(left)} short of` : 'have reached'} ${Money.display(amount)}.`,
        `In the last 30 days ${Money.display(recent.income)} came in.`,
        'I don’t keep an income target, so name it again whenever you want to compare.',
      ].join(' '),
    }
  },
})
