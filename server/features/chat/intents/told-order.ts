import * as Contacts from '../../intent/grammar/contacts.ts'
import * as Line from '../../intent/grammar/line.ts'
import { Question } from '../../intent/grammar/question.ts'
import type { Said } from '../../intent/grammar/said.ts'
import { everywhere, seek } from '../../intent/grammar/seek.ts'
import type { Party } from '../../intent/party.ts'
import { orderSlots } from './order.ts'
import { isPaidFor } from './paid-for.ts'

// The payee and the memo of an order that is one clause of a longer sentence.

/** The payee of the second part of "send Bob 15 for lunch and 8 for coffee", or of "now the other 95", which name nobody. */
function samePayee(said: Said): Party | undefined {
  if (!said.scene.amended && said.scene.change?.intent === 'pay' && seek(said, 'the (other|remaining) {number}')) {
    said.unsure = true
    return said.scene.lastParty
  }
  const before = { start: 0, end: said.range('amount')?.start ?? 0 }
  const isSecond = /\d.* (?:and|then|,)(?: another)?$/.test(Line.words(said.line, before))
  if (!isSecond || said.scene.amended || !(said.has('memo') || said.has('when'))) return undefined
  const [only, another] = everywhere(said, '(pay|send|give|to) ({payee:known}|{payee:pronoun})')
  if (!only || another || everywhere(said, '{known}')[1]) return undefined
  said.unsure = true
  return only.partyIfAny()
}

/** An order's payee. In "Dana's invoice came, pay her 90", "her" is Dana. After "Dana's plumber" it need not be. */
function payeeOf(said: Said, name: string): Party | undefined {
  const [, owner = '', thing = ''] = /^(.+) 's (\S+)/.exec(said.stranger(name) ? said.word(name) : '') ?? []
  const [contact, another] = owner ? Contacts.find(owner, said.scene.memories).fits : []
  if (!contact || another || !seek(said, '(pay|send|give) {pronoun}'))
    return orderSlots.payee.read(said, name) ?? samePayee(said)
  if (!isPaidFor(thing) || /^(?:nanny|vet|band|tutor|cleaner|doctor|dentist|landlord)$/.test(thing))
    throw new Question(`Who should get it: ${contact.name}, or somebody else? Give me their name or their address.`)
  said.unsure = true
  return contact
}

/** Where the words after a "for" run on into the rest of the sentence, or name no thing. */
const NO_PURPOSE =
  / (?:so|because|bc|cos|cuz) .*|^(?:(?:me|us)(?: at .*)?|him|her|them|that|this|the rest .*|the same(?: thing)?|two|three|four|five|six)$/i

function purposeOf(said: Said, name: string): string | undefined {
  const text = orderSlots.memo.read(said, name)
  const isOwn = said.has('marked') || said.line.tokens[said.range(name)?.start ?? -1]?.type === 'quote'
  return isOwn ? text : text?.replace(NO_PURPOSE, '') || undefined
}

export const toldSlots: typeof orderSlots = {
  ...orderSlots,
  payee: { ...orderSlots.payee, read: payeeOf },
  memo: { ...orderSlots.memo, read: purposeOf },
}
