import * as f from '../../../shared/api/fields.ts'
import type { Topic } from './dialogue.ts'
import { revise } from './follow-up.ts'
import * as Frame from './frame.ts'
import * as Line from './grammar/line.ts'
import { holds } from './grammar/terms.ts'
import type { Heard } from './heard.ts'
import { replacing } from './order-clauses.ts'
import { type Reader, sceneOf, topicsOf } from './reader.ts'
import { named } from './request.ts'

// A memo that is given after its order. Its words are the owner's own, so no date or figure is read out of them.

const NOTE = '(?:note|memo|reference|message|description|label)'
const LEAD_IN = '^(?:(?:ok|oh|and|also|wait|actually|please|just|(?:can|could) you)\\b[,.!]? )*'
const THEM = '(?:it|that|them(?: both| all)?|both(?: of (?:them|those))?|all(?: of (?:them|those))?|those)'
const QUOTED = '["“]([^"”]+)["”]'

const WORDINGS = [
  `(?:put|add|include|mention|append|write|say|use) (.+?) (?:in|as|for|on|to) (?:the|a|its|their) ${NOTE}(?: (?:on|for|of) ${THEM})?(?: if you (?:still )?can| please| pls)?[.?!]*$`,
  `(?:(?:use|add|put|make|set|change) (?:the|a) )${NOTE}(?: to| say| saying)?:? ${QUOTED}(?!.*\\d)`,
  `(?:add|put|make|have|set|change) (?:the|a) ${NOTE}(?::| to say| to| say| read| saying):? (.+?)[.!]*$`,
  `(?:add|include|mention|quote) (?:the |a )?(ref(?:erence)?(?: number)? #?[\\w/-]*\\d[\\w/-]*)[.?!]*$`,
  `(?:the |its )?${NOTE} (?:should|needs to|can|must) (?:say|read|be):? (.+?)[.!]*$`,
  `label ${THEM} (?:as )?([^,.?!]+?)(?: so (?:it|that|i) [^,.]*)?[.?!]*$`,
].map((source) => new RegExp(LEAD_IN + source, 'i'))
const ADDING = new RegExp(`${LEAD_IN}(?:add|include|mention|append|quote) (?!(?:an?|the) (?:note|memo))`, 'i')
const PURPOSE = new RegExp(
  `${LEAD_IN}(?:it['’]?s|(?:it )?is|that['’]?s|that is) for ((?:the|an?|my|her|his|their|our) [^,.?!]+)[.!]*$`,
  'i',
)

/** The words of "it's for the gig on Thursday". "It's for the 10th" gives a date, and "it's for my friend Bob" a payee. */
function purposeIn(line: Line.Line): string | undefined {
  const [, words] = PURPOSE.exec(line.text) ?? []
  if (!words) return undefined
  const isThing = !/^\S+ (?:\d|end|start|first|last|next|week|month)/i.test(words)
  return isThing && !holds(Line.of(words, line.context), 'known') ? words : undefined
}

/** The message as a new memo for every payment of an order. */
export function noting(reader: Reader, line: Line.Line, topic: Topic): Heard | undefined {
  const intent = named(reader.intents, topic.intent)
  const isLast = topicsOf(reader)[0]?.frames === topic.frames
  const marked = WORDINGS.map((wording) => wording.exec(line.text)?.[1]).find(Boolean)
  const text = marked ?? (topic.stage === 'waiting' ? purposeIn(line) : undefined)
  const memo = f.text(280).safeParse(text?.replace(/^["“]|["”]$/g, '')).data
  if (!intent || !memo || !(isLast || topic.stage === 'waiting')) return undefined
  const scene = sceneOf(reader)
  const updateOf = (old: unknown): Frame.Frame => {
    const joined = old && ADDING.test(line.text) ? `${old}, ${memo.replace(/^the (?=ref|invoice|order)/i, '')}` : memo
    return { slots: { memo: joined.slice(0, 280) }, faults: {} }
  }
  if (topic.stage === 'done') {
    const isOnePayment = !topic.frames[1] && !topic.frames[0]?.slots.when
    const update = updateOf(topic.frames[0]?.slots.memo)
    const late =
      isOnePayment && revise(reader.intents, topic, update, scene, { correction: true, more: false, unsure: true })
    return late ? { requests: [late.request], follows: true } : undefined
  }
  const frames = topic.frames.map((frame) => Frame.amend(frame, updateOf(frame.slots.memo)))
  return replacing(topic, { intent, frames, guess: true, scene })
}
