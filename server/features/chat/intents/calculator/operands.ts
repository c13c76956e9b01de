import * as Money from '../../../../../shared/money.ts'
import { list } from '../../../../../shared/words.ts'
import type { Scene } from '../../../intent/context.ts'
import { isNumber } from '../../../intent/grammar/amounts.ts'
import { ASKING } from '../../../intent/grammar/asking.ts'
import * as Contacts from '../../../intent/grammar/contacts.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { readSpan } from '../../../intent/grammar/spans.ts'
import { terms } from '../../../intent/grammar/terms.ts'
import { COMMON, set } from '../../../intent/grammar/tokens.ts'
import { nameOf, Party } from '../../../intent/party.ts'
import { fitting } from '../../../intent/remembered.ts'
import * as Categories from '../../../ledger/categories.ts'
import type { Span } from '../../../query/query.ts'
import { askedBefore } from '../past/carried.ts'
import type { Earlier } from './earlier.ts'
import type { Figure, Lookup, Operand } from './operand.ts'
import { type Part, unitIn } from './parts.ts'

// What each part of a sum stands for: a figure that is typed, one from an earlier turn, or one that is only named.

/** The words of the asking itself, which name no figure. */
const OF_THE_SUM =
  set(`percent percentage pct share fraction portion proportion difference diff gap bigger smaller higher
  lower cheaper dearer better worse extra short missing left leave leaves remain remains remaining remainder take takes took
  keep clear cut subtract deduct avg mean long till until before one two three new old same per hourly worth top
  eat ate away save saves saving drop rise change changed work works worked sell skip hit through ahead behind first then
  margin rest charge charging bill need needs needed equal equals exactly compared compare bottom line grand whole full since x times at`)
const IN = /\b(?:income|revenue|earnings?|earn(?:ed)?|made|received|came in|paid me|takings|turnover|pay(?:s|ing) me)\b/
const OUT = /\b(?:spending|spend|spent|expenses|outgoings|costs|went out|i (?:have )?(?:paid|sent))\b/
const NET = /\b(?:profit|net)\b/
const BALANCE = /\b(?:balance|vault|(?:my|our) (?:money|cash|savings|account)|what i have(?: now| got)?$)\b/
const POINTS =
  /\b(?:that|it|this(?! (?:morning|afternoon|evening|day|week|month|year))|these|those|them|they|both|the two)\b/
const POINTS_AT_TWO = /\b(?:these|those|them|they|both|the two)\b/
const SIGNED = /^(?:and|plus|\+|minus|less|-|without)$/
const JOINS =
  /^(?:of|from|and|plus|\+|with|minus|less|-|after|without|off|include|including|counting|cover|for|match|reach|earn)$/
const ASKS = /\b(?:what|how)\b/
/** These place a figure by another, in a way that no sum here follows. */
const RELATIVE = /\b(?:other|others|rest(?! of)|else|previous|one before|(?:first|second|last) one)\b/
const TAKES_OFF = /\b(?:take[sn]?(?! me)|subtract|deduct|discount|fees?|commission|down|off)\b/
const ADDS = /\b(?:add|adding|top|up|more|markup|tip|vat|raise|rise|increase|too)\b/
const SIGNS: Record<string, RegExp> = {
  '-': /^(?:minus|less|-|after|without|off)$/,
  '+': /^(?:plus|\+|with|include|including|counting)$/,
}

export function notFollowed({ missed }: Pick<Earlier, 'missed'>): Question {
  const cause = missed ? `I didn’t follow “${missed.slice(0, 80)}”, so I` : 'I'
  return new Question(`${cause} can’t tell which figures you mean. Give them, as in “what is 900 minus 400?”.`)
}

function signOf({ lead }: Part, words: string): Operand['sign'] {
  if (SIGNS['-']?.test(lead) || TAKES_OFF.test(words)) return '-'
  return SIGNS['+']?.test(lead) || ADDS.test(words) ? '+' : undefined
}

function named(line: Line.Line, { start, end }: Part, term: string): string | undefined {
  for (let at = start; at < end; at++) {
    const found = terms[term]?.(line, at).at(-1)
    if (found) return Line.written(line, { start: at, end: found.end })
  }
  return undefined
}

function partyIn(line: Line.Line, part: Part, scene: Scene): string | undefined {
  const typed = named(line, part, 'known')
  if (typed) return Contacts.find(typed, scene.memories).fits[0]?.name ?? typed
  return named(line, part, 'person') && scene.lastParty ? nameOf(scene.lastParty) : undefined
}

/** What is still to be saved for a goal that a part names. */
function goalIn(line: Line.Line, part: Part, scene: Scene): Figure | undefined {
  const typed = named(line, part, 'goal') ?? (/\b(?:my|the) goal\b/.test(Line.words(line, part)) ? '' : undefined)
  const [{ value } = { value: undefined }, another] = typed === undefined ? [] : fitting(scene, ['goal'], typed)
  if (!value?.target || another) return undefined
  const left = Money.left(Money.from(String(value.target)), Money.from(String(value.setAside)))
  return { amount: Money.format(left), name: `still to save for ${value.name}` }
}

function thingIn(line: Line.Line, { start, end, span }: Part): string | undefined {
  const words = line.tokens.slice(start, end).filter((token, step) => {
    const { type, word } = token
    const at = start + step
    const isIdle = [COMMON, ASKING, OF_THE_SUM].some((words) => words.has(word)) || unitIn(word) || NET.test(word)
    return (
      type === 'word' &&
      !isIdle &&
      !isNumber(token) &&
      !terms.known?.(line, at)[0] &&
      !(span && at >= span.start && at < span.end)
    )
  })
  const all = words.map(({ word }) => word)
  // In "rent as a cushion", only the rent has a figure.
  return (all.includes('rent') ? 'rent' : all.join(' ')) || undefined
}

/** A figure that a part names. What it leaves open, such as its dates, is that of the last question about the past. */
function lookupIn(line: Line.Line, part: Part, scene: Scene): Lookup | undefined {
  const words = Line.words(line, part)
  if (BALANCE.test(words)) return { of: 'balance' }
  const flow = NET.test(words) ? 'net' : OUT.test(words) ? 'out' : IN.test(words) ? 'in' : undefined
  const [party, thing] = [partyIn(line, part, scene), thingIn(line, part)]
  const before = askedBefore(scene) as { direction?: 'in' | 'out'; spans?: Span[]; payee?: unknown; about?: string[] }
  const [asked, other] = before.spans ?? []
  const span = part.span
    ? readSpan(line, part.span)
    : other || thing || /\b(?:all|ever)/.test(words)
      ? undefined
      : asked
  if (flow ?? party ?? thing) {
    return { of: flow ?? 'either', party, words: flow && !party ? undefined : thing, span }
  }
  const of = scene.last?.intent === 'summary' ? 'net' : before.direction
  const payee = Party.transform(nameOf).safeParse(before.payee).data
  return part.span && of ? { of, span, party: payee, words: before.about?.[0] } : undefined
}

/** In "rent is 900", two parts are one figure. In "what share of rent is 200?" they are two. */
function isNamedByNext(line: Line.Line, parts: Part[], at: number): boolean {
  const [part, next] = [parts[at], parts[at + 1]]
  const isAsking = parts.some(
    (one) => one.clause === part?.clause && /\b(?:what|how)\b/.test(Line.words(line, one)) && one.start <= part.start,
  )
  return Boolean(next?.figure ?? next?.percent) && /^(?:is|was|are|were|would)$/.test(next?.lead ?? '') && !isAsking
}

type Placed = Operand & { clause: number }
type Meant = Pick<Operand, 'figure' | 'lookup' | 'pointed'>

/** A message as far as its operands are concerned. Where it `compares`, a name needs no word to join it on. */
type Sum = {
  line: Line.Line
  parts: Part[]
  scene: Scene
  earlier: Earlier
  compares: boolean
  noun?: string | undefined
}

export function couldNotUse(words: string[]): Question {
  const quoted = list(words.slice(0, 4).map((one) => `“${one.slice(0, 60)}”`))
  return new Question(`I couldn’t use ${quoted}, so I give no figure. Ask for one step at a time, with its amounts.`)
}

/** The last result, or the last two. The price of "how many of those" is one figure. */
function pointedAt({ line, parts, earlier }: Sum, at: number, words: string, before: Placed[]): Meant[] {
  const isCounted = /\bmany(?: more)?$/.test(Line.words(line, parts[at - 1] ?? parts[at]))
  const both = POINTS_AT_TWO.test(words) && !isCounted
  if (both ? before[1] : before.some(({ pointed }) => pointed)) return []
  const figures = both ? earlier.pair : earlier.results.slice(0, 1)
  if (!figures[Number(both)]) throw notFollowed(earlier)
  return figures.map((figure) => ({ figure, pointed: true }))
}

/**
 * The figures that a part with no amount of its own stands for. Undefined if it stands for none. Where it means one
 * that the message has already given, it takes that out of `before`.
 */
function meantBy(sum: Sum, at: number, before: Placed[]): Meant[] | undefined {
  const { line, parts, scene, earlier, compares } = sum
  const part = parts[at] as Part
  const words = Line.words(line, part).replace(part.span ? Line.words(line, part.span) : '', '')
  const thing = thingIn(line, part)
  if (RELATIVE.test(words)) throw notFollowed({})
  const isJoined = JOINS.test(part.lead) || SIGNED.test(parts[at + 1]?.lead ?? '') || part.length || part.percent
  const lookup = compares || isJoined || Categories.of(thing ?? '') ? lookupIn(line, part, scene) : undefined
  const isOnlyWords = lookup?.of === 'either' && !lookup.party && !part.span
  const points = POINTS.test(words)

  const rate = /\b(?:that|this|same) (?:rate|pace)\b/.test(words) && earlier.find(({ period }) => period)
  if (rate) return [{ figure: rate }]
  const given = before.filter(({ pointed, percent, clause }) => !pointed && !percent && clause < part.clause)
  const same = thing ? given.find(({ figure }) => figure?.words?.includes(thing)) : undefined
  if (!same && points && given[1]) return []
  const own = same ?? (points && !POINTS_AT_TWO.test(words) && (!lookup || isOnlyWords) ? given[0] : undefined)
  if (own)
    return before.splice(before.indexOf(own), 1).map(({ clause, lead, sign, ...rest }) => ({ ...rest, pointed: true }))
  const profit = NET.test(words) && points && earlier.find(({ words = '' }) => /^(?:net|profit)\b/i.test(words))
  const known = profit || (lookup && (goalIn(line, part, scene) ?? (isOnlyWords && thing && earlier.called(thing))))
  if (known) return [{ figure: known }]
  if (lookup && !(points && isOnlyWords && !Categories.of(thing ?? ''))) return [{ lookup }]
  return points ? pointedAt(sum, at, words, before) : undefined
}

/** Whether a part only leads up to the question, or names what the answer is: "what is the deposit?". */
function isAside({ line, parts, compares }: Sum, at: number): boolean {
  const wordsAt = (index: number): string => (parts[index] ? Line.words(line, parts[index]) : '')
  const { lead = '', length, percent } = parts[at] ?? {}
  if (length || percent || POINTS.test(wordsAt(at))) return false
  if (!compares && at === parts.length - 1 && lead === 'is' && /\bwhat$/.test(wordsAt(at - 1))) return true
  const isLinked = [lead, parts[at + 1]?.lead].some((word) =>
    /^(?:plus|minus|less|than|vs|versus|against|of)$/.test(word ?? ''),
  )
  const question = parts.findIndex((_, index) => ASKS.test(wordsAt(index)))
  const hasNumber = parts.slice(0, question).some(({ figure }) => figure)
  return (
    (parts[at]?.clause ?? 0) < (parts[question]?.clause ?? 0) &&
    (hasNumber
      ? !/^(?:plus|minus|less|than)$/.test(lead)
      : !isLinked && lead !== 'and' && parts[at + 1]?.lead !== 'and')
  )
}

/** Every operand of a message. It throws if the question, or a clause with a number, names anything else. */
export function operandsOf(sum: Sum): Operand[] {
  const { line, parts, noun } = sum
  const operands: Placed[] = []
  for (const [at, part] of parts.entries()) {
    const { figure, percent, length, clause } = part
    const [words, thing] = [Line.words(line, part), thingIn(line, part)]
    const lead = isNamedByNext(line, parts, at - 1) ? (parts[at - 1]?.lead ?? '') : part.lead
    const sign = signOf({ ...part, lead }, words) ?? (lead === 'and' ? operands.at(-1)?.sign : undefined)
    if (percent) operands.push({ lead, sign, clause, percent })
    if (figure) operands.push({ lead, sign, clause, figure: { ...figure, words: thing } })
    if (figure || isNamedByNext(line, parts, at) || (noun && thing === noun && lead !== 'of')) continue
    // Beside a percentage, other words say what it is for: "10% for the agency".
    if (percent && !/\b(?:that|it|(?:\dx|half|double) (?:my|the))\b/.test(words)) continue
    if (isAside(sum, at)) continue
    const meant = meantBy(sum, at, operands)
    const isPerson = JOINS.test(lead) && /\b(?:him|her)\b/.test(words)
    if (!meant && (thing || isPerson) && !length) throw couldNotUse([Line.written(line, part)])
    const place = percent ? { lead: 'of' } : { lead, sign }
    operands.push(...(meant ?? []).map((one) => ({ length, ...one, ...place, clause })))
  }
  return operands.map(({ clause, ...operand }) => operand)
}
