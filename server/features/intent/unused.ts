import * as Categories from '../ledger/categories.ts'
import { isEveryday } from './classifier/classify.ts'
import { ASKING } from './grammar/asking.ts'
import * as Line from './grammar/line.ts'
import { isSlip } from './grammar/slip.ts'
import { stops, terms } from './grammar/terms.ts'
import { type Range, without } from './grammar/tokens.ts'
import type { Intent, Kind } from './intent.ts'
import { clausesOf } from './reasons.ts'

/** The kinds whose answers are figures or lists, which a word that was dropped would make wrong. */
const NARROWED: Kind[] = ['balance', 'history', 'summary', 'afford', 'why', 'waiting', 'schedules']

/** So many words before a question word may still be part of the question. */
const LEAD_IN = 3
const MANNER = /^(?:basical|honest|serious|literal|probab|exact|quick|simp|total|real)ly$/

/** After one of these, an unfamiliar word says which money is meant. */
const NARROWS = /^(?:on|for|in|at|from|to|with|of|my|the|except|excluding|only|after|before|since|until)$/

/** Whether a word is another form of one that is meant, or that word less a letter: "wants", "spended", "hav". */
function isFormOf(word: string, meant: string): boolean {
  if (meant.length < 4) return false
  const isClipped = [...meant].some((_, at) => at > 0 && word === meant.slice(0, at) + meant.slice(at + 1))
  return word.replace(/(?:s|ed|ing)$/, '') === meant || (isClipped && !isEveryday(word))
}

/** Whether a word narrows nothing. A question with a list of its own may hold only those, however they are misspelt. */
function isIdle({ ordinary, kind }: Intent, word: string, before = ''): boolean {
  if (MANNER.test(word) || word === 'one') return true
  const namesNothing = !NARROWS.test(before) && !Categories.of(word)
  const resembles = (one: string): boolean =>
    (isSlip(word, one) && !isEveryday(word)) || (namesNothing && isFormOf(word, one))
  if (ordinary) return ordinary.has(word) || [...ordinary].some(resembles)
  return /^(?:afford|why)$/.test(kind) || isEveryday(word) || ASKING.has(word) || namesNothing
}

/** These narrow a question from whichever clause they stand in. */
const RESTRICTS = /^(?:not|only|no|except|excluding|without|apart|besides|while|when|during|mean|meant|count|counting)$/
const SPEAKER = /^(?:i|we|you|u|s?he|they)$/
const PAYING = /^(?:pa(?:y|id)|spen[dt]|spending|sen[dt]|earn(?:ed)?|received?|income|expenses)$/

/**
 * The parts of a message that only comment on its question: "hang on", "I swear", "or did I dream that". Each is about
 * a person or leads in, and has no word that a slot took, while another part speaks of paying.
 */
function remarksIn(line: Line.Line, left: Range[]): Range[] {
  const { tokens } = line
  const clauses = clausesOf(line).flatMap(({ start, end }) => {
    const cuts = tokens.flatMap(({ word }, at) => {
      const isTag = word === 'or' && SPEAKER.test(tokens[at + 2]?.word ?? '')
      const isReported = at === start + 2 && SPEAKER.test(word) && SPEAKER.test(tokens[start]?.word ?? '')
      return at > start && at < end && (isTag || isReported) ? [at] : []
    })
    return [start, ...cuts].map((from, index) => ({ start: from, end: cuts[index] ?? end }))
  })
  const has = ({ start, end }: Range, words: RegExp): boolean =>
    tokens.slice(start, end).some(({ word }) => words.test(word))
  const isUnread = (clause: Range): boolean => !without([clause], left)[0]
  const question = clauses.find((clause) => has(clause, PAYING) || !isUnread(clause))
  return clauses.filter(
    (clause) =>
      question &&
      clause !== question &&
      isUnread(clause) &&
      !has(clause, RESTRICTS) &&
      !has(clause, PAYING) &&
      ((clause.end <= question.start && clause.end - clause.start > 1) || has(clause, SPEAKER)),
  )
}

const OPENS =
  /^(?:(?:so|ok|and|but|just|please|anyway) )*(?:what|how|who|when|which|where|did|has|have|show|list|give|tell|can|could|total)\b/
/** A lead-in with one of these says which money is meant. */
const SETS_SUBJECT = /^(?:about|for|on|at|re|regarding)\b|\b(?:only|except|excluding|without|apart|besides|ignor\w+)\b/

/** Where the question begins, after words that only give its occasion: "doing my taxes. Total income for 2026?". */
export function questionStart(line: Line.Line): number {
  const { start = 0 } = clausesOf(line).find((clause) => OPENS.test(Line.words(line, clause))) ?? {}
  const isLed = start > LEAD_IN || (start > 2 && stops(line.tokens[start - 1]))
  return isLed && !SETS_SUBJECT.test(Line.words(line, { start: 0, end: start })) ? start : 0
}

/** Whether some words stand in a sentence that speaks of no spending, before a question that is whole without it. */
export function isOccasion(line: Line.Line, { end }: Range): boolean {
  const start = questionStart(line)
  const [lead, question] = [Line.words(line, { start: 0, end: start }), Line.words(line, { start, end: Infinity })]
  return (
    end < start &&
    stops(line.tokens[start - 1]) &&
    !/\b(?:spen[dt]\w*|bought|buy\w*|pa(?:y\w*|id)|cost\w*|s(?:old|ell\w*))\b/.test(lead) &&
    /\b(?:i|my|me|income|spending|expenses|entries|transactions)\b/.test(question) &&
    !/\b(?:it|that|those|these|they|them|there)\b/.test(question)
  )
}

/** Whether a name only says who gets a sum that was counted: "after paying Dana 200", "if I send 200 to Dana". */
function labelsSum(line: Line.Line, name: Range, left: Range[]): boolean {
  const isCounted = (at: number): boolean =>
    Boolean(terms.number?.(line, at)[0]) && !left.some(({ start, end }) => start <= at && at < end)
  const before = line.tokens[name.start - 1]?.word ?? ''
  return /^(?:pa[iy]|sen[dt]|g[ia]v)/.test(before) ? isCounted(name.end) : before === 'to' && isCounted(name.start - 2)
}

/** The words among those that no slot took which may narrow a question: figures, dates, names and unfamiliar words. */
export function unusedWords(intent: Intent, line: Line.Line, left: Range[]): string[] {
  if (!NARROWED.includes(intent.kind) || intent.name === 'advice' || intent.help.group === 'Talk') return []
  // What leads up to the question word is its occasion, as in "my accountant wants to know what I earned".
  const opening = line.tokens.findIndex(({ word }) => /^(?:what|how|who|when)$/.test(word))
  const isLed = opening > LEAD_IN || /^[.!]$/.test(line.tokens[opening - 1]?.word ?? '')
  const asked = Math.max(isLed ? opening : 0, questionStart(line))
  const remarks = remarksIn(line, left)
  const isRemark = (word: string, at: number): boolean =>
    remarks.some(({ start, end }) => at >= start && at < end) &&
    !NARROWS.test(line.tokens[at - 1]?.word ?? '') &&
    !Categories.of(word)
  const isOrdinary = (word: string, at: number): boolean =>
    at < asked || isRemark(word, at) || isIdle(intent, word, line.tokens[at - 1]?.word)
  const unused: Range[] = []
  for (const range of left)
    for (let start = range.start; start < range.end; start++) {
      const { type, word = '' } = line.tokens[start] ?? {}
      const present = /^(?:now|today|one|may|second|right)$/.test(word)
      const ends = present
        ? []
        : ['past', 'mention', 'agent', 'goal', 'amount'].flatMap((term) => terms[term]?.(line, start) ?? [])
      const plain = type === 'mark' || (type === 'word' && isOrdinary(word, start))
      const end = Math.min(
        range.end,
        Math.max(plain ? start : start + 1, ...ends.map(({ end }) => (end > range.end ? start : end))),
      )
      if (end === start || (intent.kind === 'balance' && labelsSum(line, { start, end }, left))) continue
      const before = unused.at(-1)
      if (before?.end === start) before.end = end
      else unused.push({ start, end })
      start = end - 1
    }
  return unused.slice(0, 4).map((range) => Line.written(line, range).slice(0, 60))
}
