import type { Topic } from './dialogue.ts'
import { interpret } from './exact.ts'
import { followUp, LEAD } from './follow-up.ts'
import type * as Frame from './frame.ts'
import { cover } from './grammar/cover.ts'
import * as Line from './grammar/line.ts'
import { compile, whole } from './grammar/pattern.ts'
import { Said } from './grammar/said.ts'
import { everywhere, seek } from './grammar/seek.ts'
import { holds, terms } from './grammar/terms.ts'
import type { Heard } from './heard.ts'
import { type Reader, sceneOf, topicsOf } from './reader.ts'
import { named, type Request } from './request.ts'
import { sequel } from './sequel.ts'

// Follow-ups on an order are read a clause at a time, since most come with a reason.

const ASIDE =
  /^(?:(?:(?:ok|oh|no|wait|actually|sorry|oops|hmm|hang on|hold on|ugh|argh|crap|damn|yeah|yes|good|great|hm|thanks|please|lol)(?: |$))*$|(?:(?:ok|oh|hm+|actually|wait|sorry|turns out|apparently) )*(?:i(?! (?:want|need|would))|we|s?he|they|it|that|there|his|her|their|my|only for|stop (?:it )?then$)\b)/

type Slots = Frame.Frame['slots']

export function matched(reader: Reader, line: Line.Line, pattern: string): Said | undefined {
  const captures = whole(
    compile(
      `${LEAD} [hang on|hold on] (${pattern}) (instead|then|too|as well|please|again|actually|sorry|lol|?|.|!)*`,
      terms,
    ),
    line,
  )
  return captures && new Said(line, captures, sceneOf(reader))
}

/** Whether a clause is only a lead-in or a reason, and so asks for nothing of its own. */
function isAside(clause: Line.Line): boolean {
  const words = Line.words(clause)
  return ASIDE.test(words) && !holds(clause, 'number') && !holds(clause, 'known')
}

/** What `read` makes of a message's clauses. Empty if it cannot read one that is no aside. */
export function inClauses<Found>(line: Line.Line, read: (clause: Line.Line) => Found | undefined): Found[] {
  const all = read(line)
  if (all) return [all]
  const clauses = line.text
    .split(
      /[,.;!](?!\d)| - | and | but | because | since | cos | cause | cuz | bc | so (?=i |s?he |stop )|(?<=\d) (?=(?:s?he|they)(?:['’]?s)? (?!owe))/i,
    )
    .map((text) => Line.of(text.trim(), line.context))
  const found = clauses.map(read)
  return clauses.every((clause, at) => found[at] ?? isAside(clause)) ? found.flatMap((one) => one ?? []) : []
}

/** What "make it …" with these words would ask of a topic. */
export function changedBy(reader: Reader, words: string, topic: Topic): Request | undefined {
  return followUp(reader.intents, Line.of(`make it ${words}`, reader), topic, sceneOf(reader), false)?.request
}

/** A request as a guess that takes the place of its topic, if that waits. */
export function replacing(topic: Topic, request: Request): Heard {
  const replaces = topic.stage === 'waiting' ? topic : undefined
  return { requests: [{ ...request, guess: true }], follows: true, replaces }
}

/** A guess at an intent, with a frame for each set of slots. */
export function asking(reader: Reader, name: string, ...all: Slots[]): Heard | undefined {
  const intent = named(reader.intents, name)
  const frames = all.map((slots) => ({ slots, faults: {} }))
  return intent && { requests: [{ intent, frames, guess: true, scene: sceneOf(reader) }], follows: true }
}

const SPARED = `(clause: (,|.|;|-|and|but) [and|but] ({payee:known} ['s] (can|will have to) wait [a (bit|while)|for now|(until|till) {future}]
  |i will (do|pay|sort|get to) {payee:known} (later|another (day|time)|next time)))`

/** In "pay Raj back now, Sam can wait", the second clause orders nothing. The first is read by itself, as a guess. */
export function sparing(reader: Reader, line: Line.Line): Heard | undefined {
  const [{ intents }, scene, [last]] = [reader, sceneOf(reader), topicsOf(reader)]
  const spared = seek({ line, scene }, SPARED)
  const clause = spared?.range('clause')
  if (!clause || line.tokens.slice(clause.end).some(({ word }) => !/^[.!]$/.test(word))) return undefined
  const order = Line.of(line.text.slice(0, line.tokens[clause.start]?.start), reader)
  const names = everywhere({ line: order, scene }, '{payee:known}').map((one) => one.word('payee'))
  if (!names[0] || names.includes(spared?.word('payee') ?? '')) return undefined
  const [next, pieces] = [last && sequel(intents, order, last, scene), cover(order, intents)]
  const [request, more] = next ? [next] : pieces.some(({ gap }) => gap) ? [] : interpret(intents, order, pieces, scene)
  return request?.intent.check && !more ? { requests: [{ ...request, guess: true }] } : undefined
}
