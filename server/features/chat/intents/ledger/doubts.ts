import { z } from 'zod'
import * as Money from '../../../../../shared/money.ts'
import * as Line from '../../../intent/grammar/line.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Categories from '../../../ledger/categories.ts'
import { namesAThing } from './note.ts'

// Signs that a message with a sum in it is not simply one new entry.

function sign(holds: (said: Said, words: string) => boolean): Slot.Slot<true> {
  return Slot.custom({
    schema: z.literal(true),
    read(said) {
      const isSet = said.has('amount') && !said.scene.amended && holds(said, Line.words(said.line))
      said.unsure ||= isSet
      return isSet || undefined
    },
  })
}

/** Set for shorthand whose only word names no purchase, as in "only 2026" and "ballpark 5k". */
export const namesNothing = sign((said) => {
  const word = said.captures.find(({ name, term }) => name === 'about' && term === 'word')
  return word !== undefined && said.has('unsure') && !namesAThing(said, word)
})

const ESTIMATING = /^(?:ballpark|estimate|approx|total|maybe|perhaps|only|probably|possibly|hopefully|nearly|almost) /

/** Set where such shorthand gives a figure to the draft of the last message. */
export const estimates = sign(
  (said, words) =>
    said.scene.last?.stage === 'waiting' &&
    !said.scene.last.frames[1] &&
    said.scene.last.intent === said.scene.change?.intent &&
    ESTIMATING.test(words) &&
    Boolean(namesNothing.read(said, 'namesNothing')),
)

const RESTATING = /\b(?:was|were) (?:actually |really |only )?\W?\d/i
const ONE_MORE = /\b(?:another|second|again|other|also|too|more|forgot)\b/i
const TAKING_BACK =
  /^(?:(?:oh|ah|ok|hmm|,) )*(?:no|nope|sorry|actually|oops|wait|correction|i meant?)\b|\b(?:i meant?|actually|sorry|rather)\W*$/

/** Set by the words of a correction, which may as well tell of something new: "the cinema was 13". */
export const restates = Slot.custom({
  schema: z.literal(true),
  read(said) {
    const { text } = said.line
    return said.has('amount') && (said.has('correction') || RESTATING.test(text)) && !ONE_MORE.test(text)
      ? true
      : undefined
  },
})

/** Set where an entry is told again to put it right: "sorry, I got paid 450". */
export const retells = sign(
  ({ scene: { last } }, words) =>
    /^record/.test(last?.intent ?? '') && !last?.frames[1] && TAKING_BACK.test(words) && !ONE_MORE.test(words),
)

/** Whether a retold entry says nothing that is untrue of the one before, its amount aside. */
export function isRetold(own: Record<string, unknown>, before: Record<string, unknown>): boolean {
  const key = (value: unknown): string => String(value).toLowerCase()
  const agrees = ['who', 'about', 'date'].every((name) => !own[name] || key(own[name]) === key(before[name]))
  return Boolean(own.retells && before.amount) && own.amount !== before.amount && agrees
}

const SHARING =
  /\b(?:shared?|sharing) (?:it )?(?:with|between|among)\b|\b(?:we|i|to) (?:all )?(?:share|split)\b|\bsplitting\b|\bhalves\b|\b(?:pays?|covers?|owes?(?: me)?) (?:half|a third|(?:his|her|their) (?:half|share|part))\b|\bhalf (?:of (?:it|that) )?(?:is|was)\b/

/** Set where others bear a part of the sum, which neither an entry nor a bill can keep. */
export const isShared = sign((_, words) => SHARING.test(words) && !/\bmy (?:share|half|part)\b/.test(words))

export function describeUnshared(amount: string): string {
  const sum = Money.display(amount)
  return `That counts all ${sum} as yours, and leaves out the sharing. To record what others owe you, say “split ${sum} with Alice”, with the right names.`
}

/** Set where the sum was paid several times, which one entry does not show. */
export const repeats = sign((_, words) =>
  /\b(?:twice|thrice|(?:\d+|two|three|four|five|few) times|(?:every|each) (?:day|night|morning|week|month)|on average)\b/.test(
    words,
  ),
)

/** Whether a figure only counts things, as in "I paid 2 invoices" and "I got 3 people interested". */
export function isCount(said: Said): boolean {
  const things = counted(said)
  if (/\bpaid for (?:[2-9]|two|three|four|five)\W*$/i.test(said.line.text)) return true
  // "5 drinks" may as well be shorthand for what they cost.
  return things !== undefined && !Categories.of(things)
}

/** The plural that follows a small whole number. */
function counted(said: Said): string | undefined {
  const { end = 0 } = said.range('amount') ?? {}
  const next = said.line.tokens[end]?.word ?? ''
  const isPlural = /^(?:people|\p{L}{2,}[^su]s)$/u.test(next) && !/^(?:tips|fees|thanks|towards)$/.test(next)
  return /^(?:[2-9]|two|three|four|five)$/.test(said.word('amount')) && isPlural ? next : undefined
}

/** Whether a sum may be no money: the "2" of "I had lunch for 2", or the "85" of "I got 85 on my exam". */
export function mayBeCount(said: Said): boolean {
  const { start = 0, end = 0 } = said.range('amount') ?? {}
  const [before, after] = [Line.words(said.line, { start: 0, end: start }), said.line.tokens[end]?.word ?? '']
  if (counted(said)) return true
  if (!/^\d+$/.test(said.word('amount'))) return false
  return /\bgot$/.test(before)
    ? /^(?:on|in|at)$/.test(after)
    : /\b(?:had|ordered|got)\b.* for$/.test(before) && Number(said.word('amount')) <= 6
}

/** Set where a wallet is a thing that was bought or sold, and no place for the owner's own money. */
export const isGoods = sign((_, words) =>
  /\b(?:(?:bought|purchased|sold) (?:(?:an?|my|the) )?|(?:on|for|got) an? )(?:new |old )?wallet\b/.test(words),
)
