import { type RawBuilder, sql } from 'kysely'
import * as Name from '../../shared/reading/name.ts'
import type { Store } from '../db/migrations/columns.ts'
import type { Scope, Tx } from '../journal/journal.ts'

/** Scripts that put no space between words are searched by the character. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu

/**
 * The words of a text, as both databases store and seek them: "Café, 2,000" is `cafe` and `2000`. They hold only
 * letters and digits, so neither database's own reading of case, accents or query syntax comes into play.
 */
export function split(text: string): string[] {
  const plain = Name.key(text)
    .replace(/(?<=\d),(?=\d{3})/g, '')
    .replaceAll('ς', 'σ')
    .replace(UNSPACED, ' $& ')
  return [...new Set(plain.match(/[\p{L}\p{N}\p{M}]{1,64}/gu))]
}

/** Adds texts to one collection of the index. None of them may be in it yet. */
export async function add(
  { sql, owner }: Tx,
  collection: string,
  texts: { ref: string; text: string }[],
): Promise<void> {
  const rows = texts.map(({ ref, text }) => ({ owner, shelf: collection, ref, words: split(text).join(' ') }))
  const worded = rows.filter(({ words }) => words)
  if (worded.length > 0) await sql.insertInto('words').values(worded).execute()
}

/** Empties every collection except these. */
export async function clear({ sql, owner }: Tx, kept: string[]): Promise<void> {
  await sql.deleteFrom('words').where('owner', '=', owner).where('shelf', 'not in', kept).execute()
}

export async function remove({ sql, owner }: Tx, collection: string, ref: string): Promise<void> {
  await sql
    .deleteFrom('words')
    .where((eb) => eb.and({ owner, shelf: collection, ref }))
    .execute()
}

/** Finds the texts in which each word of `search` begins some word. The column `shelf` is the collection. */
export function matching({ owner }: Scope, store: Store, search: string): RawBuilder<{ shelf: string; ref: string }> {
  const words = split(search)
  if (words.length === 0) return sql`(select shelf, ref from words where 1 = 0)`
  if (store === 'sqlite') {
    const query = [`owner:"${owner}"`, ...words.map((word) => `words:"${word}"*`)].join(' AND ')
    return sql`(select shelf, ref from words where id in (select rowid from words_fts where words_fts match ${query}))`
  }
  const query = words.map((word) => `'${word}':*`).join(' & ')
  return sql`(select shelf, ref from words
    where owner = ${owner} and array_to_tsvector(string_to_array(words, ' ')) @@ ${query}::tsquery)`
}
