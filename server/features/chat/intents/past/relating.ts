import * as Line from '../../../intent/grammar/line.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { questionStart } from '../../../intent/unused.ts'

// Words that narrow a question only through something else, as "that" and "else" do. Whatever takes a value from the
// conversation for one, and the check that something did, both find it here.

const POINTER = /^(?:that|this|those|these|it|them)$/
const PREPOSITION = /^(?:on|for|from|to|at|with)$/
/** After one of these, what was spoken of is not the subject, and so taking it for that would be wrong too. */
const APART = /^(?:after|before|since|without|besides|except|minus|including|plus)$/
const SPENT = /\b(?:spen[dt]|bought|paid|earned|shopping)\b.*[,.?]/
/** "Payments that went out" and "where did it all go" point at nothing. A pointer stands here with a word on each side. */
const GRAMMAR =
  /^(?:would|will) (?:that|this|it) (?:bring|make|take|put)$|^(?:\w+(?:ts|ns|es|thing)|money|ones?|stuff|income|so|now|sure|confirm|know) that |that (?:i|we|you|my|much|many)$|these days$| it (?:all|go\w*|look\w*|a|is|be\w*|up|down|on|out|by|possible)$|^(?:like|keep|make|damn|got|do|need|want|is) it /

export function namesSubject(said: Said): boolean {
  return ['payee', 'pair', 'about', 'amount', 'agent', 'agents', 'uncategorised'].some((name) => said.has(name))
}

const THING =
  /\b(?:th(?:at|is|ose|ese) (?:job|gig|project|thing|stuff)s?|(?:spen[dt]|paid|pay|make|made|earn|earned) (?:there|(?:on|for|from|at) th(?:at|is|ose|ese)(?= (?:[,.?!]|in|so|since|last|this|over|during|altogether|today|yesterday)(?: |$)|$)))(?= |$)/

/** Whether only a pointer says what the money was for. */
export function pointsAtThing(said: Said): boolean {
  return THING.test(Line.words(said.line)) && !namesSubject(said)
}

/** The place of the first word of the question itself that passes a test and that no slot took. */
function loose(said: Said, test: (before: string, word: string, next: string, at: number) => boolean): number {
  const { tokens } = said.line
  const taken = said.captures.filter(({ name }) => !/^(?:counted|list|unsure|slot_\w+)$/.test(name))
  return tokens.findIndex(
    ({ word }, at) =>
      test(tokens[at - 1]?.word ?? '', word, tokens[at + 1]?.word ?? '', at) &&
      !taken.some(({ start, end }) => start <= at && at < end) &&
      at >= questionStart(said.line),
  )
}

/** The word, if any, by which a question points at what was spoken of: "show me that payment", "did I pay May's?". */
export function pointerIn(said: Said, isNamed = namesSubject(said)): string | undefined {
  // In "what did I spend today, is that a lot?", the question itself says what is meant.
  const isOwn = (end = 0): boolean => SPENT.test(Line.words(said.line, { start: 0, end }))
  const refers =
    said.has('refers') && !isOwn(said.range('refers')?.start) && !/\b(?:bring|put|take)\b/.test(said.line.text)
  // With nothing else to narrow it, the answer takes "that" for what the last reply showed.
  if (refers && !isNamed && (said.has('span') || said.has('measure_share'))) return 'that'
  if (!isNamed && said.has('same')) return 'it'
  if (pointsAtThing(said)) return THING.exec(Line.words(said.line))?.[0].replace(/^.*(?=\bth(?!ing))/, '')
  const span = said.range('span')
  const at = loose(said, (before, word, next, at) => {
    const endsPhrase = !/^\w/.test(next) || /^(?:yet|already|too)$/.test(next) || at + 1 === span?.start
    if (/^(?:'s|ones?)$/.test(word)) return !isNamed && endsPhrase && at === span?.end
    if (!POINTER.test(word)) return false
    // Beside a subject, as in "that taxi, what did it cost?", it stands for that subject.
    const isFree = !(isNamed || isOwn(at)) || ((PREPOSITION.test(before) || APART.test(before)) && endsPhrase)
    return isFree && !GRAMMAR.test(`${before} ${word} ${next}`)
  })
  const isPair = at === span?.end || APART.test(said.line.tokens[at - 1]?.word ?? '')
  return at < 0 ? undefined : Line.words(said.line, { start: at - Number(isPair), end: at + 1 })
}

/** Whether it points at the last subject as its own. */
export function pointsBack(said: Said, words = pointerIn(said)): boolean {
  return words !== undefined && !APART.test(words.split(' ')[0] ?? '')
}

/** Whether "it" is what does the paying, straight after talk of an agent: "has it actually bought anything?". */
export function pointsAtAgent({ line, scene: { last } }: Said): boolean {
  const isOnAgent = /agent/i.test(last?.intent ?? '') || last?.frames[0]?.slots.agent !== undefined
  return isOnAgent && /\b(?:has|did|does) it\b|\bit (?:has|been|spent|bought|paid|tried)\b/.test(Line.words(line))
}

/** The word, if any, by which it asks for all but what was spoken of: "anyone else", "other clients". */
export function othersIn(said: Said): string | undefined {
  const isOther = (_: string, word: string, next: string): boolean =>
    /^(?:else|others?)$/.test(word) && !/^(?:than|day|night|week|way|words)$/.test(next)
  return said.line.tokens[loose(said, isOther)]?.word
}

/** Words that narrow only beside a certain part of the question: "the Acme job", "more than in May". */
const NEEDS: [RegExp, RegExp][] = [
  [/(?<!\bth(?:at|is)) (?:job|gig|project) /, /^(?:payee|about|amount|measure_\w+)$/],
  [
    /^(?:spen|earn|ma[kd]|pa[iy])\w* (?:more|less) (?!than)/,
    /^(?:against|previous|second|thoseSpans|about|by_\w+|\w*ayee)$/,
  ],
]

/** The word, if any, that lacks such a part. */
export function unbackedIn(said: Said): string | undefined {
  const unmet = NEEDS.filter(([, part]) => !said.captures.some(({ name }) => part.test(name)))
  const at = loose(said, (before, word, next) => unmet.some(([words]) => words.test(`${before} ${word} ${next}`)))
  return said.line.tokens[at]?.word
}
