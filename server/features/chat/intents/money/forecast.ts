import { FORECAST_DAYS, MAX_FORECAST_DAYS } from '../../../../../shared/api/forecast.ts'
import * as Calendar from '../../../../../shared/calendar.ts'
import * as Dates from '../../../../../shared/dates.ts'
import * as Money from '../../../../../shared/money.ts'
import { list } from '../../../../../shared/words.ts'
import { figuresOf } from '../../../advice/figures.ts'
import { forecast as forecastOf } from '../../../forecast/forecast.ts'
import { total } from '../../../forecast/project.ts'
import { examples } from '../../../intent/examples/index.ts'
import * as Slot from '../../../intent/slot.ts'
import { stillWaiting } from '../../still-waiting.ts'
import { lookAhead } from '../coming/ahead.ts'
import { describeExpected, dueOrScheduled, LEFT_OUT, outgoing } from '../coming/words.ts'
import { todayOf } from '../past/answer.ts'
import { deadline } from '../personal/deadline.ts'
import { financesOf } from './finances.ts'
import {
  costsOf,
  dayOf,
  describeSupposed,
  type Flow,
  flowsIn,
  going,
  regularly,
  together,
  waitingFlows,
  within,
} from './flows.ts'
import { defineFigure } from './left-out.ts'
import { flowsOf } from './price.ts'
import { sumsIn } from './spoken-sums.ts'
import { failing, goingOn, HOW_SHORT, lastDay, rates, stating, supposing } from './supposing.ts'

const LEFT_AFTER = '(what|how much) is left [over] after (that|those|them|all that)'
const USUAL = '(this|that|the|my) [current|usual] (pace|rate)|(everyday|usual|normal) (spending|expenses)'
/** Money that is saved for nothing in particular stays with the owner. */
const SAVED = /\bsav(?:e|ing)\b(?!.*\b(?:for|to|towards?|into)\b)/

export const forecast = defineFigure({
  kind: 'balance',
  name: 'forecast',
  help: { group: 'Questions', label: 'See what I will have', say: 'what will I have at the end of the month?' },
  examples: examples.forecast,
  slots: {
    rates,
    usual: Slot.flag(USUAL),
    date: lastDay({
      ...deadline,
      find: [
        '[at|by] [the] (end|rest) of ([the|this|(next: next)] (ending: week|month|year)|{date})',
        ...deadline.find,
      ],
    }),
    // Its answer gives the figure without them too, so with no sums of its own it keeps what was supposed just before.
    ...supposing({
      pick: (said) => sumsIn(said).map((sum) => (SAVED.test(sum.clause) ? { ...sum, way: 'in' } : sum)),
      goesOn: (said) => goingOn(said) || (said.scene.last?.intent !== 'afford' && !sumsIn(said)[0]),
    }),
  },
  sequels: [
    stating(['forecast']),
    { after: ['listSchedules'], pattern: LEFT_AFTER, carry: () => ({}) },
    failing(['forecast']),
    {
      after: ['forecast'],
      pattern: `${HOW_SHORT}|[and] (including|with|at) (usual: ${USUAL})`,
      carry: (slots) => slots,
    },
    {
      after: ['addBill', 'listSchedules'],
      pattern:
        '(will i be|am i [going to be|gonna be]) (ok|okay|fine|alright|good|covered) [then]|can i (cover|afford|manage) (those|them|both|all (that|of (that|them|those)))',
      carry: () => ({}),
    },
  ],
  patterns: ['[show [me]|what is] [my|the] [cash flow] forecast|will i run (short|out [of money])'],
  method: `That is what you have now, less your schedules and the bills and debts that you have told me of. ${LEFT_OUT}`,
  resolve({ supposed, ...said }, scene) {
    // A question with figures of its own says for itself what comes in.
    const isOwn = going('in', supposed ?? [])[0] ?? said.hoped !== undefined
    // Whether money lasts until payday does not count that day's pay.
    const isPaidBy = ({ date }: Flow): boolean => !date || !said.date || date < said.date
    // Only the next payday is kept, so the later ones are known from the conversation alone.
    const pay = scene.change?.intent === 'regularIncome' ? flowsIn(scene.change).filter(isPaidBy) : undefined
    const waiting = (pay ?? waitingFlows(scene)).filter(({ way }) => way === 'out' || !isOwn)
    // A bill that was just spoken of is among what is asked about, however far off it is.
    const due = scene.change?.intent === 'addBill' ? dayOf(scene.change) : undefined
    const days = due ? Calendar.daysBetween(scene.today.toString(), due) : 0
    const date = said.date ?? (days > FORECAST_DAYS && days <= MAX_FORECAST_DAYS ? due : undefined)
    return { ...said, date, supposed: together(waiting, supposed) }
  },
  async answer(turn, { date: asked, usual, ...supposed }) {
    const soon = Calendar.addDays(todayOf(turn), FORECAST_DAYS)
    const { flows, dropped, source, awaited } = await flowsOf(turn, supposed)
    // "If both come through" looks as far ahead as the last of them.
    const date = asked ?? [soon, ...awaited.flatMap((item) => item.date ?? [])].sort().at(-1) ?? soon
    const days = Calendar.daysBetween(todayOf(turn), date)
    if (days > MAX_FORECAST_DAYS) return { reply: 'I can look at most a year ahead. Name an earlier date.' }
    const { stale } = await financesOf(turn)
    const ahead = await lookAhead(turn, days, [...flows, ...dropped])
    const recent = usual && !turn.memoryOff ? await figuresOf(turn.context, turn.at) : undefined
    const daily = recent?.spent.total && Money.toCents(recent.spent.total / BigInt(recent.days))
    if (daily) flows.push({ way: 'out', amount: Money.format(daily), every: 'day' })
    const [{ funds, shortfall }, end, owed] = [ahead, ahead.days.at(-1), outgoing(ahead)]
    if (!funds || !end || (turn.memoryOff && funds.where === 'ledger'))
      return {
        reply: 'You have no vault yet, so I have nothing to forecast. Create one, or say “I have 300 left”.',
        prompts: ['open:vault'],
      }
    const [left, expected] = [
      Money.from(end.balance),
      going('in', flows)[0] ? undefined : describeExpected(turn, ahead),
    ]
    const further = expected ? (await forecastOf(turn.at, MAX_FORECAST_DAYS)).expected.items : []
    const later = further.filter((item) => item.date && item.date > date).map(({ name }) => name)
    const outcome = left < 0n ? `be ${Money.usdc(-left)} short` : `hold ${Money.usdc(left)}`
    const less = owed[0]
      ? `less ${Money.display(total(owed))} ${dueOrScheduled(owed)}`
      : 'with nothing scheduled or due'
    const counted = days > FORECAST_DAYS ? flows.map(regularly) : flows
    const stretch = { today: ahead.today, days }
    const hoped = left - within(costsOf(counted), stretch) + Money.from(ahead.expected.total)
    const lines = [
      `By ${Dates.format(date)} your ${funds.where} would ${outcome}: ${Money.display(funds.amount)} now, ${less}.`,
      source,
      describeSupposed(left, counted, stretch),
      !turn.memoryOff && shortfall?.summary,
      end.kept !== '0' && `You keep ${Money.display(end.kept)} set aside.`,
      expected &&
        `${expected}, which would ${hoped < 0n ? `leave you ${Money.display(-hoped)} short` : `make ${Money.display(hoped)}`}.`,
      later[0] && `I don’t count what is expected later: ${list(later)}.`,
      ahead.drafted,
      daily ? `That is your pace of the last ${recent?.days} days.` : 'That leaves out everyday spending.',
      ...stale,
    ]
    return {
      reply: [lines.filter(Boolean).join(' '), !ahead.drafted && (await stillWaiting(turn))].filter(Boolean).join('\n'),
    }
  },
})
