import { z } from 'zod'
import * as Money from '../../../../../shared/money.ts'
import * as NumberWords from '../../../../../shared/reading/number-words.ts'
import type { Scene } from '../../../intent/context.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { compile, scan } from '../../../intent/grammar/pattern.ts'
import { Said } from '../../../intent/grammar/said.ts'
import { separates, terms } from '../../../intent/grammar/terms.ts'
import type { Range } from '../../../intent/grammar/tokens.ts'
import type { Sequel } from '../../../intent/intent.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Categories from '../../../ledger/categories.ts'
import { deadline } from '../personal/deadline.ts'
import { Flow } from './flows.ts'
import { Period } from './rates.ts'

// Reads what a question supposes: "if Acme pays me 1,500", "even with 900 rent and 250 of books". Every sum in the
// message is taken, and its own clause says which way it goes, so none is left out for want of a wording.

const EVERY =
  '((a|per|each|every|/) (sum_every: day|week|wk|month|mo|year|yr)|(sum_every: daily|weekly|monthly|yearly))'
const DAY = '(sum_day: (on|around|by) the {ordinal}|(on|around|from|starting [in|from]) {future})'
const PAYER = '{known} [only|finally|actually] (pays|pay|paid|sends|owes) [me|us] [back] [the]'
const sumWith = (rhythm: string): string =>
  `[${PAYER}|and {known}] [about|around|like] {sum:price} [more|extra] ${rhythm} [from {known}] [[{purpose}] [is] [due|coming [in]|comes in|lands|arrives] ${DAY}]`
const SUM = sumWith(`[${EVERY}]`)
const BILL = '(rent|tuition|insurance|mortgage|{bill})'
const UNPRICED = `(after|with|minus|including|counting|include|once|forgot [about]|still (pay|cover|make)) [i] [have] [pay|paying|paid] [my|the] (unpriced: ${BILL})`

const ONE_DAY =
  'on the {day:ordinal}|(around|by) the {day:ordinal}|(on|around) {date}|(from|starting [in|from]) {first:date}'
const MONTH = /^(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?$/
const MAX_COUNT = 30
const JOINS = /^(?:if|when|once|with|after|plus|until|till|til|minus|because|since|so|assuming|\+)$/

const COMES_IN = new RegExp(
  [
    /\b(?:pays?|paid|paying|sends?|gives?|owes?|lends?) (?:me|us)\b/,
    /\b(?:they|he|she|client|mum|mom|dad|parents) (?:\w+ )?(?:pays?|paid|owes?|sends?)\b/,
    /(?<!\b(?:i|we) (?:\w+ )?)\b(?:pays|owes|sends|gives|lends|wires|transfers)\b/,
    /\b(?:get|gets|getting|got|am|be) paid\b/,
    /\b(?:get|getting|make|making) (?:about |around |like |another |an extra |only |maybe )?\W? ?\d/,
    /\b(?:earn\w*|receiv\w+|expect\w*|bring\w* in|sell|sold|win|pick up|freelanc\w+|tutoring|lands?|arrives?|clears|(?:comes?|coming|came) (?:in|through))\b/,
    /\b(?:salary|paycheck|paycheque|income|wages?|stipend|refund|bonus|invoices?|scholarship|grant|payday|gig|job|retainer)\b/,
    /\b(?:mrr|arr|revenue|turnover|sales|profits?|royalt(?:y|ies)|dividends?|pension|payouts?|makes|brings)\b/,
    /\bloan\b(?! (?:re)?payment)|\d (?:\w+ ){0,2}from\b(?! (?:(?:my|the) (?:vault|savings)|next|now|then|jan|feb|mar[c ]|apr|may|jun|jul|aug|sep|oct|nov|dec))/,
  ]
    .map(({ source }) => source)
    .join('|'),
)
const GOES_OUT = /\b(?:spend\w*|spent|buy\w*|bought|afford|costs?|pay|paying|send\w*|owe|due|hire|hiring|lose|lend)\b/
const OWN_COST =
  /\b(?:(?:i|we) (?:\w+ ){0,3}(?:pay|owe|spend|buy)(?! me)|afford|(?:sends?|gives?) (?:me |us )?an? (?:\S+ )?(?:bill|invoice|fine))\b/
const CHARGES = /\b(?:charg\w+|wants?|asks?|needs?|bills?|rent|landlord)\b/
/** Stands for all the usual spending that the message has not named. */
const THE_REST =
  /\b(?:everything else|all else|the rest|other (?:stuff|things|costs|expenses)|living (?:costs|expenses))\b/
const PARTS = /^(?:instal+ments|payments|parts|lots|chunks) of$/
const ADDS = /\b(?:also|too|as well|on top|plus|another|extra|more|even|add|adding|both|still|forgot)\b/
const REPLACES = /\b(?:instead|rather|make (?:it|that)|i meant?)\b/
const GOES_ON =
  /^(?:ok |okay |hmm )?(?:, )?(?:and|so|but|then|now)\b|\b(?:that|then|those|what if|also|even|still|what about|how about)\b/
/** Words that ask for something to be done or recorded, or that ask a question of their own. */
const DOES =
  /(?:^|(?:[,.]|\b(?:and|also|then|just|please|you|now)) )(?:pay|send|put|set|save|keep|move|cap|limit|lend|invoice|split)\b|\b(?:remind|track|log|record|note|budget|schedule|spent|bought|(?<!not )paid (?!me)|got paid|goal)\b/
const ASKS_ELSE =
  /\b(?:how (?:long|many|much)|what (?:will|would|is|do|did)|afford|safe to|earn on|invest|save|saved|saving)\b/
const NO_NAME =
  /^(?:assum\w+|suppos\w+|till|wait|afford|hire|lose|extra|cut|drop|only|left|safe|runway|long|balance|live|hmm+|cover|lets?|imagine|pretend)$/

/** A sum as it was said. `way` is missing where the words do not tell, and `clause` holds those words. */
export type Sum = Omit<Flow, 'way'> & { way: Flow['way'] | undefined; clause: string }

/** The whole number at a place, in digits or as one word. */
function countAt({ tokens }: Line.Line, at: number): number | undefined {
  const { word = '' } = tokens[at] ?? {}
  return (/^\d+$/.test(word) ? Number(word) : Number(NumberWords.parse([word]))) || undefined
}

/** Whether a figure is a day, a year or a head count. */
function isNoSum(line: Line.Line, { start, end }: Range): boolean {
  const [before = '', word = '', next = ''] = [start - 1, start, end].map((at) => line.tokens[at]?.word)
  if (terms.ordinal?.(line, start)[0] || word.endsWith('%')) return true
  const count = countAt(line, start)
  if (!count || end > start + 1) return false
  if (MONTH.test(before) || MONTH.test(next)) return count <= 31 || /^20[2-4]\d$/.test(word)
  if (count <= MAX_COUNT && PARTS.test(Line.words(line, { start: end, end: end + 2 }))) return true
  if (count <= MAX_COUNT && /^(?:\S+ ){0,6}\d\S* each\b/.test(Line.words(line, { start: end, end: end + 9 })))
    return true
  return count < 13 && /^\w{3,}s$|^people$/.test(next) && !terms.money?.(line, start)[0]
}

/** The words around a sum, as far as a comma, a joining word or another sum. */
function clauseOf({ tokens }: Line.Line, sum: Range, all: Range[]): Range {
  const isSum = (at: number): boolean => all.some(({ start, end }) => start <= at && at < end)
  const joins = (at: number): boolean => separates(tokens[at]) || JOINS.test(tokens[at]?.word ?? '')
  let { start, end } = sum
  while (start > 0 && !isSum(start - 1) && !(start < sum.start && joins(start))) start--
  while (end < tokens.length && !isSum(end) && !joins(end)) end++
  // With nothing between two sums, as in "rent 900 food 300", each has only the words before it.
  return { start, end: isSum(end) && start < sum.start - Number(joins(start)) ? sum.end : end }
}

/** How many there are of what costs a sum "each", or of "two instalments of" it. */
function countOf(line: Line.Line, { start, end }: Range): bigint {
  const { tokens } = line
  const isPart = PARTS.test(Line.words(line, { start: Math.max(0, start - 2), end: start }))
  const isEach = tokens[end]?.word === 'each' && !/^(?:day|week|month|year)$/.test(tokens[end + 1]?.word ?? '')
  const count = Array.from({ length: 8 }, (_, back) => countAt(line, start - 1 - back)).find(Boolean)
  return (isEach || isPart) && count && Number.isInteger(count) && count <= MAX_COUNT ? BigInt(count) : 1n
}

/** "From February" is its first day. */
function dayOf(said: Said): string | undefined {
  const { date, wholeMonth } = said.moment('first', 'ahead') ?? {}
  return date ? (wholeMonth ? date.with({ day: 1 }) : date).toString() : deadline.read(said, 'date')
}

function nameIn(line: Line.Line, { start, end }: Range): string | undefined {
  const places = Array.from({ length: end - start }, (_, at) => start + at)
  const wordOf = (term: string): string | undefined =>
    places
      .flatMap((at) => (terms[term]?.(line, at)[0] ? (line.tokens[at]?.word ?? []) : []))
      .find((word) => !NO_NAME.test(word))
  return wordOf('purpose') ?? wordOf('known') ?? wordOf('thing')
}

/** Whether a contact is the subject of a clause, with a verb between them and the sum. */
function isContact(line: Line.Line, clause: Range, sum: Range): boolean {
  const at = clause.start + Number(JOINS.test(line.tokens[clause.start]?.word ?? ''))
  return Boolean(terms.known?.(line, at).some(({ end }) => end < sum.start - 1))
}

function wayOf(clause: string): Sum['way'] {
  if (OWN_COST.test(clause)) return 'out'
  return COMES_IN.test(clause) ? 'in' : GOES_OUT.test(clause) ? 'out' : undefined
}

/** The sums of a message, in the order in which they were said. */
export function sumsIn({ line, captures: found, scene }: Said): Sum[] {
  const stated = found.find(({ name }) => name === 'stated')
  const captures = stated ? scan(compile(SUM, terms), line, [stated]).flatMap((match) => match.captures) : found
  const all = captures.filter((one) => one.name === 'sum' && !isNoSum(line, one)).sort((a, b) => a.start - b.start)
  return all.map((sum, index) => {
    const own = captures.filter(({ start }) => start >= sum.start && start < (all[index + 1]?.start ?? Infinity))
    const said = new Said(line, [...own.filter(({ name }) => name !== 'sum'), sum], scene)
    const range = clauseOf(line, sum, all)
    const [clause, day] = [Line.words(line, range), said.range('sum_day')]
    const [dated] = day ? scan(compile(ONE_DAY, terms), line, [day]) : []
    const isRest = THE_REST.test(clause) && wayOf(clause) !== 'in' && !/\bthe rest of\b/.test(clause)
    const what = isRest ? undefined : nameIn(line, range)
    // The 1,200 of "if Acme pays, that is 1,200" goes the way of the words before it.
    const lead = Line.words(line, { start: all[index - 1]?.start ?? 0, end: range.start })
    // Whatever else "if Acme goes up to 1,500" says, it is Acme's money.
    const isPayer = what !== undefined && isContact(line, range, sum) && !CHARGES.test(clause)
    // "I make 1,800 a month and spend 1,500" says the month once.
    const shared =
      /\b(?:spend|earn|make)\b/.test(clause) && !what ? captures.find(({ name }) => name === 'sum_every') : undefined
    const unit = (said.word('sum_every') || (shared ? Line.words(line, shared) : ''))[0]
    return {
      way: wayOf(clause) ?? (isPayer || (!what && COMES_IN.test(lead)) ? 'in' : undefined),
      amount: Money.format(Money.from(said.amount('sum')) * countOf(line, sum)),
      every: Period.options.find((period) => period[0] === unit) ?? (isRest ? 'month' : undefined),
      what,
      date: dated && Slot.orNothing(() => dayOf(new Said(line, dated.captures, scene))),
      clause,
    }
  })
}

/** The flows after some more sums. One for the same thing takes its place, and so does a bare "what about 500". */
function laidOver(before: Flow[], sums: Sum[], words: string): Flow[] {
  const kept = [...before]
  const added = sums.map(({ clause, way, ...sum }): Flow => {
    const alike = kept.filter((flow) => !way || flow.way === way || (flow.assumed && flow.amount === sum.amount))
    const isBare = !sum.what && !ADDS.test(words) && !sums[1]
    const same = alike.find(({ what }) => what && what === sum.what && !/\b(?:another|more|extra)\b/.test(clause))
    const unnamed = way === 'out' ? alike.findLast(({ what }) => !what) : alike.at(-1)
    const old = same ?? (REPLACES.test(words) ? alike.at(-1) : isBare ? unnamed : undefined)
    if (old) kept.splice(kept.indexOf(old), 1)
    const base = (old === same || !sum.what) && !(way && old?.assumed) ? old : undefined
    // "If the shop does 400" may go either way, but "400 for the shop" is a cost.
    const isOpen =
      !way &&
      !base &&
      sum.what &&
      !Categories.of(sum.what) &&
      /^(?:if|say|assum|suppos)/.test(clause) &&
      !/\b(?:for|on|of)\b/.test(clause)
    return {
      way: way ?? base?.way ?? 'out',
      ...base,
      ...JSON.parse(JSON.stringify({ ...sum, assumed: isOpen || undefined })),
    }
  })
  return [...kept, ...added]
}

/** What the question before supposed. A price that was weighed is among it, unless that is still being weighed. */
export function supposedBefore({ last }: Scene, { price = true } = {}): Flow[] {
  const { supposed = [], amount, every, what } = last?.frames.at(-1)?.slots ?? {}
  const weighed = price && last?.intent === 'afford' && Flow.safeParse({ way: 'out', amount, every, what }).data
  return [...(weighed ? [weighed] : []), ...(supposed as Flow[])]
}

/** Stands before a slot for a date, which would take the "at 400 a" of "at 400 a month" for a time of day. */
export const rates = Slot.custom({ schema: z.never(), scattered: true, find: [sumWith(EVERY)], read: () => undefined })

type Reading = {
  /** Which of a message's sums are supposed, where one may be something else. */
  pick?: (said: Said) => Sum[]
  /** What they are laid over. */
  before?: (said: Said) => Flow[]
  find?: string
}

function unpricedIn(said: Said): string | undefined {
  const stated = said.range('stated')
  const [found] = stated ? scan(compile(UNPRICED, terms), said.line, [stated]) : []
  return found && new Said(said.line, found.captures, said.scene).thing('unpriced')
}

function unpricedBefore({ scene }: Said): string | undefined {
  return scene.last?.frames.at(-1)?.slots.unpriced as string | undefined
}

function goingOn(said: Said): Flow[] {
  return said.scene.amended || said.has('sequel') || GOES_ON.test(Line.words(said.line))
    ? supposedBefore(said.scene)
    : []
}

/** The slots of a question that can suppose money. They hold what the questions before it supposed as well. */
export function supposing({ pick = sumsIn, before = goingOn, find = SUM }: Reading = {}): {
  supposed: Slot.Slot<Flow[]>
  unpriced: Slot.Slot<string>
  stated: Slot.Slot<true>
} {
  return {
    supposed: Slot.custom({
      schema: z.array(Flow),
      scattered: true,
      find: [find],
      read(said) {
        const kept = before(said).filter(({ way }) => way === 'out' || !said.has('fails'))
        const flows = laidOver(kept, pick(said), Line.words(said.line))
        return flows[0] || said.has('fails') ? flows : undefined
      },
    }),
    /** A cost that is named and given no figure: "after rent". */
    unpriced: {
      ...Slot.text([UNPRICED]),
      read: (said, name) =>
        said.thing(name) ??
        unpricedIn(said) ??
        (before(said)[0] || said.has('stated') ? unpricedBefore(said) : undefined),
    },
    /** Set where a whole message does no more than suppose something. */
    stated: Slot.custom({
      schema: z.literal(true),
      read(said) {
        const words = Line.words(said.line)
        const isOther = ASKS_ELSE.test(words) || (DOES.test(words) && !/\b(?:if|assume|suppose|say)\b/.test(words))
        return (said.has('stated') && !isOther && Boolean(sumsIn(said)[0] ?? unpricedIn(said))) || undefined
      },
    }),
  }
}

const IF =
  '[but|ok] ([what|and|even] if|even (with|after)|assume|assuming|suppose|imagine|let us say|say|with|after|including|minus|plus|i (also|still))'
const ALSO = `(and|also|but) [(i|there is|there are) [will]] ({price}|(a|an|another|about|like|maybe) {price}|need|have|spend)`
const STATES = `[but|though|except|remember|bear in mind] ([my|the] {thing} (is|'s|are|costs|will be) [about|around|like|maybe|roughly] {price}|i [usually|would|will] (spend|need|(have|need) to pay|have {purpose})|i have [got] {count})`

/**
 * What is supposed straight after a question is meant for it: "what if Acme pays 600", "and 200 for food". With
 * `facts`, so is a plain "rent is 900".
 */
export function stating(after: Sequel['after'], { facts = false } = {}): Sequel {
  return {
    after,
    pattern: `(stated: (${IF}|${ALSO}${facts ? `|${STATES}` : ''}) [{rest}])`,
    carry: (slots, { stated }) => (stated ? slots : undefined),
  }
}

/** "And if it doesn't?" asks the same without the money that would come in. */
export function failing(after: Sequel['after']): Sequel {
  return {
    after,
    pattern: `(fails: [what] if (it|that|they|{person}|{known}) ((does|do|will) not [happen|pay [me]|come [in|through]|land|sign]|falls through|never (pays|pay))|if not|without (it|that|them))`,
    carry: (slots) => slots,
  }
}
