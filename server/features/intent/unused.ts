import * as Categories from '../ledger/categories.ts'
import { isEveryday } from './classifier/classify.ts'
import { ASKING } from './grammar/asking.ts'
import * as Line from './grammar/line.ts'
import { isSlip } from './grammar/slip.ts'
import { terms } from './grammar/terms.ts'
import type { Range } from './grammar/tokens.ts'
import type { Intent, Kind } from './intent.ts'

/** The kinds whose answers are figures or lists, which a word that was dropped would make wrong. */
const NARROWED: Kind[] = ['balance', 'history', 'summary', 'afford', 'why', 'waiting', 'schedules']

/** So many words before a question word may still be part of the question. */
const LEAD_IN = 3
const MANNER = /^(?:basical|honest|serious|literal|probab|exact|quick|simp|total|real)ly$/

/** After one of these, an unfamiliar word says which money is meant. */
const NARROWS = /^(?:on|for|in|at|from|to|with|of|my|the|except|excluding|only|after|before|since|until)$/

/** Whether a word narrows nothing. A question with a list of its own may hold only those, however they are misspelt. */
function isIdle({ ordinary, kind }: Intent, word: string, before = ''): boolean {
  if (MANNER.test(word) || word === 'one') return true
  if (ordinary) return ordinary.has(word) || (!isEveryday(word) && [...ordinary].some((one) => isSlip(word, one)))
  return (
    /^(?:afford|why)$/.test(kind) ||
    isEveryday(word) ||
    ASKING.has(word) ||
    (!NARROWS.test(before) && !Categories.of(word))
  )
}

/** The words among those that no slot took which may narrow a question: figures, dates, names and unfamiliar words. */
export function unusedWords(intent: Intent, line: Line.Line, left: Range[]): string[] {
  if (!NARROWED.includes(intent.kind) || intent.name === 'advice' || intent.help.group === 'Talk') return []
  // What leads up to the question word is its occasion, as in "my accountant wants to know what I earned".
  const opening = line.tokens.findIndex(({ word }) => /^(?:what|how|who|when)$/.test(word))
  const isLed = opening > LEAD_IN || /^[.!]$/.test(line.tokens[opening - 1]?.word ?? '')
  const isOrdinary = (word: string, at: number): boolean =>
    (isLed && at < opening) || isIdle(intent, word, line.tokens[at - 1]?.word)
  const unused: Range[] = []
  for (const range of left)
    for (let start = range.start; start < range.end; start++) {
      const { type, word = '' } = line.tokens[start] ?? {}
      const present = /^(?:now|today|one|may|second|right)$/.test(word)
      const ends = present
        ? []
        : ['past', 'mention', 'agent', 'goal', 'amount'].flatMap((term) => terms[term]?.(line, start) ?? [])
      const plain = type === 'mark' || (type === 'word' && isOrdinary(word, start))
      const end = Math.min(
        range.end,
        Math.max(plain ? start : start + 1, ...ends.map(({ end }) => (end > range.end ? start : end))),
      )
      if (end === start) continue
      const before = unused.at(-1)
      if (before?.end === start) before.end = end
      else unused.push({ start, end })
      start = end - 1
    }
  return unused.slice(0, 4).map((range) => Line.written(line, range).slice(0, 60))
}
