import * as Line from './grammar/line.ts'
import { terms } from './grammar/terms.ts'
import { set } from './grammar/tokens.ts'

const COINS = set('pepe link uni aave arb op ada dot trx ton wif bonk degen tokens coins shares points credits percent')
/** Capitals that name work, and no coin. */
const ACRONYMS = set('api ux ui qa seo pr dj tv aws vat css html pdf mvp crm bbq gym dns vps ci ai ml it hr')
/** Up to this, a whole number before a plural is more likely a count ("3 photos") than a price ("18 snacks"). */
const FEW = 6

/** Whether the figure at this place counts the word after it, as in "60 PEPE" and "3 photos", and so is no price. */
export function isCounting(line: Line.Line, start: number): boolean {
  const [{ end } = { end: start }] = terms.number?.(line, start) ?? []
  if (end === start) return true
  const { type, word = '' } = line.tokens[end] ?? {}
  if (type !== 'word') return false
  const isTicker = /^[A-Z]{2,6}$/.test(Line.written(line, { start: end, end: end + 1 })) && /\p{Ll}/u.test(line.text)
  const figure = Line.words(line, { start, end })
  const isFew = !/\d/.test(figure) || (/^\d+$/.test(figure) && Number(figure) <= FEW)
  return (
    COINS.has(word) ||
    /^(?:h|hrs?|mins?|secs?|twice)$/.test(word) ||
    (isTicker && !ACRONYMS.has(word)) ||
    (isFew && /[^s]s$/.test(word))
  )
}

/** The figure straight after a payee, which is a price even before other words: "pay Bob 60 code review". */
export function priceAfter(line: Line.Line, payeeEnd: number): { start: number; end: number } | undefined {
  const start = payeeEnd + Number(/^(?:[:,=-]|back)$/.test(line.tokens[payeeEnd]?.word ?? ''))
  const [found] = terms.number?.(line, start) ?? []
  return found && !isCounting(line, start) ? { start, end: found.end } : undefined
}
