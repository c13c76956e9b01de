import * as Calendar from '../../../../../shared/calendar.ts'
import * as Currency from '../../../../../shared/reading/currency.ts'
import * as Line from '../../../intent/grammar/line.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { seek } from '../../../intent/grammar/seek.ts'
import * as Slot from '../../../intent/slot.ts'
import { earlierIn } from './earlier.ts'
import { Calculation, type Length, type Operation } from './operand.ts'
import { couldNotUse, notFollowed, operandsOf, type Placed } from './operands.ts'
import { type Part, partsOf } from './parts.ts'
import { ROLES } from './roles.ts'

// Reads a sum that is asked for in words. A wrong figure is worse than none, so whatever is left over stops it.

const MORE = 'more|less|extra|bigger|smaller|higher|lower|cheaper|dearer|better|worse|over|under|above|below|short|off'
const PERCENT = '(?:percent(?:age)?|pct|%)'
const CHANGE = '(?:drop|rise|increase|decrease|change)'
const ADDS_UP = /\b(?:(?:al)?together|combined|total|add(?:ed)? up|sum|come to|all in)\b/
const REPEATS = /\b(?:every|each) (?:day|week|month)\b/
const JOINED = /\b(?:plus|minus|less|after|without|on top)\b/
/** "Twice a week" has an answer of its own, and no sum here follows the others. */
const NO_SUM =
  /\b(?:twice|times|days|nights) (?:a|per|each|every) (?:day|week|month)\b(?<!how many \w+ a \w+)|\b(?:week|work)days?\b|\bevery (?:other|two|\d)|\bin (?:days|weeks)\b|\bleft out\b|\b(?:first|originally)\b.*\?$|^which\b/

/** The first that fits decides. */
const OPERATIONS: [Operation, RegExp][] = [
  ['count', /\bhow (?:many(?! times)|long)\b/],
  [
    'difference',
    new RegExp(
      [
        `\\bhow (?:much|far) (?:${MORE})\\b|\\bhow (?:far|short)\\b|\\bby (?:how much|what)\\b`,
        '\\bor\\b.*\\bcheaper\\b|\\b(?:dif+(?:e?rence)?|gap|delta)\\b|\\bhow much\\b.*\\b(?:than|vs|versus|missing)\\b',
        `\\b(?:${CHANGE}|up|down|over|under|short|off) by(?: \\?)?$`,
        `${PERCENT} ${CHANGE}|\\b${CHANGE}\\b.*${PERCENT}(?!\\w)`,
      ].join('|'),
    ),
  ],
  [
    'share',
    new RegExp(
      `\\b(?:what(?: is the)?|as(?: an?)?|in) (?:${PERCENT}|share|fraction|portion|proportion)(?= |$)|\\bhow much of\\b.*\\b(?:cover|eat|pay for)\\b`,
    ),
  ],
  ['average', /\b(?:average|avg)\b.*\b(?:two|both|those|them)\b/],
  ['left', /\b(?:left|leaves?|remain\w*|keep|clear|my (?:take|cut|profit)|take home)\b/],
]

/** The days from today to the end of the month, or to a date, both included. */
function daysAhead(said: Said): Length | undefined {
  const rest = seek(said, 'rest of {date}')?.moment('date', 'ahead')?.date
  const isMonth = seek(said, '(rest|end) of [the|this] month') || rest?.month === said.today.month
  const until = Slot.orNothing(() => seek(said, '(until|till|before|by) [the] [end of] {date}')?.deadline())
  const last = isMonth ? said.today.with({ day: 31 }).toString() : until
  return last ? { count: String(Calendar.daysBetween(said.today.toString(), last) + 1), unit: 'day' } : undefined
}

/** Whether a total is more than one figure in another period, or a plain percentage of it, which have their own answers. */
function isWork(operands: Placed[], parts: Part[], words: string, often: unknown): boolean {
  const [first, second] = operands
  if (parts.some(({ figure }) => figure?.name)) return true
  if (operands.some(({ percent }) => percent))
    return operands.some(({ sign, lookup, figure }) => sign ?? lookup ?? figure?.name)
  if (!first) return ADDS_UP.test(words) && !parts.some(({ length }) => length)
  return Boolean(second ?? first.sign ?? first.length ?? often ?? parts.some(({ length }) => length?.unit === 'hour'))
}

/** Figures that only stand side by side may be alternatives, or one may count the other. */
function assertAdded(operands: Placed[], words: string): void {
  const loose = operands.filter(({ sign, percent }) => !sign && !percent)
  const isList = /\bwhat is that\b/.test(words) && loose.every(({ pointed, figure }) => figure && !pointed)
  if (loose[1] && (/\bor\b/.test(words) || !(ADDS_UP.test(words) || /\bboth\b/.test(words) || isList)))
    throw notFollowed()
}

function read(said: Said): Calculation | undefined {
  const { line, scene } = said
  const words = Line.words(line)
  if (NO_SUM.test(words) || line.tokens.some(({ type, word }) => type === 'payee' || Currency.foreign(word)))
    return undefined
  const [times] = /\bhow many times (?:more|higher|bigger|less|lower)\b/.exec(words) ?? []
  if (times) throw couldNotUse([times])
  const all = partsOf(line)
  const periods = all.flatMap(({ periods }) => periods)
  const ahead = periods[0] && !/\bhow many\b/.test(words) ? daysAhead(said) : undefined
  // In "if I get one every day, what is that a year?", the first period is how often.
  const isOften =
    REPEATS.test(words) && (periods[1] || all.some(({ length }) => length) || (ahead && /\bevery\b/.test(words)))
  const [often, per] = [isOften ? periods.shift() : undefined, periods.at(-1)]
  const operation = ahead && per ? 'spread' : (OPERATIONS.find(([, cue]) => cue.test(words))?.[0] ?? 'total')
  const hasNumbers = all.some(({ figure, percent, length }) => figure ?? percent ?? length)
  if (operation === 'total' && !hasNumbers && !often && !JOINED.test(words) && !ADDS_UP.test(words)) return undefined
  // A new regular payment is set beside the last one to its payee.
  if (operation === 'difference' && !hasNumbers && per && /^(?:pay|schedule|addBill)$/.test(scene.last?.intent ?? ''))
    return undefined

  const [, noun] = /\bhow many (?:more |billable |of (?:those|these|them) )?([a-z]+)/.exec(words) ?? []
  const parts = all.map((part) => (ahead && part.span ? { ...part, span: undefined, end: part.span.start } : part))
  const [earlier, compares] = [earlierIn(scene), /^(?:difference|share|average)$/.test(operation)]
  const placed = operandsOf({ line, parts, scene, earlier, noun, compares })
  if (operation === 'total' && !isWork(placed, parts, words, often)) return undefined
  const [length = ahead, ...lengths] = parts.flatMap(({ length }) =>
    length && !placed.some((one) => one.length === length) ? length : [],
  )
  const percents = /^(?:total|left)$/.test(operation) ? [] : parts.filter(({ percent }) => percent)
  const stray = [
    ...parts.flatMap((part) => part.stray),
    ...[...lengths, ...(length && /^(?:share|count|average)$/.test(operation) ? [length] : [])].map(
      ({ count, unit }) => `${count} ${unit}s`,
    ),
    ...percents.map((part) => Line.written(line, part)),
  ]
  if (stray[0]) throw couldNotUse(stray)
  if (operation === 'total') assertAdded(placed, words)
  const operands = ROLES[operation]({ operands: placed, earlier, words, noun, isScaled: Boolean(per ?? length) })
  return operands && { operation, operands, per, often, length, noun }
}

/** It reads the whole message, since the parts of a sum stand in any order. */
export const calculation = Slot.custom({ schema: Calculation, read })
