import { When } from '../../../../../shared/api/when.ts'
import * as Calendar from '../../../../../shared/calendar.ts'
import * as Kinds from '../../../../../shared/kinds/index.ts'
import { moment } from '../../../../../shared/kinds/schedule.ts'
import * as Money from '../../../../../shared/money.ts'
import { changeIn } from '../../../../memory/change.ts'
import { examples } from '../../../intent/examples/index.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { nameOf, Party } from '../../../intent/party.ts'
import * as Slot from '../../../intent/slot.ts'
import { dueAfter } from '../../../schedules/dates.ts'
import { openRuns, skip } from '../../../schedules/runs.ts'
import * as Schedules from '../../../schedules/schedules.ts'
import { define } from '../../definition.ts'
import { who } from '../../words.ts'
import { isOnSchedule } from './in-view.ts'
import { pending } from './pending.ts'
import {
  AHEAD,
  FOR,
  fits,
  label,
  meant,
  ofThatSchedule,
  PERIOD,
  picking,
  prompts,
  REPEATING,
  span,
  WHICH,
} from './picking.ts'
import { isScheduling } from './schedule.ts'

/** The payment that is to be left out. If it went unread, the next one would be skipped in its place. */
const ONE_DATE = `(skip|miss|not|except|(leave|take) out) [[the] (one|payment|week) (on|of|for)] (span: {named:future})
  |(skip|miss|not|except|out|on|for|of) the (span: {nth:ordinal})`
const LATER_ONE =
  /\bthe (?:second|2nd|third|3rd|fourth|4th|last|final) (?:\S+ )?(?:ones?|payments?|weeks?|months?|run)\b/

const skipped: typeof span = {
  ...span,
  find: [ONE_DATE, ...span.find, '(skip|miss) (span: {named:date})', 'the (next|first)', 'on (span: {named:future})'],
  read(said, name) {
    if (LATER_ONE.test(Line.words(said.line)))
      throw new Question('I can skip only the payment that is next, so I skipped nothing. Which date do you mean?')
    return span.read(said, name)
  },
}

const PAUSE =
  "(pausing: (pause|suspend) (it|that [one])|put (it|that) on hold) [(for|until|till|while|during|over) {phrase}] [(,|.) (i|we|he|she|they|have|the|{word} ('s|is|are)) {words}]"

/** Words for one payment, or for a while. Stopping a schedule is for good. */
const NOT_FOR_GOOD =
  /\b(?:upcoming|next|this (?:week|month)|today|tomorrow|until|for (?:now|an? )|(?:mon|tues|wednes|thurs|fri|satur|sun)day(?: ?['’]s)? (?:payment|one)\b|(?:for|in) (?:jan|feb|march|april|may\b|june|july|aug|sept|oct|nov|dec))/i
const FOR_GOOD =
  'This ends the schedule for good. To leave out only one payment, say “skip the next payment”. Nothing happens until you confirm.'

export const skipSchedule = define({
  name: 'skipSchedule',
  kind: 'schedules',
  help: { group: 'Schedules', label: 'Skip a scheduled payment', say: 'skip the next rent payment' },
  examples: examples.skipSchedule,
  shownBy: 'listSchedules',
  slots: { span: skipped, ...picking, pausing: Slot.flag() },
  sequels: [
    ...ofThatSchedule(PAUSE, ['schedule', 'listSchedules', 'changeSchedule', 'skipSchedule']),
    { after: ['pay'], pattern: PAUSE, carry: ({ payee, when = 'now' }) => (when === 'now' ? undefined : { payee }) },
    ...ofThatSchedule('skip (it|that [one])', ['listSchedules']),
    ...ofThatSchedule(
      `skip (the (first|next) [one|week|month|payment]|[the] [week of|one on|one in] ${AHEAD}|the (span: {nth:ordinal})|(span: {named:date})) [[,] {reason:words}]`,
      ['pay', 'schedule', 'listSchedules'],
    ),
  ],
  patterns: [
    `skip [the|my] [next|${PERIOD} 's] [${REPEATING}] ([${WHICH}] (payment|one|run) ${FOR}|${WHICH}) [${PERIOD}|(this|next) time|once]`,
  ],
  pointsAt: isOnSchedule,
  // To skip the first payment of a schedule that is not signed yet is to start it later.
  redrafts({ span, payee, pausing }, other, slots) {
    const [when, old] = [When.safeParse(slots.when).data, Party.safeParse(slots.payee).data]
    if (pausing || !other.check || !when?.every || when.times === 1 || (payee && old && nameOf(payee) !== nameOf(old)))
      return undefined
    const [first = 0, second] = dueAfter({ when: { ...when, time: '12:00', times: 2 }, timeZone: 'UTC' }, 0)
    if (!second || (span && (first < span.since || second < span.until || first >= span.until))) return undefined
    const day = when.every === 'month' ? (when.day ?? Number(when.date.slice(8))) : when.day
    return { when: { ...when, day, date: Calendar.dateAt(second, 'UTC'), times: when.times && when.times - 1 } }
  },
  async describe({ at }, args) {
    const [unsigned] = await pending(at, args)
    if (args.pausing)
      throw new Question(
        `I can’t pause a schedule, so I changed nothing. ${unsigned ? 'That one pays nothing until you sign it. Give it a later start, as in “start it on March 1”, or say “cancel that”.' : 'You can say “skip the next payment”, or “stop the schedule” and make a new one later.'}`,
      )
    if (unsigned && args.span && !(await Schedules.list(at)).some((one) => fits(one, args)))
      throw new Question(
        `I can’t leave a later date out beforehand, so I changed nothing. Once the schedule is signed and that payment is next, say “skip the next payment to ${unsigned.name}”.`,
      )
    return { summary: `Skip the next ${label(await meant(at, args))}?` }
  },
  act: (turn, args) =>
    turn.once(async (tx) => {
      const one = await meant(tx, args)
      const waiting = (await openRuns(tx, one.id)).filter(({ status }) => status === 'held').map(({ id }) => id)
      const which = 'One of its payments is waiting for you. Skip that one here, or a later one in Schedules.'
      if (waiting[0]) return { reply: which, payments: waiting, prompts }
      const [next, after] = one.upcoming
      if (!next) return { reply: 'It has no signed date left to skip.', prompts }
      // A skip is for good, so it must be the date that the owner had in mind.
      const { span } = args
      if (span && (next < span.since || next >= span.until)) {
        const due = `Its next payment is on ${moment(next, one.timeZone)}, not ${span.label}, so I skipped nothing.`
        return {
          reply: `${due} Only the next can be skipped: say “skip the next payment to ${one.name ?? one.to}”.`,
          prompts,
        }
      }
      await skip(turn.context, tx, await Schedules.get(tx, one.id), next)
      const then = after ? ` The next is on ${moment(after, one.timeZone)}.` : ''
      return { reply: `Skipped ${Money.usdc(one.amount)} to ${who(one)} on ${moment(next, one.timeZone)}.${then}` }
    }),
})

export const stopSchedule = define({
  name: 'stopSchedule',
  kind: 'schedules',
  help: { group: 'Schedules', label: 'Stop a schedule', say: 'stop paying Alice' },
  examples: examples.stopSchedule,
  shownBy: 'listSchedules',
  slots: picking,
  sequels: ofThatSchedule('(end|delete|remove|cancel) (it|that [one])', ['listSchedules', 'skipSchedule']),
  patterns: [
    `(stop|cancel|end|delete) [the|my] ([${WHICH}] (schedule|standing order|${REPEATING} payment)|${REPEATING} ${WHICH} [payment]|${WHICH} payments|{which:name} payment) ${FOR}`,
    `(stop|cancel|end) [all] [my|the] (schedules|standing orders|${REPEATING} payments)`,
    `stop paying [the|my] ${WHICH}`,
    '(stop|cancel) [the|my] (which: rent|salary|allowance|subscription)',
  ],
  removes: isScheduling,
  pointsAt: isOnSchedule,
  needsTap: async ({ text }) => NOT_FOR_GOOD.test(text),
  async describe({ at, text }, args) {
    const [unsigned] = await pending(at, args)
    if (unsigned && !(await Schedules.list(at)).some((one) => fits(one, args)))
      throw new Question(
        `You have not signed that schedule, so there is nothing to stop: ${unsigned.name} gets nothing from it unless you do. You can dismiss its card.`,
      )
    return {
      summary: `Stop paying ${label(await meant(at, args))}?`,
      ...(NOT_FOR_GOOD.test(text) && { reply: FOR_GOOD }),
    }
  },
  act: (turn, args) =>
    turn.once(async (tx) => {
      const one = await meant(tx, args)
      await changeIn(turn.context, tx, [Kinds.change('schedule', one.id, null)], { via: 'chat', words: turn.text })
      return { reply: `Stopped: ${label(one)}.` }
    }),
})
