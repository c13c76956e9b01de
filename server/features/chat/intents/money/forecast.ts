import * as Calendar from '../../../../../shared/calendar.ts'
import * as Dates from '../../../../../shared/dates.ts'
import * as Money from '../../../../../shared/money.ts'
import { list } from '../../../../../shared/words.ts'
import * as Memories from '../../../../memory/memories.ts'
import { DAYS } from '../../../advice/figures.ts'
import { dueBy } from '../../../advice/upcoming.ts'
import { examples } from '../../../intent/examples/index.ts'
import * as Schedules from '../../../schedules/schedules.ts'
import { define } from '../../definition.ts'
import { stillWaiting } from '../../still-waiting.ts'
import { todayOf } from '../past/answer.ts'
import { deadline } from '../personal/deadline.ts'
import { financesOf } from './finances.ts'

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
  },
  patterns: [],
  method:
    'That is your vault now, less the payments that you have scheduled and signed. Money that is only expected is shown apart, and everyday spending is left out.',
  async answer(turn, { date = Calendar.addDays(todayOf(turn), DAYS) }) {
    const { vault, available, setAside, stale } = await financesOf(turn)
    if (!vault) return { reply: 'You have no vault yet, so I have nothing to forecast.', prompts: ['open:vault'] }
    const end = Calendar.startOf(Calendar.addDays(date, 1), turn.timeZone) - 1
    const due = dueBy(await Schedules.list(turn.at), end)
    const left = Money.from(available) - due
    const leads = (turn.memoryOff ? [] : await Memories.list(turn.at, ['lead'])).flatMap(({ value }) =>
      value.amount && (value.deadline ?? date) <= date ? { name: value.name, amount: Money.from(value.amount) } : [],
    )
    const expected = Money.sum(leads.map(({ amount }) => amount))
    const outcome = left < 0n ? `be ${Money.usdc(-left)} short` : `hold ${Money.usdc(left)}`
    const lines = [
      `By ${Dates.format(date)} your vault would ${outcome}: ${Money.display(available)} now, ${due > 0n ? `less ${Money.display(due)} scheduled` : 'with nothing scheduled'}.`,
      setAside !== '0' && `You keep ${Money.display(setAside)} set aside.`,
      leads[0] &&
        `You also expect ${Money.usdc(expected)} (${list(leads.map(({ name }) => name))}), which would make ${Money.display(left + expected)}.`,
      'That leaves out everyday spending.',
      ...stale,
    ]
    return { reply: [lines.filter(Boolean).join(' '), await stillWaiting(turn)].filter(Boolean).join('\n') }
  },
})
