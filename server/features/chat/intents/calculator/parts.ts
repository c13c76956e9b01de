import * as Money from '../../../../../shared/money.ts'
import * as Amount from '../../../../../shared/reading/amount.ts'
import * as NumberWords from '../../../../../shared/reading/number-words.ts'
import { isNumber } from '../../../intent/grammar/amounts.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { terms } from '../../../intent/grammar/terms.ts'
import { COMMON, type Range, set } from '../../../intent/grammar/tokens.ts'
import { inOne, Unit } from '../money/conversions.ts'
import type { Figure, Length } from './operand.ts'

// Cuts a message into the parts of a sum, and reads the numbers in each.

/** The words between two joining words, and the numbers that stand in them. */
export type Part = Range & {
  lead: string
  /** The number of its clause, from 0. */
  clause: number
  figure?: Figure | undefined
  percent?: number | undefined
  length?: Length | undefined
  /** Those of "a year" or "monthly", where no price stands before them. */
  periods: Unit[]
  span?: Range | undefined
  /** Numbers that are none of these. */
  stray: string[]
}

const BREAKS = set(', . ; ! ? : — – so but then if because')
const LEADS =
  set(`than vs versus against of from and plus + with minus less - after without off cover match reach earn between or
  is was are were does did do has have would will under over below above include including counting`)
const FRACTIONS: Record<string, number> = { half: 50, third: 100 / 3, quarter: 25, fifth: 20, tenth: 10, double: 200 }
const SHORT_UNITS: Record<string, Unit> = { h: 'hour', hr: 'hour', wk: 'week', mo: 'month', yr: 'year', dai: 'day' }

export function unitIn(word = ''): Unit | undefined {
  const stem = word.replace(/(?:s|ly)$/, '').replace(/^annual\w*/, 'year')
  return SHORT_UNITS[stem] ?? Unit.safeParse(stem).data
}

function numberIn(word: string): string | undefined {
  if (/^\d/.test(word)) return Money.format(Amount.parse(word, { zero: true }))
  return word === 'one' ? undefined : (NumberWords.parse(word.split('-'))?.toString() ?? undefined)
}

type Count = { count: string; noun: string }

/** A price for so many of something, or for so long. */
function times(price: Figure, { count, noun }: Count): Figure {
  const unit = unitIn(noun)
  const { period } = price
  const each =
    (unit && period && inOne({ ...price, period }, unit, Money.UNIT)) || Money.from(price.amount) * Money.UNIT
  const rate = `${Money.display(price.amount)}${unit && period && unit !== period ? ` a ${period}` : ''}`
  return {
    amount: Money.format(Money.toCents((each * Money.from(count)) / Money.UNIT / Money.UNIT)),
    name: `${count} ${noun} at ${rate}`,
    period: unit ? undefined : period,
  }
}

/** Reads the numbers of a part, from left to right. */
function readNumbers(line: Line.Line, part: Part): Part {
  const word = (at: number): string => (at >= part.start && at < part.end ? (line.tokens[at]?.word ?? '') : '')
  const read: Part = { ...part, periods: [], stray: [] }
  let count: Count | undefined
  for (let at = part.start; at < part.end; at++) {
    const [before, own, next] = [word(at - 1), word(at), word(at + 1)]
    const { end } =
      (!/^\d{4}$/.test(own) || !/^(?:an?|per|\/)$/.test(next) ? terms.span?.(line, at).at(-1) : undefined) ?? {}
    const [, digits, mark] = /^(\d+(?:\.\d+)?)([%x])$/.exec(own) ?? []
    const isFraction = /^(?:half|double)$/.test(own) || /^(?:a|one)$/.test(before)
    if (end && !/^(?:an?|per)$/.test(own)) [read.span, at] = [{ start: at, end }, end - 1]
    else if (digits) read.percent = Number(digits) * (mark === 'x' ? 100 : 1)
    else if (FRACTIONS[own] && isFraction) read.percent = FRACTIONS[own]
    else if (/^(?:an?|one)$/.test(own) && unitIn(next) && /^(?:of|'s)$/.test(word(at + 2)))
      count = { count: '1', noun: word(++at) }
    else if (
      /^(?:an?|per|each|every|\/)$/.test(own) &&
      !next.endsWith('s') &&
      unitIn(/^(?:whole|full)$/.test(next) ? word(at + 2) : next)
    )
      read.periods.push(unitIn(/^(?:whole|full)$/.test(next) ? word(at + 2) : next) as Unit)
    else if (/(?:ly|ized|ised)$/.test(own) && unitIn(own)) read.periods.push(unitIn(own) as Unit)
    else if (isNumber(line.tokens[at]) && !/^(?:the|those|these|both|other|all)$/.test(/^\d/.test(own) ? '' : before)) {
      const amount = numberIn(own)
      const noun = [next, /^(?:more|extra|billable)$/.test(next) ? word(at + 2) : ''].find(
        (one) => (unitIn(one) && !one.endsWith('ly')) || (/^(?:[a-z]{2,}[^s]s|people)$/.test(one) && !COMMON.has(one)),
      )
      const rest = Line.words(line, { start: at + 1, end: part.end })
      // "140 headphones" is a price, unless a price follows.
      const isCount =
        noun && !/^(?:dollars|bucks|times)$/.test(noun) && (unitIn(noun) || read.figure || /\d/.test(rest))
      if (!amount) continue
      if (/^of (?:those|these|them)\b/.test(rest)) read.stray.push(`${own} of those`)
      else if (next === 'percent') read.percent = Number(amount)
      else if (count && isCount) read.stray.push(`${own} ${noun}`)
      else if (isCount) count = { count: amount, noun }
      else if (!/^\d/.test(own) && Number(amount) < 10) continue
      else if (read.figure && /^(?:x|×|\*|times)$/.test(before)) count = { count: amount, noun: 'times' }
      else if (read.figure) read.stray.push(own)
      else {
        const [, per = '', each] =
          /^(?:(?:usdc|dollars|bucks) )?(?:(?:an?|per|every|\/) (\w+)|(each|\w+ly))/.exec(rest) ?? []
        const period = unitIn(per || each)
        const isEach = !period && (per || each === 'each' || /^(?:at|@)$/.test(before))
        read.figure = { amount, period, each: isEach ? true : undefined }
        if (period) at += rest.split(' ').findIndex((one) => unitIn(one)) + 1
      }
    }
  }
  const unit = unitIn(count?.noun)
  const isRate = read.figure?.period ?? read.figure?.each ?? (count && !unit)
  const isSameKind = !unit || !read.figure?.period || (unit === 'hour') === (read.figure.period === 'hour')
  if (count && read.figure && isRate && isSameKind) return { ...read, figure: times(read.figure, count) }
  if (count && unit && count.count !== '0') return { ...read, length: { count: count.count, unit } }
  return count ? { ...read, stray: [...read.stray, `${count.count} ${count.noun}`] } : read
}

/** Whether a word joins two parts. That of "three months of rent" or "the end of June" stands within one. */
function joins(line: Line.Line, at: number): boolean {
  const [before = '', word = '', next = ''] = [-1, 0, 1].map((step) => line.tokens[at + step]?.word)
  if (word === 'of') return !unitIn(before) && !/^(?:end|rest|[\d,.]+)$/.test(before)
  if (word === 'was' && /^was (?:about )?\S+ (?:hours|hrs)/.test(Line.words(line, { start: at, end: at + 4 })))
    return false
  if (word === 'less') return before !== 'much'
  if (word === 'over') return !(/^\d/.test(next) && unitIn(line.tokens[at + 2]?.word))
  return LEADS.has(word) || (word === 'for' && before === 'pay')
}

export function partsOf(line: Line.Line): Part[] {
  const parts: Part[] = [{ start: 0, end: 0, lead: '', clause: 0, periods: [], stray: [] }]
  let spanEnd = 0
  for (const [at, { word }] of line.tokens.entries()) {
    const last = parts.at(-1) as Part
    const isCut = at >= spanEnd && (BREAKS.has(word) || joins(line, at))
    if (!isCut) last.end = at + 1
    else {
      const clause = last.clause + Number(BREAKS.has(word))
      parts.push({ start: at + 1, end: at + 1, lead: BREAKS.has(word) ? '' : word, clause, periods: [], stray: [] })
    }
    if (!isCut && at >= spanEnd) spanEnd = terms.span?.(line, at).at(-1)?.end ?? 0
  }
  return parts.filter(({ start, end }) => start < end).map((part) => readNumbers(line, part))
}
