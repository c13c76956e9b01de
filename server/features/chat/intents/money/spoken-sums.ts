import * as Money from '../../../../../shared/money.ts'
import * as NumberWords from '../../../../../shared/reading/number-words.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { compile, scan } from '../../../intent/grammar/pattern.ts'
import { Said } from '../../../intent/grammar/said.ts'
import { separates, terms } from '../../../intent/grammar/terms.ts'
import type { Range } from '../../../intent/grammar/tokens.ts'
import { clausesOf } from '../../../intent/reasons.ts'
import { fitting } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import { deadline } from '../personal/deadline.ts'
import type { Flow } from './flows.ts'
import { Period } from './rates.ts'

// Finds the sums in a question. Every one is taken, and its own clause says which way it goes, so none is left out for
// want of a wording.

export const EVERY =
  '((a|per|each|every|/) (sum_every: day|week|wk|month|mo|year|yr)|(sum_every: daily|weekly|monthly|yearly)|every (other|{count}) (week|weeks|month|months)|fortnightly|biweekly)'
const DAY = '(sum_day: (on|around|by) the {ordinal}|(on|around|from|starting [in|from]) {future})'
const PAYER = '{known} [only|finally|actually] (pays|pay|paid|sends|owes) [me|us] [back] [the]'
export const sumWith = (rhythm: string): string =>
  `[${PAYER}|and {known}] [about|around|like] {sum:price} [more|extra] ${rhythm} [from {known}] [[{purpose}] [is] [due|coming [in]|comes in|lands|arrives] ${DAY}]`
export const SUM = sumWith(`[${EVERY}]`)
export const BILL = '(rent|tuition|insurance|mortgage|{bill})'
/** What a question may name and give no figure for, since Bursar may know it. */
export const COST = `(${BILL}|groceries|food|utilities|electricity|childcare|daycare)`

const ONE_DAY =
  'on the {day:ordinal}|(around|by) the {day:ordinal}|(on|around) {date}|(from|starting [in|from]) {first:date}'
const MONTH = /^(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?$/
const MAX_COUNT = 30
const JOINS =
  /^(?:if|when|once|with|after|plus|until|till|til|minus|because|since|so|assum(?:e|ing)|suppose|imagine|say|\+)$/
/** A question may follow with no comma: "after paying rent can I afford 300". */
const OPENS = /^(?:(?:can|could) (?:i|we)|how (?:much|long))$/

const COMES_IN = new RegExp(
  [
    /\b(?:pays?|paid|paying|sends?|gives?|owes?|lends?) (?:me|us)\b/,
    /\b(?:they|he|she|client|mum|mom|dad|parents) (?:\w+ )?(?:pays?|paid|owes?|sends?)\b/,
    /(?<!\b(?:i|we) (?:\w+ )?)\b(?:pays|owes|sends|gives|lends|wires|transfers)\b/,
    /\b(?:get|gets|getting|got|am|be) paid\b/,
    /\b(?:get|getting|make|making) (?:about |around |like |another |an extra |only |maybe )?\W? ?\d/,
    /\b(?:earn\w*|receiv\w+|expect\w*|bring\w* in|sell|sold|win|pick up|freelanc\w+|tutoring|lands?|arrives?|clears|(?:comes?|coming|came) (?:in|through))\b/,
    /\b(?:salary|paycheck|paycheque|income|wages?|stipend|refund|bonus|invoices?|scholarship|grant|payday|gig|job|retainer|raise|payrise)\b/,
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
const KEEPS_ON = /\b(?:keeps?|continues?|carr(?:y|ies) on|goes on) (?:to |on )?\w*(?:ing|pay)\b/
/** A clause that holds a sum and says nothing of what it is for. */
const BARE =
  /^(?:\W |and )?(?:(?:that|it|which) is )?(?:about |around |like )?(?:\$ )?\S*\d\S*(?: usdc)?(?: (?:a|per|\/) \w+)?$/
const SETTLED =
  /(?<!\b(?:not|never|once|after|when|if) (?:\w+ ){0,3})\b(?:paid|covered|sorted)\b|\b(?:apart from|except|excluding|no)\b/
const LEFT_OUT = /(?<!\b(?:that is|you are) )\b(?:without|ignor\w+|not counting|before|cut|stop|drop|quit|cancel)\b/
const FUNDS =
  /\b(?:fund|funding|fill|top|finish|pay for|as well|too|also|plus|with|after|still)\b|^and (?:my |the )?\w+$/
const NO_FUNDING = /\b(?:afford|aside|saved|savings|money|touch\w*)\b/
const EXTRA = /\b(?:add\w*|extra|more|another|also|plus|on top|hir(?:e|ing)|sav(?:e|ing))\b/
/** How often a sum repeats, where that follows it or its name: "55 bus pass every month", "186 every other Friday". */
const RHYTHM =
  /^(?:(?!how|what|can|in |for |within)\S+ ){0,3}?(?:(?:per|each|every) (?:(other|\d{1,3}|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve) )?(week|month|year|(?:working |work )?\w*day)s?|a (week|month)|(fortnightly|biweekly))\b/
const FOR_MONTHS = /\bfor (?:just |only )?(\w+) (?:more )?months?\b/
const CHANGES = {
  none: /^if (?:\w+ ){1,3}(?:not|never) (?:pay|buy|get|spend|send|come)|(?<!(?:that is|you are) )\b(?:not counting|ignoring|skip) (?:the|my)\b/,
  more: /\b(?:up|rises?|increases?) by (?:\$ )?\d|\b(?:goes|went) up \d|\d\S* (?:a \w+ |pay )?(?:raise|payrise)\b/,
  less: /\b(?:cut|reduce|trim|lower|drops?|falls?|down)\b.* by (?:\$ )?\d|\d\S* (?:a \w+ )?less\b|\b(?:cancel|drop|quit|ditch) (?:my|the) (?!.*\bto\b)/,
}
/** The words before a name that shares a figure with another: "1,100 for rent and utilities". */
const SHARES = /\d\S* (?:usdc )?(?:for|on|of|in) (?:\w+ ){1,2}and$/
const SCREEN = /^[458]k (?:\w+ )?(?:monitor|tv|screen|display|camera|webcam|projector|drone)/
const PARTS = /^(?:instal+ments|payments|parts|lots|chunks) of$/
const OF_US = / of (?:us|them)$/
const EACH = /^(?:usdc |dollars )?(?:each(?! (?:day|week|month|year))|apiece|pp|(?:a|per) (?:head|person|ticket|pop))\b/
const FOR_SEVERAL =
  /\bfor (?:all |the )?(both|\d+|two|three|four|five|six|seven|eight) (?:of (?:us|them)|people|friends|kids)\b/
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
  if (SCREEN.test(Line.words(line, { start, end: start + 3 }))) return true
  const count = countAt(line, start)
  if (!count || end > start + 1) return false
  if (before === 'every') return true
  if (
    count < 13 &&
    (/^(?:next|last|first|top|those|these)$/.test(before) || OF_US.test(Line.words(line, { start, end: end + 2 })))
  )
    return true
  if (MONTH.test(before) || MONTH.test(next)) return count <= 31 || /^20[2-4]\d$/.test(word)
  if (count <= MAX_COUNT && PARTS.test(Line.words(line, { start: end, end: end + 2 }))) return true
  if (count <= MAX_COUNT && /^(?:\S+ ){0,6}\d\S* each\b/.test(Line.words(line, { start: end, end: end + 9 })))
    return true
  return count < 13 && /^\w{3,}s$|^people$/.test(next) && !terms.money?.(line, start)[0]
}

/** The words around a sum, as far as a comma, a joining word or another sum. */
function clauseOf(line: Line.Line, sum: Range, all: Range[]): Range {
  const { tokens } = line
  const isSum = (at: number): boolean => all.some(({ start, end }) => start <= at && at < end)
  const joins = (at: number): boolean =>
    separates(tokens[at]) ||
    JOINS.test(tokens[at]?.word ?? '') ||
    OPENS.test(Line.words(line, { start: at, end: at + 2 }))
  let { start, end } = sum
  while (start > 0 && !isSum(start - 1) && !(start < sum.start && joins(start))) start--
  while (end < tokens.length && !isSum(end) && !joins(end)) end++
  // With nothing between two sums, as in "rent 900 food 300", each has only the words before it.
  return { start, end: isSum(end) && start < sum.start - Number(joins(start)) ? sum.end : end }
}

/** How many there are of what costs a sum "each", of "two instalments of" it, or of "3 nights at" it. */
function countOf(line: Line.Line, { start, end }: Range): bigint {
  const { tokens } = line
  const isPart = PARTS.test(Line.words(line, { start: Math.max(0, start - 2), end: start }))
  const isEach = EACH.test(Line.words(line, { start: end, end: end + 3 }))
  const isAt =
    tokens[start - 1]?.word === 'at' && Boolean(countAt(line, start - 3)) && /s$/.test(tokens[start - 2]?.word ?? '')
  const before = Array.from({ length: 8 }, (_, back) => countAt(line, start - 1 - back)).find(Boolean)
  // Those whom it is bought for may be named anywhere: "48 each, and I am buying for both of us".
  const [, heads] = (isEach && FOR_SEVERAL.exec(Line.words(line))) || []
  const count = heads ? (heads === 'both' ? 2 : Number(heads) || Number(NumberWords.parse([heads]))) : before
  return (isEach || isPart || isAt) && count && Number.isInteger(count) && count <= MAX_COUNT ? BigInt(count) : 1n
}

/** "From February" is its first day. */
export function dayOf(said: Said): string | undefined {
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

/** The places where a pattern fits with no figure beside it. `near` holds the words around it, and `clause` more. */
function namedWithoutSum(line: Line.Line, pattern: string): { name: string; near: string; clause: string }[] {
  return clausesOf(line).flatMap((range) =>
    scan(compile(pattern, terms), line, [range]).flatMap((found) => {
      const around = clauseOf(line, found, [])
      const isPriced =
        scan(compile('{price}', terms), line, [around]).some((sum) => !isNoSum(line, sum)) ||
        SHARES.test(Line.words(line, { start: 0, end: found.start }))
      const [name = '', near = '', clause = ''] = [found, around, range].map((part) => Line.words(line, part))
      return isPriced ? [] : { name, near, clause }
    }),
  )
}

/** The bills that are named with no figure beside them, and are still to be paid: "rent has not gone out yet". */
export function billsIn({ line }: Pick<Said, 'line'>): string[] {
  const unpaid = namedWithoutSum(line, COST).filter(({ clause }) => !SETTLED.test(clause) && !LEFT_OUT.test(clause))
  return [...new Set(unpaid.map(({ name }) => name))]
}

/** "And if I fund Lisbon as well?" costs what that goal still lacks. */
function goalsIn({ line, scene }: Said): Sum[] {
  return namedWithoutSum(line, '{goal}').flatMap(({ name, near }) => {
    const { target = '0', setAside = '0' } = fitting(scene, ['goal'], name)[0]?.value ?? {}
    const lacks = Money.left(Money.from(String(target)), Money.from(String(setAside)))
    const isBeside = FUNDS.test(near) && !NO_FUNDING.test(near) && !Line.words(line).startsWith(`and ${name}`)
    return lacks > 0n && isBeside ? { way: 'out', amount: Money.format(lacks), what: name, clause: `plus ${near}` } : []
  })
}

/** A sum of every weekday is a weekly one, on five `days`. */
function rhythmIn(words: string): Pick<Flow, 'every' | 'interval'> & { days: bigint } {
  const [, count = '1', unit, single = unit, fortnightly] = RHYTHM.exec(words) ?? []
  const interval = fortnightly || count === 'other' ? 2 : Number(count) || Number(NumberWords.parse([count]))
  const every = single || fortnightly ? (Period.safeParse(single).data ?? 'week') : undefined
  return {
    every,
    interval: interval > 1 ? interval : undefined,
    days: /^(?:week|work).*day$/.test(single ?? '') ? 5n : 1n,
  }
}

/** The sums of a message, in the order in which they were said. */
export function sumsIn(said: Said): Sum[] {
  return [...figuresIn(said), ...goalsIn(said)]
}

function figuresIn({ line, captures: found, scene }: Said): Sum[] {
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
    // In "rent is not paid yet, 900", the name stands in a clause of its own.
    const bill = BARE.test(clause) && range.start > 0 && !all[1] ? billsIn(said)[0] : undefined
    const what = isRest ? undefined : (nameIn(line, range) ?? bill)
    // The 1,200 of "if Acme pays, that is 1,200" goes the way of the words before it.
    const lead = Line.words(line, { start: all[index - 1]?.start ?? 0, end: range.start })
    // Whatever else "if Acme goes up to 1,500" says, it is Acme's money.
    const isPayer = what !== undefined && isContact(line, range, sum) && !CHARGES.test(clause)
    // "I make 1,800 a month and spend 1,500" says the month once.
    const shared =
      /\b(?:spend|earn|make)\b/.test(clause) && !what ? captures.find(({ name }) => name === 'sum_every') : undefined
    const unit = (said.word('sum_every') || (shared ? Line.words(line, shared) : ''))[0]
    const isPaying = isPayer && /\b(?:pay|paying|send\w*)\b/.test(clause) && !OWN_COST.test(clause)
    const isMonthly = isRest || KEEPS_ON.test(clause) || /\b(?:income|raise|payrise|cancel)\b/.test(clause)
    const { every, interval, days } = rhythmIn(Line.words(line, { start: sum.end, end: range.end }))
    const [, months] = ((unit ?? every ?? 'm').startsWith('m') && FOR_MONTHS.exec(clause)) || []
    return {
      way: isPaying ? 'in' : (wayOf(clause) ?? (isPayer || (!what && COMES_IN.test(lead)) ? 'in' : undefined)),
      amount: Money.format(Money.from(said.amount('sum')) * countOf(line, sum) * days),
      every: Period.options.find((period) => period[0] === unit) ?? every ?? (isMonthly ? 'month' : undefined),
      interval,
      times: months ? Number(months) || Number(NumberWords.parse([months])) || undefined : undefined,
      change: (['none', 'more', 'less'] as const).find((change) => CHANGES[change].test(clause)),
      extra: EXTRA.test(clause) || undefined,
      what,
      date: dated && Slot.orNothing(() => dayOf(new Said(line, dated.captures, scene))),
      clause,
    }
  })
}
