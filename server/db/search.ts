import { type Expression, expressionBuilder, type SqlBool, sql } from 'kysely'
import * as Name from '../../shared/reading/name.ts'
import type { Store } from './migrations/columns.ts'

/** Whether a column holds a piece of code or JSON, exactly. `%` and `_` in it are only themselves. */
export function contains(column: string, text: string): Expression<SqlBool> {
  return sql<SqlBool>`${sql.ref(column)} like ${`%${text.replace(/[!%_]/g, '!$&')}%`} escape '!'`
}

/** The alphabets that have case or accents end here. */
const LAST_ALPHABET = 0x1fff

/** The usual accents, for text that stores them apart from their letters, as macOS does. */
const ACCENTS = [...'\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u0309\u030a\u030b\u030c\u031b\u0323\u0327\u0328']

function plain(letter: string): string {
  return Name.key(letter).replace('ς', 'σ')
}

/** Every way to write each plain letter: `e` has "EeÈÉÊË…". */
const spellings = new Map<string, string>()
for (let code = 0; code <= LAST_ALPHABET; code++) {
  const letter = String.fromCharCode(code)
  if (/\p{L}/u.test(letter)) spellings.set(plain(letter), (spellings.get(plain(letter)) ?? '') + letter)
}

/** A word as a pattern in which each letter is the set of its spellings. */
function patternOf(word: string, literal: (character: string) => string): string {
  const characters = [...word.normalize('NFC')].filter((character) => !ACCENTS.includes(character))
  return characters
    .map((character) => {
      const others = spellings.get(plain(character))
      return others ? `[${character}${others}]` : literal(character)
    })
    .join('')
}

/** Whether a column holds a word that a person typed, whatever the case and the accents of either. */
export function mentions(store: Store, column: string, word: string): Expression<SqlBool> {
  const text = sql.ref(column)
  if (store === 'postgres') {
    const pattern = patternOf(word, (character) => character.replace(/[$()*+.?[\\\]^{|}]/, '\\$&'))
    return sql<SqlBool>`translate(${text}, ${ACCENTS.join('')}, '') ~ ${pattern}`
  }
  const pattern = `*${patternOf(word, (character) => character.replace(/[*?[]/, '[$&]'))}*`
  // Taking the accents out is slow, so it is done only for the few rows that have any.
  const bare = ACCENTS.reduce((rest, accent) => sql`replace(${rest}, ${accent}, '')`, text)
  const accented = `*[${ACCENTS.join('')}]*`
  // `like` is many times faster than `glob`, and is enough for the rows that are all ASCII.
  const plainWord = word
    .normalize('NFC')
    .replace(/[\p{L}\p{M}]/gu, (letter) => (ACCENTS.includes(letter) ? '' : plain(letter) || letter))
  return sql<SqlBool>`case when length(${text}) = length(cast(${text} as blob)) then ${contains(column, plainWord)}
    else ${text} glob ${pattern} or (${text} glob ${accented} and ${bare} glob ${pattern}) end`
}

/** The words of a search, each of which must be found. */
export function wordsOf(search: string): string[] {
  return [...new Set(search.trim().split(/\s+/))]
}

/** Whether a column holds every word of a search, in any order. */
export function mentionsAll(store: Store, column: string, search: string): Expression<SqlBool> {
  return expressionBuilder().and(wordsOf(search).map((word) => mentions(store, column, word)))
}
