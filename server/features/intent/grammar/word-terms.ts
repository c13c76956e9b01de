import * as Categories from '../../ledger/categories.ts'
import * as Amounts from './amounts.ts'
import * as Dates from './dates.ts'
import type * as Line from './line.ts'
import type { Term } from './pattern.ts'
import { separates, type Token } from './tokens.ts'

// The kinds of word that all terms go by, and the ways of making a term out of them.

/** Free text of up to `most` tokens that pass the test. Each costs a little, so that a fixed wording wins. */
export function run(most: number, cost: number, passes: (token: Token, next?: Token) => boolean): Term {
  return ({ tokens }, start) => {
    const ends = []
    for (let at = start; at < start + most; at++) {
      const token = tokens[at]
      if (!token || (token.breaks && at > start) || !passes(token, tokens[at + 1])) break
      if (!separates(token)) ends.push({ end: at + 1, cost: cost * (at + 1 - start) })
    }
    return ends
  }
}

export function one(passes: (token: Token) => boolean): Term {
  return run(1, 0, passes)
}

export function either(...terms: Term[]): Term {
  return (line, start) => terms.flatMap((term) => term(line, start))
}

/** Remembers what a term found, since many rules ask at the same place. */
export function cached(term: Term): Term {
  const found = new WeakMap<Line.Line, ReturnType<Term>[]>()
  return (line, start) => {
    const ofLine = found.get(line) ?? []
    found.set(line, ofLine)
    ofLine[start] ??= term(line, start)
    return ofLine[start]
  }
}

export const quote = one(({ type }) => type === 'quote')
/** Asides that stand beside a name, and are no part of it. */
export const ASIDE =
  /^(?:too|instead|already|anyway|asap|btw|lol|tho|though|thanks|sorry|later|tonight|yesterday|(?:dai|week|month|year|regular)ly|\w{4,}(?:ally|tely|ntly|ctly|usly))$/

export function isFigure(token: Token): boolean {
  return Amounts.isNumber(token) || /\p{Sc}|^(?:usdc|dollars?|bucks?)$/u.test(token.word)
}

/** One word for a kind of spending, such as "lunch" or "rent". */
export const purpose = one(({ type, word }) => type === 'word' && Categories.of(word) !== undefined)

const BESIDE_A_SUM = /^(?:last|this|yesterday|today|tonight)$/

export function date(looking: 'ahead' | 'back'): Term {
  return (line, start) => {
    const tokens = line.tokens.slice(start, start + 8)
    const from = tokens[0]?.start ?? 0
    // In "uber 23 last night", the figure is no hour.
    if (/^\d+(?:\.\d+)?$/.test(tokens[0]?.word ?? '') && BESIDE_A_SUM.test(tokens[1]?.word ?? '')) return []
    const moment = tokens[0] && Dates.leading(line.text.slice(from, tokens.at(-1)?.end), line.context, looking)
    const last = moment ? tokens.findLastIndex(({ end }) => end <= from + moment.length) : -1
    // In "pay Alice 60 for lunch yesterday", the day belongs to the memo.
    const misplaced =
      looking === 'ahead' && tokens.slice(0, last + 1).some(({ word }) => /^(?:yesterday|last|ago)$/.test(word))
    return last < 0 ? [] : [{ end: start + last + (separates(tokens[last]) ? 0 : 1), cost: misplaced ? 10 : 0 }]
  }
}

export const ahead = cached(date('ahead'))
