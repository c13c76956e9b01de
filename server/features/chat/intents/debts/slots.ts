import { z } from 'zod'
import { type Direction, Memo, PartyName } from '../../../../../shared/api/debts.ts'
import * as Contacts from '../../../intent/grammar/contacts.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { nameOf } from '../../../intent/party.ts'
import * as Slot from '../../../intent/slot.ts'
import { dateOf } from '../ledger/record.ts'

/** The other side of a debt need not be a contact. An everyday word in that place makes the sentence a guess. */
export function someone(slot = 'who'): string {
  return `({${slot}:known}|{${slot}:pronoun}|{${slot}:person}|{${slot}:quote}|[my|the] {${slot}:noun}|(unsure: {${slot}:payee}))`
}

export const WHO = someone()
export const I = '[i|we] [have] [just|also|already]'
export const SUM = '[another|(unsure: about|around|like)] {amount} [more]'
export const FOR = '[(for|on|from) {memo:phrase}]'
export const DAY = '[[on] {date:past}]'
export const DUE = '[[,] [it is] (due [on|by]|by|until|payable [by]) {due:date}]'
export const DEBT = '(debt|invoice|loan|iou|tab)'

const GROUP =
  /^(?:everyone|everybody|others|guys|friends|people|family|(?:room|flat|house|team)?mates|roomies|colleagues)$/i

/** A contact's own name, an address, or else the words as a name. */
export function nameIn(said: Said, slot: string): string | undefined {
  if (!said.has(slot)) return undefined
  const [text, token] = [said.text(slot), said.line.tokens[said.range(slot)?.start ?? 0]]
  const { memories } = said.scene
  // A name that is one letter off a contact's may be somebody else, so it is kept as typed.
  const isKnown = Contacts.find(text, memories).sure || Contacts.fit(said.word(slot), memories)
  if (token?.type === 'payee' || Contacts.PRONOUN.test(text) || (isKnown && token?.type !== 'quote'))
    return nameOf(said.payee(slot).party)
  const name = said.thing(slot) ?? text
  if (GROUP.test(name)) throw new Question('Who exactly? Give me their names.')
  return name === name.toLowerCase() ? name.replace(/(?<=^| )\p{Ll}/gu, (first) => first.toUpperCase()) : name
}

/** `places` are the patterns, with `@` for the slot's name, in which a name that is no contact's may stand. */
export function who(...places: string[]): Slot.Slot<string> {
  return Slot.custom({
    schema: PartyName,
    read: nameIn,
    find: ['{@:mention}', ...places, '{@:pronoun}', '{@:person}'],
    answer: '[to|from|with|it is] {@:payee}',
  })
}

export const amount = Slot.amount({ find: ['{@:money}', '{@:figure}', '{@:amount}'] })

export const memo = Slot.custom({
  schema: Memo,
  read: (said) => said.text('memo') || undefined,
  find: ['{memo:quote}', '(for|on) (memo: [a|an|the|my|her|his|our] {topic})'],
})

export const due = Slot.custom({
  schema: z.iso.date(),
  read: (said, name) => said.deadline(name),
  find: ['(due [date] [is|on|by|to]|by|before|until|payable) {@:date}'],
})

export const date = Slot.custom({ schema: z.iso.date(), read: dateOf, find: ['[on] {date:past}'] })

/** Which way the money goes, from the captures `in` and `out`. */
export function direction(find: readonly string[]): Slot.Slot<Direction> {
  return Slot.custom({
    schema: z.enum(['in', 'out']),
    read: (said) => (said.has('out') ? 'out' : said.has('in') ? 'in' : undefined),
    find,
  })
}
