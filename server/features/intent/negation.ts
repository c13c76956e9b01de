import { NOT_AN_ORDER } from './checks.ts'
import { wordsOf } from './classifier/features.ts'
import { cover } from './grammar/cover.ts'
import * as Line from './grammar/line.ts'
import { COMMON } from './grammar/terms.ts'
import type { Range } from './grammar/tokens.ts'
import type { Fault, Intent } from './intent.ts'
import type { Request } from './request.ts'

// The check that stops a guess at a change which the owner spoke against. Payments have their own, in `checks.ts`.

const NOT_A_CHANGE: Fault = {
  code: NOT_AN_ORDER.code,
  message: 'I took that as something not to do, so I changed nothing.',
}

/** What may stand between a negation and its verb, as in "I am not asking you to ever block him". */
const BETWEEN =
  '(?:(?:ever|even|just|please|actually|really|yet|said|(?:go|try) (?:and|to)|gonna|wanna|(?:want|need|wish|mean|going|ask|asking|tell|telling)(?: you)? to) )*'
const NEGATED = new RegExp(`\\b(?:not|never|no need to|no longer) ${BETWEEN}(\\S+)`, 'g')
/** A clause that begins so tells Bursar what not to do, and is no mere report. */
const FORBIDS =
  /^(?:(?:please|just|so|and|no|oh|ok|hey|wait|actually|now) )*(?:do not|never|no need to|let us not|you (?:should|must) (?:not|never)|i do not want (?:you )?to)\b/

/** These sound like a ban or a denial, and speak against nothing that Bursar does. */
const ASIDES =
  /\bdo not (?:let me forget|judge|laugh|worry)\b|^never mind\b|\bnever (?:wrote|got a?round|logged|noted|recorded|told)\b|\bnot (?:yet )?(?:signed|confirmed)\b/g

/** Whether some words speak against doing something. "Not 300" only corrects a figure, and does not. */
export function isForbidding(words: string): boolean {
  return /\b(?:(?:do|should|must|let us|rather) not|never|no need|no longer|(?:does|will) not (?:\w+ ){1,3}(?:again|twice))\b/.test(
    words.replace(ASIDES, ''),
  )
}

function negatedVerbs(words: string): string[] {
  return Array.from(words.replace(ASIDES, '').matchAll(NEGATED), ([, verb = '']) => verb)
}

/** The verbs that ask for an intent, and those that ask for it when negated: "block Bob", and "never pay Bob". */
function verbsOf({ examples }: Intent): { plain: string[]; negated: string[] } {
  const sentences = examples.map((example) => wordsOf(example, () => false))
  return {
    plain: sentences.flatMap(([first = '']) => (COMMON.has(first) ? [] : first)),
    negated: sentences.flatMap((words) => negatedVerbs(words.join(' '))),
  }
}

/** The clauses that a request was read from, whole, or all of them if it was guessed from the whole message. */
function clausesOf(line: Line.Line, { ranges }: Request): Range[] {
  const ends = line.tokens.flatMap(({ word }, at) => (/^(?:[,.;!?]|but)$/.test(word) ? at : []))
  const clauses = [...ends, line.tokens.length].map((end, at) => ({ start: (ends[at - 1] ?? -1) + 1, end }))
  return clauses.filter(({ start, end }) => ranges?.some((range) => range.start < end && range.end > start) ?? true)
}

/** The intent that pays, if all that a clause forbids is one payment of an amount: "never send Bob 5" sets no rule. */
function forbiddenPayment(intents: readonly Intent[], line: Line.Line, words: string): Intent | undefined {
  if (!FORBIDS.test(words)) return undefined
  const [piece, ...more] = cover(Line.of(words.replace(FORBIDS, ''), line.context), intents)
  const intent = piece?.rule?.intent
  const whole = !more[0] && ['payee', 'amount'].every((slot) => piece?.captures.some(({ name }) => name === slot))
  return whole && intent?.kind === 'pay' ? intent : undefined
}

/**
 * A guess as it stands, or refused if its words speak against it. "Don't" asks for a change only before a verb that the
 * intent's own examples negate, so "don't send Bob anything" may block him, and "don't block Bob" may not.
 */
export function unlessNegated(intents: readonly Intent[], line: Line.Line, request: Request): Request {
  const { intent, ranges = [] } = request
  const read = ranges.flatMap((range) => negatedVerbs(Line.words(line, range)))
  const clauses = clausesOf(line, request).map((clause) => Line.words(line, clause))
  const negating = clauses.filter((words) => negatedVerbs(words).some((verb) => !read.includes(verb)))
  if (!intent.acts || intent.check || !negating[0]) return request

  const refused = { ...request, guess: true, frames: [] }
  const [payment] = negating.flatMap((words) => forbiddenPayment(intents, line, words) ?? [])
  if (payment) return { ...refused, intent: payment, problem: NOT_AN_ORDER }

  const { plain, negated } = verbsOf(intent)
  // The offer of a freeze does no harm, so only its own verbs count against it.
  const harmless = intent.urgent || intent.name === 'reportFraud'
  const opposes = (words: string): boolean =>
    negatedVerbs(words).some(
      (verb, at) => !negated.includes(verb) && (plain.includes(verb) || (at === 0 && !harmless && FORBIDS.test(words))),
    )
  return negating.some(opposes) ? { ...refused, problem: NOT_A_CHANGE } : request
}
