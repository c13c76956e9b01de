import type { Line } from './line.ts'
import type { Range } from './tokens.ts'

/** Where a term that begins at `start` may end, and how unlikely each such reading is. */
export type Term = (line: Line, start: number) => { end: number; cost: number }[]

export type Capture = Range & { name: string; term?: string | undefined }
export type Match = Range & { captures: Capture[] }
/** How far a match has come. */
export type Progress = { at: number; cost: number; captures: Capture[] }
/** Calls `next` once for each way in which the pattern matches from `from`. */
export type Pattern = (line: Line, from: Progress, next: (progress: Progress) => void) => void

const MAX_REPEATS = 8

/** Sources come from the definitions alone, so this stays small. */
const compiled = new Map<string, Pattern>()

/** Every word that the exact grammar spells out. */
export const vocabulary = new Set<string>()

/** Compiles a pattern of the exact grammar, whose words are then no names and no typos. */
export function declare(source: string, terms: Record<string, Term>): Pattern {
  for (const word of source.replace(/\(\w+:|\{[\w:]+\}/g, ' ').split(/[\s()[\]|*]+/)) vocabulary.add(word)
  return build(source, terms)
}

/**
 * Compiles a pattern over tokens: `(a|b)` is a choice, `[a|b]` is optional, `*` repeats either, `(name: a|b)`
 * captures, and `{term}` or `{name:term}` captures a term. Terms and repeats are bounded, so a match takes bounded time.
 * @example compile('(pay|send) {payee} {amount} [for {memo:phrase}]', terms)
 */
export function compile(source: string, terms: Record<string, Term>): Pattern {
  const pattern = compiled.get(source) ?? build(source, terms)
  compiled.set(source, pattern)
  return pattern
}

/** The captures of the likeliest match that takes in the whole line. */
export function whole(pattern: Pattern, line: Line): Capture[] | undefined {
  let best: Progress | undefined
  pattern(line, { at: 0, cost: 0, captures: [] }, (found) => {
    if (found.at === line.tokens.length && found.cost < (best?.cost ?? Infinity)) best = found
  })
  return best?.captures
}

/** The matches within these ranges, from left to right and each as long as it can be. */
export function scan(pattern: Pattern, line: Line, ranges: Range[]): Match[] {
  const matches: Match[] = []
  for (const range of ranges)
    for (let start = range.start; start < range.end; start++) {
      let best: Progress = { at: start, cost: 0, captures: [] }
      pattern(line, best, (found) => {
        if (found.at <= range.end && (found.at > best.at || (found.at === best.at && found.cost < best.cost)))
          best = found
      })
      if (best.at === start) continue
      matches.push({ start, end: best.at, captures: best.captures })
      start = best.at - 1
    }
  return matches
}

function build(source: string, terms: Record<string, Term>): Pattern {
  const parts = source.match(/\(\w+:|[()[\]|*]|[^\s()[\]|*]+/g) ?? []

  function choice(): Pattern {
    const options = [sequence()]
    while (parts.shift() === '|') options.push(sequence())
    return (line, from, next) => {
      for (const option of options) option(line, from, next)
    }
  }

  function sequence(): Pattern {
    const part = parts[0]
    if (part === undefined || '|)]'.includes(part)) return (_, from, next) => next(from)
    parts.shift()
    let first = element(part)
    if (parts[0] === '*' && parts.shift()) first = repeat(first, MAX_REPEATS)
    const rest = sequence()
    return (line, from, next) => first(line, from, (after) => rest(line, after, next))
  }

  function element(part: string): Pattern {
    if (part === '(') return choice()
    if (part === '[') return repeat(choice(), 1)
    if (part.startsWith('(')) return capture(part.slice(1, -1), choice())
    if (!part.startsWith('{')) return literal(part)
    const [name = '', type = name] = part.slice(1, -1).split(':')
    const term = terms[type]
    if (!term) throw new Error(`There is no term "${type}".`)
    return (line, { at, cost, captures }, next) => {
      for (const found of term(line, at))
        next({
          at: found.end,
          cost: cost + found.cost,
          captures: [...captures, { name, term: type, start: at, end: found.end }],
        })
    }
  }

  return choice()
}

function literal(word: string): Pattern {
  return (line, from, next) => {
    if (line.tokens[from.at]?.word === word) next({ at: from.at + 1, cost: from.cost, captures: from.captures })
  }
}

function capture(name: string, inner: Pattern): Pattern {
  return (line, from, next) =>
    inner(line, from, (to) => next({ ...to, captures: [...to.captures, { name, start: from.at, end: to.at }] }))
}

function repeat(inner: Pattern, most: number): Pattern {
  const again = most > 1 ? repeat(inner, most - 1) : undefined
  return (line, from, next) => {
    inner(line, from, again ? (after) => after.at > from.at && again(line, after, next) : next)
    next(from)
  }
}
