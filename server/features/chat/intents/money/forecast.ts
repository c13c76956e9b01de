import { FORECAST_DAYS, MAX_FORECAST_DAYS } from '../../../../../shared/api/forecast.ts'
import * as Calendar from '../../../../../shared/calendar.ts'
import * as Dates from '../../../../../shared/dates.ts'
import * as Money from '../../../../../shared/money.ts'
import { forecast as lookAhead } from '../../../forecast/forecast.ts'
import { total } from '../../../forecast/project.ts'
import { examples } from '../../../intent/examples/index.ts'
import { define } from '../../definition.ts'
import { stillWaiting } from '../../still-waiting.ts'
import { describeExpected, dueOrScheduled, LEFT_OUT, outgoing } from '../coming/words.ts'
import { todayOf } from '../past/answer.ts'
import { deadline } from '../personal/deadline.ts'
import { financesOf } from './finances.ts'
import { cost, describeSupposed, gain, type Supposed, waitingFlows } from './supposing.ts'

export const forecast = define({
  kind: 'balance',
  name: 'forecast',
  help: { group: 'Questions', label: 'See what I will have', say: 'what will I have at the end of the month?' },
  examples: examples.forecast,
  slots: {
    date: {
      ...deadline,
      find: ['[at|by] [the] end of [the|this|(next: next)] (ending: week|month|year)', ...deadline.find],
    },
    gain,
    cost,
  },
  patterns: ['[show [me]|what is] [my|the] [cash flow] forecast|will i run (short|out [of money])'],
  method: `That is what you have now, less your schedules and the bills and debts that you have told me of. ${LEFT_OUT}`,
  resolve(said, scene) {
    const { amount, every, gain } = scene.last?.intent === 'afford' ? (scene.last.frames[0]?.slots ?? {}) : {}
    const weighed = { ...(amount ? { cost: { amount, every } } : {}), gain } as Supposed
    return { ...weighed, ...waitingFlows(scene), ...said }
  },
  async answer(turn, { date = Calendar.addDays(todayOf(turn), FORECAST_DAYS), ...supposed }) {
    const days = Calendar.daysBetween(todayOf(turn), date)
    if (days > MAX_FORECAST_DAYS) return { reply: 'I can look at most a year ahead. Name an earlier date.' }
    const { stale } = await financesOf(turn)
    const ahead = await lookAhead(turn.at, days)
    const [{ funds, shortfall }, end, owed] = [ahead, ahead.days.at(-1), outgoing(ahead)]
    if (!funds || !end || (turn.memoryOff && funds.where === 'ledger'))
      return {
        reply: 'You have no vault yet, so I have nothing to forecast. Create one, or say “I have 300 left”.',
        prompts: ['open:vault'],
      }
    const [left, expected] = [Money.from(end.balance), describeExpected(turn, ahead)]
    const outcome = left < 0n ? `be ${Money.usdc(-left)} short` : `hold ${Money.usdc(left)}`
    const less = owed[0]
      ? `less ${Money.display(total(owed))} ${dueOrScheduled(owed)}`
      : 'with nothing scheduled or due'
    const lines = [
      `By ${Dates.format(date)} your ${funds.where} would ${outcome}: ${Money.display(funds.amount)} now, ${less}.`,
      describeSupposed(left, supposed, days),
      !turn.memoryOff && shortfall?.summary,
      end.kept !== '0' && `You keep ${Money.display(end.kept)} set aside.`,
      expected && `${expected}, which would make ${Money.display(left + Money.from(ahead.expected.total))}.`,
      'That leaves out everyday spending.',
      ...stale,
    ]
    return { reply: [lines.filter(Boolean).join(' '), await stillWaiting(turn)].filter(Boolean).join('\n') }
  },
})
