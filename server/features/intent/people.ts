import type { Scene } from './context.ts'
import type { Frame } from './frame.ts'
import * as Contacts from './grammar/contacts.ts'
import type * as Line from './grammar/line.ts'
import { terms } from './grammar/terms.ts'
import { nameOf, Party } from './party.ts'
import type { Request } from './request.ts'

// The people whom the conversation is on. They go by name, since they need not be contacts.

const PLURAL = /\b(?:they|them|their|both|everyone|everybody)\b/i
const PRONOUN = /\b(?:s?he|him|her|his|they|them|their)\b/i
const ON_DEBTS = /debt|owe|split|invoice|lead|lend|settle|requestMoney/i

function namesIn({ intent, frames }: Request): string[] {
  return frames.flatMap(({ slots }) => {
    const { who, payer, others, client, name, payee } = slots
    const party = Party.safeParse(payee).data
    const own = intent.help.group === 'Payees' ? (name ?? (party ? undefined : payee)) : undefined
    // A debt that is given another name is with that person from then on.
    const renamed = intent.name === 'editDebt' ? name : undefined
    return [renamed ?? who ?? payer ?? others ?? client ?? own ?? (party && nameOf(party))]
      .flat()
      .filter((one) => typeof one === 'string')
  })
}

/** The contact whom a note such as "Dana's rate is 45" is about. */
function ownerIn(request: Request | undefined): string[] {
  const [, owner] = /(\p{L}+)['’]s /u.exec(String(request?.frames[0]?.slots.note ?? '')) ?? []
  const { fits, sure } = Contacts.find(owner ?? '', request?.scene.memories ?? [])
  return owner && sure ? fits.map(({ name }) => name) : []
}

/** Whom a message spoke of: those in its request, or else the contacts that it names. Undefined if nobody. */
export function peopleOf(request: Request | undefined, contacts: Party[] = []): string[] | undefined {
  const names = request ? namesIn(request) : []
  const people = [...new Set(names[0] ? names : contacts[0] ? contacts.map(nameOf) : ownerIn(request))]
  return people[0] ? people : undefined
}

/** The one person whom "she" can mean. */
export function lastPerson({ subjects }: Scene): string | undefined {
  const [one, another] = subjects?.people ?? []
  return another ? undefined : one
}

/** Whether a message names somebody new, and points back as well: "pay her once Acme pays", "pay Dana 30 for covering for him". */
export function pointsAtAnother(line: Line.Line, [named]: Party[], before: Party | undefined): boolean {
  if (!named || !before || nameOf(named) === nameOf(before)) return false
  const nameAt = line.tokens.findIndex((_, at) => terms.known?.(line, at)[0])
  return line.tokens.some(({ word }, at) => {
    const endsPhrase = line.tokens[at - 1]?.word === 'for' && line.tokens[at + 1]?.type !== 'word'
    return /^(?:him|her)$/.test(word) && (at < nameAt || endsPhrase) && line.tokens[nameAt]?.type !== 'payee'
  })
}

/** Whom a payment to "her" goes to after a message. Null if it spoke of several, or of somebody who is no contact. */
export function payeeAfter(request: Request | undefined, contacts: Party[] = []): Party | null | undefined {
  const [person, another] = peopleOf(request, contacts) ?? []
  const own = Object.values(request?.frames.at(-1)?.slots ?? {}).flatMap((value) => Party.safeParse(value).data ?? [])
  if (own[0] || !person) return own[0]
  // "Dana's mother" is not Dana, so no payment rests on that.
  if (!contacts[0] && ownerIn(request)[0]) return null
  const { fits, sure } = Contacts.find(person, request?.scene.memories ?? [])
  const known = [...contacts, request?.scene.lastParty ?? [], sure ? fits : []].flat()
  return (!another && known.find((party) => nameOf(party) === person)) || null
}

/** A change that names nobody is about those who were just spoken of: "settle up", "they have both paid". */
export function withPeople(text: string, request: Request, contacts: Party[] = []): Request {
  const { intent, frames, scene, guess } = request
  const [frame, another] = frames
  const people = scene.subjects?.people ?? []
  const { who } = intent.slots
  if (!guess || !who || !frame || another || !people[0] || 'who' in frame.slots || 'who' in frame.faults) return request
  // The message names somebody else, in words that no finder took.
  if (contacts.some((contact) => !people.includes(nameOf(contact)))) return request
  // An entry in the ledger needs nobody, so it is theirs only if it says so.
  if (/^record/.test(intent.name) && !PRONOUN.test(text)) return request
  const meansAll = who.several && PLURAL.test(text)
  const invoicesThat = intent.name === 'sendInvoice' && /\b(?:it|that)\b/i.test(text)
  const isAboutThem = people[1]
    ? meansAll
    : (ON_DEBTS.test(scene.last?.intent ?? '') || invoicesThat) &&
      !/\b(?:every(?:one|body)|them (?:both|all)|(?:both|all) of them)\b/i.test(text)
  if (!isAboutThem || !(intent.acts || intent.name === 'requestMoney')) return request
  return { ...request, frames: people.map((who): Frame => ({ ...frame, slots: { ...frame.slots, who } })) }
}
