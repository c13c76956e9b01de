import { MAX_MESSAGE } from '../../../shared/api/chat.ts'
import * as Name from '../../../shared/reading/name.ts'
import type { Context, Scene } from './context.ts'
import * as Dialogue from './dialogue.ts'
import { interpret } from './exact.ts'
import { find } from './finders.ts'
import { type FollowUp, followUp } from './follow-up.ts'
import * as Contacts from './grammar/contacts.ts'
import { cover, type Piece } from './grammar/cover.ts'
import * as Dates from './grammar/dates.ts'
import * as Line from './grammar/line.ts'
import { terms } from './grammar/terms.ts'
import { respell } from './grammar/typos.ts'
import { guess } from './guess.ts'
import type { Intent } from './intent.ts'
import { unlessNegated } from './negation.ts'
import { builtIn, type Classifier, opinionIn } from './opinion.ts'
import { Party } from './party.ts'
import { type Heard, type Reading, toReading } from './reading.ts'
import { inherit, revision, spellOut } from './reference.ts'
import { named, obstacle, type Request } from './request.ts'
import { sequel } from './sequel.ts'

/** All that a reading depends on, besides the text. */
export type Reader = Context & {
  intents: readonly Intent[]
  dialogue?: Dialogue.Dialogue
  /** Set if what the dialogue left waiting has since been signed or approved on its card. */
  settled?: boolean | undefined
  /** Stands in for the built-in classifier. */
  classifier?: Classifier
}

const SHORT = 4
const MAX_CLAUSES = 150
const BREAKS = /(?:[;!?…\r\n\u2028&]|[,.](?!\d)|\s[-–—]|\b(?:and|then|but)\b)+/gi
const DESCRIPTION = /^(?:(?:my|our|the) |myself$)/i
const TOO_LONG = `That is too long: a message can have ${MAX_MESSAGE.toLocaleString('en')} characters, in ${MAX_CLAUSES} clauses.`

/** What the grammar makes of a line. `complete` is set when it left no word unread. */
export function parse(reader: Reader, line: Line.Line): { pieces: Piece[]; requests: Request[]; complete: boolean } {
  const pieces = cover(line, reader.intents)
  const requests = interpret(reader.intents, line, pieces, sceneOf(reader))
  return { pieces, requests, complete: requests.length > 0 && pieces.every(({ gap }) => !gap) }
}

export function sceneOf(reader: Reader): Scene {
  const { chainId, token, now, timeZone, memories, dialogue } = reader
  return {
    chainId,
    token,
    now,
    timeZone,
    memories,
    today: Dates.local(reader).toPlainDate(),
    lastParty: dialogue?.payee,
  }
}

/** A tap on a suggestion sends its label. If it was offered for a message, that message is read as its intent. */
function chosen(reader: Reader, text: string, exact: boolean): Request | undefined {
  const intent = reader.intents.find(({ help }) => Name.key(help.label) === Name.key(text))
  const offer = reader.dialogue?.offer
  const offered = intent && offer?.intents.includes(intent.name) && Object.keys(intent.slots).length > 0
  if (!intent || (exact && !offered)) return undefined
  const line = Line.of(offered && offer ? offer.text : '', reader)
  return find(reader.intents, intent, line, [{ start: 0, end: line.tokens.length }], sceneOf(reader))
}

/** The message as a follow-up to the last topic or, failing that, as a guess at finishing the one before. */
function following(reader: Reader, line: Line.Line, widely: boolean): (Heard & Pick<FollowUp, 'free'>) | undefined {
  const { last, unfinished } = reader.dialogue ?? {}
  for (const topic of [last, widely ? undefined : unfinished]) {
    const found: FollowUp | undefined = topic && followUp(reader.intents, line, topic, sceneOf(reader), widely)
    if (!found) continue
    const request = topic === last ? found.request : { ...found.request, guess: true }
    return { requests: [request], follows: true, replaces: found.replaces && topic, free: found.free }
  }
  return undefined
}

/** A correction at the end of other words: "too much, make it 600". */
function correcting(reader: Reader, line: Line.Line): Heard | undefined {
  const start = line.tokens.findLastIndex(({ word }, at) => /^[,.!;]$/.test(word) && at < line.tokens.length - 1) + 1
  const end = Line.of(Line.written(line, { start, end: line.tokens.length }), reader)
  const corrects = start > 0 && /^(?:make|change|i (?:mean|meant))\b/.test(Line.words(end, { start: 0, end: 2 }))
  const heard = corrects && reader.dialogue?.last?.stage === 'waiting' ? following(reader, end, false) : undefined
  return heard?.replaces ? heard : undefined
}

/** A guess at a message whose "it" is an agent or a goal, if it then asks for something that is about one. */
function aboutLast(reader: Reader, typed: Line.Line): Request | undefined {
  const { intents, dialogue, classifier = builtIn } = reader
  const { line, slot = '' } = spellOut(intents, typed, dialogue?.last ?? dialogue?.unfinished) ?? {}
  const intent = line && named(intents, opinionIn(classifier, intents, line, dialogue).sure)
  if (!line || !intent?.slots[slot]) return undefined
  return unlessNegated(
    intents,
    line,
    find(intents, intent, line, [{ start: 0, end: line.tokens.length }], sceneOf(reader)),
  )
}

/** The pipeline: the grammar, then the dialogue, then the grammar again without typos, then the classifier. */
function hear(reader: Reader, text: string, typed: Line.Line): Heard {
  const { intents, classifier = builtIn } = reader
  const first = parse(reader, typed)
  // In "give my coding agent 20 a day", the words that the grammar took for a stranger's name may be no name at all.
  const described = first.requests.some((request) => DESCRIPTION.test(obstacle(request)?.text ?? ''))
  const loose = first.pieces.some(({ captures }) => captures.some(({ name }) => name === 'unsure'))
  const exact = first.complete && !loose && !described
  const button = chosen(reader, text, exact)
  if (button) return { requests: [button] }
  const last = reader.dialogue?.last
  const next = last && sequel(intents, typed, last, sceneOf(reader))
  if (next) return { requests: [next], follows: true }
  const open = reader.settled ? undefined : reader.dialogue
  if (exact) return revision(intents, first.requests, open) ?? { requests: first.requests }
  const followed: ReturnType<typeof following> = following(reader, typed, false) ?? correcting(reader, typed)
  if (followed && !followed.free) return followed

  const line = (first.complete ? undefined : respell(typed)) ?? typed
  const opinion = opinionIn(classifier, intents, line, reader.dialogue)
  const { alarm, near } = opinion
  const sure = named(intents, opinion.sure)
  // Free text can take in a whole new question, as "a student" does in "is that a lot for a student".
  const asksAnew = sure?.name === 'advice' || sure?.kind === 'help' || sure?.kind === 'opportunities'
  if (followed && !alarm && !(asksAnew && line.tokens.length > SHORT)) return followed
  const changesSubject = alarm || (sure && !sure.acts && sure.kind !== 'unknown' && line.tokens.length > 1)
  const { pieces, requests, complete } = line === typed ? first : parse(reader, line)
  const answer = changesSubject || (complete && line !== typed) ? undefined : following(reader, typed, true)
  if (answer) return answer
  const referring = complete && !described ? undefined : aboutLast(reader, line)
  if (referring) return { requests: [referring], follows: true, alarm }
  const meansOther = described && sure && !sure.check && (sure.help.group !== 'Talk' || sure.name === 'unsupported')
  const guesses =
    complete && !meansOther
      ? requests.map((request) => ({ ...request, guess: true }))
      : guess({ intents, classifier, line, scene: sceneOf(reader), opinion }, pieces, complete ? [] : requests)
  const revised = revision(intents, guesses, open)
  return { requests: guesses.map((request) => inherit(intents, line, request, last)), ...revised, alarm, near }
}

/** The contacts that a message names by their whole names, whatever it says of them, or else its addresses. */
function contactsIn(line: Line.Line): Party[] {
  const all = line.tokens.flatMap((_, start) =>
    (terms.mention?.(line, start) ?? []).flatMap(({ end }) => {
      const { fits, sure } = Contacts.find(Line.written(line, { start, end }), line.context.memories)
      return sure ? fits : []
    }),
  )
  const addresses = line.tokens.flatMap(({ type, start, end }) =>
    type === 'payee' ? (Party.safeParse({ address: line.text.slice(start, end) }).data ?? []) : [],
  )
  return all[0] ? [...new Set(all)] : addresses
}

/** Reads a message with no model. It is pure, and never throws for any text. */
export function read(text: string, given: Reader): Reading {
  const dialogue = Dialogue.reduce(given.dialogue ?? Dialogue.EMPTY, { type: 'resumed', now: given.now })
  const reader = { ...given, dialogue }
  if (text.length <= MAX_MESSAGE && (text.match(BREAKS)?.length ?? 0) <= MAX_CLAUSES) {
    const line = Line.of(text, reader)
    return toReading(reader, text, { ...hear(reader, text, line), contacts: contactsIn(line) })
  }
  const problem = { code: 'TOO_LARGE', message: TOO_LONG }
  return { intents: [{ intent: 'unknown', kind: 'refuse', certainty: 'exact', args: {}, problem }], dialogue }
}
