import * as Currency from '../../../../shared/reading/currency.ts'
import * as NumberWords from '../../../../shared/reading/number-words.ts'
import type { Token } from './tokens.ts'

const MAX_TOKENS = 24
const UNIT = new RegExp(`^(?:${Currency.DOLLARS}|${Currency.FOREIGN}|cents?|¢|k)$`)
const SIGN = /\p{Sc}$|^(?:usd[ct]?|eur|gbp|eth|btc|minus|negative|[-−])$/u
const SCALE = /^(?:hundred|thousand|grand|million)$/

/** Whether a figure only begins a name, as in "1password", or gives a size, as in "85mm". */
function isBrand(word: string): boolean {
  if (/\d(?:[cm]m|kg|[gt]b|ml|oz|hz)$/.test(word)) return true
  const [, rest] = /^\d\d?(\p{L}{5,})$/u.exec(word) ?? []
  return Boolean(rest && !UNIT.test(rest) && !SCALE.test(rest) && !/^(?:hour|week|month|year)/.test(rest))
}

/** Whether a figure ends a reference such as "INV-17", where the hyphen is no minus. */
function endsReference(tokens: Token[], at: number): boolean {
  const [before, token] = [tokens[at - 1], tokens[at]]
  const isJoined = before?.type === 'word' && before.end === token?.start && !isUnit(before) && !SIGN.test(before.word)
  return isJoined && /^-\d/.test(token.word)
}

/** Whether a token is a number that could be an amount, which a date, a time of day or a name could not. */
export function isNumber(token: Token | undefined): boolean {
  if (token?.type === 'number')
    return !/:|\d(?:st|nd|rd|th|am|pm)$|^\d{4}-\d\d-/.test(token.word) && !isBrand(token.word)
  const parts = token?.word.split('-') ?? ['']
  return parts.every((part) => NumberWords.WORDS.includes(part)) || /^(?:NaN|infinity)$/.test(token?.word ?? '')
}

export function isUnit(token: Token | undefined): boolean {
  return UNIT.test(token?.word ?? '')
}

/**
 * Where the amount that begins at `start` ends, or `start` if none does. It takes in all that bears on the figure,
 * so that "20 or 30" and "60 ETH" reach the amount reader whole and are turned down there.
 */
export function end(tokens: Token[], start: number): number {
  const word = (at: number): string => tokens[at]?.word ?? ''
  const signed = (at: number): number => (SIGN.test(word(at)) ? (SIGN.test(word(at + 1)) ? at + 2 : at + 1) : at)
  const opens = (at: number): boolean => isNumber(tokens[signed(at)]) && !endsReference(tokens, at)

  /** How many tokens at `at` carry the amount on. */
  function more(at: number): number {
    if (tokens[at]?.breaks) return 0
    // The "one" of "the 45 one" is a thing.
    if (word(at) === 'one' && tokens[at - 1]?.type === 'number' && /^(?:the|that|this)$/.test(word(start - 1))) return 0
    if (isNumber(tokens[at]) || isUnit(tokens[at])) return 1
    if (/^(?:us|american|hong|kong|new|zealand|singapore)$/.test(word(at)))
      return /^(?:dollars?|kong|zealand)$/.test(word(at + 1)) ? 1 : 0
    if (/^(?:in|of|worth)$/.test(word(at)))
      return isUnit(tokens[at + 1]) || (word(at + 1) === 'of' && isUnit(tokens[at + 2])) ? 1 : 0
    if (/^(?:or|point|[-–/+])$/.test(word(at))) return opens(at + 1) ? 1 : 0
    if (word(at) === 'and' && word(at + 1) === 'a' && word(at + 2) === 'half') return 3
    if (!/^(?:and|,)$/.test(word(at)) || !isNumber(tokens[at + 1])) return 0
    const cents = [2, 3].some((ahead) => /^(?:cents?|¢)$/.test(word(at + ahead)))
    return cents || (SCALE.test(word(at - 1)) && tokens[at + 1]?.type === 'word') ? 1 : 0
  }

  const article = word(start) === 'half' && word(start + 1) === 'a' ? 2 : word(start) === 'a' ? 1 : 0
  const counted = article > 0 && /^(?:hundred|thousand|grand|million|dollar|buck)$/.test(word(start + article))
  if (!counted && !opens(start)) return start
  // The "one" of "another one 350" is a thing too.
  if (word(start) === 'one' && tokens[start + 1]?.type === 'number') return start
  let at = counted ? start + article + 1 : signed(start) + 1
  for (let step = more(at); step > 0 && at < start + MAX_TOKENS; step = more(at)) at += step
  // So are "the other two" and "all three".
  const isSome = /^(?:other|all|those|these)$/.test(word(start - 1)) && /^(?:two|three|four|five)$/.test(word(start))
  const isThem = word(start - 1) === 'the' && /^(?:two|three|four|five)$/.test(word(start)) && word(at) === 'of'
  return (isSome || isThem) && at === start + 1 ? start : at
}
