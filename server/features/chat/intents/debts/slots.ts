import { z } from 'zod'
import { type Direction, Memo, PartyName } from '../../../../../shared/api/debts.ts'
import * as Contacts from '../../../intent/grammar/contacts.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { holds } from '../../../intent/grammar/terms.ts'
import { nameOf } from '../../../intent/party.ts'
import { lastPerson } from '../../../intent/people.ts'
import * as Slot from '../../../intent/slot.ts'
import { dateOf } from '../ledger/record.ts'
import { deadline } from '../personal/deadline.ts'

/** The other side of a debt need not be a contact. An everyday word in that place makes the sentence a guess. */
export function someone(slot = 'who'): string {
  return `({${slot}:known}|{${slot}:pronoun}|{${slot}:person}|{${slot}:quote}|[my|the] {${slot}:noun}|(unsure: {${slot}:payee}))`
}

export const WHO = someone()
export const I = '[i|we] [have] [just|also|already]'
export const SUM = '[another|(unsure: about|around|like|the [other])] {amount} [more]'
export const FOR = '[(for|on|from) {memo:phrase}]'
export const DAY = '[[on] {date:past}]'
export const DUE =
  '[[,] ([it is] (due [on|by]|by|until|till|payable [by]) ({due:date}|the {day:ordinal})|[it|which] (late: was due) [on] {due:past}|[on] net {net:count} [days] [terms])]'
export const DEBT = '(debt|invoice|loan|iou|tab)'

/** A date that is said of a debt: "by the 15th", "due at the end of the month". */
export const BY =
  '(due [date|back] [is|on|by|to|at]|by|before|until|till|payable) ({due:date}|the {day:ordinal}|[the] end of [the|this|(next: next)] (ending: week|month|year))'

export const GROUP =
  /^(?:(?:any|some)(?:one|body)|either|neither|both|each|all|us|we|other people|everyone|everybody|others|guys|friends|people|family|(?:room|flat|house|team)?mates|roomies|colleagues)$/i

/** "My cousin Marco" is Marco. */
const RELATION =
  /^(?:friend|buddy|cousin|brother|sister|aunt|uncle|neighbou?r|(?:room|flat|house|class)?mate|roomie|co-?worker|colleague|client) (?=\S)/i

/** A contact's own name, an address, or else the words as a name. */
export function nameIn(said: Said, slot: string): string | undefined {
  if (!said.has(slot)) return undefined
  const [text, token] = [said.text(slot), said.line.tokens[said.range(slot)?.start ?? 0]]
  const { memories } = said.scene
  if (Contacts.PRONOUN.test(text) && !Contacts.find(text, memories).sure) {
    said.unsure = true
    // With nobody for it to mean, the slot stays empty: it is then filled with all those spoken of, or asked for.
    const party = said.scene.lastParty && nameOf(said.scene.lastParty)
    const isSeveral = said.scene.subjects?.people?.[1] !== undefined
    if (holds(said.line, 'mention')) return Slot.orNothing(() => nameOf(said.payee(slot).party))
    return isSeveral ? undefined : (lastPerson(said.scene) ?? party)
  }
  // A name that is one letter off a contact's may be somebody else, so it is kept as typed.
  const isKnown = Contacts.find(text, memories).sure || Contacts.fit(said.word(slot), memories)
  if (token?.type === 'payee' || (isKnown && token?.type !== 'quote')) return nameOf(said.payee(slot).party)
  // In "Sam's vegetarian, so he owes less", the "'s" is "is".
  const [owner] = holds(said.line, 'person') ? Contacts.find(text.replace(/['’]s .*/, ''), memories).fits : []
  if (owner && /['’]s /.test(text)) return owner.name
  // Once it is known who is to pay, "for stock photos" says what for.
  if (said.scene.amended?.[slot] && said.line.tokens[(said.range(slot)?.start ?? 0) - 1]?.word === 'for')
    return undefined
  const name = said.thing(slot) ?? text
  if (/^(?:rest|remainder|balance|difference|first|second|next|last|other|smaller|bigger|extra)$/i.test(name))
    return undefined
  if (GROUP.test(name)) throw new Question('Who exactly? Give me their names.')
  return capitalised(name.replace(RELATION, ''))
}

/** A name that was typed with no capitals gets them. */
export function capitalised(name: string): string {
  return name === name.toLowerCase() ? name.replace(/(?<=^| )\p{Ll}/gu, (first) => first.toUpperCase()) : name
}

/** Two or more people. Those who are no contacts are taken only beside one who is, or before a verb in `then`. */
function namesPattern(then: string): string {
  const [known, any] = ['{@:known}', '({@:known}|{@:noun})']
  const rest = (one: string): string => `([,] {@:known}|, ${one})* [,] (many: and|or)`
  return `${known} ${rest(known)} ${known}|${any} ${rest(any)} ${any} [have] [both|all|each] ${then}`
}

/** Lets a slot take a list of people, each of whom gets a request of their own. */
export function several(slot: Slot.Slot<string>, then = '(owe|paid|settled|repaid)'): Slot.Slot<string> {
  return {
    ...slot,
    several: true,
    find: [namesPattern(then), ...slot.find],
    read(said, name) {
      const isEach = said.line.tokens.some(({ word }) => /^(?:each|both|apiece|all)$/.test(word))
      if (said.has('many') && said.has('amount') && !isEach)
        throw new Question(
          'Is that from each of them, or in all? Say it again with “each”, or with an amount for each.',
        )
      return slot.read(said, name)
    },
  }
}

/** `places` are the patterns, with `@` for the slot's name, in which a name that is no contact's may stand. */
export function who(...places: string[]): Slot.Slot<string> {
  return Slot.custom({
    schema: PartyName,
    read: nameIn,
    find: [
      '{@:known} [,] not {known}',
      '{@:mention}',
      '{start} (@: he|she|they)',
      ...places,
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

export const amount = Slot.amount({ find: ['{@:money}', '{@:figure}', '{@:number}'] })

export const memo = Slot.custom({
  schema: Memo,
  read: (said) =>
    /^(?:my|his|her) (?:card|tab|phone|app)$/.test(said.word('memo')) ? undefined : said.text('memo') || undefined,
  find: [
    '{memo:quote}',
    '(for|on) (memo: [a|an|the|my|her|his|our] [new] {topic})',
    'of (memo: [the] {topic})',
    '{memo:purpose}',
  ],
})

/** Unlike other deadlines, it may have passed. */
export const due = Slot.custom({
  schema: z.iso.date(),
  read(said, name) {
    if (said.has('net')) {
      const days = said.count('net') * (said.has('weeks') ? 7 : 1)
      if (days > 366) throw new Question('When is it due? Give me a date.')
      return said.today.add({ days }).toString()
    }
    if (said.has('day') || said.has('ending')) return deadline.read(said, name)
    const { date, wholeMonth } = said.moment(name, said.has('late') ? 'back' : 'ahead') ?? {}
    return (wholeMonth ? date?.with({ day: 31 }) : date)?.toString()
  },
  find: [
    '(late: (was|were) due [on|by]|(due|overdue|late) since) {@:past}',
    BY,
    'net {net:count} [days]|terms [of|are|:] {net:count} days|(within|give {pronoun}|(have|has|get)) {net:count} (days|(weeks: week|weeks))|{net:count} (day|days|(weeks: week|weeks)) (terms|to pay)',
    '(pay|paying|repay|rest) [me|it|him|her|them] [back] ((this|(next: next)) (ending: week|month)|[on] {@:future}|on the {day:ordinal})',
  ],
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
