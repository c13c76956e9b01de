import * as Line from '../../../intent/grammar/line.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import * as Slot from '../../../intent/slot.ts'
import { Filter } from '../../../query/query.ts'
import { askedBefore, isNew, isWithin } from './carried.ts'
import { expectedIn } from './expected.ts'

const WORDS = {
  in: /\b(?:earn\w*|income|revenue|inflows?|(?:came|come|coming) in|(?:i|we) (?:get|got|been|was|were) paid|(?:paid|pay|sent|gave|given|(?:did|does|do) (?:\w+ ){1,3}(?:send|give)) (?:me|us)|(?:was|were|i|we) received|(?:i|we) (?:get|got|gotten|receive) from|how much (?:did|have|do) (?:i|we) (?:make|made|receive|received))\b/,
  out: /\b(?:spen[dt]\w*|expenses?|(?<!\b(?:it|that) )costs|outflows?|outgoings?|(?:which|biggest|largest|top) category|bought|wasted?|(?:went|gone|go) out|(?:i|we) (?:have )?(?:pay|paid|send|sent))\b/,
}

/** Without one of these, a question that follows one about income is about income too. */
const OWN_SUBJECT = /\b(?:out|costs?|buy|expensive|transactions?|payments|purchases?|categor\w+|bills?|going|\d+)\b/

const TWO_QUESTIONS = /\w \w+ (?:[,.?]|and) (?:what|how|who|when|did|has|show|my)\b/

export function isAboutIncome(line: Line.Line): boolean {
  return WORDS.in.test(Line.words(line)) && !WORDS.out.test(Line.words(line))
}

const ONE_WAY =
  /\b(?:pa(?:y\w*|id)|sen[dt]|to|from|on|in(?! \w)|out|cost\w*|buy|purchases?|charges?|receiv\w+|deposits?|incoming)\b/

/** Whether a question asks for all that fits and names no direction: "the Acme history", "everything over 100". */
export function isUndirected(said: Said): boolean {
  const words = Line.words(said.line)
  const isAll = /\b(?:everything|history|dealings)\b/.test(words) || said.has('over') || said.has('under')
  const isDirected = [WORDS.in, WORDS.out, ONE_WAY].some((way) => way.test(words))
  return isAll && !isDirected && isNew(said) && !isWithin(said)
}

/** Whether the money is said to have come from its payee: "the 800 from Acme", "Acme paid me". */
export function isFromPayee(said: Said): boolean {
  // What was bought "for 50 from Sam" was paid to him.
  if (/\b(?:buy|bought|ordered|(?:i|we) (?:pay|paid|send|sent))\b/.test(Line.words(said.line))) return false
  const { start = 0, end = Infinity } = said.range('payee') ?? {}
  const [before, after] = [
    Line.words(said.line, { start: 0, end: start }),
    Line.words(said.line, { start: end, end: Infinity }),
  ]
  return (
    /(?:\d|payments?|money|transfers?|usdc|everything) from$/.test(before) ||
    /^(?:\w+ )?(?:paid|pay|sent|send) (?:me|us)\b/.test(after)
  )
}

/**
 * Which way the money went, where the words leave no doubt. Questions about spending and about income are so alike
 * that the classifier confuses them, and the wrong one would give a wrong figure. It takes no word from other slots.
 */
export const direction = Slot.custom({
  schema: Filter.shape.direction,
  read(said) {
    const { line } = said
    const words = Line.words(line)
    const [only, other] = Filter.shape.direction.options.filter((way) => WORDS[way].test(words))
    if (said.has('measure_ofIncome') || said.has('sinceIncome')) return 'out'
    const toCome = expectedIn(said)
    if (toCome && !only) return toCome.direction
    // In "did Raj get paid?", Raj is on the receiving end.
    const after = Line.words(line, { start: said.range('payee')?.end ?? Infinity, end: Infinity })
    if (
      /^(?:(?:ever|already) )?(?:get|got|been|last) paid\b(?! (?:me|us))/.test(after) &&
      /\b(?:get|got|been|was)\b/.test(words)
    )
      return 'out'
    if (isUndirected(said)) return 'out'
    const isOpen = isWithin(said) || !(OWN_SUBJECT.test(words) || said.has('about') || said.has('payee'))
    const kept = isOpen && askedBefore(said.scene).direction === 'in' ? 'in' : undefined
    return other || TWO_QUESTIONS.test(words) ? undefined : (only ?? (isFromPayee(said) ? 'in' : kept))
  },
})
