import { Temporal } from 'temporal-polyfill'
import { z } from 'zod'
import { When } from '../../../../shared/api/when.ts'
import * as Dates from '../../intent/grammar/dates.ts'
import * as Line from '../../intent/grammar/line.ts'
import { Question } from '../../intent/grammar/question.ts'
import { Said } from '../../intent/grammar/said.ts'
import { holds } from '../../intent/grammar/terms.ts'
import * as Slot from '../../intent/slot.ts'
import { pricedFor } from './rates.ts'
import { confinedTo, whichDay, withAsked } from './when-periods.ts'

const WEEKDAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday']
const ORDINALS: Record<string, number> = { first: 1, start: 1, second: 2, third: 3, fifth: 5, tenth: 10, fifteenth: 15 }
const RHYTHMS: [RegExp, NonNullable<When['every']>, number][] = [
  [/^da/, 'day', 1],
  [/^(?:week|wk)/, 'week', 1],
  [/^(?:fortnight|biweek)/, 'week', 2],
  [/^mo/, 'month', 1],
  [/^quarter/, 'month', 3],
  [/^(?:year|yr|annual)/, 'year', 1],
]
/** A weekday that says when each payment is due, and not just when the first is. */
const NAMED_WEEKDAY =
  /^(?:on |the |every |other |last |next |this )*(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:days?)?\b/
const DAYS = WEEKDAYS.flatMap((day) => [day, `${day}s`, day.slice(0, 3)]).join('|')
const UNITS = 'day|days|week|weeks|fortnight|month|months|quarter|year|years'

/** Rhythms that one schedule cannot keep, or that can be taken in two ways. */
const IRREGULAR = `(irregular: (twice|thrice|{count} times) (a|per|every|each) (day|week|month|year)|twice (daily|weekly|monthly)
  |bimonthly|bi-monthly|semimonthly|semi-monthly|biannually|(every|each) (weekday|weekend|(business|working|work) day|workday)|[on] (weekdays|weekends)
  |[on] [the] (last|final|{ordinal}) (weekday|(business|working|work) day|workday) [of (the|each|every) month]
  |[on] [the] {ordinal} (, [the] {ordinal})* [,] and [[on] the] ({ordinal}|last) [day] [of (the|each|every) month]
  |(every|each|on) (${DAYS}) (, (${DAYS}))* [,] (and|to|through) (${DAYS})|mon-fri)`

const STARTING =
  '(starting [on|from]|(start|starts|beginning|commencing|effective) [on|in|from]|starting in|from|as of|[the] first [one|payment] (on|is|(should|will|can) (be|go) [on])|not [due] (until|till|before))'
const ENDING = `(until|till|til|through|(end|ends|ending|stop|stops|stopping|finish|finishes|finishing) [it] (after|in|on|at)|ends|ending|(stop|end) it
  |(until|till|til) [the|my|her|his] {thing} [is|are] [end|ends|over|done|start|starts] [,] (on|in)
  |[the] (last|final) (one|payment) [is|(should|will|can) (be|go)] [on|in])`

/** Names of months that are no date by themselves, or could be other words. */
const SHORT_MONTHS = 'jan|feb|mar|march|apr|may|jun|jul|aug|sep|oct|nov|dec'

const PART = `(when: ${IRREGULAR}|[at|on|by] [the] (day: month end|month-end|month 's end|end of month|eom)
  |[on] ({day:ordinal} [day]|(day: last day)) of (each|every) (every: month)|[on|at] the (day: end|start) of (each|every) (every: month)
  |[on|${STARTING}] {date}|${STARTING} (date: (short: ${SHORT_MONTHS}))
  |{day:ordinal} of the month|[on|at|by|${STARTING}] the ({day:ordinal} [day]|(day: last day|last|end|start)) [of (the|this) month]
  |[of] (every|each|[once] a|per) [(interval: other)|{interval:count}] (every: ${UNITS})
  |(unsure: / (every: week|month|year)|(/|a|per) (every: wk|mo|yr))
  |(every|each) [(interval: other|second)] (weekday: ${WEEKDAYS.join('|')})|[on] (weekday: ${WEEKDAYS.join('s|')}s)
  |((every: daily)|(every|each) (every: day)) (for|all|during) [all of|the rest of] (date: (this|next) (week|month))
  |(every: daily|weekly|biweekly|fortnightly|monthly|quarterly|yearly|annually)
  |[[stop|end] after|for|only|just] {times:count} (times|payments)|(for [the next|just|only]|commit (to|for)|(stop|end|ending|stopping) [it] after) (a|{length:count}) (unit: ${UNITS}) [only]
  |(for the rest|(until|till) [the] end) of (the|this) (yearEnd: year)|${ENDING} [[the] end of] ({until:date}|(until: (short: ${SHORT_MONTHS}))))`

/** Says when a payment is due, in up to four parts: "every month", "on the 1st", "at 9am", "until June". */
export const WHEN = `${PART} [[,] ${PART} [[,] ${PART} [[,] ${PART}]]]`

/** The same amid other words, where a date that is past is no due date. */
export const WHEN_AHEAD = WHEN.replaceAll('{date}', '{date:future}')

/** The first date from a given one that falls on the day of the month, and then on the weekday, that were said. */
function first(weekday: number, from: Temporal.PlainDate, day: number | undefined): Temporal.PlainDate {
  const start = day ? from.add({ months: from.with({ day }).day >= from.day ? 0 : 1 }).with({ day }) : from
  return weekday ? start.add({ days: (weekday - start.dayOfWeek + 7) % 7 }) : start
}

/** Beside a rhythm, a bare "ten weeks" is how long it goes on, and not when it starts. */
function withLength(said: Said): Said {
  const { line, captures, scene } = said
  const date = said.range('date')
  const repeats = said.has('every') || said.has('weekday') || When.safeParse(scene.amended?.when).data?.every
  const rhythm = said.range('every')
  // So is "for a year", though "a year" by itself is a rhythm.
  if (
    rhythm &&
    scene.amended?.when &&
    Line.words(line, { start: Math.max(0, rhythm.start - 2), end: rhythm.start }) === 'for a'
  )
    return new Said(line, [...captures.filter((one) => one !== rhythm), { ...rhythm, name: 'unit' }], scene)
  const isLength = /^(?!next|this|the|a )\S+ (?:week|month|year)s?$/.test(said.word('date'))
  if (!date || !repeats || !isLength || /^(?:in|after)$/.test(line.tokens[date.start - 1]?.word ?? '')) return said
  const parts = ['length', 'unit'].map((name, at) => ({ name, start: date.start + at, end: date.start + at + 1 }))
  return new Said(line, [...captures.filter((one) => one !== date), ...parts], scene)
}

const PAUSING = /\b(?:hold|paus\w+|suspend|break|away|nothing|wait|skip|delay|postpone)\b.* (?:until|till?)\b/

/** In "it is on a break until March", the payments start then, and do not end. */
function withPause(said: Said): Said {
  const words = Line.words(said.line)
  if (!said.scene.amended || !PAUSING.test(words.replace(/^(?:\w+ )?(?:wait|hold on)\b/, ''))) return said
  if (/\b(?:only|just|while)\b/.test(words)) return said
  const captures = said.captures.map((one) => (one.name === 'until' ? { ...one, name: 'date' } : one))
  return new Said(said.line, captures, said.scene)
}

/** A date to come. The name of the month that has begun means this one, and not next year's. */
export function ahead(said: Said, name: string): Dates.Moment | undefined {
  const isShort = said.has('short') && said.word('short') === said.word(name)
  const moment = isShort ? Dates.leading(`in ${said.word(name)}`, said.scene, 'ahead') : said.moment(name, 'ahead')
  const isCurrent = moment?.wholeMonth && moment.date?.month === said.today.month && !/\d|next/.test(said.word(name))
  return isCurrent ? { ...moment, date: said.today } : moment
}

/** The week in which a schedule was told to start, if that is not the coming one. A new weekday stays within it. */
function laterWeek(old: When | undefined, today: Temporal.PlainDate): Temporal.PlainDate | undefined {
  const start = old?.every === 'week' ? Temporal.PlainDate.from(old.date) : undefined
  return start && start.since(today).days > 7 ? start.subtract({ days: start.dayOfWeek - 1 }) : undefined
}

function rhythmOf(word: string): (typeof RHYTHMS)[number] | undefined {
  return RHYTHMS.find(([name]) => name.test(word))
}

/** An answer to "When should I pay it?" gives the start, and leaves out the "4 a month" of the order that it is for. */
function periodBefore(said: Said): string {
  const { last, figure } = said.scene
  const isOpen = last?.stage === 'asked' && /^(?:pay|schedule)$/.test(last.intent) && said.scene.amended
  const period = isOpen && !/\b(?:once|only|just|one-off)\b/.test(Line.words(said.line)) ? figure?.period : undefined
  said.unsure ||= period !== undefined
  return period ?? ''
}

/** The due dates that `WHEN` captured. */
function whenOf(said: Said): When {
  if (said.has('irregular'))
    throw new Question(
      `I can’t keep the rhythm “${said.text('irregular')}”. A schedule repeats every so many days, weeks, months or years, on one day, so two days take two schedules. When should I pay it?`,
    )
  const moments = said.each('date').map((one) => ahead(one, 'date'))
  const dates = moments.filter((moment) => moment?.date)
  const time = moments.find((moment) => moment?.time)?.time
  // "54 a month, on the 3rd of each month" says one rhythm twice.
  const partOf = (one: Said, name: string): unknown => (name === 'every' ? rhythmOf(one.word(name)) : one.word(name))
  const repeated = ['day', 'every', 'weekday', 'times', 'until'].some(
    (name) => new Set(said.each(name).map((one) => partOf(one, name))).size > 1,
  )
  if (dates.length > 1 || repeated || moments.includes(undefined))
    throw new Question('When should I pay it? Give one date.')
  const ordinal = said.word('day')
  const day = ordinal ? (ORDINALS[ordinal] ?? (/^\d/.test(ordinal) ? Number.parseInt(ordinal, 10) : 31)) : undefined
  if (day !== undefined && (day < 1 || day > 31)) throw new Question(`No month has a ${ordinal}. On which day?`)
  const old = When.safeParse(said.scene.amended?.when).data
  const isRegular = day && /\b(?:automatic(?:ally)?|recurring|regular|from now on)\b/.test(Line.words(said.line))
  const unitSaid = said.has('weekday') ? 'week' : said.word('every') || (isRegular ? 'month' : '')
  const rhythm = rhythmOf(unitSaid || (old ? '' : periodBefore(said)))
  // "Make it Thursdays" moves a fortnightly payment, and does not double it.
  const isMoved = old?.every === 'week' && said.word('weekday').endsWith('s')
  const [, every = old?.every, size = old?.interval ?? 1] = (isMoved ? undefined : rhythm) ?? []
  // A change to a schedule keeps whatever it leaves out: "start on the 12th", "only until June".
  const keepsDate = old && !dates[0] && !day && !said.has('weekday')
  const kept = keepsDate ? Temporal.PlainDate.from(old.date) : undefined
  if (!every && ['times', 'length', 'until', 'yearEnd'].some((name) => said.has(name)))
    throw new Question('How often should I pay it? Say “every week”, for instance.')
  const onWeekday = said.each('when').some((part) => NAMED_WEEKDAY.test(part.word('when')))
  // In "every other Friday from the 15th", the day only says when to start.
  const startsOn =
    said.has('weekday') && said.each('when').some((part) => /^(?:from|start\w*|beginning) /.test(part.word('when')))
  if (
    onWeekday &&
    ((day && !startsOn) || every === 'month' || every === 'year') &&
    !(day && !every && dates[0]?.date?.day === day)
  )
    throw new Question('I can go by a day of the month or by a weekday, but not both. When should I pay it?')
  // A weekly payment that starts in some month keeps its weekday.
  const oldWeekday = old?.every === 'week' && every === 'week' && dates[0]?.wholeMonth && !day
  const weekday =
    WEEKDAYS.findIndex((name) => said.word('weekday').startsWith(name)) + 1 ||
    (oldWeekday ? Temporal.PlainDate.from(old.date).dayOfWeek : 0)
  const oldDay = old?.every === 'month' ? (old.day ?? Number(old.date.slice(8))) : undefined
  const interval = size * said.count('interval')
  const month = dates[0]?.wholeMonth ? dates[0].date : undefined
  const confined = confinedTo(said, isMoved ? undefined : rhythm?.[1], month)
  if (month && !day && !oldDay && !weekday && !confined) throw whichDay(said, month, every, interval)

  const now = Dates.local(said.line.context).toPlainDateTime()
  const passed = (date: Temporal.PlainDate): boolean =>
    Temporal.PlainDateTime.compare(date.toPlainDateTime(time ?? '23:59:59.999'), now) < 0
  const opening = confined?.first ?? month?.with({ day: 1 })
  const start = opening && passed(opening) ? said.today : (opening ?? dates[0]?.date)
  const date = first(
    weekday,
    start ??
      kept ??
      (day ? undefined : laterWeek(old, said.today)) ??
      said.today.add({ days: passed(said.today) ? 1 : 0 }),
    day ?? (dates[0]?.wholeMonth ? oldDay : undefined),
  )
  if (passed(date)) throw new Question('That time has already passed. When should I pay it?')

  const [, unit, units = 1] = rhythmOf(said.word('unit')) ?? []
  if (interval < 1 || interval > 366 || [said.count('times'), said.count('length')].some((n) => n < 1 || n > 1000))
    throw new Question(
      'A schedule can repeat from 1 to 1,000 times, and at most 366 periods apart. When should I pay it?',
    )
  const last = said.has('yearEnd')
    ? said.today.with({ month: 12, day: 31 })
    : unit && date.add({ [`${unit}s`]: units * said.count('length') }).subtract({ days: 1 })
  const endsShort = said.has('short') && said.word('until') === said.word('short')
  const monthEnd = endsShort ? ahead(said, 'until')?.date?.with({ day: 31 }) : undefined
  const otherwise = said.has('times') ? undefined : (confined?.last.toString() ?? old?.until)
  const until = (last ?? monthEnd)?.toString() ?? said.deadline('until') ?? otherwise
  if (until && until < date.toString()) throw new Question('That would end before it begins. When should I pay it?')
  return {
    date: date.toString(),
    time: time ?? old?.time,
    every,
    until,
    interval: interval > 1 ? interval : undefined,
    day: every === 'month' ? (day ?? (kept && old?.day)) : undefined,
    times: said.has('times') ? said.count('times') : until ? undefined : old?.times,
  }
}

/** "Do that every month", after a payment, starts next month: today's is that payment. */
export function afterToday(said: Said, value: When): When {
  const { change, amended } = said.scene
  const [frame] = change?.intent === 'pay' && change.stage !== 'asked' ? change.frames : []
  const isOwn = ['amount', 'date', 'day', 'weekday'].some((name) => said.has(name))
  const stands = !amended || change?.stage === 'done'
  if (!frame || frame.slots.when || isOwn || !stands || !value.every) return value
  const date = Temporal.PlainDate.from(value.date).add({ [`${value.every}s`]: value.interval ?? 1 })
  return value.until && value.until < date.toString() ? value : { ...value, date: date.toString() }
}

const STEPS = '(a|another|(couple: a couple [of])|{steps:count}) (step: day|days|week|weeks|month|months)'
const ONE_STEP = `day|week|month|${WEEKDAYS.join('|')}`
/** Moves a date that was given before: "push it back a week", "a day earlier", "the Friday after". */
const SHIFT = `(shift: (push|move|put|bump|shift|delay|postpone) [it|that] [back] [by] ${STEPS} [later|(earlier: earlier|sooner)]
  |${STEPS} (later|(earlier: earlier|sooner))|[on|to] the ((step: ${ONE_STEP}) (after [that]|(earlier: before)) ({end}|,|.|instead|then|please)|following (step: ${ONE_STEP}))
  |(push|delay|postpone) [it|that] [back] (to|until|till) (step: ${WEEKDAYS.join('|')}) ({end}|,|.|?|instead|then|please))`

function shifted(said: Said, old: When): When {
  const unit = /^(?:day|week|month)/.exec(said.word('step'))?.[0] ?? 'day'
  const [from, sign] = [Temporal.PlainDate.from(old.date), said.has('earlier') ? -1 : 1]
  const weekday = WEEKDAYS.indexOf(said.word('step')) + 1
  const count = said.has('couple') ? 2 : Math.min(said.count('steps'), 366)
  const steps = weekday ? (sign * (weekday - from.dayOfWeek) + 7) % 7 || 7 : count
  const date = from.add({ [`${unit}s`]: sign * steps })
  if (Temporal.PlainDate.compare(date, said.today) < 0)
    throw new Question('That time has already passed. When should I pay it?')
  if (old.until && old.until < date.toString())
    throw new Question('That would end before it begins. When should I pay it?')
  return { ...old, date: date.toString(), day: unit === 'month' ? old.day : undefined }
}

/** "Four sessions at 35 each, weekly" ends after the fourth. */
function withCourse(said: Said, value: When): When {
  const { course, units } = (value.every && !value.until && pricedFor(said)) || {}
  return course ? { ...value, times: Math.min(Math.round(Number(units)), 1000) } : value
}

/** Whether a follow-up brings a payment forward. The "now" of "it is 925 now" only dates the price. */
function isSooner(said: Said): boolean {
  if (!said.has('sooner') || !said.scene.amended) return false
  const isUrged = said.line.tokens.some(({ word }) => /^(?:pay|send|transfer|instead|right|away)$/.test(word))
  return isUrged || !holds(said.line, 'number')
}

/** When a payment is due: `now` if the owner said so, and missing if they did not say. */
export const when = Slot.custom<When | 'now'>({
  schema: z.union([When, z.literal('now')]),
  read(said) {
    const old = When.safeParse(said.scene.amended?.when).data
    if (said.has('shift') && !old) throw new Question('I can’t tell which date that is. When should I pay it?')
    if (said.has('shift') && old) return shifted(said, old)
    if (!said.has('when')) return said.has('now') || isSooner(said) ? 'now' : undefined
    const isToday = said.each('when').every((part) => part.word('when') === 'today')
    // "First one today" starts the schedule, and does not replace it with one payment.
    const starts = old?.every && said.line.tokens.some(({ word }) => /^(?:first|start|begin)/.test(word))
    return isToday && !starts ? 'now' : withCourse(said, whenOf(withPause(withLength(withAsked(said, PART)))))
  },
  find: [SHIFT, WHEN_AHEAD, '(sooner: [right] now|right away|straight away)'],
  answer: `${WHEN}|(when: {day:ordinal})|(now: [right] now|right away|immediately)`,
  shared: 'anywhere',
  scattered: true,
})
