import type { Address } from 'viem'
import type { Context } from '../context.ts'
import * as Line from './line.ts'
import { Question } from './question.ts'
import { isSlip } from './slip.ts'
import * as Tokens from './tokens.ts'

export type Contact = { name: string; address: Address }
type Memories = Context['memories']
type Index = Record<'whole' | 'part', Map<string, Contact[]>>

/** What may stand before a name without being part of it. */
export const TITLE =
  /^(?:(?:my|our|the) (?:friend |buddy |brother |sister |cousin )?|(?:mrs?|ms|miss|dr|prof) (?:\. )?)/

const indexes = new WeakMap<Memories, Index>()

/** A name as tokens spell it. */
export function keyOf(name: string): string {
  return Tokens.split(Tokens.clean(name))
    .map(({ word }) => word)
    .join(' ')
}

function indexOf(memories: Memories): Index {
  const known = indexes.get(memories)
  if (known) return known
  const index: Index = { whole: new Map(), part: new Map() }
  for (const { kind, value } of memories) {
    if (kind !== 'contact') continue
    const contact = { name: value.name, address: value.address } as Contact
    const words = keyOf(contact.name).split(' ')
    const file = (map: Map<string, Contact[]>, key: string): unknown =>
      map.get(key)?.push(contact) ?? map.set(key, [contact])
    file(index.whole, words.join(' '))
    for (const word of new Set(words)) file(index.part, word)
  }
  indexes.set(memories, index)
  return index
}

/** Whether these words, as tokens spell them, are a contact's whole name, one word of it, or neither. */
export function fit(words: string, memories: Memories): keyof Index | undefined {
  const { whole, part } = indexOf(memories)
  return whole.has(words) ? 'whole' : part.has(words) ? 'part' : undefined
}

/** A word with the spellings of each sound made one. */
function sound(word: string): string {
  return word
    .replace(/ee|ie|ey$|y/g, 'i')
    .replace(/ph/g, 'f')
    .replace(/ck|c(?![ehi])/g, 'k')
    .replace(/(?<=[aeiou])h$/, '')
    .replace(/(.)\1+/g, '$1')
}

/** Whether a name was typed with a slip of the fingers, or as it sounds: "Preeya" for "Priya", "Danna" for "Dana". */
export function isMisspelt(typed: string, name: string): boolean {
  if (Math.abs(typed.length - name.length) > 2) return false
  return (
    isSlip(typed, name) || (typed !== name && typed[0] === name[0] && name.length > 2 && sound(typed) === sound(name))
  )
}

/** The contacts that a name could mean. Only a whole name is `sure`; a part of one or a typo is not. */
export function find(name: string, memories: Memories): { fits: Contact[]; sure: boolean } {
  const { whole, part } = indexOf(memories)
  const key = keyOf(name)
  const bare = key.replace(TITLE, '')
  const named = whole.get(key) ?? whole.get(bare) ?? whole.get(key.replace(/^(?:my|our|the) /, ''))
  if (named) return { fits: named, sure: true }
  // "Danas" may be Dana's, and "my grandson Sam" may be Sam.
  const parted =
    part.get(bare) ?? whole.get(bare.replace(/(?<=...)s$/, '')) ?? whole.get(key.replace(/^(?:my|our) \S+ /, ''))
  if (parted) return { fits: parted, sure: false }
  const near = new Set<Contact>()
  for (const names of [whole, part])
    for (const known of names.keys())
      if (isMisspelt(bare, known)) for (const one of names.get(known) ?? []) near.add(one)
  return { fits: [...near], sure: false }
}

/** The words that stand for whoever was last spoken of, as they are written: "she's" is one word. */
export const PRONOUN =
  /^(?:(?:s?he|they)(?:['’](?:s|d|ll|re|ve))?|s?hes|him|hers?|his|them|their|(?:that|(?:the )?same) (?:address|wallet|person|guy|payee))$/i

/** Words for somebody's relative or associate. "His mum" is not the owner's contact of that name. */
export const KIN =
  /^(?:m[ou]m|mother|dad|father|parents|brother|sister|aunt|uncle|gran|grand\w+|cousin|boss|partner|landlord|son|daughter|kids?|wife|husband|(?:girl|boy)?friend|[gb]f|\w*mate)$/

/** Asks for a name where the words for a payee are those of "his mum". */
export function assertNamed(line: Line.Line, range: Tokens.Range | undefined): void {
  const phrase = range && { start: Math.max(0, range.start - 1), end: range.end }
  const [, kin = ''] = /^(?:his|her|their) (.+)$/.exec(phrase ? Line.words(line, phrase) : '') ?? []
  if (phrase && KIN.test(kin)) throw new Question(`Who is “${Line.written(line, phrase)}”? Give me their name.`)
}
