import * as Amounts from './amounts.ts'
import { isNumbering } from './labels.ts'
import * as Line from './line.ts'
import { type Term, vocabulary } from './pattern.ts'
import { known, mention } from './payee-terms.ts'
import { COMMON, set } from './tokens.ts'
import { purpose } from './word-terms.ts'

const BEFORE_A_THING = set('the that this another which first second last latest other new old same wrong')

/** Whether a word gives odds or shares, as "70/30" and "70% likely" do. */
function isOdds(word: string, next = ''): boolean {
  if (word.endsWith('%')) return /^(?:likely|sure|certain|chance|confident)$/.test(next)
  const [, one, other] = /^(\d\d)\/(\d\d)$/.exec(word) ?? []
  return Number(one) + Number(other) === 100
}

export const amount: Term = ({ tokens }, start) => {
  const end = Amounts.end(tokens, start)
  // The "one" of "remove the one I added" is a thing.
  const isThing =
    end === start + 1 && tokens[start]?.word === 'one' && BEFORE_A_THING.has(tokens[start - 1]?.word ?? '')
  return end > start && !isThing && !isOdds(tokens[start]?.word ?? '', tokens[end]?.word) ? [{ end, cost: 0 }] : []
}

/** An amount with a unit or a sign. */
export const money: Term = (line, start) =>
  amount(line, start).filter(({ end }) =>
    line.tokens.slice(start, end).some((token) => Amounts.isUnit(token) || /\d\p{L}|\p{Sc}/u.test(token.word)),
  )

/** Words that follow a sum of money, and are neither a currency nor something that is counted. */
const AFTER_A_SUM = set(
  'across straight towards toward though tho then yesterday tonight extra bonus tip deposit spare already even lol actually overall total',
)

/** Whether a small figure counts things: "three enquiries", or the 2 of "58 for 2 nights". */
function isCount({ tokens }: Line.Line, at: number): boolean {
  const [before, word = '', next = ''] = [-1, 0, 1].map((step) => tokens[at + step]?.word)
  if (!/^(?:[a-z]{2,}[^s\W]s|people)$/.test(next) || COMMON.has(next) || /^(?:thanks|towards)$/.test(next)) return false
  const isPriced = before === 'for' && tokens[at - 2]?.type === 'number'
  return /^(?:two|three|four|five|six|seven|eight|nine)$/.test(word) || (isPriced && /^1?\d$/.test(word))
}

/** An amount, unless it only numbers something. After a contact called May or June, a figure is a sum. */
const sumOfMoney: Term = (line, start) =>
  (isNumbering(line, start) || isCount(line, start)) && !known(line, start - 1)[0]
    ? money(line, start)
    : amount(line, start)

/** An amount, unless it counts something else ("3 photos", "at 5"), or is only a word ("the one", "2 Alice"). */
export const figure: Term = (line, start) => {
  if (money(line, start)[0]) return amount(line, start)
  return sumOfMoney(line, start).filter(({ end }) => {
    const [words, next] = [Line.words(line, { start, end }), line.tokens[end]]
    if (mention(line, end)[0]) return words !== '2'
    if (/^(?:payments|transfers|transactions)$/.test(next?.word ?? '')) return false
    const plain =
      next?.type !== 'word' ||
      COMMON.has(next.word) ||
      AFTER_A_SUM.has(next.word) ||
      (purpose(line, end)[0] && !next.word.endsWith('s')) ||
      (vocabulary.has(next.word) && !/^(?!thanks).+s$/.test(next.word))
    return (
      plain && (words !== 'one' || line.tokens.length === 1) && !/^(?:at|#)$/.test(line.tokens[start - 1]?.word ?? '')
    )
  })
}

/** An amount whatever follows it, as in "7.80 sandwich", unless it is a length of time or only the word "one". */
export const number: Term = (line, start) =>
  sumOfMoney(line, start).filter(
    ({ end }) =>
      Line.words(line, { start, end }) !== 'one' &&
      !/^(?:(?:minute|hour|day|week|month|year)s?|times|payments)$/.test(line.tokens[end]?.word ?? ''),
  )
