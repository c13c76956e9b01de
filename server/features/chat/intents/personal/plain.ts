import type * as Line from '../../../intent/grammar/line.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { terms } from '../../../intent/grammar/terms.ts'
import { set } from '../../../intent/grammar/tokens.ts'
import type * as Slot from '../../../intent/slot.ts'

// Free text at the end of a pattern can swallow a condition, a date or a remark: "save for it instead", "set aside 50
// for Rome if I get paid". So it is exact only as a plain noun phrase.

const MAX_WORDS = 7
const JOINERS = set(`a an the my our some 's of for to at in on with from`)
/** Words that the grammar knows from questions, and that also name things. */
const NOUNS =
  set(`new used old big second first day days year weekend night credit bank card job gig project payment vault
  wallet account money cash expenses costs bill bills subscription goal time quick financial finances play land free`)
const ASIDES = set(`because cos unless while when whenever though although later someday sometime eventually perhaps
  hopefully anyway otherwise rather either neither mine one ones`)

/** Whether the word at a place can be part of what something is called. */
export function isNaming(line: Line.Line, at: number): boolean {
  const { type, word = '', start, end } = line.tokens[at] ?? {}
  if (type === 'quote' || NOUNS.has(word)) return true
  if (type !== 'word' || ASIDES.has(word) || terms.future?.(line, at)[0]) return false
  return Boolean(terms.thing?.(line, at)[0]) || /^\p{Lu}\p{Ll}{2}/u.test(line.text.slice(start, end))
}

function isPlain(said: Said, name: string): boolean {
  const { line } = said
  const { start = 0, end = 0 } = said.range(name) ?? {}
  const isStored = ['goal', 'lead', 'bill'].some((kind) => terms[kind]?.(line, start).some((one) => one.end === end))
  const fits = line.tokens
    .slice(start, end)
    .every(({ word }, at) => isNaming(line, start + at) || (JOINERS.has(word) && start + at < end - 1))
  return isStored || (fits && end - start <= MAX_WORDS)
}

/** A slot of free text that makes its request a draft, unless the text is a plain noun phrase. */
export function plainly<One extends Slot.Slot<string>>(slot: One): One {
  return {
    ...slot,
    read(said, name) {
      said.unsure ||= !isPlain(said, name)
      return slot.read(said, name)
    },
  }
}
