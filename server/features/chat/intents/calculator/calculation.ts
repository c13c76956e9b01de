import { z } from 'zod'
import * as Calendar from '../../../../../shared/calendar.ts'
import * as Currency from '../../../../../shared/reading/currency.ts'
import * as Line from '../../../intent/grammar/line.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { seek } from '../../../intent/grammar/seek.ts'
import * as Slot from '../../../intent/slot.ts'
import { Unit } from '../money/conversions.ts'
import { earlierIn } from './earlier.ts'
import { Figure, Length, Operand } from './operand.ts'
import { couldNotUse, notFollowed, operandsOf } from './operands.ts'
import { type Part, partsOf, unitIn } from './parts.ts'

/** A sum that a message asks for. Its operands are as they were said, and `earlier` supplies those that were not. */
export const Calculation = z.object({
  operation: z.enum(['difference', 'share', 'count', 'average', 'left', 'total', 'spread']),
  operands: z.array(Operand),
  earlier: z.object({
    results: z.array(Figure),
    pair: z.array(Figure),
    /** The last price of one of something, or for a time. */
    rate: Figure.optional(),
    missed: z.string().optional(),
  }),
  /** The period that the answer is wanted in. */
  per: Unit.optional(),
  /** How often a figure is said to repeat, apart from the figure itself. */
  often: Unit.optional(),
  /** The time that the answer is wanted for. */
  length: Length.optional(),
  /** What "how many" counts. */
  noun: z.string().optional(),
})
export type Calculation = z.infer<typeof Calculation>

const MORE = 'more|less|extra|bigger|smaller|higher|lower|cheaper|dearer|better|worse|over|under|above|below|short|off'
/** "Twice a week" has an answer of its own. */
const SEVERAL_TIMES =
  /\b(?:twice|times|days|nights) (?:a|per|each|every) (?:day|week|month)\b(?<!how many \w+ a \w+)|\b(?:week|work)days?\b/
const ADDS_UP = /\b(?:(?:al)?together|combined|total|add up|sum|come to|all in)\b/
const JOINED = /\b(?:plus|minus|less|after|without)\b/
const PERCENT = '(?:percent(?:age)?|pct|%)'

/** The first that fits decides. */
const OPERATIONS: [Calculation['operation'], RegExp][] = [
  ['count', /\bhow (?:many|long)\b/],
  [
    'difference',
    new RegExp(
      `\\bhow (?:much|far) (?:${MORE})\\b|\\bby (?:how much|what)\\b|\\b(?:dif+(?:erence)?|gap|shortfall)\\b|\\b(?:drop|rise|up|down|change|over|under|short|off) by(?: \\?)?$|\\bhow (?:far|short)\\b|\\bhow much\\b.*\\b(?:than|vs|versus|missing)\\b|^(?:and )?in ${PERCENT}(?: \\?)?$`,
    ),
  ],
  [
    'share',
    new RegExp(
      `\\b(?:what(?: is the)?|as(?: an?)?|in) (?:${PERCENT}|share|fraction|portion|proportion)(?= |$)|\\bmargin\\b|\\bhow much of\\b.*\\b(?:cover|eat|pay for)\\b`,
    ),
  ],
  ['average', /\b(?:average|avg)\b.*\b(?:two|both|those|them)\b/],
  ['spread', /\b(?:for the rest|until|till|before|by the end)\b/],
  ['left', /\b(?:left|leaves?|remain\w*|keep|clear|my (?:take|cut|profit)|take home)\b/],
  ['total', /./],
]

/** The days from today to the end of the month, or to a date, both included. */
function daysAhead(said: Said): Length | undefined {
  const today = said.today.toString()
  const isMonth = seek(said, '(rest|end) of [the|this] month')
  const day = seek(said, '(until|till|before|by) [the] [end of] {date}|rest of {date}')
  const named = day && /rest of/.test(Line.words(said.line)) && said.today.toPlainYearMonth().toString()
  const isThisMonth = named && day.moment('date', 'ahead')?.date?.month === said.today.month
  const last = isMonth || isThisMonth ? said.today.with({ day: 31 }).toString() : day?.deadline()
  return last ? { count: String(Calendar.daysBetween(today, last) + 1), unit: 'day' } : undefined
}

/** Whether a total is more than one figure in another period, or a plain percentage of it, which have their own answers. */
function isWork(operands: Operand[], words: string, { length, often }: Pick<Calculation, 'length' | 'often'>): boolean {
  const [first, second] = operands
  if (operands.some(({ percent }) => percent))
    return operands.some(({ sign, lookup, figure }) => sign ?? lookup ?? figure?.name)
  if (!second && ADDS_UP.test(words) && !length) return true

  return Boolean(second ?? first?.sign ?? first?.length ?? (first && (often ?? length?.unit === 'hour')))
}

function read(said: Said): Calculation | undefined {
  const { line, scene } = said
  const words = Line.words(line)
  const isForeign = line.tokens.some(({ type, word }) => type === 'payee' || Currency.foreign(word))
  if (isForeign || SEVERAL_TIMES.test(words)) return undefined
  const parts = partsOf(line)
  const periods = parts.flatMap(({ periods }) => periods)
  // In "if I get one every day, what is that a year?", the first period is how often.
  const isOften =
    /\b(?:every|each) (?:day|week|month)\b/.test(words) && (periods[1] || parts.some(({ length }) => length))
  const [often, per] = [isOften ? periods.shift() : undefined, periods.at(-1)]
  const [asked = 'total'] = OPERATIONS.find(([name, cue]) => cue.test(words) && (name !== 'spread' || per)) ?? []
  const ahead = asked === 'spread' ? daysAhead(said) : undefined
  const operation = asked === 'spread' && !ahead ? 'total' : asked
  const [, noun] = /\bhow many (?:more |of (?:those|these|them) )?([a-z]+)/.exec(words) ?? []
  const hasNumbers = parts.some(({ figure, percent, length }) => figure ?? percent ?? length)
  if (operation === 'total' && !hasNumbers && !often && !JOINED.test(words) && !ADDS_UP.test(words)) return undefined

  const earlier = earlierIn(scene)
  // A new regular payment is set beside the last one to its payee.
  if (operation === 'difference' && !hasNumbers && per && /^(?:pay|schedule|addBill)$/.test(scene.last?.intent ?? ''))
    return undefined
  const meant = parts.map(
    (part): Part => (ahead ? { ...part, span: undefined, end: part.span?.start ?? part.end } : part),
  )
  const compares = /^(?:difference|share|average)$/.test(operation)
  const operands = operandsOf({ line, parts: meant, scene, earlier, noun, compares })
  const [length = ahead, second] = parts.flatMap((part) =>
    part.length && !operands.some((one) => one.length === part.length) ? part.length : [],
  )
  const isProduct = parts.some(({ figure }) => figure?.name)
  if (operation === 'total' && !isProduct && !isWork(operands, words, { length, often })) return undefined
  const stray = [...parts.flatMap((part) => part.stray), ...(second ? [`${second.count} ${second.unit}s`] : [])]
  if (stray[0]) throw couldNotUse(stray)
  const percent = parts.find((part) => part.percent)
  if (percent && !/^(?:total|left)$/.test(operation)) throw couldNotUse([Line.written(line, percent)])
  // Figures that only stand side by side may be alternatives.
  const loose = operands.filter(({ sign, percent }) => !sign && !percent)
  if (operation === 'total' && loose[1] && !ADDS_UP.test(words) && !/\b(?:what is that|both)\b/.test(words))
    throw notFollowed({})
  const rate = earlier.find(({ period, each }) => (unitIn(noun) || !noun ? period : each))
  const { results, pair, missed } = earlier
  return { operation, operands, earlier: { results, pair, rate, missed }, per, often, length, noun }
}

/** It reads the whole message, since the parts of a sum stand in any order. */
export const calculation = Slot.custom({ schema: Calculation, read })
