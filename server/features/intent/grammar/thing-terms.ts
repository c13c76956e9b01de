import { ASKING } from './asking.ts'
import * as Contacts from './contacts.ts'
import { isLabel } from './labels.ts'
import * as Line from './line.ts'
import type { Term } from './pattern.ts'
import { known } from './payee-terms.ts'
import { spanTerm } from './spans.ts'
import { COMMON, type Token } from './tokens.ts'
import { ASIDE, cached, isFigure, quote, run } from './word-terms.ts'

/** The name of a remembered thing of this kind, or some of its words. */
export function nameOf(kind: string): Term {
  return (line, start) => {
    const names = line.context.memories.flatMap((memory) =>
      memory.kind === kind ? [` ${Contacts.keyOf(String(memory.value.name))} `] : [],
    )
    const ends = []
    for (let end = start + 1; end <= Math.min(start + 8, line.tokens.length); end++) {
      const typed = Line.words(line, { start, end })
      // "Claudes limit" is Claude's.
      const words = names.includes(` ${typed.replace(/s$/, '')} `) ? typed.replace(/s$/, '') : typed
      if (!names.some((name) => name.includes(` ${words} `))) break
      if (names.includes(` ${words} `)) ends.push({ end, cost: 0 })
      else if (!COMMON.has(line.tokens[end - 1]?.word ?? '')) ends.push({ end, cost: 2 })
    }
    return ends
  }
}

export const agent = cached(nameOf('agent'))
export const span = cached(spanTerm)

const topicWords = run(
  4,
  1,
  (token) => token.type === 'word' && !COMMON.has(token.word) && !ASKING.has(token.word) && !isFigure(token),
)
/** These narrow a question by time or by size, so they must not be looked for in notes. */
const NO_TOPIC =
  /^(?:first|second|third|half|old|older|newer|other|same|whole|including|early|late|last|latest|next|past|per|except|excluding|without|besides|apart|since|between|before|after|during|until|vs|versus|compared|times?|(?:week|mon|tues|wednes|thurs|fri|satur|sun)?days?|weekends?|nights?|mornings?|evenings?|hours?|smallest|cheapest|weeks?|months?|years?|average|biggest|largest|top|agents?|entry|enough|checking|bank|credit|debit|gross|net)$/

/** A few words for what money was for. They end before a span of time, a contact or an agent. */
export const topic: Term = (line, start) => {
  const stop = (at: number): boolean =>
    NO_TOPIC.test(line.tokens[at]?.word ?? '') ||
    (at > start && ASIDE.test(line.tokens[at]?.word ?? '')) ||
    [span, known, agent].some((term) => term(line, at).some(({ cost }) => cost === 0))
  const ends = topicWords(line, start)
  const blocked = ends.findIndex(({ end }) => stop(end - 1))
  return [...(blocked < 0 ? ends : ends.slice(0, blocked)), ...quote(line, start)]
}

/** Verbs and asides that stand beside the name of a thing, and are no part of it. */
const NO_THING =
  /^(?:\w{3,}ed|(?:usual|normal|final|month|year|week|annual|quarter|basical|probab|apparent|definite)ly|renew\w*|(?:end|start|land|take|run|hit|keep|track|sub|bill|subscription|set|save|goal|owe|hope|forget|rise|raise|increase)s?|(?:start|end|track|bill|sav|try|think|hop|gett|plann|rais|putt|charg|forgett)ing|took|forgot|sold|due|trial|free|only|plus|price|aside|away|tonight|mo|yr|hrs?|nope|yep|yup|ya|nah|fyi|ish|another|both|till|always|anymore|recurring|instead|myself|kinda|soon|once)$/

/** A few words that name a bill, a goal or a purchase. */
export const thing = run(3, 1, namesAThing)

function namesAThing(token: Token | undefined): boolean {
  if (!token) return false
  const { type, word } = token
  const isFiller = COMMON.has(word) || ASKING.has(word) || NO_TOPIC.test(word) || NO_THING.test(word)
  return type === 'word' && !isFiller && !isFigure(token)
}

/** A figure that is part of what a thing is called, as in "iPhone 16". */
export const label: Term = (line, start) => (isLabel(line, start, namesAThing) ? [{ end: start + 1, cost: 0 }] : [])
