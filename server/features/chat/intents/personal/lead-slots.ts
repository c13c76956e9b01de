import { isEveryday } from '../../../intent/classifier/classify.ts'
import type { Remembered, Scene } from '../../../intent/context.ts'
import * as Contacts from '../../../intent/grammar/contacts.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { Said } from '../../../intent/grammar/said.ts'
import { terms } from '../../../intent/grammar/terms.ts'
import { lastPerson } from '../../../intent/people.ts'
import { fitting, stems } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import { capitalised } from '../debts/slots.ts'
import { deadline } from './deadline.ts'

// Reads which lead is meant, whose it is and when it closes.

export const LEAD = `(gig|job|scholarship|bursary|grant|bounty|hackathon|contract|internship|commission|competition|contest|fellowship|prize
  |project|bonus|refund|work|client|lead|retainer)`
export const NAMED = `(lead: [{topic}] ${LEAD} [(with|at|from) [a|the] ({topic}|{known})])`

/** In "they called today", the day is when the owner heard of it, and no deadline. Nor is the length of "a 3 week job". */
export const closing: typeof deadline = {
  ...deadline,
  scattered: true,
  find: [...deadline.find, 'is the {day:ordinal}'],
  read(said) {
    const { line, captures, scene } = said
    const name = 'date'
    const isHeard = (one: Said): boolean =>
      (/^(?:an? )?\S+ (?:week|month|day)$/.test(one.word(name)) && !/^(?:next|this|in) /.test(one.word(name))) ||
      (!/^(?:by|due|before|closes|closing|deadline|is)$/.test(
        line.tokens[(one.range(name)?.start ?? 0) - 1]?.word ?? '',
      ) &&
        (one.moment(name, 'ahead')?.date?.toString() ?? '') <= said.today.toString())
    const heard = said.each(name).flatMap((one) => (isHeard(one) ? one.range(name) : []))
    return deadline.read(
      new Said(
        line,
        captures.filter((capture) => !heard.includes(capture)),
        scene,
      ),
      name,
    )
  },
}

/** The one lead that holds these words or, without any, that of the person who was just spoken of, or the only one. */
export function leadMeant(scene: Scene, words: string | undefined): Remembered | undefined {
  const ofPerson = words ? [] : fitting(scene, ['lead'], lastPerson(scene) ?? '')
  const [lead, another] = ofPerson[0] ? ofPerson : fitting(scene, ['lead'], words ?? '')
  return another ? undefined : lead
}

/** A name that begins with a capital ends where the capitals do. The first word of a sentence may be no name at all. */
export function clientIn(said: Said, name: string): string | undefined {
  const [first = ''] = said.word(name).split(' ')
  const opens = said.range(name)?.start === 0 && !Contacts.fit(first, said.scene.memories)
  if (!first || (opens && isEveryday(first))) return undefined
  return capitalised(said.text(name).replace(/(?<=^\p{Lu}.*?)(?: \p{Ll}+)+$/u, ''))
}

export function isWithin(words: unknown, all: unknown[]): boolean {
  return stems(String(words ?? '')).every((word) => stems(all.join(' ')).includes(word))
}

/** Who or what a message names before any "they". If that is no lead, the last one must not be closed in its place. */
export function strangerIn({ line }: Said): string | undefined {
  const end = line.tokens.findIndex(({ word }) => /^(?:they|it|that|he|she|them)$/.test(word))
  const found = line.tokens.slice(0, end < 0 ? undefined : end).find(({ word }, at) => {
    const isProper = at > 0 && terms.proper?.(line, at)[0] && terms.noun?.(line, at)[0]
    const isOdd = terms.noun?.(line, at)[0] && !isEveryday(word) && !/(?:ed|ing|ly)$|(.)\1\1/.test(word)
    return terms.known?.(line, at)[0] || isProper || isOdd || line.tokens[at + 1]?.word === "'s"
  })
  return found && line.text.slice(found.start, found.end)
}

/** What a lead would bring in all, which an hourly or a daily rate does not tell. */
export const worth: Slot.Slot<string> = {
  ...Slot.amount({ find: ['{@:money}', '{@:figure}', '{@:number}'] }),
  read(said, name) {
    const { end = 0 } = said.range(name) ?? {}
    if (end && /^(?:an?|per|\/) (?:hour|hr|h|day)$/.test(Line.words(said.line, { start: end, end: end + 2 })))
      throw new Question('That is a rate, and a lead holds one sum. About how much would it be in all?')
    return said.amountIfAny(name)
  },
}
