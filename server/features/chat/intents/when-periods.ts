import type { Temporal } from 'temporal-polyfill'
import * as Line from '../../intent/grammar/line.ts'
import { Question } from '../../intent/grammar/question.ts'
import { Said } from '../../intent/grammar/said.ts'
import { everywhere } from '../../intent/grammar/seek.ts'

// A week, a month or a year that is named where a schedule needs a day.

const WHICH_DAY = 'On which day of that month? So far I have '
const UNITS = ['day', 'week', 'month', 'year']
const OPEN_ENDED = /\b(?:start\w*|begin\w*|commencing|effective|from|as of|first|onwards?|until|till|before)\b/

/** The days that "next week" or "in February" confines a more frequent payment to. `month` is the one that was named. */
export function confinedTo(
  said: Said,
  every: string | undefined,
  month: Temporal.PlainDate | undefined,
): { first: Temporal.PlainDate; last: Temporal.PlainDate } | undefined {
  const [, which, unit = month ? 'month' : ''] = /^(this|next) (week|month|year)$/.exec(said.word('date')) ?? []
  if (!every || UNITS.indexOf(every) >= UNITS.indexOf(unit) || OPEN_ENDED.test(Line.words(said.line))) return undefined
  const day = which ? said.today.add({ [`${unit}s`]: Number(which === 'next') }) : (month ?? said.today)
  const place = unit === 'week' ? day.dayOfWeek : unit === 'month' ? day.day : day.dayOfYear
  const first = day.subtract({ days: place - 1 })
  return { first, last: first.add({ [`${unit}s`]: 1 }).subtract({ days: 1 }) }
}

/** The question about the day of "monthly from March, for a year". It repeats the rest, which its answer leaves out. */
export function whichDay(said: Said, month: Temporal.PlainDate | undefined, every?: string, interval = 1): Question {
  const rhythm = every ? `every ${interval > 1 ? `${interval} ${every}s` : every} from ` : ''
  const bound = (said.range('unit') ?? said.range('until') ?? said.range('yearEnd'))?.end ?? 0
  const part = said.captures.find(({ name, start, end }) => name === 'when' && start < bound && end >= bound)
  const end = said.has('times') ? `, ${said.count('times')} times` : part ? `, ${Line.written(said.line, part)}` : ''
  return new Question(`${WHICH_DAY}${rhythm}${month?.toLocaleString('en', { month: 'long', year: 'numeric' })}${end}.`)
}

/** An answer to that question, joined to what the question repeated. `pattern` reads both. */
export function withAsked(said: Said, pattern: string): Said {
  const { line, scene } = said
  const { message = '' } = (scene.last?.stage === 'asked' && scene.last.frames.at(-1)?.faults.when) || {}
  const [, rhythm, month, end] =
    (message.startsWith(WHICH_DAY) && /have (?:(.+?) from )?(\S+ \d{4})(?:, (.+))?\.$/.exec(message)) || []
  if (!month) return said
  const unless = (words: string | undefined, ...names: string[]): string[] =>
    words && !names.some((name) => said.has(name)) ? [words] : []
  const parts = [
    ...said.each('when').map((part) => part.text('when').replace(/^\d+\w\w$/, 'the $&')),
    ...unless(rhythm, 'every', 'weekday'),
    ...(said.has('date') && !/^at |m$/.test(said.word('date')) ? [] : [`from ${month}`]),
    ...unless(end, 'times', 'unit', 'until', 'yearEnd'),
  ]
  const joined = Line.of(parts.join('; '), line.context)
  const captures = everywhere({ line: joined, scene }, pattern).flatMap((part) => part.captures)
  return new Said(joined, captures, scene)
}
