import { z } from 'zod'
import * as Money from '../../../../../shared/money.ts'
import { isEveryday } from '../../../intent/classifier/classify.ts'
import type { Remembered, Scene } from '../../../intent/context.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { multiplesIn } from '../../../intent/grammar/multiples.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { Said } from '../../../intent/grammar/said.ts'
import { everywhere, seek } from '../../../intent/grammar/seek.ts'
import { terms } from '../../../intent/grammar/terms.ts'
import { lastPerson } from '../../../intent/people.ts'
import { fitting, stems } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import { isFree } from '../debts/lines.ts'
import { deadline } from './deadline.ts'
import { isOnStaff } from './lead-names.ts'

// Reads which lead is meant, whose it is and when it closes.

const SHORT = 3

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
      /^this (?:morning|afternoon)$/.test(one.word(name)) ||
      (/^(?:an? )?\S+ (?:week|month|day)s?(?: at .*)?$/.test(one.word(name)) &&
        !/^(?:next|this|in) /.test(one.word(name))) ||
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

/** A message that may tell of a lead what it has no place for, such as whom to ask for, or that the quote has gone. */
export const aside = Slot.custom({
  schema: z.string(),
  read(said) {
    const { line, scene } = said
    const isBare = !['amount', 'odds', 'followUp'].some((part) => said.has(part)) && !closing.read(said, 'due')
    const asksToTrack = /\b(?:leads?|track|add|pipeline|list)\b/.test(Line.words(line))
    return !scene.amended && (isOnStaff(said) || (isBare && !asksToTrack && line.tokens.length > SHORT))
      ? line.text.trim()
      : undefined
  },
})

const CALLED = `({thing} [${LEAD}]|{known}|{proper})`
const ITEM = `[a|an|the] (item: (title: ${CALLED} [[for|with|at|from] [a|the] ${CALLED}]) [,|:|-] [for|at|worth] [about|around|maybe] {sum:number})`

/** Several leads in one message, each with its sum: "a plugin 1500, Acme's logo 400". Each makes a frame of its own. */
export const item = Slot.custom({
  schema: z.never(),
  several: true,
  find: [`${ITEM} (, [and]|and|plus|;) ${ITEM} ((, [and]|and|plus|;) ${ITEM})*`],
  read: () => undefined,
})

/** The captures of the one item of a list that is being read. */
export function itemOf(said: Said): Said | undefined {
  const range = said.range('item')
  const own = range && said.captures.filter(({ start, end }) => start >= range.start && end <= range.end)
  return own && new Said(said.line, own, said.scene)
}

/** What so many at one price come to: "10 sessions, 45 each", "8 days at 280", "1200 words at 50c a word". */
function productIn(said: Said): string | undefined {
  const [multiple] = multiplesIn(said.line)
  const found = seek(said, '{count} {unit:word} (at|@|x) {price:amount} [(a|an|per|/) {per:word}]')
  const fits = found?.word('unit').endsWith('s') && found.word('unit').startsWith(found.word('per'))
  const places = multiple
    ? [multiple.count, multiple.price]
    : fits
      ? ['count', 'price'].map((name) => found?.range(name)?.start)
      : []
  const [count, price] = places.map(
    (start = 0) =>
      new Said(
        said.line,
        [{ name: 'amount', start, end: terms.amount?.(said.line, start)[0]?.end ?? start }],
        said.scene,
      ),
  )
  if (!count || !price) return undefined
  const [, cents] = /^(\d\d)c$/.exec(price.word('amount')) ?? []
  said.unsure = true
  return Money.format(
    (Money.from(count.amount()) * Money.from(cents ? `0.${cents}` : price.amount())) / Money.from('1'),
  )
}

/** What a lead would bring in all, which an hourly or a daily rate does not tell. */
export const worth: Slot.Slot<string> = {
  ...Slot.amount({ find: ['{@:money}', '{@:figure}', '{@:number}'] }),
  read(said, name) {
    const whole = itemOf(said)?.amount('sum') ?? productIn(said)
    if (whole) return whole
    const { end = 0 } = said.range(name) ?? {}
    if (end && /^(?:an?|per|\/) (?:hour|hr|h|day)$/.test(Line.words(said.line, { start: end, end: end + 2 })))
      throw new Question('That is a rate, and a lead holds one sum. About how much would it be in all?')
    // The small figure of "a 5 page site, probably 3200" counts something.
    const counts = /^\d\d?$/.test(said.word(name)) && terms.word?.(said.line, end)[0]
    const sum = counts && everywhere(said, '{sum:figure}').find((one) => isFree(said, one.range('sum')?.start ?? 0))
    said.unsure ||= Boolean(sum)
    return sum ? sum.amount('sum') : said.amountIfAny(name)
  },
}
