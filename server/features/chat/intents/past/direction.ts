import * as Line from '../../../intent/grammar/line.ts'
import * as Slot from '../../../intent/slot.ts'
import { Filter } from '../../../query/query.ts'
import { askedBefore, isWithin } from './carried.ts'

const WORDS = {
  in: /\b(?:earn\w*|income|revenue|inflows?|(?:came|come|coming) in|(?:i|we) (?:get|got|been|was|were) paid|(?:paid|pay|sent|send|gave|given?) (?:me|us)|how much (?:did|have|do) (?:i|we) (?:make|made|receive|received))\b/,
  out: /\b(?:spen[dt]\w*|expenses?|outflows?|outgoings?|which category|bought|wasted?|(?:went|gone|go) out|(?:i|we) (?:have )?(?:pay|paid|send|sent))\b/,
}

/** Without one of these, a question that follows one about income is about income too. */
const OWN_SUBJECT = /\b(?:out|costs?|buy|expensive|transactions?|payments|purchases?|categor\w+|bills?|going|\d+)\b/

const TWO_QUESTIONS = /\w \w+ (?:[,.?]|and) (?:what|how|who|when|did|has|show|my)\b/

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
    if (said.has('measure_ofIncome')) return 'out'
    // In "did Raj get paid?", Raj is on the receiving end.
    const after = Line.words(line, { start: said.range('payee')?.end ?? Infinity, end: Infinity })
    if (
      /^(?:(?:ever|already) )?(?:get|got|been|last) paid\b(?! (?:me|us))/.test(after) &&
      /\b(?:get|got|been|was)\b/.test(words)
    )
      return 'out'
    const isOpen = isWithin(said) || !(OWN_SUBJECT.test(words) || said.has('about') || said.has('payee'))
    const kept = isOpen && askedBefore(said.scene).direction === 'in' ? 'in' : undefined
    return other || TWO_QUESTIONS.test(words) ? undefined : (only ?? kept)
  },
})
