import { MAX_MESSAGE } from '../../../shared/api/chat.ts'
import * as Name from '../../../shared/reading/name.ts'
import { isEveryday } from './classifier/classify.ts'
import * as Dialogue from './dialogue.ts'
import { interpret } from './exact.ts'
import * as Frame from './frame.ts'
import { continuing, following, resting, revision } from './going-on.ts'
import * as Contacts from './grammar/contacts.ts'
import { cover, hasShorthand, type Piece } from './grammar/cover.ts'
import * as Line from './grammar/line.ts'
import { contactsNamed } from './grammar/payee-terms.ts'
import { asks } from './grammar/question.ts'
import { seek } from './grammar/seek.ts'
import { respell } from './grammar/typos.ts'
import { guess } from './guess.ts'
import type { Heard } from './heard.ts'
import { byMainClause } from './main-clause.ts'
import { builtIn, opinionIn } from './opinion.ts'
import { editingOrder } from './order-edits.ts'
import { Party } from './party.ts'
import { pointsAtAnother } from './people.ts'
import { pastPreamble, withoutReason } from './preamble.ts'
import { type Reader, sceneOf } from './reader.ts'
import { type Reading, toReading } from './reading.ts'
import { supposes } from './reasons.ts'
import { figureIn, inherit, namedIn } from './reference.ts'
import { named, obstacle, type Request } from './request.ts'
import { restating } from './restating.ts'
import { reconsider } from './second-thoughts.ts'
import { sequel } from './sequel.ts'
import { accepting, borneOut, suggested, taking, typedChoice, unlessEmpty } from './unread.ts'

const SHORT = 4
const MAX_CLAUSES = 150
const BREAKS = /(?:[;!?…\r\n\u2028&]|[,.](?!\d)|\s[-–—]|\b(?:and|then|but)\b)+/gi
const DESCRIPTION = /^(?:(?:my|our|the) |myself$)/i
const PAUSE = /^(?:(?:oh|ok|hmm|actually) )?(?:wait|hold on)$/
const TOO_LONG = `That is too long: a message can have ${MAX_MESSAGE.toLocaleString('en')} characters, in ${MAX_CLAUSES} clauses.`

/** What the grammar makes of a line. `complete` is set when it left no word unread. */
export function parse(reader: Reader, line: Line.Line): { pieces: Piece[]; requests: Request[]; complete: boolean } {
  const pieces = cover(line, reader.intents)
  const requests = interpret(reader.intents, line, pieces, sceneOf(reader))
  return { pieces, requests, complete: requests.length > 0 && pieces.every(({ gap }) => !gap) }
}

/** A tap on a suggestion sends its label. If it was offered for a message, that message is read as its intent. */
function chosen(reader: Reader, line: Line.Line, exact: boolean): Request | undefined {
  const intent =
    reader.intents.find(({ help }) => Name.key(help.label) === Name.key(line.text)) ??
    (exact ? undefined : typedChoice(reader, line))
  const offer = reader.dialogue?.offer
  const offered = intent && offer?.intents.includes(intent.name) && Object.keys(intent.slots).length > 0
  if (!intent || (exact && !offered)) return undefined
  return taking(reader, intent, offered && offer ? offer.text : '')
}

/** The "hold on" of "hold on, what's my balance?" only asks for time, and drops nothing. */
function withoutPause(line: Line.Line, heard: Heard): Heard {
  const [first, ...rest] = heard.requests
  const [clause] = first?.intent.kind === 'cancel' ? (first.ranges ?? []) : []
  const asks = rest[0] && rest.every(({ intent }) => !intent.acts && intent.help.group !== 'Talk')
  return clause && asks && PAUSE.test(Line.words(line, clause)) ? { ...heard, requests: rest } : heard
}

/**
 * Whether the grammar's reading gives way to the classifier's, which is only ever a guess. It does where the classifier
 * is in no doubt, and the grammar's rests on shorthand or on open text, or strays from the subject of the conversation:
 * "max 5 a day" after an agent. An order to pay or to freeze, and a yes or a no, never give way.
 */
function isOverruled(reader: Reader, line: Line.Line, { pieces, requests }: ReturnType<typeof parse>): boolean {
  const { intents, dialogue, classifier = builtIn } = reader
  // With no draft to confirm, "pay it" is an order.
  const isIdle = ({ intent, guess }: Request): boolean =>
    intent.kind === 'confirm' && guess && !Dialogue.waitingTopic(dialogue)
  if (requests.every(isIdle) && line.tokens.some(({ word }) => word === 'pay' || word === 'send')) return true
  // The memo of "send 20 for the birthday cake to Dana" has taken in the payee.
  const lacksPayee = requests.some(
    ({ intent, frames: [frame] }) => intent.check && frame?.slots.memo && !Frame.given(frame).includes('payee'),
  )
  if (lacksPayee && seek({ line, scene: sceneOf(reader) }, 'to {known} {end}')) return true
  const [request, another] = requests.filter(({ intent }) => intent.help.group !== 'Talk')
  if (!request || another || request.intent.check || request.intent.urgent || request.intent.kind === 'cancel')
    return false
  const { sure, doubtful } = opinionIn(classifier, intents, line, dialogue)
  const subject = named(intents, dialogue?.subject)?.help.group
  if (sure === 'amend') return !doubtful && subject === 'Agents' && request.intent.help.group === 'Rules'
  const rival = named(intents, sure)
  if (!rival || doubtful || rival === request.intent || rival.kind === 'unknown') return false
  if (hasShorthand(pieces)) return true
  if (rival.help.group === 'Talk' || rival.help.group === request.intent.help.group) return false
  const captures = pieces.flatMap((piece) => piece.captures)
  const isOpen = captures.some(({ term }) => term === 'words' || term === 'sentence')
  if (
    isOpen &&
    request.intent.name !== 'forget' &&
    request.intent.acts &&
    (rival.kind === 'change' || line.text.includes('?'))
  )
    return true
  return request.intent.acts && rival.help.group === subject
}

/** Whether words that were taken for a stranger's name may be none: "my coding agent", "Raj next door". */
function isDescription(text: string, { memories }: Reader): boolean {
  const [first = '', ...rest] = text.toLowerCase().split(' ')
  return (
    DESCRIPTION.test(text) || (Contacts.fit(first, memories) === 'whole' && rest.length > 0 && rest.every(isEveryday))
  )
}

/**
 * Whether a guess is a change that only the classifier speaks for. Where that is in doubt, a button does less harm than
 * a wrong draft. An order has its own checks, and an alarm must not wait.
 */
function isUnbacked(request: Request): boolean {
  const { intent, ranges } = request
  const problem = obstacle(request)
  if (problem && !asks(problem)) return false
  return intent.acts && !ranges && !intent.check && !/^(?:freeze|reportFraud|aboutMe|cancel)$/.test(intent.name)
}

/** The pipeline: the grammar, then the dialogue, then the grammar again without typos, then the classifier. */
function hear(reader: Reader, text: string, typed: Line.Line): Heard {
  const { intents, classifier = builtIn } = reader
  if (!text.trim()) return { requests: [] }
  const first = parse(reader, typed)
  const described = first.requests.some((request) => isDescription(obstacle(request)?.text ?? '', reader))
  const loose = first.pieces.some(({ captures }) => captures.some(({ name }) => name === 'unsure'))
  const exact = first.complete && !loose && !described
  const button = chosen(reader, typed, exact)
  if (button) return { requests: [button] }
  const edited = editingOrder(reader, typed)
  if (edited) return edited
  const last = reader.dialogue?.last
  const open = reader.settled ? undefined : reader.dialogue
  const asSequel = (line: Line.Line): Heard | undefined => {
    const topics = [...new Set([last, Dialogue.waitingTopic(open)])]
    const [next] = topics.flatMap((topic) => (topic && sequel(intents, line, topic, sceneOf(reader))) ?? [])
    // To stop what is not yet signed is to drop it.
    const dropped = next && continuing(reader, line, [next])
    return dropped?.requests[0]?.intent.kind === 'cancel' ? dropped : next && { requests: [next], follows: true }
  }
  const next = asSequel(typed) ?? (exact ? undefined : withoutReason(reader, typed, asSequel))
  if (next) return next
  const overruled = first.complete && isOverruled(reader, typed, first)
  if (exact && !overruled)
    return (
      revision(intents, first.requests, open) ??
      continuing(reader, typed, first.requests) ?? { requests: first.requests.map((one) => inherit(typed, one)) }
    )
  // After a question, "Priya 20 lunch" is a new order, and no search for one.
  const isOrder =
    first.complete &&
    !named(intents, last?.intent)?.acts &&
    first.requests.some((one) => one.intent.check && !obstacle(one))
  const followed =
    isOrder && !reader.dialogue?.unfinished && last?.intent !== 'afford' ? undefined : following(reader, typed, false)
  if (followed && !followed.free) return followed

  const line = (first.complete ? undefined : respell(typed)) ?? typed
  const opinion = resting(
    reader,
    typed,
    unlessEmpty(reader, line, opinionIn(classifier, intents, line, reader.dialogue)),
    !first.requests.some(({ intent }) => intent.acts),
  )
  if ('requests' in opinion) return followed ?? following(reader, typed, true) ?? opinion
  const { alarm, near, rivals } = opinion
  const borne = alarm || first.requests.some(({ intent }) => intent.check) ? undefined : borneOut(reader, line, opinion)
  if (borne && [opinion.best, opinion.sure].includes(borne.intent.name)) return { requests: [borne], near }
  const sure = named(intents, opinion.sure)
  // Free text can take in a whole new question, as "a student" does in "is that a lot for a student".
  const asksAnew = sure && sure.name !== last?.intent && sure.kind !== 'unknown'
  if (followed && !alarm && !(asksAnew && line.tokens.length > SHORT)) return followed
  const changesSubject = alarm || (sure && !sure.acts && sure.kind !== 'unknown' && line.tokens.length > 1)
  const { pieces, requests, complete } = line === typed ? first : parse(reader, line)
  const answer =
    changesSubject || overruled || (complete && line !== typed) ? undefined : following(reader, typed, true)
  if (answer) return answer
  const meansOther = described && sure && !sure.check && (sure.help.group !== 'Talk' || sure.name === 'unsupported')
  const parsed = complete && !meansOther && !overruled
  const found = parsed
    ? requests.map((request) => ({ ...request, guess: true }))
    : guess({ intents, classifier, line, scene: sceneOf(reader), opinion }, pieces, complete ? [] : requests)
  const guesses = found.map((request) =>
    request.guess
      ? inherit(line, accepting(reader, found[1] ? request : byMainClause(classifier, line, request)))
      : request,
  )
  const revised = revision(intents, found, open) ?? restating(reader, line, found) ?? continuing(reader, line, guesses)
  // A doubtful guess that its slots do not bear out is only offered.
  const isBaseless = (request: Request): boolean =>
    !request.ranges &&
    Boolean(request.unused?.[0] || request.frames.some((frame) => Frame.obstacle(request.intent, frame)))
  if (borne && !revised && (!sure || guesses.every(isBaseless))) return { requests: [borne], near }
  if (!revised && reader.dialogue?.subject && opinion.doubtful && guesses.every(isBaseless))
    return { requests: [], alarm, near }
  if (!revised && !parsed && (opinion.faint || supposes(line)) && guesses[0] && guesses.every(isUnbacked))
    return { requests: [], alarm, near: [...new Set([guesses[0].intent.name, ...near])] }
  return { requests: guesses, ...revised, alarm, near, rivals: parsed ? [] : rivals }
}

/** The contacts that a message names by their whole names, whatever it says of them, or else its addresses. */
function contactsIn(line: Line.Line): Party[] {
  const all = contactsNamed(line)
  const addresses = line.tokens.flatMap(({ type, start, end }) =>
    type === 'payee' ? (Party.safeParse({ address: line.text.slice(start, end) }).data ?? []) : [],
  )
  return all[0] ? all : addresses
}

/** Reads a message with no model. It is pure, and never throws for any text. */
export function read(text: string, given: Reader): Reading {
  const dialogue = Dialogue.reduce(given.dialogue ?? Dialogue.EMPTY, { type: 'resumed', now: given.now })
  const reader = { ...given, dialogue }
  if (text.length <= MAX_MESSAGE && (text.match(BREAKS)?.length ?? 0) <= MAX_CLAUSES) {
    const line = Line.of(text, reader)
    const contacts = contactsIn(line)
    const whole = withoutPause(line, reconsider(reader, line, hear(reader, text, line)))
    const heard = pastPreamble(reader, line, whole, (rest) => hear(reader, rest.text, rest)) ?? whole
    return toReading(reader, text, {
      ...heard,
      near: suggested(reader, line, heard.near ?? []),
      subjects: namedIn(line, sceneOf(reader)),
      contacts,
      twoPeople: pointsAtAnother(line, contacts, dialogue.payee),
      figure: figureIn(line, contacts, sceneOf(reader)),
    })
  }
  const problem = { code: 'TOO_LARGE', message: TOO_LONG }
  return { intents: [{ intent: 'unknown', kind: 'refuse', certainty: 'exact', args: {}, problem }], dialogue }
}
