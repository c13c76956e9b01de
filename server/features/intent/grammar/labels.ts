import * as Categories from '../../ledger/categories.ts'
import * as Amounts from './amounts.ts'
import * as Line from './line.ts'
import type { Token } from './tokens.ts'

/** A smaller figure beside a thing is more likely its model, a head count or an hour than its price. */
const LEAST_PRICE = 21
/** What leads from the name of a thing to its price. */
const LEAD =
  /^(?:, )?(?:for|at|(?:(?:it|which|that) )?costs?|its|(?:it|which|that) (?:is|'s))(?: about| around| like)?$/
const SPENDS = /^(?:afford|spend|cover|manage|swing|borrow|lend)$/
const RHYTHM = /^(?:a|per|each|every|\/) (?:week|month|year)$/

const MONTH =
  /^(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sept?(?:ember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)$/
const NUMBERED = /^(?:phase|stage|sprint|episode|ep|chapter|version|milestone)$/

/** Whether a bare figure is a day of a month, a place in a series or a head count: "May 29", "phase 2", "us three". */
export function isNumbering({ tokens }: Line.Line, at: number): boolean {
  const [before = '', word = '', ...after] = [-1, 0, 1, 2].map((step) => tokens[at + step]?.word ?? '')
  if (Amounts.end(tokens, at) !== at + 1) return false
  if (after.join(' ') === 'of us' || (before === 'us' && /^[a-z]+$/.test(word))) return true
  const most = MONTH.test(before) ? 31 : NUMBERED.test(before) ? LEAST_PRICE - 1 : 0
  return /^\d+$/.test(word) && Number(word) <= most
}

type Names = (token: Token | undefined) => boolean

function isRate(line: Line.Line, start: number): boolean {
  return RHYTHM.test(Line.words(line, { start, end: start + 2 }))
}

/** Whether a price begins at a token. It counts nothing, as the figure of "for 30 people" does. */
function isPrice({ tokens }: Line.Line, start: number, names: Names): boolean {
  const end = Amounts.end(tokens, start)
  const isSmall = end === start + 1 && Number(tokens[start]?.word) < LEAST_PRICE
  return end > start && !isSmall && !names(tokens[end]) && !/^(?:day|week|month|year)s$/.test(tokens[end]?.word ?? '')
}

/** Whether the thing that a figure belongs to is given a price straight afterwards. */
function isPriced(line: Line.Line, at: number, names: Names): boolean {
  let start = at + 1
  while (start < at + 3 && names(line.tokens[start]) && line.tokens[start]?.word !== 'costs') start++
  if (line.tokens[start]?.word === ',' && line.tokens[start + 1]?.type === 'number' && isRate(line, start + 2))
    return true
  return [1, 2, 3, 4].some(
    (length) => LEAD.test(Line.words(line, { start, end: start + length })) && isPrice(line, start + length, names),
  )
}

/** Whether a price follows a figure with only a comma between, and is for nothing else: "a used 4090, about 1100". */
function isPricedNext(line: Line.Line, at: number, names: Names): boolean {
  const { tokens } = line
  const start = at + 2 + Number(/^(?:about|around|like|roughly|maybe)$/.test(tokens[at + 2]?.word ?? ''))
  const after = tokens[Amounts.end(tokens, start)]?.word ?? ''
  const lead = Line.words(line, { start: Math.max(at - 3, 0), end: at })
  const isOne = /\b(?:an?|new|used)$/.test(lead) || (names(tokens[at - 1]) && /\b(?:an?|new|used) \S+$/.test(lead))
  return isOne && tokens[at + 1]?.word === ',' && isPrice(line, start, names) && !/^(?:for|on|of|in|to)$/.test(after)
}

/**
 * Whether a bare figure says which thing is meant, or how many, and is no sum: "an iPhone 16", "a used 4090 for 1350".
 * `names` tells a word that may be part of the name of a thing.
 */
export function isLabel(line: Line.Line, at: number, names: Names): boolean {
  const { tokens } = line
  const { word = '' } = tokens[at] ?? {}
  if (!/^\d{1,4}$/.test(word) || Amounts.end(tokens, at) !== at + 1 || /\p{Sc}/u.test(tokens[at - 1]?.word ?? ''))
    return false
  if (isRate(line, at + 1)) return false
  const before = SPENDS.test(tokens[at - 1]?.word ?? '') ? undefined : tokens[at - 1]
  const isOfAThing = names(before) || names(tokens[at + 1]) || /^(?:an?|the|new|used|old)$/.test(before?.word ?? '')
  if (isOfAThing && (isPriced(line, at, names) || isPricedNext(line, at, names))) return true
  // With no other price, a small figure after an everyday purchase is its own: "a pizza 15".
  const lead = Line.words(line, { start: Math.max(at - 3, 0), end: Math.max(at - 1, 0) })
  const isProduct =
    names(before) && !/^(?:food|transport|entertainment)$/.test(Categories.of(before?.word ?? '')?.category ?? '')
  return isProduct && Number(word) < LEAST_PRICE && /(?:^| )an?(?: new| used)?$/.test(lead)
}
