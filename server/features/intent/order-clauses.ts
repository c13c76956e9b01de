import { LEAD } from './follow-up.ts'
import type * as Frame from './frame.ts'
import * as Line from './grammar/line.ts'
import { compile, whole } from './grammar/pattern.ts'
import { Said } from './grammar/said.ts'
import { holds, terms } from './grammar/terms.ts'
import type { Heard } from './heard.ts'
import { type Reader, sceneOf } from './reader.ts'
import { named } from './request.ts'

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

/** A guess at an intent, with a frame for each set of slots. */
export function asking(reader: Reader, name: string, ...all: Slots[]): Heard | undefined {
  const intent = named(reader.intents, name)
  const frames = all.map((slots) => ({ slots, faults: {} }))
  return intent && { requests: [{ intent, frames, guess: true, scene: sceneOf(reader) }], follows: true }
}
