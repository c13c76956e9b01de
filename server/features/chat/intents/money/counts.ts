import * as NumberWords from '../../../../../shared/reading/number-words.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { terms } from '../../../intent/grammar/terms.ts'
import type { Range } from '../../../intent/grammar/tokens.ts'

// The figures of a question that are no money, and those among them that multiply a sum.

const MONTH = /^(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?$/
const MAX_COUNT = 30
const SCREEN = /^[458]k (?:\w+ )?(?:monitor|tv|screen|display|camera|webcam|projector|drone)/
const PARTS = /^(?:instal+ments|payments|parts|lots|chunks) of$/
const OF_US = / of (?:us|them)$/
const EACH = /^(?:usdc |dollars )?(?:each(?! (?:day|week|month|year))|apiece|pp|(?:a|per) (?:head|person|ticket|pop))\b/
const FOR_SEVERAL =
  /\bfor (?:all |the )?(both|\d+|two|three|four|five|six|seven|eight) (?:of (?:us|them)|people|friends|kids)\b/

const TIMES = /^[x×*]$/
const SEVERAL_AT = /(?:^| )(\w+) \w+s (?:[a-z]+ ){0,3}(?:at|@)$/
const RHYTHM = /^(?:usdc |dollars )?(?:a|per|each|every|\/) (?:night|day|week|month|year)\b/
const STAY =
  /(?<!\b(?:in|within|every|last|past|after) )\b(\w+)(?: | ?- ?)(night|day)s?\b(?! (?:ago|a week))|\bfor (\w+) weeks?\b/g
const MONTHS_OF = /\b(\w+) (?:more )?months?(?: ?['’]s?| is)?(?: worth)?(?: of)?(?: my)? (\w+)/g

/** A whole number, in digits or as one word. */
export function countIn(word: string): number | undefined {
  return (/^\d+$/.test(word) ? Number(word) : Number(NumberWords.parse([word]))) || undefined
}

function countAt({ tokens }: Line.Line, at: number): number | undefined {
  return countIn(tokens[at]?.word ?? '')
}

/** A price can look like a year, so only a near one counts, and only after a word of time. */
function isYear(before: string, word: string, { context, tokens }: Line.Line): boolean {
  const ahead = /^\d{4}$/.test(word) ? Number(word) - new Date(context.now).getUTCFullYear() : Infinity
  if (ahead < -1 || ahead > 9) return false
  if (/^(?:in|by|during|until|till|through|before|since|early|mid|late|summer|year)$/.test(before)) return true
  // "A laptop for 2027" has no other price.
  return (
    ahead <= 1 && /^(?:for|of|my)$/.test(before) && tokens.some((one) => one.type === 'number' && one.word !== word)
  )
}

/** Whether a figure is a day, a year, a head count or zero. */
export function isNoSum(line: Line.Line, { start, end }: Range): boolean {
  const [before = '', word = '', next = ''] = [start - 1, start, end].map((at) => line.tokens[at]?.word)
  if (terms.ordinal?.(line, start)[0] || word.endsWith('%')) return true
  if (/^(?:zero|0+(?:\.0+)?)$/.test(line.tokens[end - 1]?.word ?? '') || isYear(before, word, line)) return true
  if (SCREEN.test(Line.words(line, { start, end: start + 3 }))) return true
  const count = countAt(line, start)
  if (!count || end > start + 1) return false
  if (before === 'every' || (TIMES.test(next) && terms.number?.(line, end + 1)[0])) return true
  if (
    count < 13 &&
    (/^(?:next|last|first|top|those|these)$/.test(before) || OF_US.test(Line.words(line, { start, end: end + 2 })))
  )
    return true
  if (MONTH.test(before) || MONTH.test(next)) return count <= 31 || /^20[2-4]\d$/.test(word)
  if (count <= MAX_COUNT && PARTS.test(Line.words(line, { start: end, end: end + 2 }))) return true
  if (count <= MAX_COUNT && /^(?:\S+ ){0,6}\d\S* each\b/.test(Line.words(line, { start: end, end: end + 9 })))
    return true
  return count < 13 && /^\w{3,}s$|^people$/.test(next) && !terms.money?.(line, start)[0]
}

/** How many there are of what costs a sum "each", of "two instalments of" it, or of "3 nights at" it. */
export function countOf(line: Line.Line, { start, end }: Range): bigint {
  const { tokens } = line
  const isPart = PARTS.test(Line.words(line, { start: Math.max(0, start - 2), end: start }))
  const isEach = EACH.test(Line.words(line, { start: end, end: end + 3 }))
  const [, several = ''] = SEVERAL_AT.exec(Line.words(line, { start: Math.max(0, start - 6), end: start })) ?? []
  // In "3 months at 700 a month" the sum stays a rate.
  const isRate = RHYTHM.test(Line.words(line, { start: end, end: end + 3 }))
  const isAt = !isRate && (countIn(several) || TIMES.test(tokens[start - 1]?.word ?? ''))
  const before = Array.from({ length: 8 }, (_, back) => countAt(line, start - 1 - back)).find(Boolean)
  // Those whom it is bought for may be named anywhere: "48 each, and I am buying for both of us".
  const [, heads] = (isEach && FOR_SEVERAL.exec(Line.words(line))) || []
  const count = heads ? (heads === 'both' ? 2 : countIn(heads)) : before
  return (isEach || isPart || isAt) && count && Number.isInteger(count) && count <= MAX_COUNT ? BigInt(count) : 1n
}

/** The days or nights that a daily cost runs for: "for 5 nights", "a 7 day trip", "for two weeks". */
export function stayIn(line: Line.Line): number | undefined {
  const stays = [...Line.words(line).matchAll(STAY)].map(([, count = '', unit, weeks = '']) =>
    unit ? countIn(count) : 7 * (weeks === 'a' ? 1 : (countIn(weeks) ?? 0)),
  )
  return stays.find(Boolean)
}

/** How many months of a bill are meant: "two months' rent", "rent twice". */
export function monthsOf(bill: string, line: Line.Line): number | undefined {
  const words = Line.words(line)
  const counted = [...words.matchAll(MONTHS_OF)].find(([, , name]) => name === bill)
  return words.includes(`${bill} twice`) ? 2 : countIn(counted?.[1] ?? '')
}
