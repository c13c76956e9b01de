import { isEveryday } from '../../../intent/classifier/classify.ts'
import { ASKING } from '../../../intent/grammar/asking.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { stops, terms } from '../../../intent/grammar/terms.ts'
import { type Range, set } from '../../../intent/grammar/tokens.ts'

// The names of people and firms that are no contacts, and so can be told from other words only by how they look.

/** Words that stand next to a name, besides those that can name nothing at all. */
const BESIDE_A_NAME = set(`cos cuz coz bc because while earlier later ago outstanding overdue unpaid owing left net
  square straight exactly ages via through using towards toward atm asap eventually finally recently own hers theirs mine
  ours yours rest remainder balance difference smaller bigger extra half share bit part invoice invoices debt debts loan tip tax
  payable receipt due outside elsewhere separately`)

/** Words that are written with a capital, and are nobody. */
const CAPITALISED =
  /^(?:(?:mon|tues|wednes|thurs|fri|satur|sun)days?|january|february|march|april|may|june|july|august|september|october|november|december|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|christmas|xmas|easter|usdc?|vat|eod|eom|asap|fyi|iou|pdf|api|seo|ui|ux|po|venmo|paypal|zelle|revolut|uber|airbnb)$/

function typed(line: Line.Line, at: number): string {
  return Line.written(line, { start: at, end: at + 1 })
}

function opensSentence({ tokens }: Line.Line, at: number): boolean {
  return stops(tokens[at - 1]) || Boolean(tokens[at]?.breaks)
}

function mayBeName(line: Line.Line, at: number): boolean {
  const word = line.tokens[at]?.word ?? ''
  if (
    /^\p{Lu}\p{Ll}/u.test(typed(line, at)) &&
    !(opensSentence(line, at) && (ASKING.has(word) || /^(?:payable|due)$/.test(word)))
  )
    return true
  // "Jared" only looks like a verb.
  const isRare = /(?:ed|ill)$/.test(word) && !isEveryday(word) && !ASKING.has(word)
  return !BESIDE_A_NAME.has(word) && (isRare || Boolean(terms.thing?.(line, at)[0]))
}

/** The name among some words: "priya before christmas" holds one, and "altogether" none. */
export function nameWithin(line: Line.Line, { start: from, end: limit }: Range): Range | undefined {
  let start = from
  while (start < limit && !mayBeName(line, start)) start++
  let end = start
  while (end < limit && mayBeName(line, end)) end++
  return end > start ? { start, end } : undefined
}

function isProper(line: Line.Line, at: number): boolean {
  const word = line.tokens[at]?.word ?? ''
  if (!terms.proper?.(line, at)[0] || /\d/.test(word) || CAPITALISED.test(word) || ASKING.has(word)) return false
  if (!opensSentence(line, at)) return true
  // Any word may open a sentence with a capital, so there it must be rare and go on as a name or a subject does.
  const next = line.tokens[at + 1]?.word ?? ''
  const goesOn = /^(?:still|has|have|is|are|never|just|finally|only|wants?|needs?|owes?|said|says|paid|'s)$/.test(next)
  return !isEveryday(word) && !terms.purpose?.(line, at)[0] && (goesOn || isProper(line, at + 1))
}

/** The one name that a message writes with capitals, wherever it stands. */
export function properNameIn(line: Line.Line): Range | undefined {
  const runs: Range[] = []
  for (const at of line.tokens.keys()) {
    if (!isProper(line, at)) continue
    const last = runs.at(-1)
    const isJoined = last?.end === at || (last?.end === at - 1 && typed(line, at - 1) === '&')
    if (last && isJoined) last.end = at + 1
    else runs.push({ start: at, end: at + 1 })
  }
  // "In Chicago" is a place, and "via Stripe" a way to pay.
  const strangers = runs.filter(
    ({ start }) =>
      !terms.known?.(line, start)[0] &&
      !terms.goal?.(line, start)[0] &&
      !/^(?:in|near|via)$/.test(line.tokens[start - 1]?.word ?? ''),
  )
  return new Set(strangers.map((run) => Line.words(line, run))).size === 1 ? strangers[0] : undefined
}
