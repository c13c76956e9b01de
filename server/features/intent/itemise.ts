import { find } from './finders.ts'
import type * as Line from './grammar/line.ts'
import { multiplesIn } from './grammar/multiples.ts'
import { compile, scan } from './grammar/pattern.ts'
import { separates, terms } from './grammar/terms.ts'
import { type Range, without } from './grammar/tokens.ts'
import type { Intent } from './intent.ts'
import { type Classifier, opinionOf } from './opinion.ts'
import { named, obstacle, type Request } from './request.ts'

const MAX_ITEMS = 8
/** Words that set one figure against another. "Receipts from today" does not. */
const CORRECTS = /\b(?:not|instead)\b|\bfrom \W?\d/i
/** "Postage was 46 and clay 88" is a list, where "lunch was 18, actually 20" is none. */
const PRICED = '[the] {thing} [was|were] {number} [.]'
const MONTH = /^(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/

/** Whether a token is the day of a date, as in "renews Feb 2" or "on the 3rd". */
function isDay(line: Line.Line, at: number): boolean {
  const before = line.tokens[at - 1]?.word ?? ''
  const dated = MONTH.test(before) && terms.date?.(line, at - 1).some(({ end }) => end > at)
  const leads =
    MONTH.test(line.tokens[at + 1]?.word ?? '') && /^(?:due|on|by)$/.test(before) && terms.date?.(line, at)[0]
  return Boolean(dated || leads || terms.ordinal?.(line, at)[0])
}

/** Where a list begins: after a heading such as "receipts from today:", but not after the "ink:" of "ink: 30". */
function startOf({ tokens }: Line.Line): number {
  const figure = tokens.findIndex(({ type }) => type === 'number')
  return tokens.findIndex(({ word }, at) => word === ':' && at < figure - 1 && tokens[at + 1]?.type === 'word') + 1
}

/** The clauses of a message that hold one figure each. Empty unless every figure is in such a clause. */
function itemsOf(line: Line.Line, counts: number[]): Range[] {
  const marks = line.tokens.flatMap((token, start) =>
    separates(token) || token.word === 'n' ? { start, end: start + 1 } : [],
  )
  const isFigure = (at: number): boolean =>
    line.tokens[at]?.type === 'number' &&
    Boolean(terms.number?.(line, at)[0]) &&
    !isDay(line, at) &&
    !counts.includes(at)
  const figuresIn = ({ start, end }: Range): number =>
    line.tokens.slice(start, end).filter((_, at) => isFigure(start + at)).length
  const clauses = without([{ start: startOf(line), end: line.tokens.length }], marks)
  // The "due 1 March" of "the gown is 68, due 1 March" belongs to the item before it.
  const items = clauses.flatMap((clause, at) => {
    const next = clauses[at + 1]
    const isItsDay = next && !figuresIn(next) && line.tokens[next.start]?.word === 'due'
    return figuresIn(clause) ? { ...clause, end: isItsDay ? next.end : clause.end } : []
  })
  return items.length <= MAX_ITEMS && items.every((item) => figuresIn(item) === 1) ? items : []
}

/**
 * A guess that found several amounts, read again as a list with one in each clause: "ink 34, train 27.60", or "limit
 * 75 and a daily budget of 400". A clause may be another change under the same heading. Payments are never split so.
 */
export function itemise(
  intents: readonly Intent[],
  classifier: Classifier,
  line: Line.Line,
  request: Request,
): Request[] {
  const { intent, scene, frames } = request
  // An entry multiplies "2 dogs, 18 per dog" out, so its count is no item.
  const counts = intent.kind === 'record' ? multiplesIn(line).map(({ count }) => count) : []
  const items = intent.acts && !intent.check && intent.slots.amount && !intent.slots.was ? itemsOf(line, counts) : []
  if (!items[1] || frames[0]?.slots.most || CORRECTS.test(line.text)) return [request]
  const isPriced = (item: Range): boolean => scan(compile(PRICED, terms), line, [item])[0]?.start === item.start
  if (/\bwas\b/i.test(line.text) && !(intent.kind === 'record' && items.every(isPriced))) return [request]
  const { agent } = frames[0]?.slots ?? {}
  // A day that is named before the list holds for all of it.
  const { date } = find(intent, line, [{ start: 0, end: items[0]?.start ?? 0 }], scene).frames[0]?.slots ?? {}
  const shared = { ...(agent ? { agent } : {}), ...(date ? { date } : {}) }
  const each = items.map((item) => {
    const own = named(intents, opinionOf(classifier, line, [item], intent.name).sure)
    // With no verb of its own, the "takeout 50" of "set groceries to 200 and takeout 50" is more of the same.
    const isBare = item.end - item.start === 2 && own?.kind === 'record'
    const isSibling =
      own?.acts && !isBare && !intent.combine && !agent && own.help.group === intent.help.group && own.slots.amount
    const found = find(isSibling ? own : intent, line, [item], scene)
    return {
      ...found,
      frames: found.frames.map((frame) => ({ ...frame, slots: { ...shared, ...frame.slots } })),
    }
  })
  // Two figures for one thing, as in "150 is too low, make it 200", are no list.
  const things = new Set(
    each.map(({ intent, frames }) => JSON.stringify([intent.name, { ...frames[0]?.slots, amount: 0 }])),
  )
  if (
    !each[0] ||
    things.size < each.length ||
    each.some(obstacle) ||
    /^(?:addLead|regularIncome|connectAgent)$/.test(intent.name)
  )
    return [request]
  const lists = intent.slots.name?.identifies ?? intent.slots.who?.several
  const isOneList = intent.combine || (lists && each.every((one) => one.intent === intent))
  return isOneList ? [{ ...request, frames: each.flatMap((one) => one.frames) }] : each
}
