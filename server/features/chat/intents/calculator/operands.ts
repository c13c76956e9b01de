import { list } from '../../../../../shared/words.ts'
import type { Scene } from '../../../intent/context.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { Question } from '../../../intent/grammar/question.ts'
import * as Categories from '../../../ledger/categories.ts'
import type { Earlier } from './earlier.ts'
import { goalIn, lookupIn, NET, thingIn } from './names.ts'
import type { Operand } from './operand.ts'
import type { Part } from './parts.ts'

// What each part of a sum stands for: a figure that is typed, one from an earlier turn, or one that is only named.

/** An operand as it was said. `lead` joins it to the rest, and `pointed` is set where it was called "that". */
export type Placed = Operand & { lead: string; clause: number; pointed?: true }

/** A message as far as its operands are concerned. Where it `compares`, a name needs no word to join it on. */
type Sum = {
  line: Line.Line
  parts: Part[]
  scene: Scene
  earlier: Earlier
  compares: boolean
  noun?: string | undefined
}
type Meant = Omit<Placed, 'lead' | 'clause'>

const POINTS =
  /\b(?:that|it|this(?! (?:morning|afternoon|evening|day|week|month|year))|these|those|them|both|the two)\b/
const POINTS_AT_TWO = /\b(?:these|those|them|both|the two)\b/
const SIGNED = /^(?:and|plus|\+|minus|less|-|without)$/
const JOINS =
  /^(?:of|from|and|plus|\+|with|minus|less|-|after|without|off|include|including|counting|cover|for|match|reach|earn)$/
const ASKS = /^(?:what|how)\b/
/** These place a figure by another, in a way that no sum here follows. */
const RELATIVE =
  /\b(?:others?|rest(?! of)|else|previous|one before|(?:first|second|last|top) one|(?:th[eo]se|all) (?:three|four)|no|zero)\b/
const TAKES_OFF = /\b(?:take[sn]?(?! me)|subtract|deduct|discount|fees?|commission|off)\b/
const COMES_IN =
  /\b(?:get|got|receive|earn|make) \S*\d\S*(?: back| more| an? \w+)?$|\b(?:pays?|paid|owes?|gives?|sends?) me\b/
const ADDS = /\b(?:add|adding|on top)\b/
const [RAISES, LOWERS] = [/\b(?:up|more|markup|tip|vat|rais(?:e|es|ing)|rise|increase|bump)\b/, /\b(?:down|cut)\b/]

export function notFollowed({ missed }: Pick<Earlier, 'missed'> = {}): Question {
  const cause = missed ? `I didn’t follow “${missed.slice(0, 80)}”, so I give no figure. ` : ''
  return new Question(`${cause}Which amounts do you mean? Give them, as in “what is 900 minus 400?”.`)
}

export function couldNotUse(words: string[]): Question {
  const quoted = list(words.slice(0, 4).map((one) => `“${one.slice(0, 60)}”`))
  return new Question(`I couldn’t use ${quoted}, so I give no figure. Ask for one step at a time, with its amounts.`)
}

function signOf({ words, percent }: Part, lead: string): Operand['sign'] {
  if (/^(?:minus|less|-|after|without|off)$/.test(lead) || TAKES_OFF.test(words) || (percent && LOWERS.test(words)))
    return '-'
  const adds = /^(?:plus|\+|with|include|including|counting)$/.test(lead) || ADDS.test(words)
  return adds || (percent && RAISES.test(words)) ? '+' : undefined
}

/** In "rent is 900", two parts are one figure. In "what share of rent is 200?" they are two. */
function isNamedByNext(parts: Part[], at: number): boolean {
  const [part, next] = [parts[at], parts[at + 1]]
  const isAsking = parts.some(({ clause, words }) => clause === part?.clause && ASKS.test(words))
  return Boolean(next?.figure ?? next?.percent) && /^(?:is|was|are|were|would)$/.test(next?.lead ?? '') && !isAsking
}

/** The last result, or the last two. The price of "how many of those" is one figure. */
function pointedAt({ parts, earlier }: Sum, at: number, words: string, before: Placed[]): Meant[] {
  const both = POINTS_AT_TWO.test(words) && !/\bmany(?: more)?$/.test(parts[at - 1]?.words ?? '')
  if (both ? before[1] : before.some(({ pointed }) => pointed)) return []
  const figures = both ? earlier.pair : earlier.results.slice(0, 1)
  if (!figures[Number(both)]) throw notFollowed(earlier)
  if (both && earlier.hasThird && !/\b(?:two|both)\b/.test(words)) throw notFollowed()
  return figures.map((figure) => ({ figure, pointed: true }))
}

/**
 * The figures that a part with no amount of its own stands for. Undefined if it stands for none. Where it means one
 * that the message has already given, it takes that out of `before`.
 */
function meantBy(sum: Sum, at: number, before: Placed[]): Meant[] | undefined {
  const { line, parts, scene, earlier, compares } = sum
  const part = parts[at] as Part
  const words = part.span ? part.words.replace(Line.words(line, part.span), '') : part.words
  if (RELATIVE.test(words)) throw notFollowed()
  const rate = /\b(?:that|this|same) (?:rate|pace)\b/.test(words) && earlier.find(({ period }) => period)
  if (rate) return [{ figure: rate }]

  const [thing, points] = [thingIn(line, part), POINTS.test(words)]
  const isJoined = JOINS.test(part.lead) || SIGNED.test(parts[at + 1]?.lead ?? '') || part.length || part.percent
  const isNamed = (compares || isJoined || Categories.of(thing ?? '')) && !(points && part.percent && !NET.test(words))
  const lookup = isNamed ? lookupIn(line, part, scene) : undefined
  const isOnlyWords = !lookup || (lookup.of === 'either' && !lookup.party && !part.span)
  const given = before.filter(({ pointed, percent, clause }) => !pointed && !percent && clause < part.clause)
  const same = thing ? given.find(({ figure }) => figure?.words?.includes(thing)) : undefined
  if (!same && points && given[1]) return []
  const own = same ?? (points && !POINTS_AT_TWO.test(words) && isOnlyWords ? given[0] : undefined)
  if (own) return before.splice(before.indexOf(own), 1).map(({ sign, ...rest }) => ({ ...rest, pointed: true }))

  // In "what I earned in March minus rent", the rent is March's too.
  const span = compares ? undefined : before[0]?.lookup?.span
  if (span && lookup && !points) return [{ lookup: { ...lookup, span: part.span ? lookup.span : span } }]
  const profit = NET.test(words) && points && earlier.find(({ words = '' }) => /^(?:net|profit)\b/i.test(words))
  const known = profit || (isNamed && (goalIn(line, part, scene) ?? (isOnlyWords && thing && earlier.called(thing))))
  if (known) return [{ figure: known }]
  if (lookup && !(points && isOnlyWords && !Categories.of(thing ?? ''))) return [{ lookup }]
  return points ? pointedAt(sum, at, words, before) : undefined
}

/** Whether a part only leads up to the question, follows it, or names what the answer is: "what is the deposit?". */
function isAside({ parts, compares }: Sum, at: number): boolean {
  const { lead, length, percent, words, clause } = parts[at] as Part
  const question = parts.find((part) => ASKS.test(part.words))
  if (length || percent || POINTS.test(words) || !question) return false
  if (clause > question.clause) return !lead && /^for\b/.test(words)
  if (clause === question.clause) return !compares && !parts[at + 1] && lead === 'is' && parts[at - 1]?.words === 'what'
  if (parts.some((part) => part.figure && part.clause < question.clause))
    return !/^(?:plus|minus|less|than)$/.test(lead)
  return ![lead, parts[at + 1]?.lead].some((word) =>
    /^(?:and|plus|minus|less|than|vs|versus|against|of)$/.test(word ?? ''),
  )
}

/** A length goes with a figure that is named beside it: "three months of rent", "the site took 38 hours". */
function lengthOf({ length, words }: Part): Operand['length'] {
  return length?.unit === 'hour' || /(?:day|week|month|year)s? (?:of|'s|'|rent)/.test(words) ? length : undefined
}

/** Every operand of a message. It throws if the question, or a clause with a number, names anything else. */
export function operandsOf(sum: Sum): Placed[] {
  const { line, parts, noun } = sum
  const operands: Placed[] = []
  for (const [at, part] of parts.entries()) {
    const { figure, percent, clause, words } = part
    const [thing, length] = [thingIn(line, part), lengthOf(part)]
    const lead = isNamedByNext(parts, at - 1) ? (parts[at - 1]?.lead ?? '') : part.lead
    const isGained = figure && operands[0] && COMES_IN.test(words)
    const sign = (isGained ? '+' : signOf(part, lead)) ?? (lead === 'and' ? operands.at(-1)?.sign : undefined)
    if (percent) operands.push({ lead, sign, clause, percent })
    if (figure) operands.push({ lead, sign, clause, figure: { ...figure, words: thing } })
    if (figure || isNamedByNext(parts, at) || (noun && thing === noun && lead !== 'of') || isAside(sum, at)) continue
    // Beside a percentage or a time, other words say what it is for: "10% for the agency", "a 16 week term".
    if (percent && !/\b(?:that|it|(?:\dx|half|double) (?:my|the))\b/.test(words)) continue
    if (part.length && !length && !POINTS.test(words)) continue
    const meant = meantBy(sum, at, operands)
    if (!meant && (thing || (JOINS.test(lead) && /\b(?:him|her)\b/.test(words))))
      throw couldNotUse([Line.written(line, part)])
    const place = percent ? { lead: 'of' } : { lead, sign }
    operands.push(...(meant ?? []).map((one) => ({ length, ...one, ...place, clause })))
  }
  return operands
}
