import * as Line from './grammar/line.ts'
import { terms } from './grammar/terms.ts'
import type { Range } from './grammar/tokens.ts'

// People tell why they pay: "send Bob 40, he doesn't have cash for Friday". Such a story holds negations, dates and
// sums that say nothing about the order.

const BREAK = /^(?:[,.;!?:—–()]|but)$/
const BECAUSE = /^(?:so|because|cause|cos|coz|cuz|bc|since)$/
const OPENING =
  '^(?:(?:and|also|so|ok|oh|then|now|just|please|actually|anyway|ugh|argh|hmm|lol|because|cause|cos|coz|cuz|bc|since) )*'
const COMMAND = new RegExp(
  `${OPENING}(?:(?:can|could|would|will) you |let us |(?:i )?(?:\\S+ )?(?:need|want|have|got|would like) to )?(?:please |just )?(?:pay|send|give|transfer|wire|reimburse|refund|tip|shoot|throw|zap|venmo|schedule|set|make|move|start|bump|change|[$\\d., ]+ to (?:him|her|_))\\b`,
)
const SUBJECT = new RegExp(
  `${OPENING}(?:i|we|s?he|they|it|that|there|his|her|their|my|our|the|_|owe|\\w+ed|\\w+ (?:is|was|are|were)|forgot|lost|got|(?:can|could|did|have) not|no (?!need|way|pay|wait)\\w+s)\\b`,
)
/** With one of these, a clause speaks of the order after all: it doubts it, puts it off, or says whose words it is. */
const ON_THE_ORDER =
  /\b(?:kidding|joking|jk|maybe|perhaps|might|(?:said|says|told \w+|wrote)$|not (?:sure|want|mean|think|really|now|today)|rather not|(?:will|would|should|must|can|do|am) not (?:\S+ ){0,2}(?:pay|send|do|afford)\w*|no longer|refuse|cancel|wait|hold off|not(?: yet)?$)/
/** With one of these, a story's date may well be the payment's. */
const ON_THE_DATE =
  /\b(?:due|deadline|paycheck|payday|salary|(?:needs?|wants?|expects?|get|gets|have) (?:it|that|the money)|(?:be|gets?) paid|(?:it|that) (?:should|can|has to|needs to|goes))\b/

/** A message's clauses. A reason that begins with "so" or "because" is one of its own. */
function clausesOf({ tokens }: Line.Line): Range[] {
  const clauses: Range[] = []
  for (const [at, { word, breaks }] of tokens.entries()) {
    const open = clauses.at(-1)
    if (BREAK.test(word)) continue
    if (open?.end === at && !breaks && !BECAUSE.test(word)) open.end++
    else clauses.push({ start: at, end: at + 1 })
  }
  return clauses
}

/** A clause's words, with "_" for a contact. */
function wordsOf(line: Line.Line, { start, end }: Range): string {
  return line.tokens
    .slice(start, end)
    .map(({ word }, at) => (terms.known?.(line, start + at).some(({ cost }) => !cost) ? '_' : word))
    .join(' ')
}

/** The clauses that only give the background. There are none unless another clause is a plain command. */
export function storiesIn(line: Line.Line): Range[] {
  const clauses = clausesOf(line)
  const others = clauses.filter((clause) => !COMMAND.test(wordsOf(line, clause)))
  if (others.length === clauses.length) return []
  return others.filter((clause) => {
    const words = wordsOf(line, clause)
    // "Bob 30 on Friday" is one more item of a list.
    return SUBJECT.test(words) && !ON_THE_ORDER.test(words) && !/^(?:and )?(?:_ )+(?:gets )?[$\d]/.test(words)
  })
}

/** The stories whose dates are not the payment's: "he moves on Friday", but not "it is due on Friday". */
export function undatedIn(line: Line.Line): Range[] {
  return storiesIn(line).filter((story) => !ON_THE_DATE.test(Line.words(line, story)))
}
