import { ASKING } from './grammar/asking.ts'
import * as Line from './grammar/line.ts'
import { COMMON, terms } from './grammar/terms.ts'
import type { Range } from './grammar/tokens.ts'
import type { Intent, Kind } from './intent.ts'

/** The kinds whose answers are figures or lists, which a word that was dropped would make wrong. */
const NARROWED: Kind[] = ['balance', 'history', 'summary', 'afford', 'why', 'waiting', 'schedules']

/** A word that the examples of this many intents hold is part of how people talk, whatever they ask. */
const EVERYDAY = 6

const usage = new WeakMap<readonly Intent[], Map<string, Intent[]>>()

/** For each word, the intents whose examples or patterns hold it. */
function usageOf(intents: readonly Intent[]): Map<string, Intent[]> {
  const known = usage.get(intents) ?? new Map<string, Intent[]>()
  if (usage.has(intents)) return known
  for (const intent of intents)
    for (const word of new Set(
      [...intent.examples, ...intent.patterns]
        .join(' ')
        .toLowerCase()
        .match(/\p{L}+/gu),
    ))
      known.set(word, [...(known.get(word) ?? []), intent].slice(0, EVERYDAY))
  usage.set(intents, known)
  return known
}

/** The words among those that no slot took which may narrow a question: figures, dates, names and unfamiliar words. */
export function unusedWords(intents: readonly Intent[], intent: Intent, line: Line.Line, left: Range[]): string[] {
  if (!NARROWED.includes(intent.kind)) return []
  const isOrdinary = (word: string): boolean => {
    if (intent.ordinary) return intent.ordinary.has(word)
    const users = usageOf(intents).get(word) ?? []
    return COMMON.has(word) || ASKING.has(word) || users.length === EVERYDAY || users.includes(intent)
  }
  const unused: Range[] = []
  for (const range of left)
    for (let start = range.start; start < range.end; start++) {
      const { type, word = '' } = line.tokens[start] ?? {}
      const present = /^(?:now|today|one|may|second|right)$/.test(word)
      const ends = present
        ? []
        : ['past', 'mention', 'agent', 'goal', 'amount'].flatMap((term) => terms[term]?.(line, start) ?? [])
      const plain = type === 'mark' || (type === 'word' && isOrdinary(word))
      const end = Math.min(range.end, Math.max(plain ? start : start + 1, ...ends.map((one) => one.end)))
      if (end === start) continue
      const before = unused.at(-1)
      if (before?.end === start) before.end = end
      else unused.push({ start, end })
      start = end - 1
    }
  return unused.slice(0, 4).map((range) => Line.written(line, range).slice(0, 60))
}
