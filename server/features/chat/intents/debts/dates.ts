import { Temporal } from 'temporal-polyfill'
import { z } from 'zod'
import * as Calendar from '../../../../../shared/calendar.ts'
import { matchesOf } from '../../../intent/finders.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { compile, type Match, scan } from '../../../intent/grammar/pattern.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { Said } from '../../../intent/grammar/said.ts'
import { everywhere } from '../../../intent/grammar/seek.ts'
import { terms } from '../../../intent/grammar/terms.ts'
import * as Slot from '../../../intent/slot.ts'
import { dateOf } from '../ledger/days.ts'
import { deadline, MONTHS } from '../personal/deadline.ts'

// When a debt arose, and when it is due.

export const DAY = '[[on] {date:past}]'
export const DUE =
  '[[,] ([it is] (due [on|by]|by|until|till|payable [by]) ({due:date}|the {day:ordinal})|[it|which] (late: was due) [on] {due:past}|[on] net {net:count} [days] [terms]|due in {net:count} {end})]'

/** A date that is said of a debt: "by the 15th", "due at the end of the month". */
export const BY =
  '(due [date|back] [is|on|by|to|at]|by|before|until|till|payable) ({due:date}|the {day:ordinal}|[the] end of [the|this|(next: next)] (ending: week|month|year))'

/** The last day of a month, which may be written short. */
export const BY_MONTH = `((due|by|before|until|till) [at] [the] end of|by|due [in]) (closing: ${MONTHS.join('|')})`

const HALF_A_YEAR = 183
const MOST_OF_A_YEAR = 274
const SENT = /\b(?:invoiced|billed|sent|issued|dated|lent|borrowed)\b/
const GONE_BY = /\b(?:last|past|previous|ago)\b/
const IS_LATE = /\b(?:overdue|past due|(?:is|are|'s|s?hes|already|days?|weeks?) late)\b/
const HABIT = /\b(?:a lot|often|usually|normally|sometimes|(?<!as )always|all the time|every ?(?:time|month|thing))\b/

/** Whether a due date is one that has passed: "due last Monday", "due on the 1st, so it is overdue". */
function hasPassed(said: Said, name: string): boolean {
  if (said.has('late') || GONE_BY.test(said.word(name))) return true
  const words = Line.words(said.line)
  const { date, wholeMonth } = said.moment(name, 'ahead') ?? {}
  // In January, "due Dec 20" is last month's, though "until Dec 20" is this year's.
  const isFar =
    date !== undefined && said.today.until(date).days > MOST_OF_A_YEAR && !/\d{4}|\bin\b/.test(said.word(name))
  // "She is late a lot" says nothing of this debt.
  const isLate = words.split(/[,.;!?]|\b(?:and|but|so)\b/).some((clause) => IS_LATE.test(clause) && !HABIT.test(clause))
  said.unsure ||= isFar || IS_LATE.test(words)
  return (
    (isLate || (isFar && !wholeMonth)) &&
    /\bdue\b(?! date to)/.test(words) &&
    !/\b(?:next|now|if|until|till)\b/.test(words)
  )
}

/** The day of an invoice that has been sent, from which its terms run. That of a new one's work is no such day. */
function sentOn(said: Said): string | undefined {
  const [day, another] = SENT.test(Line.words(said.line)) ? everywhere(said, '(on|dated) {date:past}') : []
  const dated = another ? undefined : day
  said.unsure ||= Boolean(dated)
  return dated && date.read(dated, 'date')
}

/** Unlike other deadlines, it may have passed. */
export const due = Slot.custom({
  schema: z.iso.date(),
  read(said, name) {
    if (said.has('receipt')) return said.today.toString()
    if (said.has('net')) {
      const days = said.count('net') * (said.has('weeks') ? 7 : 1)
      if (days > 366) throw new Question('When is it due? Give me a date.')
      return Calendar.addDays(sentOn(said) ?? said.today.toString(), days)
    }
    if (said.has('ago'))
      return said.today.subtract({ days: Math.min(said.count('ago'), 366) * (said.has('weeks') ? 7 : 1) }).toString()
    const isPast = (said.has(name) || said.has('day')) && hasPassed(said, name)
    // "Last week" names no one day.
    said.unsure ||= isPast && /\b(?:week|month|year)\b/.test(said.word(name))
    if (said.has('day') && isPast) return dateOf(said, name)
    if (said.has('day') || said.has('ending') || said.has('closing')) return deadline.read(said, name)
    const { date, wholeMonth } = said.moment(name, isPast ? 'back' : 'ahead') ?? {}
    return (wholeMonth ? date?.with({ day: 31 }) : date)?.toString()
  },
  find: [
    '(late: (was|were|fell) due [on|by]|((was|were) (supposed|meant) to (pay|repay)|should have (paid|repaid)) [me|it|{pronoun}] [back] [on|by]|(due|overdue|late) since) ({@:past}|the {day:ordinal})',
    '(receipt: (due|payable) ((on|upon) receipt|immediately|right away))',
    BY,
    BY_MONTH,
    '{ago:count} (day|days|(weeks: week|weeks)) (late|overdue)',
    'net {net:count} [days]|due in {net:count} {end}|terms [of|are|:] {net:count} days|(within|(due|payable) in|give {pronoun}|(have|has|get|take|takes) [about|around]) {net:count} (days|(weeks: week|weeks))|{net:count} (day|days|(weeks: week|weeks)) (terms|to pay)',
    '(pay|paying|repay|rest) [me|it|him|her|them] [back] ((this|(next: next)) (ending: week|month)|[on] {@:future}|on the {day:ordinal})',
  ],
})

const PAYING_LATER =
  /\b(?:due|remind me|paying|repay\w*|(?:will|to|can|must|should) (?:pay|return)|(?<!(?:paid|gave|sent|got) )(?:it|me|him|her|them) back)\b[^.;!?]*$/

/** A day that stands apart from the words that make it a due date: "he is giving it back after his gig on the 9th". */
function promisedDay(said: Said): Match | undefined {
  const { line } = said
  const start = said.range('amount')?.end ?? 0
  const [day] = scan(compile('[on] {due:future}|on the {day:ordinal}', terms), line, [
    { start, end: line.tokens.length },
  ])
  const isAhead = /\bwill owe\b/.test(Line.words(line, { start: 0, end: start }))
  if (!day || !(isAhead || PAYING_LATER.test(Line.words(line, { start, end: day.start })))) return undefined
  // After another figure it is about another debt, and a month alone may be what the debt is for.
  const isOwn = !line.tokens.slice(start, day.start).some(({ type }) => type === 'number')
  return isOwn && /\d|(?<!to)day|tomorrow/.test(Line.words(line, day)) ? day : undefined
}

function isAfterOn(said: Said): boolean {
  const { start = 0, end = 0 } = said.range('date') ?? {}
  return /^on\b/.test(Line.words(said.line, { start: said.range('amount')?.end ?? start, end }))
}

/** The same, wherever it stands. A list may say it once: "Acme 1200 and Dana 300, both due on the 31st". */
export const sharedDue: typeof due = {
  ...due,
  read(said, name) {
    const { line, scene } = said
    const start = line.tokens.findIndex(
      ({ word }, at) => /^(?:both|all)$/.test(word) && line.tokens[at + 1]?.word === 'due',
    )
    // "He owes me 300 on Jan 31" names a day to come.
    const isDue = /\d/.test(said.word('date')) && !said.has('units') && isOtherDate(said, 'date') && isAfterOn(said)
    const own = due.read(said, name) ?? (isDue ? due.read(said, 'date') : undefined)
    const [match] = start < 0 ? [promisedDay(said)] : matchesOf(line, [{ start, end: line.tokens.length }], name, due)
    if (own || !match) return own
    said.unsure ||= start < 0
    return due.read(new Said(line, match.captures, scene), name)
  },
}

/** Whether the words only look like the day on which a debt arose: "2 days a week", "the fair in March". */
function isOtherDate(said: Said, name: string): boolean {
  const { date, wholeMonth } = said.moment(name, 'back') ?? {}
  if (!date || /\d{4}|last|ago/.test(said.word(name))) return false
  if (/\b(?:day|night|week|month)s?\b/.test(said.word(name)) && Temporal.PlainDate.compare(date, said.today) > 0)
    return true
  if (wholeMonth && date.month === said.today.month) return true
  const { end = 0 } = said.range(name) ?? {}
  return date.until(said.today).days > HALF_A_YEAR || promisedDay(said)?.end === end
}

export const date: Slot.Slot<string> = Slot.custom({
  schema: z.iso.date(),
  read(said, name) {
    const isOther = said.has(name) && isOtherDate(said, name)
    said.unsure ||= isOther
    return said.has(name) && !isOther ? dateOf(said, name) : undefined
  },
  find: ['[on] {date:past}'],
})
