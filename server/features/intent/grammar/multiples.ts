import * as Line from './line.ts'
import { COMMON, terms } from './terms.ts'

// So many things at one price: "3 prints, 35 each", "2 coffees at 3.80", "46 miles at 0.70 a mile".

/** The places of the two figures among the tokens. */
export type Multiple = { count: number; price: number }

const PLURAL = /^(?!bucks|dollars|plus|thanks)\p{L}{2,}[^su]s$|^km$/u
const MAX_WORDS = 3

/** What a figure counts, in the singular. */
function counted({ tokens }: Line.Line, at: number): string | undefined {
  if (/\p{Sc}/u.test(tokens[at - 1]?.word ?? '')) return undefined
  for (const { type, word } of tokens.slice(at + 1, at + 1 + MAX_WORDS)) {
    if (type !== 'word' || COMMON.has(word)) return undefined
    if (PLURAL.test(word)) return word.replace(/s$/, '')
  }
  return undefined
}

function isForOne(line: Line.Line, at: number, thing: string): boolean {
  const after = Line.words(line, { start: at + 1, end: at + 4 }).replace(/^(?:usdc|dollars|bucks) /, '')
  const [, unit] = /^(?:an?|per|\/) (\S+)/.exec(after) ?? []
  if (unit) return thing.startsWith(unit) || /^(?:piece|pop|head|person|item)$/.test(unit)
  if (/^(?:each|apiece)\b(?! (?:day|week|month|year))/.test(after)) return true
  // With no "each", the 4 of "2 coffees at 4" may be an hour.
  const before = Line.words(line, { start: Math.max(at - 2, 0), end: at + 1 })
  return /(?:^| )(?:[@x×] (?:\$ )?\S+|at \$ \S+|at \d+\.\d\d)$/.test(before) && !/^[ap]m\b/.test(after)
}

/** Each count in a message whose next figure is the price of one. */
export function multiplesIn(line: Line.Line): Multiple[] {
  const figures = line.tokens.flatMap((_, at) => (terms.amount?.(line, at)[0] ? at : []))
  const plain = figures.filter((at) => /^(?:\d+(?:\.\d+)?|\p{L}+)$/u.test(line.tokens[at]?.word ?? ''))
  return plain.flatMap((count, nth) => {
    const [thing, price] = [counted(line, count), plain[nth + 1]]
    return thing && price && isForOne(line, price, thing) ? { count, price } : []
  })
}
