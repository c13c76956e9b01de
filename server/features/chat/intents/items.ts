import { isCounting, priceAfter } from '../../intent/counting.ts'
import * as Line from '../../intent/grammar/line.ts'
import type { Capture } from '../../intent/grammar/pattern.ts'
import { Question } from '../../intent/grammar/question.ts'
import { Said } from '../../intent/grammar/said.ts'
import { everywhere } from '../../intent/grammar/seek.ts'
import { terms } from '../../intent/grammar/terms.ts'
import type { Range } from '../../intent/grammar/tokens.ts'
import { storiesIn } from '../../intent/stories.ts'

// Lists of payments in any layout: "Dana 60 camera / Sam 40 sound", "Dana, 70, art; Sam, 110, text".

const SEVERAL = '{@:known} ([,] {@:known})* (,|[,] and) {@:known}'

/** Finds several payees with one price: "50 each to Raj and Sam". */
export const EACH = `(item: {price:number} (each|apiece) [to|for|,|.|:] ${SEVERAL}|${SEVERAL} [both] [get|need|,|:] {price:number} (each|apiece))`

const ITEM = `(${EACH}|(item: {@:known} [:|,|-|=|gets|is] {price:number}|{price:number} [to|for|->|→] {@:known}))`
const MARK = '(,|;|.|-|–|—|and|then|plus|/|+|•)'
const BETWEEN = `[,|-|–|—] [{between:market} [(,|/) {between:market}]] [${MARK} [${MARK}]]`

/** Finds the payees of a list, each with its price. */
export const ITEMS = `${ITEM} ${BETWEEN} ${ITEM} (${BETWEEN} ${ITEM})*`

function holds({ start, end }: Range, at: number): boolean {
  return at >= start && at < end
}

/** Throws if a figure or a contact in or after a list belongs to none of its items, since it would go unpaid. */
function assertWhole({ line, captures, scene }: Said, items: Capture[]): void {
  // A follow-up changes one payment, and would lose all but the first of these.
  if (scene.amended) throw new Question('Which of those do you mean? Tell me again, in full.')
  const used = captures.filter(({ name }) => /^(?:item|when|goal)$/.test(name))
  const listed = items.map((item) => ` ${Line.words(line, item)} `).join('')
  for (const [at, { word }] of line.tokens.entries()) {
    if (used.some((range) => holds(range, at))) continue
    const before = line.tokens[at - 1]?.word ?? ''
    const isFigure = at > (items[0]?.start ?? 0) ? !isCounting(line, at) : terms.figure?.(line, at)[0]
    const isPrice = isFigure && !/^(?:#|invoice|order|these|those|all|the|pay)$/.test(before)
    const isJoined =
      at > (items[0]?.start ?? 0)
        ? /^(?:and|,)$/.test(before)
        : line.tokens[at + 1]?.word === 'and' && items[0]?.start === at + 2
    const isOther = isJoined && terms.known?.(line, at)[0]
    if (isPrice || (isOther && !listed.includes(` ${word} `)))
      throw new Question(
        `I can’t place “${Line.written(line, { start: isPrice ? Math.max(0, at - 1) : at, end: at + 1 })}”. List them again, each as a contact or an address with its amount.`,
      )
  }
}

const CORRECTING =
  /\b(?:mean|meant|should|actually|sorry|wait|no|oops|instead|rather|make|plus|also|too|more|another)\b/

/** The figure of the order itself, where the one that was found is in its story, or where it says "the same". */
function orderedAmount(said: Said): Capture | undefined {
  const { line, scene } = said
  const amount = said.range('amount')
  const stories = amount && !said.has('sum') && !scene.amended ? storiesIn(line) : []
  const isTold = ({ start }: Range): boolean => stories.some((story) => holds(story, start))
  if (!said.has('alike') && (!amount || !isTold(amount) || CORRECTING.test(Line.words(line)))) return undefined
  const figures = everywhere(said, '{amount:figure}').flatMap(({ captures }) => captures)
  const [own, another] = figures.filter((one) => !isTold(one))
  return another ? undefined : own
}

/** What was said, with the amount that stands beside its payee: in a list, or before a memo that has no "for". */
export function withOwnAmount(said: Said): Said {
  const { line, captures, scene } = said
  const payee = said.range('payee')
  const items = captures.filter(({ name }) => name === 'item')
  const item = payee && items.find((one) => holds(one, payee.start))
  const others = captures.filter(({ name }) => name !== 'amount')
  if (item) {
    assertWhole(said, items)
    const price = captures.filter(({ name, start }) => name === 'price' && holds(item, start))
    return new Said(line, [...others, ...price.map((one) => ({ ...one, name: 'amount' }))], scene)
  }
  const ordered = orderedAmount(said)
  if (ordered) return new Said(line, [...others, ordered], scene)
  const price = payee && !scene.amended && !said.has('sum') && priceAfter(line, payee.end)
  if (!price || captures.some((one) => one.term && holds(one, price.start)) || said.has('amount')) return said
  return new Said(line, [...others, { ...price, name: 'amount' }], scene)
}

const ENDS_A_MEMO = /^(?:[,.;!?)/|•–—-]|and|but|then|so|because|cos|bc|since)$/

/** The words after a payee and its amount, up to the next item or the end of the clause. */
export function wordsAfter(said: Said): Range | undefined {
  const { line, captures } = said
  const [payee, amount] = [said.range('payee'), said.range('amount')]
  if (!payee || !amount || amount.start > payee.end + 1 || payee.start > amount.end + 1) return undefined
  const opening = said.has('item') ? /^(?:[(,:–—-]|for)$/ : /^(?:[(–—-]|re)$/
  let start = Math.max(payee.end, amount.end)
  while (opening.test(line.tokens[start]?.word ?? '') && !line.tokens[start]?.breaks) start++
  const taken = captures.filter(({ name }) => /^(?:item|when|goal|chain|instalment|now)$/.test(name))
  const length = line.tokens
    .slice(start)
    .findIndex(
      ({ word, breaks }, at) => breaks || ENDS_A_MEMO.test(word) || taken.some((one) => holds(one, start + at)),
    )
  const end = length < 0 ? line.tokens.length : start + length
  return end > start ? { start, end } : undefined
}
