import { z } from 'zod'
import * as Line from '../../../intent/grammar/line.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { without } from '../../../intent/grammar/tokens.ts'
import { fitting } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Categories from '../../../ledger/categories.ts'
import { clauseOf, things } from './note.ts'
import { BOTH, type Which } from './which.ts'

// Reads the words by which a message names an entry, or points at one.

const BY_PLACE = /^(?:the )?(first|second|third)(?: one)?$/

/** Words in the place of an entry's name that name none: "he says they", "my share". */
const NO_NAME = /\b(?:he|she|they|it|says?|said|turns out)\b|^(?:share|part|half|wrong|date|amount)$/i

/** The slots that point at entries without naming them. */
export const pointing = {
  place: Slot.custom({
    schema: z.enum(['first', 'second', 'third']),
    read: (said) => BY_PLACE.exec(said.word('place') || said.word('which'))?.[1] as Which['place'],
    find: ['the (@: first|second|third) (one|entry|item)|the (@: first|second|third) (was|should)'],
  }),
  all: Slot.flag(
    'those|these|them|both|they|all (of (it|that)|three|four|five)|(it|that) all|everything|the lot|all|every|ones|entries',
  ),
  /** Set where "both" reaches past the latest draft, since that holds only one entry. */
  earlierToo: Slot.custom({
    schema: z.literal(true),
    read(said) {
      const { change } = said.scene
      return (
        (said.has('all') && BOTH.test(said.line.text) && change?.stage === 'waiting' && !change.frames[1]) || undefined
      )
    },
  }),
}

const SETTINGS =
  /\b(?:budget|limit|cap|reserve|rules?|goal|agent|bill|schedule|draft|contact|lead|debt|invoice|payments?|memory|note)\b/i

const EDITING = /^(?:delete|remove|erase|scrap|change|fix|correct|edit|update|move|file|tag|mark|label)$/

/**
 * The name in the clause that says what to do. A word of a later clause gives only the reason, as "client" does in
 * "delete yesterday's coffee, the client paid", and "tax" in "it was on the 29th, which matters for tax".
 */
function nameOf(said: Said, name: string): string | undefined {
  const { line, captures } = said
  const range = said.range(name)
  const others = captures.filter((capture) => capture.name !== name)
  const [anchor] = others.filter(({ start, end }) => end > start).sort((a, b) => a.start - b.start)
  const clause = anchor && clauseOf(line, anchor)
  if (!range || !clause || range.start < clause.end) return said.thing(name)
  const own = things(said, clause)
    .flatMap((thing) => without([thing], others))
    .map(({ start, end }) => ({ start: start + Number(EDITING.test(line.tokens[start]?.word ?? '')), end }))
    .find(({ start, end }) => start < end)
  if (own) return Line.written(line, own)
  const points = /\b(?:it|that)\b/.test(Line.words(line, clause))
  return points && !Categories.of(said.text(name)) && said.stranger(name) ? undefined : said.thing(name)
}

/** The words that name an entry. A sequel's may as well name a contact or a rule, and then they are no entry's. */
export function naming(find: string[]): Slot.Slot<string> {
  return {
    ...Slot.text(find),
    read(said, name) {
      const words = nameOf(said, name)?.replace(/(?: (?:twice|again))+$/i, '')
      if (BY_PLACE.test(said.word(name)) || NO_NAME.test(words ?? '')) {
        said.unsure = true
        return undefined
      }
      if (!words || !said.has('sequel')) return words
      return SETTINGS.test(words) || fitting(said.scene, ['contact', 'goal', 'agent', 'bill', 'lead'], words)[0]
        ? undefined
        : words
    },
  }
}

/** The entry that a topic on entries was about, for a request that only says "it". */
export function entryIn({ which, was, on, until, amount, saysWhat }: Record<string, unknown>): Which {
  // A correction may have changed the amount, and a new entry is known by its own.
  return (saysWhat && amount ? { which } : { which, was: was ?? amount, on, until }) as Which
}

/** For a sequel that counts only if it names an entry. */
export function ifNamed(_: unknown, { which }: Record<string, unknown>): Record<string, unknown> | undefined {
  return which ? {} : undefined
}
