import { isDeepStrictEqual } from 'node:util'
import { BursarError } from '../../../../../shared/errors.ts'
import * as Money from '../../../../../shared/money.ts'
import { list } from '../../../../../shared/words.ts'
import type { Scene } from '../../../intent/context.ts'
import { find, matchesOf } from '../../../intent/finders.ts'
import type { Frame } from '../../../intent/frame.ts'
import { isNumbering } from '../../../intent/grammar/labels.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { Said } from '../../../intent/grammar/said.ts'
import { COMMON, separates, terms } from '../../../intent/grammar/terms.ts'
import { type Range, without } from '../../../intent/grammar/tokens.ts'
import type { Intent } from '../../../intent/intent.ts'
import { orNothing, type Slots } from '../../../intent/slot.ts'
import { due } from './dates.ts'
import { sumOf } from './lines.ts'
import { SHORT_HOURS } from './sum-slots.ts'
import { totalOf } from './sums.ts'

// A job that is priced item by item: "6h backend at 90, 2h meetings at 60, plus 25 hosting". Every figure of the message
// must belong to an item, so this reads all of it, and not only what a finder took.

type Figure = Range & { value: string }
type Item = Range & { amount: string; units?: string | undefined }

/** Words that make a figure something other than one more item. */
const NO_ITEM =
  /\b(?:not|instead|less|minus|off|discount|credit|already|refund|late|if|budget|paid|deposit|upfront|total|incl\w*|or|invoices|separate|half|more|people|make it|actually|sorry)\b/
/** A reference or a year. */
const NUMBERED =
  /(?:\b(?:po|ref|reference|number|no|order|job)|#)(?: is| :| \.)? \S+$|\b(?:in|of|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*) 20[2-4]\d$/
const INVOICING = /\b(?:invoice|bill|charge)\b/
const PLURAL = /^(?!plus|thanks)\p{L}+[^su]s$|^(?:h|hr|hour|day|x|×|km)$/u

function figuresIn({ line, scene }: Said): Figure[] | undefined {
  const dates = matchesOf(line, [{ start: 0, end: line.tokens.length }], 'due', due)
  const figures: Figure[] = []
  for (const [start, { word }] of line.tokens.entries()) {
    const { end = 0 } = terms.amount?.(line, start)[0] ?? {}
    // The figures are in order, so only the last can reach this far.
    const isTaken = !end || !without([{ start, end }], [...dates, ...figures.slice(-1)])[0]
    const isLabel =
      isNumbering(line, start) || NUMBERED.test(Line.words(line, { start: Math.max(0, start - 2), end: start + 1 }))
    if (isTaken || isLabel || word === 'one' || word.endsWith('%')) continue
    const [hours] = SHORT_HOURS.exec(word) ?? []
    const value = hours ?? orNothing(() => new Said(line, [{ name: 'amount', start, end }], scene).amount())
    if (!value || !orNothing(() => Money.parse(value))) return undefined
    figures.push({ start, end, value })
  }
  return figures
}

function counts({ tokens }: Line.Line, { start, end }: Figure): boolean {
  const [next = '', after = ''] = tokens.slice(end, end + 2).map(({ word }) => word)
  const isBare = end === start + 1 && !COMMON.has(next) && /^\p{L}|×/u.test(next)
  return /\d(?:h|hrs?)$/.test(tokens[start]?.word ?? '') || (isBare && (PLURAL.test(next) || PLURAL.test(after)))
}

function isForOne(line: Line.Line, { start, end }: Figure): boolean {
  return (
    /^(?:at|@|x|×)$/.test(line.tokens[start - 1]?.word ?? '') ||
    /^(?:each|apiece|an?|per|\/)$/.test(line.tokens[end]?.word ?? '')
  )
}

function joints({ tokens }: Line.Line): Range[] {
  return tokens.flatMap((token, start) =>
    separates(token) || /^(?:plus|\+|:)$/.test(token.word) ? { start, end: start + 1 } : [],
  )
}

function itemsIn(said: Said): Item[] {
  const { line } = said
  const figures = figuresIn(said) ?? []
  const items: Item[] = []
  for (let figure = figures.shift(); figure; figure = figures.shift()) {
    const [next] = figures
    const isFirst = next && counts(line, figure) && isForOne(line, next)
    const isSecond = next && isForOne(line, figure) && counts(line, next)
    if (next && (isFirst || isSecond)) {
      const [count, price] = isFirst ? [figure, next] : [next, figure]
      items.push({ start: figure.start, end: next.end, units: count.value, amount: price.value })
      figures.shift()
    } else if (counts(line, figure) || isForOne(line, figure)) return []
    else items.push({ start: figure.start, end: figure.end, amount: figure.value })
  }
  return items
}

/** What an item is: the words of its clause that name something, up to its price or else after its figure. */
function nameOf(line: Line.Line, { start, end }: Range, item: Item): string {
  const run = (from: number, step: 1 | -1): string => {
    const isName = (at: number): boolean =>
      at >= start &&
      at < end &&
      /^\p{L}/u.test(line.tokens[at]?.word ?? '') &&
      !/^(?:i|at|for|to|x)$/.test(line.tokens[at]?.word ?? '')
    let first = from
    while (/^(?:for|of|is|was|hours?|hrs?|days?)$/.test(line.tokens[first]?.word ?? '')) first += step
    let last = first
    while (isName(last)) last += step
    const words = step > 0 ? { start: first, end: last } : { start: last + 1, end: first + 1 }
    return first === last ? '' : Line.written(line, words)
  }
  const before = run(item.start - 1, -1)
  return run(item.units ? item.start + 1 : item.end, 1) || (INVOICING.test(before.toLowerCase()) ? '' : before)
}

/** The slots that the items of a message fill. Undefined unless they plainly make one debt. */
function slotsOf(said: Said): Record<string, unknown> | undefined {
  const { line } = said
  const words = Line.words(line)
  const items = said.scene.amended || NO_ITEM.test(words) ? [] : itemsIn(said)
  const [first, second, third] = items
  const isInvoice = INVOICING.test(words)
  if (!first || !second) return first?.units && isInvoice ? { amount: first.amount, units: first.units } : undefined
  // With one sum on top, the hours stay apart from their rate, so that either can be corrected.
  if (first.units && !second.units && !third && /^(?:plus|\+|add)$/.test(line.tokens[second.start - 1]?.word ?? ''))
    return undefined
  const clauses = without([{ start: 0, end: line.tokens.length }], joints(line))
  const own = items.flatMap((item) => clauses.find(({ end }) => end > item.start) ?? [])
  const namesPayer = (clause: Range): boolean =>
    /\b(?:owes?|invoice|bill)\b/.test(Line.words(line, clause)) ||
    /^(?:\p{Lu}\p{Ll}+ )+\W?\d|\b(?:to|for) \p{Lu}\p{Ll}/u.test(Line.written(line, clause)) ||
    line.tokens.slice(clause.start, clause.end).some((_, at) => terms.known?.(line, clause.start + at)[0])
  // In "and globex 4 hours at 60", the word before the count may be another client.
  const isOthers = ({ start, units }: Item): boolean =>
    Boolean(units && terms.word?.(line, start - 1)[0] && !words.includes(':'))
  if (items.slice(1).some(isOthers)) return undefined
  // Bare prices may be a list of clients, unless the client stands apart from them.
  const isOneJob = isInvoice && (/:|\bplus\b/.test(words) || (/\ban invoice\b/.test(words) && !own.some(namesPayer)))
  if (!isOneJob && !items.some(({ units }) => units)) return undefined
  const lines = orNothing(() => items.map(totalOf))
  if (!lines || new Set(own).size < items.length || own.slice(1).some(namesPayer)) return undefined
  const amount = sumOf(lines)
  // In "900, 3 days at 300", one figure is the total of the rest.
  if (items.some(({ units }) => units) && items.some((one) => !one.units && sumOf([one.amount, one.amount]) === amount))
    return undefined
  const names = items.map((item, at) => nameOf(line, own[at] ?? item, item))
  const memo = names.every(Boolean) ? list(names).slice(0, 200) : undefined
  return { amount, lines, memo, units: undefined }
}

/** Every clause of a list asks for the items of the whole line, which are read once. */
const found = new WeakMap<Line.Line, { scene: Scene; slots: Record<string, unknown> | undefined }>()

export function itemised(said: Said): Record<string, unknown> | undefined {
  const { line, scene } = said
  if (said.has('many')) return undefined
  // A finder tries each of its matches on a copy of the scene.
  if (!isDeepStrictEqual(found.get(line)?.scene, scene)) found.set(line, { scene, slots: slotsOf(said) })
  return found.get(line)?.slots
}

/** Lets the slots of a debt be filled from its items. */
export function withItems<S extends Slots>(slots: S): S {
  // Each clause of a list must read as the same debt, or it would become a debt of its own for the whole sum.
  const frames = new WeakMap<Line.Line, Frame | undefined>()
  const wholeOf = ({ line, scene }: Said): Frame | undefined => {
    const all = [{ start: 0, end: line.tokens.length }]
    if (!frames.has(line))
      frames.set(line, find({ slots: slots as Slots, acts: true } as Intent, line, all, scene).frames[0])
    return frames.get(line)
  }
  const wrapped = Object.entries(slots).map(([name, slot]) => {
    const read = (said: Said): unknown => {
      const values = itemised(said)
      said.unsure ||= Boolean(values)
      if (values && name in values) return values[name]
      if (!values?.lines) return slot.read(said, name)
      const { slots, faults } = wholeOf(said) ?? {}
      if (faults?.[name]) throw new BursarError(faults[name].code, faults[name].message)
      // An amount on top is one of the items, and only a percentage is not.
      return name === 'extra' && !String(slots?.extra).includes('/') ? undefined : slots?.[name]
    }
    return [name, { ...slot, read }]
  })
  return Object.fromEntries(wrapped)
}
