import { RHYTHM } from '../../intent/counting.ts'
import * as Dates from '../../intent/grammar/dates.ts'
import * as Line from '../../intent/grammar/line.ts'
import { Said } from '../../intent/grammar/said.ts'
import type { Range } from '../../intent/grammar/tokens.ts'
import { undatedIn } from '../../intent/stories.ts'

// Which of a message's dates say when to pay, and which belong to a memo or a reason.

/** Words by which the owner's own news asks for something: "I get paid on the 15th, so do it then". */
const REDATING =
  /\b(?:it|that|them|then|instead|pay|send|start\w*|until|till|meant?|said|want|need|would|rather|prefer|think|guess|make|move|change|do|so)\b/

const AUTOMATING = /\b(?:set (?:it|that|this) up|automat\w+|recurring|schedule (?:it|that)|standing order)\b/

/** Whether a follow-up only tells of the owner's own day: "tomorrow I get paid", "I am away on Monday". */
function isOwnNews({ line, scene }: Said): boolean {
  const words = Line.words(line)
  return (
    Boolean(scene.amended?.when) &&
    /\b(?:i|we) (?:get|got|am|are|have|will|\w+ (?:on|to))\b|\bmy (?:pay|salary|wages)/.test(words) &&
    !REDATING.test(words)
  )
}

/** Whether another date takes this one's place: "the 15th, not the 8th", "it ends in June, so the last one is June 5". */
function isOverridden(said: Said, date: Range): boolean {
  const others = said.captures.filter(({ name, start }) => name === 'when' && start !== date.start)
  const before = Line.words(said.line, { start: Math.max(0, date.start - 2), end: date.start })
  const isDenied =
    /\b(?:not|instead of|rather than)$/.test(before) ||
    (/\bno$/.test(before) && Line.words(said.line, date) === 'today')
  const [end, exactEnd] = said.captures.filter(({ name }) => name === 'until')
  const isRough =
    end?.end === date.end &&
    exactEnd &&
    Line.words(said.line, exactEnd).includes(Line.words(said.line, end).slice(0, 3))
  return Boolean(others[0] && (isDenied || isRough))
}

/** Whether a date only tells what a payment is for ("January rent", "Friday's dinner") or why it is made, or is none ("in the end"). */
function isBeside(said: Said, date: Range): boolean {
  const { line } = said
  const [before, next] = [line.tokens[date.start - 1], line.tokens[date.end]]
  if (isOwnNews(said) || isOverridden(said, date)) return true
  const lead = Line.words(line, { start: Math.max(0, date.start - 2), end: date.start })
  // "Before Monday" is met by paying now, and the "7 hours" of "it was 7 hours" is the work.
  if (!said.scene.amended && /(?<!\b(?:days?|weeks?|night|just|right) )\bbefore$/.test(lead)) return true
  if (/^\S+ (?:hours|hrs)$/.test(Line.words(line, date)) && !/\b(?:in|after)$/.test(lead)) return true
  // With no rhythm, "the tickets from May" are a thing.
  const repeats = said.has('every') || said.has('weekday') || said.has('day') || said.scene.amended?.when
  if (!repeats && said.has('short') && line.tokens[date.start]?.word === 'from') return true
  const told = Line.words(line, { start: 0, end: date.end })
  if (
    /\bi (?:have|got) (?:\w+ ){1,3}in (?:\w+ ){1,2}(?:min(?:ute)?|hour)s?$/.test(told) &&
    !/\b(?:to|due)\b/.test(told)
  )
    return true
  const story = undatedIn(line).find(({ start, end }) => date.start >= start && date.start < end)
  // What is to be made automatic is the story itself: "my share is 17 a month, on the 3rd. Set it up".
  if (story && !(AUTOMATING.test(Line.words(line)) && RHYTHM.test(Line.words(line, story)))) {
    // Where a follow-up says nothing else, its story is the news: "make it later, he comes on Thursdays".
    return !said.scene.amended || said.has('amount') || said.each('when').length > 1
  }
  const isMonth =
    date.end === date.start + 1 && Dates.leading(Line.written(line, date), line.context, 'ahead')?.wholeMonth
  const isLabel = isMonth && next?.type === 'word' && !said.scene.amended && before?.word !== 'in'
  if (before?.word === 'in' && /^the (?:end|start|last)$/.test(Line.words(line, date))) return true
  const isHeading = next?.word === ':' && line.tokens[date.end - 1]?.word === 'payments'
  return next?.word === "'s" || isHeading || Boolean(isLabel && said.each('when').length === 1)
}

/** What was said, less the dates that are not the payment's. */
export function withOwnDates(said: Said): Said {
  const others = said.captures.filter((one) => one.name === 'when' && isBeside(said, one))
  const own = said.captures.filter(({ start, end }) => !others.some((one) => start >= one.start && end <= one.end))
  return others[0] ? new Said(said.line, own, said.scene) : said
}
