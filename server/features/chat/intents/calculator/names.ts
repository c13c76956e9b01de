import * as Money from '../../../../../shared/money.ts'
import type { Scene } from '../../../intent/context.ts'
import { isNumber } from '../../../intent/grammar/amounts.ts'
import { ASKING } from '../../../intent/grammar/asking.ts'
import * as Contacts from '../../../intent/grammar/contacts.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { readSpan } from '../../../intent/grammar/spans.ts'
import { terms } from '../../../intent/grammar/terms.ts'
import { COMMON, set } from '../../../intent/grammar/tokens.ts'
import { nameOf, Party } from '../../../intent/party.ts'
import { fitting } from '../../../intent/remembered.ts'
import * as Categories from '../../../ledger/categories.ts'
import type { Span } from '../../../query/query.ts'
import { askedBefore } from '../past/carried.ts'
import { unitIn } from './numbers.ts'
import type { Figure, Lookup } from './operand.ts'
import type { Part } from './parts.ts'

// The figures that a part of a sum names: "my balance", "December", "Dana", "the logo", a goal.

/** The words of the asking itself, which name no figure. */
const OF_THE_SUM =
  set(`percent percentage pct share fraction portion proportion ratio difference diff gap delta shortfall
  bigger smaller higher lower cheaper dearer better worse extra short missing left leave leaves remain remains remaining
  remainder take takes took keep clear cut subtract deduct avg mean long till until before one two new old same per hourly
  worth top eat ate away save saves saving drop rise increase decrease change changed work works worked sell skip hit through
  ahead behind first then rest charge charging bill need needs needed equal equals exactly compared compare grand whole full
  since x times spread extrapolate billable effective fee price`)
const IN = /\b(?:income|revenue|earnings?|earn(?:ed)?|made|received|came in|paid me|takings|turnover|pay(?:s|ing) me)\b/
const OUT = /\b(?:spending|spend|spent|expenses|outgoings|costs|went out|i (?:have )?(?:already )?(?:paid|sent))\b/
export const NET = /\b(?:profit|net)\b/
const BALANCE = /\b(?:balance|vault|(?:my|our) (?:money|cash|savings|account))\b/

function typedAs(term: string, line: Line.Line, { start, end }: Part): string | undefined {
  for (let at = start; at < end; at++) {
    const found = terms[term]?.(line, at).at(-1)
    if (found) return Line.written(line, { start: at, end: found.end })
  }
  return undefined
}

function partyIn(line: Line.Line, part: Part, scene: Scene): string | undefined {
  const typed = typedAs('known', line, part)
  if (typed) return Contacts.find(typed, scene.memories).fits[0]?.name ?? typed
  return typedAs('person', line, part) && scene.lastParty ? nameOf(scene.lastParty) : undefined
}

/** What is still to be saved for a goal. */
export function goalIn(line: Line.Line, part: Part, scene: Scene): Figure | undefined {
  const typed = typedAs('goal', line, part) ?? (/\b(?:my|the) goal\b/.test(part.words) ? '' : undefined)
  const [goal, another] = typed === undefined || BALANCE.test(part.words) ? [] : fitting(scene, ['goal'], typed)
  if (!goal?.value.target || another) return undefined
  const left = Money.left(Money.from(String(goal.value.target)), Money.from(String(goal.value.setAside)))
  return { amount: Money.format(left), name: `still to save for ${goal.value.name}` }
}

/** The words that may say what money was for. */
export function thingIn(line: Line.Line, { start, end, span }: Part): string | undefined {
  const words = line.tokens.slice(start, end).flatMap((token, step) => {
    const [{ type, word }, at] = [token, start + step]
    const isIdle = [COMMON, ASKING, OF_THE_SUM].some((words) => words.has(word)) || unitIn(word) || NET.test(word)
    const isOther = isNumber(token) || terms.known?.(line, at)[0] || (span && at >= span.start && at < span.end)
    return type === 'word' && !isIdle && !isOther ? word : []
  })
  // In "rent as a cushion", only the rent has a figure.
  return (words.includes('rent') ? 'rent' : words.join(' ')) || undefined
}

/** What it leaves open, such as its dates, is that of the last question about the past. */
export function lookupIn(line: Line.Line, part: Part, scene: Scene): Lookup | undefined {
  const { words } = part
  if (BALANCE.test(words)) return { of: 'balance' }
  const flow = NET.test(words) ? 'net' : OUT.test(words) ? 'out' : IN.test(words) ? 'in' : undefined
  const [party, thing] = [partyIn(line, part, scene), thingIn(line, part)]
  const before = askedBefore(scene) as { direction?: 'in' | 'out'; spans?: Span[]; payee?: unknown; about?: string[] }
  const [asked] = thing || /\b(?:all|ever)/.test(words) ? [] : (before.spans ?? [])
  const span = part.span ? readSpan(line, part.span) : asked
  // Without "the" or a payee, an unfamiliar word is more likely a verb than a purchase.
  const isThing = thing && (Categories.of(thing) || /\b(?:the|my)\b/.test(words) || part.length?.unit === 'hour')
  if (flow && !party) return { of: flow, span }
  if (party ?? isThing) return { of: flow ?? 'either', party, words: thing, span }
  const of = scene.last?.intent === 'summary' ? 'net' : before.direction
  const payee = Party.transform(nameOf).safeParse(before.payee).data
  return part.span && of && !thing ? { of, span, party: payee, words: before.about?.[0] } : undefined
}
