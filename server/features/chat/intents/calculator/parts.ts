import * as Line from '../../../intent/grammar/line.ts'
import { terms } from '../../../intent/grammar/terms.ts'
import { type Range, set } from '../../../intent/grammar/tokens.ts'
import { type Numbers, numbersIn, unitIn } from './numbers.ts'

/** The words between two joining words of a sum. `lead` is the one before them, and `clause` counts from 0. */
export type Part = Range & Numbers & { lead: string; clause: number; words: string }

const BREAKS = set(', . ; ! ? : — – so but then if because')
const LEADS = set(`than vs versus against of from and plus + with minus less - after without off cover match reach earn
  between or is was are were does did do has have would will under over below above include including counting`)

/** Whether a word joins two parts. That of "three months of rent" or "was 9 hours" stands within one. */
function joins(line: Line.Line, at: number): boolean {
  const [before = '', word = ''] = [-1, 0].map((step) => line.tokens[at + step]?.word)
  const after = Line.words(line, { start: at + 1, end: at + 4 })
  if (word === 'of' && line.tokens[at - 2]?.word === 'many') return true
  if (word === 'of') return !unitIn(before) && !/^(?:end|rest|[\d,.]+)$/.test(before)
  if (word === 'was') return !/^(?:about )?\S+ (?:hours|hrs)/.test(after)
  // In "with 10% off", it goes with the figure before it.
  if (word === 'off') return !/\d/.test(before) || /^(?:the|my|that|it|of|\$?\d)/.test(after)
  if (word === 'earn') return before === 'to'
  if (word === 'less') return before !== 'much'
  if (word === 'over') return !/^(?:an? )?(?:\d+|the) (?:day|week|month|year)/.test(after)
  return LEADS.has(word) || (word === 'for' && before === 'pay')
}

export function partsOf(line: Line.Line): Part[] {
  const parts = [{ start: 0, end: 0, lead: '', clause: 0 }]
  let spanEnd = 0
  for (const [at, { word }] of line.tokens.entries()) {
    const last = parts.at(-1) as (typeof parts)[number]
    const next = { start: at + 1, end: at + 1, lead: '', clause: last.clause + 1 }
    if (at < spanEnd) last.end = at + 1
    else if (BREAKS.has(word)) parts.push(next)
    else if (joins(line, at)) parts.push({ ...next, lead: word, clause: last.clause })
    // A question may follow with no comma.
    else if (/^(?:what|how)$/.test(word)) parts.push({ ...next, start: at })
    else [last.end, spanEnd] = [at + 1, terms.span?.(line, at).at(-1)?.end ?? 0]
  }
  return parts
    .filter(({ start, end }) => start < end)
    .map((part) => ({ ...part, ...numbersIn(line, part), words: Line.words(line, part) }))
}
