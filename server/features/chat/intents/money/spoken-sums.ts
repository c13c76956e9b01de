import * as Money from '../../../../../shared/money.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { compile, scan } from '../../../intent/grammar/pattern.ts'
import { Said } from '../../../intent/grammar/said.ts'
import { separates, terms } from '../../../intent/grammar/terms.ts'
import type { Range } from '../../../intent/grammar/tokens.ts'
import { clausesOf } from '../../../intent/reasons.ts'
import { fitting } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import { deadline } from '../personal/deadline.ts'
import { countIn, countOf, isNoSum, stayIn } from './counts.ts'
import { BUFFER, type Flow } from './flows.ts'
import { Period } from './rates.ts'

// Finds the sums in a question. Every one is taken, and its own clause says which way it goes, so none is left out for
// want of a wording.

export const EVERY =
  '((a|per|each|every|/) (sum_every: night|day|week|wk|month|mo|year|yr)|(sum_every: daily|weekly|monthly|yearly)|every (other|{count}) (week|weeks|month|months)|fortnightly|biweekly)'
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
    /\b(?:get|getting|make|making) (?:about |around |like |another |an extra |only |maybe )?\W? ?\d(?![\d,.]* (?!dollars|bucks|less|this|plus|as\b|\w*days)[a-z]+s\b)/,
    /\b(?:earn\w*|receiv\w+|expect\w*|bring\w* in|sell|sold|win|pick up|freelanc\w+|tutoring|lands?|arrives?|clears|(?:comes?|coming|came) (?:in|through))\b/,
    /\b(?:salary|paycheck|paycheque|income|wages?|stipend|refund|bonus|invoices?|scholarship|grant|payday|gig|job|retainer|raise|payrise)\b/,
    /\b(?:mrr|arr|revenue|turnover|sales|profits?|royalt(?:y|ies)|dividends?|pension|payouts?|makes|brings)\b/,
    /\bloan\b(?! (?:re)?payment)|\d (?:\w+ ){0,2}from\b(?! (?:(?:my|the) (?:vault|savings|balance|account|wallet|money)|what|here|there|(?:it|that|this)$|next|now|then|jan|feb|mar[c ]|apr|may|jun|jul|aug|sep|oct|nov|dec))/,
  ]
    .map(({ source }) => source)
    .join('|'),
)
const GOES_OUT = /\b(?:spend\w*|spent|buy\w*|bought|afford|costs?|pay|paying|send\w*|owe|due|hire|hiring|lose|lend)\b/
const OWN_COST =
  /\b(?:(?:i|we) (?:\w+ ){0,3}(?:pay|owe|spend|buy)(?! me)|(?:can|could|should) (?:i|we) (?:still |also )?get|afford|(?:sends?|gives?) (?:me |us )?an? (?:\S+ )?(?:bill|invoice|fine))\b/
const CHARGES = /\b(?:charg\w+|wants?|asks?|needs?|bills?|rent|landlord)\b/
/** Stands for all the usual spending that the message has not named. */
const THE_REST =
  /\b(?:everything else|all else|the rest|other (?:stuff|things|costs|expenses)|living (?:costs|expenses))\b/
const KEEPS_ON = /\b(?:keeps?|continues?|carr(?:y|ies) on|goes on) (?:to |on )?\w*(?:ing|pay)\b/
/** A word that says nothing of what a sum is for, as all do in "it is about 900" and "take 900 off first". */
const BARE =
  /^(?:\W|\S*\d\S*|and|so|that'?s?|it'?s?|which|is|was|will|be|costs?|comes|to|about|around|like|roughly|say|call|usdc|dollars|bucks|a|per|each|every|month|week|take|knock|minus|subtract|deduct|off|out|away|for|first|now|too|though|tho|btw|lol|please|another)$/
/** Money that is to stay where it is: "and still keep 1,000", "a 500 cushion". */
const KEPT =
  /\b(?:buffer|cushion|safety net|for emergencies)\b|\b(?:keep|keeping|leave|leaving|hold back|still have|(?:go\w*|dip\w*|drop\w*) (?:below|under)) (?:at least |about )?(?:\$ )?\d\S*(?: usdc)?(?: (?:left|over|spare|back|untouched|in|as|just)\b|$)/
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
const NO_NAME =
  /^(?:assum\w+|suppos\w+|till|wait|afford|hire|lose|extra|cut|drop|only|left|safe|runway|long|balance|live|hmm+|cover|lets?|imagine|pretend|pair|bump\w*|knock|subtract|deduct)$/

/** A sum as it was said. `way` is missing where the words do not tell, and `clause` holds those words. */
export type Sum = Omit<Flow, 'way'> & { way: Flow['way'] | undefined; clause: string }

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

/** `near` holds the words around a name, and `clause` more. */
type Named = { name: string; start: number; near: string; clause: string }

/** The places where a pattern fits with no figure beside it. */
function namedWithoutSum(line: Line.Line, pattern: string): Named[] {
  return clausesOf(line).flatMap((range) =>
    scan(compile(pattern, terms), line, [range]).flatMap((found) => {
      const around = clauseOf(line, found, [])
      const isPriced =
        scan(compile('{price}', terms), line, [around]).some((sum) => !isNoSum(line, sum)) ||
        SHARES.test(Line.words(line, { start: 0, end: found.start }))
      const [name = '', near = '', clause = ''] = [found, around, range].map((part) => Line.words(line, part))
      return isPriced ? [] : { name, start: found.start, near, clause }
    }),
  )
}

function unpaidBills(line: Line.Line): Named[] {
  return namedWithoutSum(line, COST).filter(({ clause }) => !SETTLED.test(clause) && !LEFT_OUT.test(clause))
}

/** The bills that are named with no figure beside them, and are still to be paid: "rent has not gone out yet". */
export function billsIn({ line }: Pick<Said, 'line'>): string[] {
  return [...new Set(unpaidBills(line).map(({ name }) => name))]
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
  const interval = fortnightly || count === 'other' ? 2 : (countIn(count) ?? 1)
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
  const all = captures
    .filter(({ name }) => name === 'sum')
    // "Minus 320" takes a sum off, and is no negative amount.
    .map((one) => (line.tokens[one.start]?.word === 'minus' ? { ...one, start: one.start + 1 } : one))
    .filter((one) => !isNoSum(line, one))
    .sort((a, b) => a.start - b.start)
  const [bills, stay] = all[0] ? [unpaidBills(line), stayIn(line)] : [[]]
  return all.map((sum, index) => {
    const own = captures.filter(({ start }) => start >= sum.start && start < (all[index + 1]?.start ?? Infinity))
    const said = new Said(line, [...own.filter(({ name }) => name !== 'sum'), sum], scene)
    const range = clauseOf(line, sum, all)
    const [clause, day] = [Line.words(line, range), said.range('sum_day')]
    const [dated] = day ? scan(compile(ONE_DAY, terms), line, [day]) : []
    const isRest = THE_REST.test(clause) && wayOf(clause) !== 'in' && !/\bthe rest of\b/.test(clause)
    // In "rent is not paid yet, 900", the name stands in a clause of its own.
    const bill =
      clause.split(' ').every((word) => BARE.test(word)) &&
      bills.findLast(({ start }) => start < sum.start && start > (all[index - 1]?.start ?? -1))
    const isKept =
      KEPT.test(clause) &&
      !said.has('sum_every') &&
      !/\b(?:afford|buy|spend)\b[^,]*\d/.test(Line.words(line, { start: range.start, end: sum.end }))
    const what = isKept ? BUFFER : bill ? bill.name : isRest ? undefined : nameIn(line, range)
    // The 1,200 of "if Acme pays, that is 1,200" goes the way of the words before it.
    const lead = Line.words(line, { start: all[index - 1]?.start ?? 0, end: range.start })
    // Whatever else "if Acme goes up to 1,500" says, it is Acme's money.
    const isPayer = what !== undefined && isContact(line, range, sum) && !CHARGES.test(clause)
    // "I make 1,800 a month and spend 1,500" says the month once.
    const shared =
      /\b(?:spend|earn|make)\b/.test(clause) && !what ? captures.find(({ name }) => name === 'sum_every') : undefined
    const per = said.word('sum_every') || (shared ? Line.words(line, shared) : '')
    // "60 a night out" is the price of one evening.
    const unit = per === 'night' ? (clause.includes('night out') ? undefined : 'd') : per[0]
    const isPaying = isPayer && /\b(?:pay|paying|send\w*)\b/.test(clause) && !OWN_COST.test(clause)
    const isMonthly = isRest || KEEPS_ON.test(clause) || /\b(?:income|raise|payrise|cancel)\b/.test(clause)
    const { every, interval, days } = rhythmIn(Line.words(line, { start: sum.end, end: range.end }))
    const [, months] = ((unit ?? every ?? 'm').startsWith('m') && FOR_MONTHS.exec(clause)) || []
    return {
      way: isKept
        ? 'out'
        : isPaying
          ? 'in'
          : (wayOf(clause) ?? (isPayer || (!what && COMES_IN.test(lead)) ? 'in' : undefined)),
      amount: Money.format(Money.from(said.amount('sum')) * countOf(line, sum) * days),
      every: Period.options.find((period) => period[0] === unit) ?? every ?? (isMonthly ? 'month' : undefined),
      interval,
      times: unit === 'd' ? (stay ?? (per === 'night' ? 1 : undefined)) : countIn(months ?? ''),
      change: (['none', 'more', 'less'] as const).find((change) => CHANGES[change].test(clause)),
      extra: EXTRA.test(clause) || undefined,
      what,
      date: dated && Slot.orNothing(() => dayOf(new Said(line, dated.captures, scene))),
      clause,
    }
  })
}
