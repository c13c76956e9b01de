import { isConditional } from './checks.ts'
import { isEveryday } from './classifier/classify.ts'
import type { Scene } from './context.ts'
import type { Topic } from './dialogue.ts'
import { type Finder, find, matchesOf } from './finders.ts'
import { type FollowUp, isFreeText, openFrame, revise } from './follow-up.ts'
import * as Frame from './frame.ts'
import * as Line from './grammar/line.ts'
import { asks } from './grammar/question.ts'
import { holds, terms } from './grammar/terms.ts'
import { without } from './grammar/tokens.ts'
import type { Intent } from './intent.ts'
import { isForbidding } from './negation.ts'
import { reasonsIn, supposes } from './reasons.ts'
import { stems } from './remembered.ts'
import { named, type Request } from './request.ts'

// Follow-ups amid other words: "flights went up, so make it 750". The classifier has said that the message changes the
// last request or repeats it, and that intent's own finders look for what is new. The result is always a guess.

/** Where a figure is all that a message offers, it is the amount whatever follows it. */
const ANY_AMOUNT = '{@:number}'

const REPEATING = /\b(?:again|same|another|repeat|more|second)\b/
const CORRECTING = /\b(?:no|not|actually|(?<!am |im )sorry|oops|wait|make|change|was|were|meant?|should|instead)\b/
const POINTING = /\b(?:it|its|that|this|meant?|price|amount)\b/
const WANTING = /^(?:make (?:it|that)|(?:it|that|up|down) to|call it)$/
const NOTE = /^(?:memo|about)$/
const QUALIFYING = /\b(?:with|without|including|incl|after|before)(?: the| my)?$/
const ADDING = /^(?:plus|and|also|add)$/

/** Finds only what stands out, such as amounts, dates and contacts. With `loosely`, any words may fill a slot of text. */
function finder(known: Frame.Frame['slots'], loosely: boolean): Finder {
  return (line, ranges, name, slot) => {
    const find = name === 'amount' && loosely ? [...slot.find, ANY_AMOUNT] : slot.find
    const matches = matchesOf(line, ranges, name, { ...slot, find })
    const isText = matches.some(
      ({ captures }) => captures.some(isFreeText) && !captures.some(({ name }) => name === 'marked'),
    )
    // In "make it 400, not 300", the 300 is what it was.
    const fresh = matches.filter(({ end }) => Number(line.tokens[end - 1]?.word) !== Number(known[name]))
    // So is the 150 of "150 is too low, make it 300".
    const wanted = fresh.filter(({ start }) =>
      WANTING.test(Line.words(line, { start: Math.max(0, start - 2), end: start })),
    )
    const lead = Line.words(line, { start: 0, end: matches[0]?.captures.at(0)?.start ?? 0 })
    // "16 with tip" is still for lunch, and "it is for pizza" is no longer for snacks.
    if ((NOTE.test(name) || slot.identifies) && known[name] && QUALIFYING.test(lead)) return []
    const isItsNote =
      NOTE.test(name) && (known[name] ? /\b(?:its|it (?:is|was)) for(?: the)?$/ : /\d for(?: the)?$/).test(lead)
    return isText && !loosely && !isItsNote ? [] : ([wanted, fresh].find((some) => some[0]) ?? matches)
  }
}

/** The request that a message makes of an intent. Undefined unless it changes a known slot, or puts one in doubt. */
function news(
  intent: Intent,
  line: Line.Line,
  known: Frame.Frame['slots'],
  scene: Scene,
  tries = [false, true],
): Request | undefined {
  const all = without([{ start: 0, end: line.tokens.length }], intent.acts ? reasonsIn(line) : [])
  for (const loosely of tries) {
    const unchecked = { ...intent, check: undefined }
    const request = find(unchecked, line, all, { ...scene, amended: known }, finder(known, loosely))
    const [{ slots, faults } = { slots: {}, faults: {} }] = request.frames
    const changed = Object.entries(slots).filter(
      ([name, value]) => JSON.stringify(value) !== JSON.stringify(known[name]),
    )
    // Beside a sound change, words that only look like another, as "this year" does, leave that part as it was.
    const doubts = Object.entries(faults).filter(([name, fault]) => !(changed[0] && name in known && asks(fault)))
    if (changed[0] || doubts[0]) return { ...request, intent, frames: [{ slots, faults: Object.fromEntries(doubts) }] }
  }
  return undefined
}

/** "The gym is 25", after another bill, is one more. "It went up to 25" is not. */
function another(intent: Intent, line: Line.Line, known: Frame.Frame['slots'], scene: Scene): Request | undefined {
  const name = Object.keys(intent.slots).find((name) => intent.slots[name]?.identifies)
  const end = line.tokens.findIndex((_, at) => terms.number?.(line, at)[0])
  if (!name || !known[name] || end < 1 || POINTING.test(Line.words(line, { start: 0, end }))) return undefined
  const said = find(intent, line, [{ start: 0, end }], scene).frames[0]?.slots[name]
  const isOther = said && !stems(String(said)).some((word) => stems(String(known[name])).includes(word))
  return isOther ? find(intent, line, [{ start: 0, end: line.tokens.length }], scene) : undefined
}

/** Whether the figure belongs to something that the topic knows nothing of, as in "lower Cursor to 30" after Scraper. */
function isAboutAnother(line: Line.Line, known: Frame.Frame['slots']): boolean {
  const end = line.tokens.findIndex((_, at) => terms.number?.(line, at)[0])
  const isStated = /^(?:is|was|are|were|to)$/.test(line.tokens[end - 1]?.word ?? '')
  // The name may stand before an everyday word, as in "the AWS bill is 412".
  const at = (isStated ? [end - 2, end - 3] : [end - 1]).find((at) => {
    const { type, word = '' } = line.tokens[at] ?? {}
    return type === 'word' && word.length >= (isStated ? 3 : 5) && !isEveryday(word) && !terms.mention?.(line, at)[0]
  })
  if (at === undefined) return false
  const word = line.tokens[at]?.word ?? ''
  const before = Line.words(line, { start: 0, end: at })
  // After "I", it is a verb: "I reckon 400".
  if (/\b(?:i|we|he|she|they)$/.test(before)) return false
  const held = stems(JSON.stringify(known))
  return !POINTING.test(before) && !CORRECTING.test(before) && !stems(word).some((stem) => held.includes(stem))
}

/** After a question, a new figure may be meant for the thing that was shown: "that is high, make it 75". */
function changeOfShown(intents: readonly Intent[], line: Line.Line, topic: Topic, scene: Scene): FollowUp | undefined {
  const shown = named(intents, topic.intent)?.changedBy?.(topic.frames.at(-1)?.slots ?? {}, scene)
  const intent = shown && named(intents, shown.intent)
  const known = Object.fromEntries(Object.entries(shown?.slots ?? {}).filter(([, value]) => value !== undefined))
  const [update] = (intent && news(intent, line, known, scene)?.frames) ?? []
  if (!intent || !update || !['amount', 'date', 'when'].some((name) => name in update.slots)) return undefined
  return { request: { intent, frames: [Frame.amend({ slots: known, faults: {} }, update)], guess: true, scene } }
}

/** What a message changes in a topic or, with `again`, in a repeat of it. Undefined if it holds nothing of use there. */
export function amend(
  intents: readonly Intent[],
  line: Line.Line,
  topic: Topic,
  scene: Scene,
  repeats: boolean,
): FollowUp | undefined {
  const intent = named(intents, topic.intent)
  const words = Line.words(line)
  const asked = without([{ start: 0, end: line.tokens.length }], intent?.check ? [] : reasonsIn(line))
  const forbids = asked.some((range) => isForbidding(Line.words(line, range)))
  if (!intent || (intent.acts && (forbids || isConditional(line)))) return undefined
  // "Not Dana", "not 30" and "yes, but not today" give the one value that is not wanted.
  if (intent.acts && /^(?:(?:no|yes|yeah|ok|but|just|,) )*not \S+(?: [.!])?$/.test(words)) return undefined
  // "Plus a taxi, 19" is one more entry, and corrects nothing.
  const hasFigure = holds(line, 'number')
  const adds =
    intent.combine &&
    hasFigure &&
    (ADDING.test(line.tokens[0]?.word ?? '') || (!intent.check && !CORRECTING.test(words) && holds(line, 'purpose')))
  const again = repeats || Boolean(adds && topic.stage !== 'asked')
  const known = (openFrame(intent, topic) ?? topic.frames.at(-1))?.slots ?? {}
  const own = another(intent, line, known, scene)
  if (own) return { request: own }
  if (intent.acts && !again && isAboutAnother(line, known)) return undefined
  const found = news(
    intent,
    line,
    known,
    scene,
    again && hasFigure && !intent.check ? [true] : again ? [false] : undefined,
  )
  const [update] = found?.frames ?? []
  // Two amounts make a new list, and no correction.
  if (update?.faults.amount?.message.startsWith('Which')) return undefined
  // A repeat that has a figure of its own is not for the old one.
  if (
    again &&
    hasFigure &&
    intent.check &&
    !(update && Frame.given(update).some((name) => /^(?:amount|sum|when)$/.test(name)))
  )
    return undefined
  const isPlain = update && !Object.values(update.faults).some((fault) => !asks(fault))
  const shown = intent.acts || again || supposes(line) ? undefined : changeOfShown(intents, line, topic, scene)
  const asksAnew = isPlain && Frame.given(update).some((name) => !(name in (shown?.request.frames[0]?.slots ?? {})))
  if (shown && !asksAnew) return shown
  if (!update && !(again && topic.stage !== 'asked' && REPEATING.test(words))) return undefined

  const manner = { correction: !again && topic.stage !== 'asked', more: again, unsure: true, repeats: again }
  const revised = revise(intents, topic, update ?? { slots: {}, faults: {} }, scene, manner)
  return revised && { ...revised, request: { ...revised.request, unused: found?.unused } }
}
