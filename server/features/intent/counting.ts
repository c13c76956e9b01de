import * as NumberWords from '../../../shared/reading/number-words.ts'
import { isNumbering } from './grammar/labels.ts'
import * as Line from './grammar/line.ts'
import { COMMON, terms } from './grammar/terms.ts'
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

export const RHYTHM =
  /\b(?:every|(?:each|a|per) (?:day|week|month|year)|(?:dai|(?:bi)?week|fortnight|month|year)ly)\b|\/ (?:week|wk|month|mo|year|yr)\b/
const FOR_ONE =
  /^(?:(?:usdc|dollars|bucks) )?(?:(?:each|apiece|(?:an?|per|\/) (?=\p{L}))(?! ?(?:\w*day|w(?:ee)?k|mo(?:nth)?|y(?:ea)?r|fortnight|quarter|bit|little|few|couple)\b))/u
const A_RATE = /\b(?:rate (?:is|'s|of|was)|charges)(?: \$)?$/
const BEFORE_A_COUNT = /\b(?:did|done|made|for|finished|delivered|edited|took|bought|got|had)$/
const LENGTHS = /^(?:min(?:ute)?|day|week|month|year)s$/
const SESSIONS = /^(?:\S+ )?(?:sessions|lessons|classes|visits)\b(?! (?:a|per|every|each) )/
/** Fewer sessions than this may all fall within one period: "2 lessons at 35 every week". */
const COURSE = 4
const PLURAL = /^(?!bucks|dollars|thanks|plus)\p{L}{2,}[^su]s$/u
const HOURLY = /^(?:an?|per|\/) (?:hour|hr|h)\b/

/** A figure, with the words on either side of it. */
type Figure = { value: string; before: string; after: string }

/** A message's plain figures, other than the days of dates. "3.5h" is read as "3.5 hours". */
function figuresIn(line: Line.Line): Figure[] {
  return line.tokens.flatMap(({ word }, at) => {
    const [, digits, hours] = /^(\d+(?:\.\d{1,6})?)(h|hrs?)?$/.exec(word) ?? []
    const value = digits ?? (word === 'one' ? undefined : NumberWords.parse([word])?.toString())
    if (!value) return []
    const [before, after] = [Line.words(line, { start: 0, end: at }), Line.words(line, { start: at + 1, end: at + 5 })]
    const isDay = isNumbering(line, at) || (/^[adfjmnos][a-z]{2}(?<!day|mon)/.test(after) && terms.date?.(line, at)[0])
    return isDay ? [] : { value, before, after: hours ? `hours ${after}` : after }
  })
}

/** The plural that a figure counts, as in "4 drawings" and "4 small drawings". */
function countedBy({ after }: Figure): string | undefined {
  const [first = '', second = ''] = after.split(' ')
  const words = /^\p{L}/u.test(first) && !COMMON.has(first) ? [first, second] : []
  return words.find((word) => PLURAL.test(word) && !COMMON.has(word))
}

/** So many things at one price. In a `course`, one of them is paid at a time. */
export type Priced = { units: string; rate: string; course: boolean }

/**
 * The count and the price in a message that has just those two figures, however far apart: "60 an episode, and he did
 * two", "she made 4 drawings, 25 each".
 */
export function pricedIn(line: Line.Line): Priced | undefined {
  const figures = figuresIn(line)
  const hasOthers = figures[2] ?? line.tokens.some(({ type, word }) => type === 'number' && /[,%]|\dk$/.test(word))
  const price = figures.find(({ before, after }) => FOR_ONE.test(after) || A_RATE.test(before))
  const count = figures.find((figure) => figure !== price)
  if (!price || !count || hasOthers || /\p{Sc}$/u.test(count.before)) return undefined
  const things = countedBy(count)
  // Neither minutes nor drawings can be multiplied by a price for an hour.
  if (things && (HOURLY.test(price.after) ? !/^(?:hours|hrs)$/.test(things) : LENGTHS.test(things))) return undefined
  const course = RHYTHM.test(Line.words(line))
  const isFew = Number(count.value) <= 2 * FEW && BEFORE_A_COUNT.test(count.before)
  const fits = course ? SESSIONS.test(count.after) && Number(count.value) >= COURSE : (things ?? isFew)
  return fits ? { units: count.value, rate: price.value, course } : undefined
}
