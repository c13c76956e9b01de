import { BursarError } from '../../../shared/errors.ts'
import * as Currency from '../../../shared/reading/currency.ts'
import { priceAfter, pricedIn, RHYTHM } from './counting.ts'
import * as Line from './grammar/line.ts'
import { stops, terms } from './grammar/terms.ts'
import { type Range, without } from './grammar/tokens.ts'
import type { Fault } from './intent.ts'
import { storiesIn, undatedIn } from './stories.ts'

// The checks that stop a non-order. The classifier says what a sentence is about; these say whether it is an order.

function nothing(message: string): Fault {
  return { code: 'NOT_AN_ORDER', message }
}

export const NOT_AN_ORDER = nothing('I didn’t take that as an order to pay, so I paid nothing.')
const CONDITIONAL = nothing(
  'I can’t watch for a condition, so I paid nothing. Tell me when it’s time, or give me a date.',
)
const ASKING = nothing(
  'That asks somebody for money, so I paid nothing. Say “request 60 from Alice” for a link to send them.',
)
const PAST = nothing('That sounds like something that has already happened, so I paid nothing.')

const INCOMING = nothing(
  'That sounds like money that somebody else sends, so I paid nothing. If it is for you, say “I expect 150 from Alice on Friday”, for instance.',
)

export const UNCLEAR_TIME: Fault = {
  code: 'UNCLEAR',
  message: 'I couldn’t tell when that is due, so I paid nothing. When should I pay it? Give a date, or say “now”.',
}

const UNCLEAR_SPAN: Fault = {
  code: 'UNCLEAR',
  message:
    'I couldn’t tell when that starts or ends, so I scheduled nothing. How often, and from when? Say “every week from March 5”, for instance.',
}

/** Where people keep money, and so say that a payment should come from. */
const SOURCE = '(?:accounts?|vault|wallet|bank|savings?|checking|card|balance|visa|mastercard|amex)'

const DID =
  '(?:was|were|did|had|went|got|came|left|lost|broke|forgot|ran|bought|made|took|drove|helped|covered|stayed|fixed)'

/** These only sound like a condition, a negation, a question, a date, the past or a sum. */
const IDIOMS = [
  'if (?:so|possible|you (?:can|could|would|will|please|do not mind)|(?:that|it) is (?:ok|fine|alright|possible|the case|not too much trouble))(?! (?:with|by) (?!you))',
  'as soon as (?:possible|you can)|when(?:ever)? you (?:can|(?:get|have) (?:a|the) (?:chance|moment|minute|min|second|sec|time))',
  '(?:see|check|test|make sure) (?:if|whether)|just in case|(?:is asking|asked) if s?he (?:can|could)',
  '(?:be (?:great|nice|good)|appreciate it) if you \\S+',
  'at once|once (?:again|more)|^after (?:that|this)(?=$| ,| i\\b| pay| send| please)|after all(?= ,|$)|^next(?= ,| i\\b| up)|next thing',
  '(?:would|do) you mind|why (?:do )?not(?: you)?|(?:how|what) about|what i (?:want|need|would like)|^let us say(?! (?:i|we|that|you)\\b)',
  'i (?:was|am) (?:hoping|wondering(?: if| whether)?|thinking(?= [$\\d]))',
  'do not forget to|before i forget|not (?:too )?bad|not a problem|i do not (?:care|mind)(?! to| for)|does not matter',
  'not (?:\\S+ ){0,4}(?:private|public)(?:ly)?',
  `not (?:sure|know) (?:what|which) (?:\\S+ ){0,2}${SOURCE}|not (?:from |to )?(?:my |his |her |their )?(?:savings|checking)`,
  'request(?= you to| that you| a transfer .*to)',
  `(?:from|between) (?:(?:my|the) (?:\\S+ )?)?${SOURCE}`,
  '(?:needs?|wants?) it before \\w+day',
  'and a half|half a (?:dollar|buck)|each time|(?<=(?:day|week|month|year) )after that',
  '(?:first|second|other|final) half(?= (?:of|for) (?:the|her|his|my|our) [a-z])',
  "(?<=for )next (?:week|month) 's",
  '(?<=(?:let us|to|you|please|^) ?get \\S+ )paid',
  // The condition of "20 now, the rest when I am paid" is on a part that is not ordered.
  '(?:^|and )(?:i will (?:\\S+ ){1,2})?(?:the )?(?:rest|remainder) (?:when|once|after|as soon as|later)\\b.*',
  // What has happened is no condition: "for the tickets she bought when I was away".
  `(?:when|after|until) (?:\\S+ ){1,2}${DID}|(?<=\\b(?:s?he|they|we|i) ${DID} (?:\\S+ ){0,2})after(?= (?:the|my|our) \\S+$)`,
]
const HARMLESS = new RegExp(`\\b(?:${IDIOMS.join('|')})\\b`, 'g')

const CONDITION =
  /\b(?:if|unless|when(?:ever)?|once|as soon as|provided|assuming|as long as|in case|after|until|upon|on (?:delivery|condition|receipt|completion))\b/
const NEGATION =
  /\b(?:not|never|no longer|no need|no way|no pay|stop|cancel|refuse|avoid|without|hold off|nobody|maybe|perhaps|kidding|joking|jk|scratch that|forget)\b/

/** These count anywhere near an order. */
const ANYWHERE: [RegExp, Fault][] = [
  [CONDITION, CONDITIONAL],
  [NEGATION, NOT_AN_ORDER],
  [/\b(?:to|a|please|payment) request\b/, ASKING],
]

/** These count only in its core, since a memo or an aside may well hold them. */
const IN_CORE: [RegExp, Fault][] = [
  [
    /\b(?:request\w*|demand\w*|(?<!(?:'s|the|his|her|their|for|that|this) (?:\S+ )?)invoice|charge(?! (?:it to )?my)|collect|owes|owe me|(?:send|give) (?:\S+ )?(?:an?|the|my) (?:bill|invoice)|(?:ask|get|receive|take)\b.{0,60}\bfrom|ask \S+ (?:for|to)|(?:pay|send|give|transfer|wire) me)\b/,
    ASKING,
  ],
  [
    /\b(?:gave|lent|bought|spent|owed|borrowed|received|got(?! to)|was|were|did|already .*(?:sent|paid|transferred)|(?:thanks|thank you) for (?:send|pay)ing|(?<!be |being |please |(?:need|want|like) .{1,80}|(?:have|get) .{0,80}(?:\d|dollars?|bucks|usdc) )(?:paid|sent|transferred|wired)|pays|sends|used to)\b/,
    PAST,
  ],
  [
    /\b(?:i|we) (?:am |are )?(?:subl(?:et|eas)\w*|(?:rent|leas)\w* (?:out|my|our)|sell(?:ing)?|sold)\b.* to\b/,
    INCOMING,
  ],
  [
    /\b(?:(?:put|puts|putting|has|have) (?:me|us) on (?:an? )?(?:\w+ )?(?:retainer|payroll|salary)|hired (?:me|us))\b/,
    INCOMING,
  ],
  [
    /(?<!\b(?:i|we|you|it|that|this|who|which|and|so|please|bursar))(?<=\w) (?:will (?:be )?|(?:'s|is|are) (?:going to |(?=\w+ing)))(?:send|pay|transfer|giv)/,
    INCOMING,
  ],
  [
    /\b(?:(?:should|shall|must|will|would|do|am) (?:i|we)|why|how|what|whether|wonder\w*|might|thinking|suppose|imagine|pretend|says|(?:us|they|you) say|said|told|wrote|wants|has(?! to)|asked|remind\w*|example)\b|^(?:would|will|does) (?:an? |the |[$\d])/,
    NOT_AN_ORDER,
  ],
]

const LATER =
  /\b(?:tomorrow|tonight|later|next|every|daily|weekly|monthly|yearly|(?:mon|tues|wednes|thurs|fri|satur|sun)days?|(?:in|an?|per|each|this) (?:\S+ )?(?:minute|hour)s?|(?:in|an?|per|each|this|the) (?:\S+ )?(?:day|week|weekend|month|year)s?|\d+(?:st|nd|rd|th|am|pm)|(?:on|by|in) (?:jan(?:uary)?|feb(?:ruary)?|march|april|may|june|july|aug(?:ust)?|sep(?:tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)|bi-?(?:monthly|weekly)|semi-?monthly|fortnightly|quarterly|annually|pay ?day|month[- ]end|eo[mdw]|sometime|someday|eventually|soon)\b/
/** Beside a rhythm, any of these that was not read may be when it starts or ends. */
const BOUND =
  /\b(?:(?:start|begin|commenc)\w*(?! (?:(?:pay|send|a|to|it)\w*|\w+ing)\b)(?= )|effective|as of|till?|thru|(?:jan|feb)(?:r?uary)?|mar(?:ch)?|apr(?:il)?|june?|july?|aug(?:ust)?|oct(?:ober)?|(?:sept?|nov|dec)(?:ember)?)\b/
const BILLING = /\b(?:bill|invoice|charge) (?:him|her|them)\b/
const SUM =
  /\b(?:each(?! (?:day|week|month|year|\w+day))|apiece|twice|times|double|half|split|between|percent|plus|minus)\b|[%×]/
const IN_PARTS =
  /\b(?:in|into|over|across) (?:\S+ ){0,3}(?:milestones|install?ments|stages|phases|tranches|parts|chunks)\b/
const PAYING = /^(?:(?:re)?pay(?:ing|ments?)?|send(?:ing)?|transfer(?:r?ing|r?ed|s)?|wired?|remit|reimburse)$/
const ORDERING = /\b(?:pay|send|give|transfer|wire|to (?:him|her|them)|s?he (?:needs|gets))\b/
const DROPS_THAT = /^(?:(?:no|ok|actually|wait) )*(?:cancel|forget|scratch) (?:that|it)(?: one)?$/
const REASON = /^(?:for|because|since|as|that|i)$/

/** Some words as the checks see them: without what is quoted, and without idioms. */
function wordsIn(line: Line.Line, ranges: Range[]): string {
  const wordsOf = ({ start, end }: Range): string =>
    line.tokens
      .slice(start, end)
      .map(({ type, word }) => (type === 'quote' || type === 'payee' ? '_' : word))
      .join(' ')
  return ranges.map((range) => wordsOf(range).replace(HARMLESS, '')).join(' , ')
}

/** Whether some words negate, or set a condition or a time. */
export function isHedged(line: Line.Line, ranges: Range[]): boolean {
  return [CONDITION, NEGATION, LATER].some((check) => check.test(wordsIn(line, ranges)))
}

/** Whether a message says what the owner owes, and has no word that would pay it. */
export function onlyOwes(line: Line.Line): boolean {
  const words = wordsIn(line, [{ start: 0, end: line.tokens.length }])
  const pays = line.tokens.some(({ word }) => PAYING.test(word)) || ORDERING.test(words)
  return /\b(?:i|we) (?:\S+ )?owe\b/.test(words) && !pays
}

export function isConditional(line: Line.Line): boolean {
  return /\b(?:if|unless|provided|as long as)\b/.test(wordsIn(line, [{ start: 0, end: line.tokens.length }]))
}

export function assertUnconditional(line: Line.Line, range: Range): void {
  if (CONDITION.test(wordsIn(line, [range]))) throw new BursarError(CONDITIONAL.code, CONDITIONAL.message)
}

/** Cuts ranges at commas and at the ends of sentences. */
function clausesOf({ tokens }: Line.Line, ranges: Range[]): Range[] {
  const marks = tokens.flatMap(({ word }, start) => (/^(?:[,.;!?]|but)$/.test(word) ? [{ start, end: start + 1 }] : []))
  return without(ranges, marks)
}

/** In "Alice will pay 60" and "send 60 from Alice", the money would not go to Alice. */
function isPayer({ tokens }: Line.Line, { start, end }: Range): boolean {
  const next = tokens.slice(end, end + 4).map(({ word }) => word)
  const pays = /^(?:(?:will|should|must|can|has to|needs to|is \w+ to|is|to) )?(?:pay|send|transfer|give)/.test(
    next.join(' '),
  )
  return pays || [start, start - 1].some((at) => /^(?:from|by)$/.test(tokens[at]?.word ?? ''))
}

/** In "Not today, thanks. Now pay Alice 60", the first sentence turns down something else. */
function declinesOther(line: Line.Line, clause: Range, order: number): boolean {
  // So does the first clause of "cancel that one, pay it on Monday".
  if (clause.end <= order && DROPS_THAT.test(Line.words(line, clause))) return true
  const apart = line.tokens.slice(clause.end, order).some(stops)
  const refers = /^(?:please )?(?:do not|never|stop)\b|\b(?:this|following|kidding|joking)\b/.test(
    Line.words(line, clause),
  )
  return apart && !refers && !CONDITION.test(wordsIn(line, [clause])) && NEGATION.test(wordsIn(line, [clause]))
}

/** Some clauses less their reason, which may well lie in the past: what is before a "so", or after the last "for". */
function cores({ tokens }: Line.Line, clauses: Range[], named: Range[]): Range[] {
  const last = Math.max(...named.map(({ end }) => end))
  const words = tokens.map(({ word }) => word)
  const so = words.findIndex((word, at) => word === 'so' && words.slice(at, at + 6).some((next) => PAYING.test(next)))
  return clauses.map(({ start, end }) => {
    const reason = words.slice(start, end).findIndex((word, at) => start + at >= last && REASON.test(word))
    return { start: so < last ? Math.max(start, so) : start, end: reason < 0 || !named[0] ? end : start + reason }
  })
}

/** Where the parts of an order were found. */
type Found = Partial<Record<'payee' | 'amount' | 'when' | 'sum' | 'instalment', Range[]>>

/** Whether the words that were found for a payee are a whole list, with its amounts. */
function isList(line: Line.Line, { start, end }: Range): boolean {
  return line.tokens.slice(start, end).some((_, at) => terms.number?.(line, start + at)[0])
}

/** A currency, a sum that was not read, or a number that counts something else ("60 PEPE") casts doubt on the amount. */
function doubtOfAmount(line: Line.Line, left: Range[], found: Found): Fault | undefined {
  const words = wordsIn(line, left)
  const currency = Currency.foreign(words)
  if (currency) return { code: 'INVALID_AMOUNT', message: `Bursar pays only in USDC, not in ${currency}.` }
  if (IN_PARTS.test(words))
    return { code: 'UNCLEAR', message: 'That is to be paid in parts, so I paid nothing. How much should I pay now?' }
  if (pricedIn(line)) return undefined
  if (SUM.test(wordsIn(line, without(left, storiesIn(line)))))
    return { code: 'UNCLEAR', message: 'I couldn’t work that amount out. How much is it, in USDC?' }
  const isPriced = found.payee?.some((payee) => priceAfter(line, payee.end) ?? isList(line, payee))
  for (const range of found.amount?.length === 0 && !found.sum?.[0] && !found.instalment?.[0] && !isPriced ? left : [])
    for (let start = range.start; start < range.end; start++) {
      const counted = line.tokens[terms.amount?.(line, start)[0]?.end ?? -1]
      if (counted?.type === 'word' && line.tokens[start]?.word !== 'one')
        return { code: 'UNCLEAR', message: `Bursar pays only in USDC, not in “${counted.word}”. How much, in USDC?` }
    }
  return undefined
}

/**
 * The check of a guess at moving money. It throws for a negation, a condition, the past or a request for money. It
 * returns what must be asked first: the date if words of time were left unread, and the amount if it is in doubt.
 */
export function checkOrder(line: Line.Line, ranges: Range[], found: Found): { amount?: Fault; when?: Fault } {
  const named = [found.payee ?? [], found.amount ?? [], found.sum ?? []].flat()
  const clauses = clausesOf(line, ranges)
  const telling = clauses.filter(
    (clause) =>
      named.some(({ start }) => start >= clause.start && start < clause.end) ||
      line.tokens.slice(clause.start, clause.end).some(({ word }) => PAYING.test(word)),
  )
  const verb = line.tokens.findIndex(({ word }) => PAYING.test(word))
  if (verb < 0 && BILLING.test(Line.words(line))) throw new BursarError(ASKING.code, ASKING.message)
  const begins = Math.min(verb < 0 ? line.tokens.length : verb, ...named.map(({ start }) => start))
  const near = clauses.filter(
    (clause) => !declinesOther(line, clause, telling.includes(clause) ? begins : Math.max(begins, verb)),
  )
  // In "Dana sent the files, pay her 90", the order is whole without the clause that tells of the past.
  const orders = telling.filter(
    (clause) =>
      ORDERING.test(Line.words(line, clause)) &&
      (/\b(?:him|her|them)\b/.test(Line.words(line, clause)) ||
        found.amount?.some(({ start }) => start >= clause.start && start < clause.end)),
  )
  const stories = storiesIn(line)
  const core = (fault: Fault): Range[] =>
    without(cores(line, fault === PAST && orders[0] ? orders : telling, named), fault === ASKING ? [] : stories)
  const unread = without(near, [...(found.when ?? []), ...(found.sum ?? [])])
  // In "on Friday, when it is due" the date is given, and what follows "so that" is a purpose.
  const glosses = [
    ...(found.when ?? []).flatMap(({ end }) =>
      line.tokens[end]?.word === 'when' && /\bdue\b/.test(line.text) ? { start: end, end: end + 1 } : [],
    ),
    ...stories.filter((story) => /^so (?!.*\b(?:if|unless)\b)/.test(Line.words(line, story))),
  ]
  const [, against] =
    ANYWHERE.find(([check]) => check.test(wordsIn(line, without(unread, check === NEGATION ? stories : glosses)))) ??
    IN_CORE.find(([check, fault]) => check.test(wordsIn(line, core(fault)))) ??
    (without(found.payee ?? [], stories).some((payee) => isPayer(line, payee)) ? [undefined, NOT_AN_ORDER] : [])
  if (against) throw new BursarError(against.code, against.message)

  const amount = doubtOfAmount(line, without(unread, named), found)
  const dated = wordsIn(line, without(unread, undatedIn(line)))
  const isBounded = RHYTHM.test(Line.words(line)) && BOUND.test(dated)
  const when = LATER.test(dated) ? UNCLEAR_TIME : isBounded ? UNCLEAR_SPAN : undefined
  return { ...(amount && { amount }), ...(when && { when }) }
}
