import { Temporal } from 'temporal-polyfill'
import * as NumberWords from '../../../../shared/reading/number-words.ts'
import { Question } from './question.ts'

type Day = Temporal.PlainDate

/** A day, week, month, quarter or year that was named, from `first` up to but not including `after`. */
export type Period = { first: Day; after: Day }

/** `latest` decides what has no year or week of its own: "March" is the last March that begins on or before it. */
type Reader = (parts: Record<string, string | undefined>, dates: { today: Day; latest: Day }) => Period

const MONTHS =
  'jan(?:uary)? feb(?:ruary)? mar(?:ch)? apr(?:il)? may june? july? aug(?:ust)? sep(?:t|tember)? oct(?:ober)? nov(?:ember)? dec(?:ember)?'.split(
    ' ',
  )
const WEEKDAYS =
  'mon(?:day)? tue(?:s|sday)? wed(?:nesday)? thu(?:rs?|rsday)? fri(?:day)? sat(?:urday)? sun(?:day)?'.split(' ')
const QUARTERS = [
  'q1|(?:first|1st) quarter',
  'q2|(?:second|2nd) quarter',
  'q3|(?:third|3rd) quarter',
  'q4|(?:fourth|4th) quarter',
]

const MONTH = `(?<month>${MONTHS.join('|')})(?: \\.(?= \\d))?`
const DAY = '(?<day>\\d\\d?)(?:st|nd|rd|th)?'
const YEAR = '(?: (?:, |of |in )?(?<year>19[789]\\d|2[01]\\d\\d|(?:this|last) year))?'
const UNIT = '(?<unit>day|week|fortnight|month|quarter|year)s?'
const COUNT = `(?<count>\\d{1,7}|(?:a )?(?:couple(?: of)?|few)|an?|${NumberWords.WORDS.join('|')})`
/** A holiday is a time only where it describes no thing, as it does in "christmas presents". */
const ALONE = '(?= (?:[,.?!]|and|or|to|so|i|what|how|vs|compared|please|then|on|for|in|go)(?: |$)|$)'
/** "The last week of May" is not last week. */
const NO_PART = `(?! (?:of|in) (?:${MONTHS.join('|')})(?: |$))`
const MAX_COUNT = 1000

function position(names: string[], name = ''): number {
  return names.findIndex((pattern) => new RegExp(`^(?:${pattern})$`).test(name)) + 1
}

function length(unit = 'day', count = 1): Temporal.DurationLike {
  if (unit === 'fortnight') return { weeks: 2 * count }
  return unit === 'quarter' ? { months: 3 * count } : { [`${unit}s`]: count }
}

/** The calendar's day, week, month, quarter or year that holds a day. */
function around(day: Day, unit = 'day'): Period {
  const month = { year: 1, quarter: day.month - ((day.month - 1) % 3), month: day.month }[unit]
  const first = month ? day.with({ month, day: 1 }) : day.subtract({ days: unit === 'day' ? 0 : day.dayOfWeek - 1 })
  return { first, after: first.add(length(unit)) }
}

function countOf(words = 'a'): number {
  const loose = /couple/.test(words) ? 2 : /few/.test(words) ? 3 : /^an?$/.test(words) ? 1 : undefined
  const count = loose ?? Number(NumberWords.parse([words]) ?? words)
  if (count >= 1 && count <= MAX_COUNT) return count
  throw new Question('I can look back from 1 to 1,000 days, weeks, months or years.')
}

function dayOf(year: number, month: number, day: number): Day {
  const date = Temporal.PlainDate.from({ year, month: month || 1, day: day || 1 })
  if (date.month === month && date.day === day) return date
  throw new Question('The calendar has no such day. Which date do you mean?')
}

/** A day of a month in the year that was named or, with none named, the last such day up to `latest`. */
function inYear(year: string | undefined, month: number, day: number, { today, latest }: Parameters<Reader>[1]): Day {
  const named = { 'this year': today.year, 'last year': today.year - 1 }[year ?? ''] ?? Number(year)
  const toCome = month > latest.month || (month === latest.month && day > latest.day)
  return dayOf(named || latest.year - Number(toCome), month, day)
}

const namedDay: Reader = ({ year, month, day }, dates) =>
  around(inYear(year, position(MONTHS, month), Number(day), dates))

const lastDays: Reader = ({ unit, count }, { today }) => {
  const after = today.add({ days: 1 })
  return { first: after.subtract(length(unit, countOf(count))), after }
}

const numericDay: Reader = ({ written, one, other, year }, dates) => {
  const [low, high] = [Number(one), Number(other)].sort((a, b) => a - b) as [number, number]
  if (high <= 12 && low !== high)
    throw new Question(`“${written}” could be either of two dates. Write the month as a word, as in “4 March”.`)
  return around(inYear(year?.length === 2 ? `20${year}` : year, low, high, dates))
}

/** The first pattern that fits is taken, so a longer wording stands before any that it begins with. */
const READERS: [string, Reader][] = [
  ['(?:the )?day before yesterday', (_, { today }) => around(today.subtract({ days: 2 }))],
  ['yesterday|last night', (_, { today }) => around(today.subtract({ days: 1 }))],
  ['today|tonight|this (?:morning|afternoon|evening)', (_, { today }) => around(today)],
  ['tomorrow', (_, { today }) => around(today.add({ days: 1 }))],
  [`(?:the )?${UNIT} before last`, ({ unit }, { today }) => around(today.subtract(length(unit, 2)), unit)],
  [`${COUNT} ${UNIT} ago`, ({ unit, count }, { today }) => around(today.subtract(length(unit, countOf(count))), unit)],
  [`(?:the |these )?(?:last|past|previous) ${COUNT} ${UNIT}`, lastDays],
  [`(?:the last|(?:the |this )?past) ${UNIT}${NO_PART}`, lastDays],
  ['lately|recently', (_, dates) => lastDays({ count: '30' }, dates)],
  [
    '(?<which>this|last|the) weekend',
    ({ which }, { today }) => {
      const weeks = which === 'last' && today.dayOfWeek > 5 ? 1 : 0
      const first = today.subtract({ weeks, days: (today.dayOfWeek + 1) % 7 })
      return { first, after: first.add({ days: 2 }) }
    },
  ],
  [`(?:last|(?:the )?previous) ${UNIT}${NO_PART}`, ({ unit }, { today }) => around(today.subtract(length(unit)), unit)],
  [`next ${UNIT}`, ({ unit }, { today }) => around(today.add(length(unit)), unit)],
  [`(?:this|the current|the|my) ${UNIT}(?! of| before| \\d{4})`, ({ unit }, { today }) => around(today, unit)],
  [`${UNIT}[ -]to[ -]date`, ({ unit }, { today }) => around(today, unit)],
  ['ytd', (_, { today }) => around(today, 'year')],
  [
    `the holidays${ALONE}|(?:the )?(?:christmas|xmas|holiday|festive) (?:break|holidays|period|season|week)`,
    (_, dates) => {
      const first = inYear(undefined, 12, 20, dates)
      return { first, after: first.add({ days: 13 }) }
    },
  ],
  ['(?:christmas|xmas) eve', (_, dates) => around(inYear(undefined, 12, 24, dates))],
  ["new years?(?: 's)? eve|nye", (_, dates) => around(inYear(undefined, 12, 31, dates))],
  [`(?:christmas|xmas)(?: day|${ALONE})`, (_, dates) => around(inYear(undefined, 12, 25, dates))],
  [`(?:the )?new years?(?: 's)?(?: day|${ALONE})`, (_, dates) => around(inYear(undefined, 1, 1, dates))],
  [
    `(?<part>early|mid|late|the middle of)[ -]${MONTH}${YEAR}`,
    ({ part, month, year }, dates) => {
      const { first, after } = around(inYear(year, position(MONTHS, month), 1, dates), 'month')
      if (part === 'early') return { first, after: first.add({ days: 10 }) }
      return part === 'late'
        ? { first: first.add({ days: 20 }), after }
        : { first: first.add({ days: 10 }), after: first.add({ days: 20 }) }
    },
  ],
  [
    `(?:the )?(?<part>first|1st|second|2nd|last) (?<unit>half|week) (?:of|in) ${MONTH}${YEAR}`,
    ({ part = '', unit, month, year }, dates) => {
      const { first, after } = around(inYear(year, position(MONTHS, month), 1, dates), 'month')
      if (/^(?:first|1st)$/.test(part)) return { first, after: first.add({ days: unit === 'half' ? 15 : 7 }) }
      if (unit === 'half') return { first: first.add({ days: 15 }), after }
      return part === 'last'
        ? { first: after.subtract({ days: 7 }), after }
        : { first: first.add({ days: 7 }), after: first.add({ days: 14 }) }
    },
  ],
  [
    '(?<year>\\d{4})-(?<month>\\d\\d)(?:-(?<day>\\d\\d))?',
    ({ year, month, day }) => around(dayOf(Number(year), Number(month), Number(day ?? 1)), day ? 'day' : 'month'),
  ],
  ['(?<written>(?<one>\\d\\d?)/(?<other>\\d\\d?)(?:/(?<year>\\d\\d|\\d{4}))?)', numericDay],
  [`(?:the )?${DAY} (?:of )?${MONTH}${YEAR}`, namedDay],
  [`${MONTH} (?:the )?${DAY}${YEAR}`, namedDay],
  [
    `(?:(?<which>last|this|the month of) )?${MONTH}${YEAR}`,
    ({ which, month, year }, { today, latest }) => {
      const dates = { today, latest: which === 'last' ? today.subtract({ months: 1 }) : latest }
      return around(inYear(year, position(MONTHS, month), 1, dates), 'month')
    },
  ],
  [
    `(?:the )?(?<quarter>${QUARTERS.join('|')})${YEAR}`,
    ({ quarter, year }, dates) => around(inYear(year, position(QUARTERS, quarter) * 3 - 2, 1, dates), 'quarter'),
  ],
  [
    `(?:(?<which>last|this) )?(?<weekday>${WEEKDAYS.join('|')})`,
    ({ which, weekday }, { today }) => {
      const days = (today.dayOfWeek - position(WEEKDAYS, weekday) + 7) % 7
      return around(today.subtract({ days: days || (which === 'last' ? 7 : 0) }))
    },
  ],
  [
    '(?:the )?(?<day>\\d\\d?)(?:st|nd|rd|th)',
    ({ day }, { today }) => {
      const { year, month } = today.subtract({ months: Number(day) > today.day ? 1 : 0 })
      return around(dayOf(year, month, Number(day)))
    },
  ],
  [
    '(?:the year |(?:all|the whole) of )?(?<year>19[789]\\d|2[01]\\d\\d)',
    ({ year }) => around(dayOf(Number(year), 1, 1), 'year'),
  ],
]

const COMPILED = READERS.map(([pattern, read]) => ({ pattern: new RegExp(`^(?:${pattern})(?= |$)`), read }))

export type Named = {
  /** How many tokens it takes. */
  words: number
  isDay: boolean
  /** Whether it could have named its year, and did not. */
  yearless: boolean
  period(latest?: Day): Period
}

/** The period with which some words begin. They are compared as tokens spell them, with a space between them. */
export function leading(words: string, today: () => Day): Named | undefined {
  for (const { pattern, read } of COMPILED) {
    const found = pattern.exec(words)
    if (!found) continue
    const parts = found.groups ?? {}
    return {
      words: found[0].split(' ').length,
      isDay: parts.day !== undefined,
      yearless: 'year' in parts && !parts.year && !parts.which,
      period: (latest = today()) => read(parts, { today: today(), latest }),
    }
  }
  return undefined
}
