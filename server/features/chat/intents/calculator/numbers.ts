import * as Money from '../../../../../shared/money.ts'
import * as Amount from '../../../../../shared/reading/amount.ts'
import * as NumberWords from '../../../../../shared/reading/number-words.ts'
import { isNumber } from '../../../intent/grammar/amounts.ts'
import type * as Line from '../../../intent/grammar/line.ts'
import { terms } from '../../../intent/grammar/terms.ts'
import { COMMON, type Range } from '../../../intent/grammar/tokens.ts'
import { inOne, Unit } from '../money/conversions.ts'
import type { Figure, Length } from './operand.ts'

/** The numbers and the words of time in some words. */
export type Numbers = {
  figure?: Figure | undefined
  percent?: number | undefined
  length?: Length | undefined
  /** Those of "a year" or "monthly", where no price stands before them. */
  periods: Unit[]
  span?: Range | undefined
  /** Numbers that are none of these. */
  stray: string[]
}

type Count = { count: string; noun: string }
type Found = Numbers & { count?: Count }

const FRACTIONS = new Map(Object.entries({ half: 50, third: 100 / 3, quarter: 25, fifth: 20, tenth: 10, double: 200 }))
const SHORT_UNITS = new Map(Object.entries({ h: 'hour', hr: 'hour', wk: 'week', mo: 'month', yr: 'year', dai: 'day' }))
const MAX_PERCENT = 10_000
const PER = /^(?:(?:an?|per|each|every|\/|over the) (?:whole |full )?(\w+)(?<!s)|(\w+(?:ly|i[sz]ed)))\b/
const PRICED_PER =
  /^(?:(?:usdc|dollars|bucks) )?(?:(?:an?|per|every|each|\/|for (?:the|a)(?= year)) (\w+)|(each|\w+ly))\b/
/** With the words for numbers, these carry an amount on: "five hundred", "50 cents". */
const GOES_ON = /^(?:cents?|k|grand)$/
const PLURAL = /^(?!dollars|bucks|times)(?:[a-z]{2,}[^s]s|people)$/
/** Below this, a number in words counts or names something, and is no price. */
const LEAST_SPELT_PRICE = 10

export function unitIn(word = ''): Unit | undefined {
  const stem = word.replace(/(?:s|ly)$/, '').replace(/^annual\w*/, 'year')
  return Unit.safeParse(SHORT_UNITS.get(stem) ?? stem).data
}

/** A price for so many of something, or for so long. */
function times(price: Figure, { count, noun }: Count): Figure {
  const [unit, { period }] = [unitIn(noun), price]
  const converted = unit && period && inOne({ ...price, period }, unit, Money.from(count))
  const total = (converted ?? Money.from(price.amount) * Money.from(count)) / Money.UNIT
  const rate = `${Money.display(price.amount)}${unit && period && unit !== period ? ` a ${period}` : ''}`
  return {
    amount: Money.format(Money.toCents(total)),
    name: `${count} ${noun} at ${rate}`,
    period: unit ? undefined : period,
  }
}

function addPercent(found: Found, typed: string, percent = 0): void {
  if (found.percent || percent <= 0 || percent > MAX_PERCENT) found.stray.push(typed)
  else found.percent = percent
}

/** Adds a number to what was found, and gives how many of the words after it go with it. */
function addNumber(found: Found, before: string, own: string, after: string[]): number {
  const more = after.findIndex((word) => !GOES_ON.test(word) && !NumberWords.WORDS.includes(word))
  if (more !== 0 && after[0] !== 'one') {
    const length = more < 0 ? after.length : more
    const whole = Money.format(Amount.parse([own, ...after.slice(0, length)].join(' '), { zero: true }))
    return length + addNumber(found, before, whole, [...after.slice(length), ''])
  }
  const amount = /^\d/.test(own) ? Money.format(Amount.parse(own, { zero: true })) : NumberWords.parse(own.split('-'))
  const rest = after.join(' ')
  const [next = ''] = /^(?:more|extra|billable)$/.test(after[0] ?? '') ? after.slice(1) : after
  const isTime = unitIn(next) && !next.endsWith('ly')
  // "140 headphones" is a price, unless a price stands beside it.
  const isCount = isTime || (PLURAL.test(next) && !COMMON.has(next) && (found.figure || /\d/.test(rest)))
  if (!amount || own === 'one' || (!/^\d/.test(own) && /^(?:the|those|these|both)$/.test(before))) return 0
  if (/^of (?:those|these|them)\b/.test(rest) || (isCount && found.count)) found.stray.push(`${own} ${next}`)
  else if (next === 'percent') addPercent(found, own, Number(amount))
  else if (isCount) found.count = { count: String(amount), noun: next }
  else if (!/^\d/.test(own) && Number(amount) < LEAST_SPELT_PRICE) return 0
  else if (found.figure && /^(?:x|×|\*|times)$/.test(before)) found.count = { count: String(amount), noun: 'times' }
  else if (found.figure || /^(?:x|×|\*|times|by)$/.test(before)) found.stray.push(own)
  else {
    const [words = '', per, adverb] = PRICED_PER.exec(rest) ?? []
    const period = unitIn(per ?? adverb)
    const isEach = !period && (per || adverb === 'each' || /^(?:at|@)$/.test(before))
    found.figure = { amount: String(amount), period, each: isEach ? true : undefined }
    return period ? words.split(' ').length : 0
  }
  return 0
}

/** A count beside a price for each multiplies it. By itself, it is a length of time or else of no use. */
function settled({ count, ...found }: Found): Numbers {
  if (!count) return found
  const [unit, { figure }] = [unitIn(count.noun), found]
  const isSameKind = !unit || !figure?.period || (unit === 'hour') === (figure.period === 'hour')
  if (figure && (figure.period ?? figure.each ?? count.noun === 'times') && isSameKind)
    return { ...found, figure: times(figure, count) }
  return unit && count.count !== '0'
    ? { ...found, length: { count: count.count, unit } }
    : { ...found, stray: [...found.stray, `${count.count} ${count.noun}`] }
}

export function numbersIn(line: Line.Line, { start, end }: Range): Numbers {
  const found: Found = { periods: [], stray: [] }
  const word = (at: number): string => (at >= start && at < end ? (line.tokens[at]?.word ?? '') : '')
  for (let at = start; at < end; at++) {
    const [before, own] = [word(at - 1), word(at)]
    const after = [1, 2, 3, 4, 5, 6].map((step) => word(at + step))
    const [, digits, mark] = /^(\d+(?:\.\d+)?)([%xh]|hrs?)$/.exec(own) ?? []
    const [per = '', noun, adverb] = PER.exec([own, ...after].join(' ')) ?? []
    const period = unitIn(noun ?? adverb)
    const span = period || PRICED_PER.test(after.join(' ')) ? undefined : terms.span?.(line, at).at(-1)
    if (span) [found.span, at] = [{ start: at, end: span.end }, span.end - 1]
    else if (digits && mark?.startsWith('h')) addNumber(found, before, digits, ['hours'])
    else if (digits) addPercent(found, own, Number(digits) * (mark === 'x' ? 100 : 1))
    else if (FRACTIONS.has(own) && (/^(?:half|double)$/.test(own) || /^(?:a|one)$/.test(before)))
      addPercent(found, own, FRACTIONS.get(own))
    else if (/^(?:an?|one)$/.test(own) && unitIn(after[0]) && /^(?:of|'s)$/.test(after[1] ?? ''))
      found.count = { count: '1', noun: word(++at) }
    else if (period) {
      found.periods.push(period)
      at += per.split(' ').length - 1
    } else if (isNumber(line.tokens[at])) at += addNumber(found, before, own, after)
  }
  return settled(found)
}
