import * as Line from '../../../intent/grammar/line.ts'
import { compile, scan } from '../../../intent/grammar/pattern.ts'
import { Said } from '../../../intent/grammar/said.ts'
import { separates, terms } from '../../../intent/grammar/terms.ts'
import { type Range, set, without } from '../../../intent/grammar/tokens.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Categories from '../../../ledger/categories.ts'
import { plainly } from '../personal/plain.ts'
import { afterthought, ITS_PURPOSE, MEANS, THAT_CATEGORY } from './afterthoughts.ts'

// The note of an entry: the words that say what the money was for, and none of those around them.

/** Within what one sum was for, another: "a burrito n 6.50 on boba". */
const SECOND_SUM = /\d[.,]\d\d\b|\d (?:on|for) /

/** Words that add nothing at the end of a note. */
const IDLE = `(${MEANS}|${THAT_CATEGORY}|out of [my] [own] pocket|actually|lol|btw|too|though|instead|ugh|oops|sorry|myself|already|twice|just)* {end}`

/** A sum, and the words by which the next thing is only a part of it. */
const EXTRA = /\S*\d (?:plus (?:\$ )?\S+(?: in)?|incl|including|inc)$/

const WEEKDAYS = 'monday|tuesday|wednesday|thursday|friday|saturday|sunday'

/** What begins a reason, a remark or a request, and so ends the name of a thing. */
const ASIDE = `i|we|they|he|she|it|you|because|cos|cause|cuz|bc|so|which|that|since|when|while|if|can|could|would|was|is|were|are
  |for (it|that|this|them)|back (in|on|{end})|the other (day|night|week)|[on] (${WEEKDAYS})|a while|earlier|just now|(log|add|note|record|put|write) (it|that|this)`

const EMOJI = /(?<=\p{L})(?: ?\p{Extended_Pictographic}\ufe0f?)+$/u

const OTHER_SLOTS = set('amount date day who category units rate')

const MAX_WORDS = 6

/** Words that tell of a purchase, and name none. */
const TELLING = set(`card cash paypal venmo zelle revolut credit debit says said saying write note noting logging mine
  grabbed took take ran set worth way little bit whole forgot remember receipt receipts order quid each apiece
  stupid bad good expensive cheap ouch oof argh finally unfortunately sadly directly earlier acct
  either under perhaps possibly hopefully ideally nearly almost closer max min own through against pocket just`)

/** In a note, these may change what the sum means: "20 too much", "40k in 2025", "15 for half". */
const QUALIFYING = /\b(?:not|never|nothing|less|more|much|extra|each|per|half|an? (?:day|week|month|year))\b|^20\d\d$/

const BUYING =
  /\b(?:bought|buy|got|get|grabbed|ordered|had|booked|renewed|sold|selling|doing|paid|picked up|returned|restocked)$/
const ARTICLES = /(?: (?:an?|the|my|our|some|new|old|another|more|of|one|two|three|few|couple))+$/
const PRICING =
  /^(?:(?:[,.:-]|for|was|were|is|it|that|cost|costs|me|came|come|to|at|about|like|ended|up|being|charged|took|another|just|only|set|back|renewed|actually|order|bill|today|yesterday)(?: |$))*$/

const TOWARD = /^(?:to|from)(?: the| my| an?)?(?: \S+ 's)?$/

function first(line: Line.Line, pattern: string, range: Range): Range | undefined {
  return scan(compile(pattern, terms), line, [range])[0]
}

/** The words that were captured, up to any aside. One that was cut off may have mattered, so the entry is a draft. */
function trimmed(said: Said, range: Range): string | undefined {
  const { line } = said
  const rest = { start: range.start + 1, end: range.end }
  const aside = first(line, ASIDE, rest)?.start ?? range.end
  const kept = { ...line, tokens: line.tokens.slice(0, aside) }
  const bracket = kept.tokens.findIndex(({ word }, at) => at > range.start && word === '(')
  const end = first(kept, IDLE, { start: rest.start, end: aside })?.start ?? aside
  const isOpen = bracket > 0 && !kept.tokens.slice(bracket, end).some(({ word }) => word === ')')
  const note = Line.written(line, { start: range.start, end: isOpen ? bracket : end })
  said.unsure ||= aside < range.end || end - range.start > MAX_WORDS || SECOND_SUM.test(Line.written(line, range))
  said.unsure ||= QUALIFYING.test(Line.words(line, range))
  if (first(kept, IDLE, { start: range.start, end: aside })?.start === range.start) return undefined
  said.unsure ||= !isPlain(said, { start: range.start, end })
  return note.replace(/^(?:an?|the|my|our|some|that|this) +/i, '').replace(EMOJI, '') || undefined
}

/** Whether some words are a plain noun phrase, apart from any emoji after them. */
function isPlain({ line, scene }: Said, { start, end }: Range): boolean {
  const last = line.tokens.findLastIndex(({ type }, at) => at < end && type !== 'mark')
  const words = new Said(line, [{ name: 'note', start, end: last + 1 }], scene)
  plainly(Slot.text()).read(words, 'note')
  return !words.unsure
}

/** The clause that holds a sum. */
export function clauseOf({ tokens }: Line.Line, sum: Range): Range {
  const end = tokens.findIndex((token, at) => at >= sum.end && (separates(token) || token.breaks))
  const start = tokens.findLastIndex((token, at) => at <= sum.start && (token.breaks || separates(tokens[at - 1])))
  return { start: Math.max(start, 0), end: end < 0 ? tokens.length : end }
}

/** The runs of words in a range that could name a thing, and that no other slot took. */
export function things({ line, captures }: Said, range: Range): Range[] {
  const taken = captures.filter(({ name }) => OTHER_SLOTS.has(name))
  const names = (at: number): boolean =>
    Boolean(
      terms.purpose?.(line, at)[0] ?? terms.thing?.(line, at)[0] ?? /^(?:gig|job)$/.exec(line.tokens[at]?.word ?? ''),
    ) &&
    !TELLING.has(line.tokens[at]?.word ?? '') &&
    !terms.known?.(line, at).some(({ cost }) => cost === 0)
  const others = line.tokens.flatMap((_, start) => (names(start) ? [] : { start, end: start + 1 }))
  return without([range], [...taken, ...others])
}

export function namesAThing(said: Said, range: Range): boolean {
  return things(said, range).length > 0
}

/** How likely it is that some words name what a sum was for, by where they stand. */
function likelihood(line: Line.Line, thing: Range, sum: Range, clause: Range): number {
  const lead = ` ${Line.words(line, { start: Math.max(thing.start - 5, 0), end: thing.start })}`.replace(ARTICLES, '')
  const follows = thing.start >= sum.end
  const gap = Line.words(line, follows ? { start: sum.end, end: thing.start } : { start: thing.end, end: sum.start })
  const isObject =
    follows && /^(?: (?:on|for|of|in|at|from|worth of))?$/.test(` ${gap}`.trimEnd().replace(ARTICLES, ''))
  const isPlace = !isObject && /\b(?:in|at|on|to|with)(?:(?: the| my| an?)? \S+ 's)?$/.test(lead)
  const signs: [boolean, number][] = [
    [isObject, 4],
    [!follows && PRICING.test(gap), 3],
    [BUYING.test(lead), 2],
    [Categories.of(Line.words(line, thing)) !== undefined, 2],
    [thing.start >= clause.start && thing.end <= clause.end, 2],
    [/\b(?:on|for|as)$/.test(lead), 1],
    [!follows, 1],
    [isPlace, -3],
  ]
  return signs.reduce((score, [holds, weight]) => score + (holds ? weight : 0), 0)
}

/** A thing with those that are joined to it, as in "popcorn and cups", "fabric for the costumes" and "taxi to the airport". */
function withJoined(line: Line.Line, thing: Range, others: Range[], sum: Range): Range {
  const between = (start: number, end: number): string => (start < end ? Line.words(line, { start, end }) : '')
  const joiner = thing.end <= sum.start ? /^(?:and(?: an?| some)?|for (?:the|my|an?))$/ : /^and$/
  const isFare = (range: Range): boolean => Categories.of(Line.words(line, range))?.category === 'transport'
  const leadsTo = (fare: Range, place: Range): boolean => isFare(fare) && TOWARD.test(between(fare.end, place.start))
  const before = others.find((other) => joiner.test(between(other.end, thing.start)) || leadsTo(other, thing))
  const after = others.findLast((other) => between(thing.end, other.start) === 'and' || leadsTo(thing, other))
  return { start: (before ?? thing).start, end: (after ?? thing).end }
}

/** What a sum was for, among all the words of a loose message. With several sums, each has only its own clause. */
function likeliest(said: Said, name: string, sum: Range): string | undefined {
  const { line, scene } = said
  const all = { start: 0, end: line.tokens.length }
  const clause = clauseOf(line, sum)
  const taken = said.captures.filter(({ name }) => OTHER_SLOTS.has(name))
  const sums = scan(compile('{price}', terms), line, without([all], [clause, ...taken]))
  const candidates = without(things(said, sums[0] ? clause : all), [sum])
  const [best] = candidates
    .map((thing) => ({ thing, score: likelihood(line, thing, sum, clause) }))
    .sort((a, b) => b.score - a.score)
  // The reason for a new figure is no new note.
  return best && best.score >= (scene.amended?.[name] && best.thing.start > sum.start ? 3 : 0)
    ? Line.written(line, withJoined(line, best.thing, candidates, sum))
    : undefined
}

/**
 * The words after a note that only name more of it: "paints and canvas", "Namecheap 14, domain renewal". They must be
 * all of their clause, which holds no sum of its own.
 */
function sequelOf(said: Said, sum: Range, note: string): string {
  const { line } = said
  const { end } = clauseOf(line, sum)
  const joiner = line.tokens[end]?.word ?? ''
  if (!/^(?:,|and)$/.test(joiner) || end + 1 >= line.tokens.length || said.scene.amended) return ''
  const clause = clauseOf(line, { start: end + 1, end: end + 2 })
  const day = first(line, '[on] {past}', clause)
  const [rest, more] = without([clause], day ? [day] : [])
  const [thing] = rest && !more ? things(said, rest) : []
  const article = joiner === 'and' && /^(?:an?|some)$/.test(line.tokens[end + 1]?.word ?? '')
  if (!rest || !thing || thing.start > rest.start + Number(article)) return ''
  const words = Line.written(line, thing)
  const spare = rest.end - thing.end
  // A word that the grammar knows may be a request: "coffee 4, balance".
  if (Categories.of(words) ? spare > 1 : spare > 0 || !terms.noun?.(line, thing.start)[0]) return ''
  const isPriced = first(line, '{price}', { start: thing.end, end: thing.end + 2 })
  if (isPriced || note.includes(words) || /^(?:business|personal|work)\b/i.test(words)) return ''
  said.unsure = true
  return joiner === ',' ? `, ${words}` : ` and ${words}`
}

/** The work in "walked dogs this week, made 60", where the sum's own clause names nothing. */
function workBefore(said: Said, sum: Range): string | undefined {
  const { line, scene } = said
  const [work] = scene.amended ? [] : things(said, { start: 0, end: clauseOf(line, sum).start })
  const isDeed =
    work &&
    /^(?:i )?(?:\w{3,}ed|did|sold|taught)(?: an?| the| some)?$/.test(Line.words(line, { start: 0, end: work.start }))
  said.unsure ||= Boolean(isDeed)
  return isDeed ? Line.written(line, { start: 0, end: work.end }).replace(/^i /i, '') : undefined
}

/** What money was for. Where a finder captures `found`, its words are only a sign that the message names something. */
export function purpose(find: string[]): Slot.Slot<string> {
  return {
    ...Slot.text(find),
    read(said, name) {
      const [range, sum] = [said.range(name), said.range('amount') ?? said.range('units')]
      if (!range) return afterthought(said, ITS_PURPOSE)?.thing('about') ?? (sum && workBefore(said, sum))
      // The tip of "lunch was 14 plus 3 tip" is only a part of it.
      const before = Line.words(said.line, { start: 0, end: range.start })
      const [whole] = EXTRA.exec(before) ?? []
      if (sum && whole) return likeliest(said, name, { start: range.start - whole.split(' ').length, end: range.end })
      const isLoose = said.has('found')
      if (!sum) return !isLoose || namesAThing(said, range) ? trimmed(said, range) : undefined
      const note = isLoose ? likeliest(said, name, sum) : trimmed(said, range)
      return note && note + sequelOf(said, sum, note)
    },
  }
}
