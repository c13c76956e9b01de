import { Temporal } from 'temporal-polyfill'
import { z } from 'zod'
import * as Line from '../../../intent/grammar/line.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import * as Slot from '../../../intent/slot.ts'

export const MONTHS =
  'jan|january feb|february mar|march apr|april may jun|june jul|july aug|august sep|sept|september oct|october nov|november dec|december'.split(
    ' ',
  )

/** Written short, a month alone is no `date`. */
const SHORT_MONTH = '(closing: jan|feb|mar|apr|jun|jul|aug|sep|sept|oct|nov|dec)'
const PERIOD = '(the|this|(next: next)) (ending: week|month|year)'

/** The pattern of a deadline: "by June", "by the end of the year", "in 6 weeks". A season is captured as `vague`. */
export const BY = `((by|before|due) ([[the] end of] (${PERIOD}|{year:count}|${SHORT_MONTH}|[next|mid|early|[the] (middle|start|beginning) of] {date})
  |(vague: [the|this|next] (spring|summer|autumn|fall|winter|christmas|xmas|easter|new year)))
  |(in|within|over) [the next|about|like] ({within:count}|(within: a)) (stretch: week|weeks|month|months|year|years))`

/** In January, "the rest of January" is this one, though "by January" is the next. */
function isThisMonth(said: Said): boolean {
  const before = said.line.tokens[(said.range('date')?.start ?? 0) - 1]?.word ?? ''
  if (!/^(?:in |end of )?[a-z]+$/.test(said.word('date')) || /^(?:by|before|next|until|till)$/.test(before))
    return false
  const { date, wholeMonth } = said.moment('date', 'ahead') ?? {}
  return Boolean(wholeMonth) && date?.month === said.today.month
}

/** Whether a length of time measures something else, as in "3 months of rent" or "6 years old". */
function isMeasure(said: Said): boolean {
  const after = said.line.tokens[said.range('date')?.end ?? -1]?.word ?? ''
  return (
    /^\S+ (?:week|month|year)s$/.test(said.word('date')) &&
    /^(?:of|old|ago|saved|worth|'|rent|expenses|living)$/.test(after)
  )
}

/** The day that "mid April" or "early June" stands for. */
function dayMeant(said: Said): number | undefined {
  const { start = 0, end = 0 } = said.range('date') ?? {}
  const [, part] =
    /\b(mid|middle|early|start|beginning)\b\D*$/.exec(Line.words(said.line, { start: Math.max(0, start - 2), end })) ??
    []
  if (!part || (part === 'start' && !/start of/.test(Line.words(said.line)))) return undefined
  return part.startsWith('mid') ? 15 : part === 'early' ? 7 : 1
}

function dateOf(said: Said): string | undefined {
  if (isMeasure(said)) return undefined
  const last = isThisMonth(said) ? said.today.with({ day: 31 }).toString() : said.deadline()
  const day = said.moment('date', 'ahead')?.wholeMonth && dayMeant(said)
  const within = last && day ? Temporal.PlainDate.from(last).with({ day }).toString() : undefined
  return within && within > said.today.toString() ? within : last
}

function read(said: Said): string | undefined {
  if (said.has('year')) {
    const year = said.count('year')
    if (year < said.today.year || year > 2200) throw new Question('By when? Say “by June”, for instance.')
    return `${year}-12-31`
  }
  if (said.has('closing')) {
    const month = MONTHS.findIndex((names) => names.startsWith(said.word('closing').slice(0, 3))) + 1
    return said.today.with({ year: said.today.year + Number(month < said.today.month), month, day: 31 }).toString()
  }
  const dayOfMonth = Number.parseInt(said.word('day'), 10)
  if (dayOfMonth >= 1 && dayOfMonth <= 31)
    return said.today
      .add({ months: dayOfMonth < said.today.day ? 1 : 0 })
      .with({ day: dayOfMonth })
      .toString()
  const [, stretch] = /^(week|month|year)s?$/.exec(said.word('stretch')) ?? []
  if (stretch) {
    const count = /^an?$/.test(said.word('within')) ? 1 : said.count('within')
    if (count < 1 || count > 1000) throw new Question('By when? Say “by June”, for instance.')
    return said.today.add({ [`${stretch}s`]: count }).toString()
  }
  const unit = said.word('ending')
  if (!unit) return dateOf(said)
  const day = said.today.add({ [`${unit}s`]: said.has('next') ? 1 : 0 })
  if (unit === 'week') return day.add({ days: 7 - day.dayOfWeek }).toString()
  return day.with({ month: unit === 'year' ? 12 : day.month, day: 31 }).toString()
}

/** The last day of the time that was named, so that "next month" is the end of it. */
export const deadline = Slot.custom({
  schema: z.iso.date(),
  read,
  find: [
    BY,
    '(this|(next: next)) (ending: week|month|year)',
    '[in|on|to|until] {date}',
    '(on|around|about|by|before|until|to) the {day:ordinal}',
  ],
})
