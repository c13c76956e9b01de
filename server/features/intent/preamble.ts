import { isConditional, NOT_AN_ORDER } from './checks.ts'
import * as Line from './grammar/line.ts'
import { stops, terms } from './grammar/terms.ts'
import { type Range, without } from './grammar/tokens.ts'
import type { Heard } from './heard.ts'
import { builtIn, opinionOf } from './opinion.ts'
import type { Reader } from './reader.ts'
import { clausesOf, pointsBack } from './reasons.ts'
import { obstacle, type Request } from './request.ts'

// People set the scene before they ask: "I'm getting my records ready. What did I earn in 2026?" Read as one, the words
// of the first part draw the classifier and the finders away from the second.

type Hear = (line: Line.Line) => Heard

/** What a preamble may be taken for. Anything else is a request, and belongs with the rest of the message. */
const BACKGROUND = /^(?:unknown|remark|greeting|thanks|aboutMe|addHabit|preference|note)$/
/** A preamble with one of these could narrow the request, or supply a part of it. */
const PARTS = ['number', 'span', 'future', 'agent', 'goal', 'known']
const TAKES_BACK = /\b(?:no|nvm|never mind|kidding|jk|wait|not (?:yet|now|really)|do not (?:do|\w+ it))\b/
const MAX_TRIES = 3

function has(line: Line.Line, { start, end }: Range, term: string): boolean {
  return line.tokens.slice(start, end).some((_, at) => terms[term]?.(line, start + at).some(({ cost }) => !cost))
}

function isSound(request: Request): boolean {
  const { intent, unused } = request
  return !obstacle(request) && !unused?.[0] && (intent.help.group !== 'Talk' || intent.name === 'help')
}

function isBackground({ intent }: Request): boolean {
  return BACKGROUND.test(intent.name)
}

function isChange({ intent }: Request): boolean {
  return intent.acts || intent.kind === 'cancel'
}

function isAlarm({ intent }: Request): boolean {
  return /^(?:freeze|reportFraud)$/.test(intent.name)
}

/** Where the request may begin, the earliest first. Only after what the owner says of themselves will a comma do. */
function starts(line: Line.Line, atCommas: boolean): number[] {
  return clausesOf(line)
    .map(({ start }) => start)
    .filter((start) => start > 0 && (atCommas || stops(line.tokens[start - 1])))
    .slice(-MAX_TRIES)
}

/** Whether the first words of a message ask for nothing, and hold nothing that the rest could need. */
function isPreamble({ classifier = builtIn }: Reader, line: Line.Line, head: Range, strictly: boolean): boolean {
  const { sure = 'remark', doubtful } = opinionOf(classifier, line, [head])
  const isIdle = BACKGROUND.test(sure) || (Boolean(doubtful) && !strictly)
  return isIdle && !Line.words(line, head).includes('?') && !PARTS.some((term) => has(line, head, term))
}

/**
 * A change that the first or the last clause asks for, where the rest only says why: "pause it, work is slow". A
 * question is left whole, since any of its words may narrow it.
 */
export function withoutReason(
  reader: Reader,
  line: Line.Line,
  hear: (part: Line.Line) => Heard | undefined,
): Heard | undefined {
  const [all, clauses] = [[{ start: 0, end: line.tokens.length }], clausesOf(line)]
  const parts = clauses[1] && !isConditional(line) ? [...clauses.slice(0, 1), ...clauses.slice(-1)] : []
  for (const part of parts) {
    const [reason] = without(all, [{ ...part, end: part.end + 1 }])
    const heard = hear(Line.of(Line.written(line, part), line.context))
    if (!reason || !heard?.requests[0] || !heard.requests.every((one) => isChange(one) && isSound(one))) continue
    const takesBack = reason.start > 0 && TAKES_BACK.test(Line.words(line, reason))
    // In "I never open Netflix, drop it", the reason says what "it" is.
    if (takesBack || ['bill', 'lead'].some((term) => has(line, reason, term))) continue
    if (isPreamble(reader, line, reason, false) && !opinionOf(reader.classifier ?? builtIn, line, all).alarm)
      return { ...heard, requests: heard.requests.map((one) => ({ ...one, guess: true })) }
  }
  return undefined
}

/** A question that comes before what the owner says of themselves: "what can you do, I'm a translator". */
function askedFirst(line: Line.Line, hear: Hear): Request[] {
  const [clause, more] = clausesOf(line)
  const requests = clause && more ? hear(Line.of(Line.written(line, clause), line.context)).requests : []
  return requests.filter((request) => isSound(request) && !request.intent.acts)
}

/** A question whose last sentence is whole by itself, where those before gave it only stray words to look for. */
function askedLast(line: Line.Line, { requests: [request, more], follows }: Heard, hear: Hear): Heard | undefined {
  const start = starts(line, false).at(-1)
  const { about, ...slots } = request?.frames[0]?.slots ?? {}
  if (!start || !request || more || follows || request.intent.acts || !(about ?? request.unused?.[0])) return undefined
  // "Coffee is killing me. What did I spend?" may well ask about coffee.
  const narrowing = ['number', 'known', 'agent', 'goal', ...(request.intent.name === 'income' ? [] : ['purpose'])]
  if (pointsBack(line, start) || narrowing.some((term) => has(line, { start: 0, end: start }, term))) return undefined
  const heard = hear(Line.of(Line.written(line, { start, end: line.tokens.length }), line.context))
  const [last, another] = heard.requests
  const { about: _, ...own } = last?.frames[0]?.slots ?? {}
  const keepsAll = Object.keys(slots).every((name) => name in own || name === 'shape')
  return last?.intent === request.intent && !another && isSound(last) && keepsAll ? heard : undefined
}

/** A message as its last sentences alone, where those before only set the scene. That is always a guess. */
export function pastPreamble(reader: Reader, line: Line.Line, whole: Heard, hear: Hear): Heard | undefined {
  const { requests } = whole
  const isRefused = requests.some((request) => obstacle(request)?.code === NOT_AN_ORDER.code)
  const isExact = requests[0] && requests.every((request) => !request.guess && !obstacle(request))
  if (isRefused || isExact || requests.some(isAlarm)) return undefined
  const last = askedLast(line, whole, hear)
  if (last) return { ...last, alarm: whole.alarm }
  const aboutOwner = requests.filter((request) => request.intent.name === 'aboutMe' && isSound(request))
  const stands = Boolean(requests[0]) && requests.every((request) => isSound(request) && !isBackground(request))
  if (stands && (whole.follows || requests[1])) return undefined

  const isOnlyAboutOwner = Boolean(aboutOwner[0]) && !requests[1]
  const asked = isOnlyAboutOwner ? askedFirst(line, hear) : []
  if (asked[0]) return { ...whole, requests: [...aboutOwner, ...asked].map((one) => ({ ...one, guess: true })) }

  for (const start of starts(line, isOnlyAboutOwner)) {
    if (!isPreamble(reader, line, { start: 0, end: start }, stands)) break
    if (pointsBack(line, start) && (stands || !reader.dialogue?.subject)) continue
    const heard = hear(Line.of(Line.written(line, { start, end: line.tokens.length }), reader))
    const [first] = heard.requests
    if (!first || heard.requests.some((one) => !isSound(one) || isBackground(one) || isAlarm(one))) continue
    // A reading that leaves words out must at least have no rival.
    if (heard.rivals?.[0] || (stands && first.intent === requests[0]?.intent)) continue
    // What the owner says of themselves is still offered, unless its draft would compete with another for a yes.
    const kept = heard.requests.some(({ intent }) => intent.acts) ? [] : aboutOwner
    const guesses = heard.requests.map((request) => ({ ...request, guess: true }))
    return { ...heard, requests: [...kept, ...guesses], alarm: Boolean(heard.alarm || whole.alarm) }
  }
  if (requests.some(({ intent }) => !/^(?:unknown|remark)$/.test(intent.name))) return undefined
  // An order's checks must see all of its words.
  const heard = withoutReason(reader, line, hear)
  return heard?.rivals?.[0] ||
    heard?.requests.some((one) => one.intent.check || !one.intent.acts || isBackground(one) || isAlarm(one))
    ? undefined
    : heard
}
