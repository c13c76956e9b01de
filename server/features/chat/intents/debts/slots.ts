import { z } from 'zod'
import { type Direction, PartyName } from '../../../../../shared/api/debts.ts'
import * as Contacts from '../../../intent/grammar/contacts.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { Said } from '../../../intent/grammar/said.ts'
import { holds, separates, terms } from '../../../intent/grammar/terms.ts'
import { type Range, without } from '../../../intent/grammar/tokens.ts'
import { nameOf } from '../../../intent/party.ts'
import { lastPerson } from '../../../intent/people.ts'
import { stems } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import { nameWithin, properNameIn } from './strangers.ts'

/** The other side of a debt need not be a contact. An everyday word in that place makes the sentence a guess. */
export function someone(slot = 'who'): string {
  return `({${slot}:known}|{${slot}:pronoun}|{${slot}:person}|{${slot}:quote}|[my|the] {${slot}:noun}|(unsure: {${slot}:payee}))`
}

export const WHO = someone()
export const I = '[i|we] [have] [just|also|already]'
export const SUM = '[another|(unsure: about|around|like|the [other|remaining|last])] {amount} [more]'
export const FOR = '[(for|on|from) {memo:phrase}]'
export const DEBT = '(debt|invoice|loan|iou|tab)'

const FAMILY = 'mum|mom|mother|dad|father|parents|brother|sister|aunt|uncle|gran|grandma|grandpa|cousin|boss|partner'

export const GROUP =
  /^(?:(?:any|some)(?:one|body)|either|neither|both|each|all|us|we|other people|everyone|everybody|others|guys|friends|people|ppl|peeps|folks|family|(?:room|flat|house|team)?mates|roomies|colleagues)$/i

/** "My cousin Marco" is Marco. */
const RELATION =
  /^(?:friend|buddy|cousin|brother|sister|aunt|uncle|neighbou?r|(?:room|flat|house|class)?mate|roomie|co-?worker|colleague|client) (?=\S)/i

/** The end of a firm's name, which is no second person. */
const FIRM = /^and (?:co|sons|partners|associates)$/

/** "Sam's mother" is somebody else, but the "him" after "Sam's payroll" is Sam. */
const KIN =
  /^(?:little|big|older|younger|m[ou]m|mother|dad|father|parents|brother|sister|son|daughter|kid|wife|husband|partner|boss|(?:girl|boy)?friend|[gb]f|cousin|\w*mate)$/

/** Whoever is taught or looked after is paid for by the contact: "I tutor Raj's kid". */
const CARING = /^(?:tutor\w*|taught|teach\w*|babys\w+|coach\w*|watch\w*|mind\w+)$/

/** The contacts that a message names, or names `before` a place, leaving out those that it names only for their kin. */
function contactsIn({ line }: Said, before?: number): string[] {
  const names = line.tokens.slice(0, before).flatMap((_, start) => {
    const { end } = (terms.mention?.(line, start)[0] && terms.known?.(line, start).at(-1)) ?? {}
    const owned = end ? line.tokens[line.tokens[end]?.word === "'s" ? end + 1 : end]?.word : undefined
    const { fits } = Contacts.find(end ? Line.written(line, { start, end }) : '', line.context.memories)
    return end && !KIN.test(owned ?? '') ? fits.map(({ name }) => name) : []
  })
  return [...new Set(names)]
}

/** Whom a pronoun means. With nobody, the slot stays empty: it is then filled with all those spoken of, or asked for. */
function referent(said: Said, slot: string): string | undefined {
  const { line, scene } = said
  const place = said.range(slot)?.start ?? 0
  const [contact, another] = contactsIn(said, place)
  if (contact && !another) return contact
  if (line.tokens.slice(0, place).some((_, at) => terms.mention?.(line, at)[0]))
    return Slot.orNothing(() => nameOf(said.payee(slot).party))
  const proper = scene.amended?.[slot] ? undefined : properNameIn(line)
  const isNamed = proper && proper.start < place
  // In "she paid for Hamilton, I owe her", the "she" came first.
  const opens = line.tokens.slice(0, proper?.start).some(({ word }) => /^(?:s?he|they)$/.test(word))
  if (isNamed && !opens) return Line.written(line, proper)
  const isPlural =
    /^(?:both|all|each)$/.test(line.tokens[said.range(slot)?.end ?? 0]?.word ?? '') && /^the[ym]$/.test(said.word(slot))
  if (isPlural || scene.subjects?.people?.[1]) return undefined
  return lastPerson(scene) ?? (scene.lastParty && nameOf(scene.lastParty))
}

/** A word with no verb is a name as the next in a list: "lent Jake 20 and Mike 35". */
function nextInList(said: Said): Range | undefined {
  const { line, scene } = said
  const end = said.range('amount')?.start ?? 0
  const start = end - 1
  const follows = line.tokens.slice(0, start).some(({ type }) => type === 'number') && separates(line.tokens[start - 1])
  const isName = follows && terms.word?.(line, start)[0] && !terms.purpose?.(line, start)[0]
  return isName && !scene.amended ? { start, end } : undefined
}

/**
 * Whether a name is to be taken for a contact's, as "Preeya" is for Priya. One with a letter changed, as in "Marta" and
 * "Maria", stays as typed, and so does one that the owner insists on. Either way it is a guess.
 */
function isMisspelt(said: Said, slot: string): boolean {
  const { memories, amended, subjects } = said.scene
  const typed = said.word(slot)
  const [near, another] = Contacts.find(typed, memories).fits.map(({ name }) => Contacts.keyOf(name))
  const meant = near?.split(' ').find((word) => Contacts.isMisspelt(typed, word))
  if (!meant || subjects?.people?.some((name) => Contacts.keyOf(name) === typed)) return false
  said.unsure = true
  const changed = [...typed].filter((letter, at) => letter !== meant[at])
  return !another && !amended?.[slot] && !(typed.length === meant.length && changed.length === 1)
}

/** A contact's own name, an address, or else the words as a name. */
export function nameIn(said: Said, slot: string): string | undefined {
  const range = said.range(slot)
  if (!range) return undefined
  const { line, scene } = said
  const [text, token] = [said.text(slot), line.tokens[range.start]]
  const { memories } = scene
  Contacts.assertNamed(line, range)
  if (Contacts.PRONOUN.test(text) && !Contacts.find(text, memories).sure) {
    said.unsure = true
    return referent(said, slot)
  }
  const isKnown =
    Contacts.find(text, memories).sure || Contacts.fit(said.word(slot), memories) || isMisspelt(said, slot)
  if (token?.type === 'payee' || (isKnown && token?.type !== 'quote')) return nameOf(said.payee(slot).party)
  if (token?.type === 'quote' || said.has('lender')) return capitalised(text)
  // "Sam's ticket" is about Sam, and in "Sam's vegetarian, so he owes less" the "'s" is "is".
  const [, stem = text.replace(/s$/, ''), owned = ''] = /^(.+?)['’]s (\S+)/.exec(text) ?? []
  const { fits, sure } = Contacts.find(stem, memories)
  if (fits[0] && sure && (!KIN.test(owned) || CARING.test(line.tokens[range.start - 1]?.word ?? ''))) {
    said.unsure = true
    return fits[0].name
  }
  if (fits[0] && owned) return text
  const spoken = scene.subjects?.people?.find((name) => `${name}s`.toLowerCase() === text.toLowerCase())
  if (spoken) {
    said.unsure = true
    return spoken
  }
  // Once it is known who is to pay, "for stock photos" says what for.
  if (scene.amended?.[slot] && line.tokens[range.start - 1]?.word === 'for') return undefined
  if (GROUP.test(said.thing(slot) ?? '')) throw new Question('Who exactly? Give me their names.')
  // The full stop of "Dr. Okafor" ends no sentence.
  const titled = { start: range.start, end: range.start + 3 }
  if (/^(?:dr|mrs?|ms|prof)\. \p{L}+$/iu.test(Line.written(line, titled)))
    return capitalised(Line.written(line, titled))
  const isArticle = /^(?:an?|the|my|our)$/.test(token?.word ?? '')
  const whole = { start: range.start + Number(isArticle), end: range.end }
  const tail = { start: range.end, end: range.end + 2 }
  const isPartner = /^& \p{Lu}/u.test(Line.written(line, tail)) && !terms.known?.(line, range.end + 1)[0]
  if (FIRM.test(Line.words(line, tail)) || isPartner)
    return capitalised(Line.written(line, { ...whole, end: range.end + 2 }))
  const name = nameWithin(line, whole)
  if (name?.start === whole.start && name.end === whole.end)
    return capitalised(Line.written(line, name).replace(RELATION, ''))
  said.unsure = true
  return name && nameAt(said, slot, name)
}

function nameAt({ line, scene }: Said, slot: string, range: Range): string | undefined {
  return nameIn(new Said(line, [{ name: slot, ...range }], scene), slot)
}

function isAfterVerb({ line, captures }: Said, slot: string): boolean {
  const { start = 0, term } = captures.findLast(({ name }) => name === slot) ?? {}
  return term === 'noun' && /ed$/.test(line.tokens[start - 1]?.word ?? '')
}

/** Where no finder has the name, it is the one that is written with capitals: "Northwind still hasn't paid". */
export function orProper(slot: Slot.Slot<string>): Slot.Slot<string> {
  return {
    ...slot,
    read(said, name) {
      const { line, scene } = said
      // In a message that writes a name with capitals, a bare word after a verb is none: "I invoiced late".
      const isBare = !said.has('worded') && /^\p{Ll}/u.test(said.text(name)) && isAfterVerb(said, name)
      const found = isBare && properNameIn(line) ? undefined : slot.read(said, name)
      const listed = found ? undefined : nextInList(said)
      if (listed) return nameAt(said, name, listed)
      // In a list, the name may be said once: "Raj owes me 15 for lunch and 20 for the cab".
      const isItem = /^(?:for|on)$/.test(line.tokens[said.range('amount')?.end ?? -1]?.word ?? '')
      const [contact, another] = found || scene.amended || !isItem ? [] : contactsIn(said)
      if (contact && !another) return contact
      const proper = found ? undefined : properNameIn(line)
      if (
        !proper ||
        holds(line, 'mention') ||
        !without(
          [proper],
          said.captures.filter(({ name }) => name === 'title'),
        )[0]
      )
        return found
      const before = line.tokens[proper.start - 1]?.word ?? ''
      if (scene.amended?.[name] && !/^(?:its|is|called|meant?|to)$/.test(before)) return undefined
      said.unsure = true
      return Line.written(line, proper)
    },
  }
}

/** A name that was typed with no capitals gets them. */
export function capitalised(name: string): string {
  return name === name.toLowerCase() ? name.replace(/(?<=^| )\p{Ll}/gu, (first) => first.toUpperCase()) : name
}

/** Two or more people. Those who are no contacts are taken only beside one who is, or before a verb in `then`. */
function namesPattern(then: string): string {
  const [known, any] = ['{@:known}', '({@:known}|{@:noun})']
  const rest = (one: string): string => `([,] {@:known}|, ${one})* [,] (many: and|or)`
  return `${known} (${rest(known)}|(, ${known})* , ${known} (many: ,)) ${known}|${any} ${rest(any)} ${any} [have] [both|all|each] ${then}`
}

/** Lets a slot take a list of people, each of whom gets a request of their own. */
export function several(slot: Slot.Slot<string>, then = '(owe|paid|settled|repaid)'): Slot.Slot<string> {
  return {
    ...slot,
    several: true,
    find: [namesPattern(then), ...slot.find],
    read(said, name) {
      const isEach = said.line.tokens.some(({ word }) => /^(?:each|both|apiece|all|everyone|everybody)$/.test(word))
      if (said.has('many') && said.has('amount') && !isEach)
        throw new Question(
          'Is that from each of them, or in all? Say it again with “each”, or with an amount for each.',
        )
      return slot.read(said, name)
    },
  }
}

/** Where a message names several people, the one who stands in this place is meant. */
export function chiefly(place: string, slot: Slot.Slot<string>): Slot.Slot<string> {
  return { ...slot, find: [place, ...slot.find] }
}

/** `places` are the patterns, with `@` for the slot's name, in which a name that is no contact's may stand. */
export function who(...places: string[]): Slot.Slot<string> {
  return Slot.custom({
    schema: PartyName,
    read: nameIn,
    find: [
      '{@:known} [,] not {known}',
      "(his|her|their) name (is|'s) ({@:proper}|{@:noun})|they are called {@:proper}",
      '{@:mention}',
      '{start} (@: he|she|they)',
      ...places,
      `(my|our) (@: ${FAMILY})`,
      '{@:pronoun}',
      '{@:person}',
      '(@: they|their)',
    ],
    answer: '[to|from|with|it is] {@:payee}',
  })
}

/** The same, where "it" or "the rest" may stand for the debt that was last spoken of. */
export function whose(...places: string[]): Slot.Slot<string> {
  const slot = who(...places)
  return {
    ...slot,
    find: [...slot.find, '(that: it|that one|the rest)'],
    read: (said, name) => (said.has('that') ? lastPerson(said.scene) : nameIn(said, name)),
  }
}

const figure = Slot.amount({ find: ['{@:money}', '{@:figure}', '{@:number}'] })
const ANY_DEBT = /\b(?:bill|total|amount|split|price|cost|sum|debt|invoice|loan|rate|whole|figure|share|one)\b/

/** Whether a correction names something that the debt knows nothing of: "make the birthday money 30", after a cake. */
function isForAnother(said: Said, name: string): boolean {
  const before = Line.words(said.line, { start: 0, end: said.range(name)?.start ?? 0 })
  const [, thing] = /\b(?:make|change) (?:the|my) ((?:\w+ ?){1,3}?)(?: to)?$/.exec(before) ?? []
  if (!thing || !said.scene.amended?.memo || ANY_DEBT.test(thing)) return false
  const held = stems(JSON.stringify(said.scene.amended))
  return !stems(thing).some((stem) => held.includes(stem))
}

export const amount: typeof figure = {
  ...figure,
  read: (said, name) => (isForAnother(said, name) ? undefined : figure.read(said, name)),
}

/** Which way the money goes, from the captures `in` and `out`. */
export function direction(find: readonly string[]): Slot.Slot<Direction> {
  return Slot.custom({
    schema: z.enum(['in', 'out']),
    read: (said) => (said.has('out') ? 'out' : said.has('in') ? 'in' : undefined),
    find,
  })
}
