import type { EntryRow } from '../../db/tables/memory.ts'
import type { Scope } from '../../journal/journal.ts'
import * as SearchIndex from '../../memory/search-index.ts'
import * as Categories from './categories.ts'

/** How many of the owner's latest corrections are remembered. */
const MAX_REMEMBERED = 200

/** Words that change from one time to the next, or say nothing of what was bought. */
const INCIDENTAL = new Set(
  `a an the my some at on for from to of with and again jan january feb february mar march apr april may jun june jul
  july aug august sep sept september oct october nov november dec december`.split(/\s+/),
)

type Described = Pick<EntryRow, 'type' | 'note' | 'party'>

function wordsOf(note: string): string[] {
  return SearchIndex.split(note).filter((word) => !INCIDENTAL.has(word) && !/^\d+$/.test(word))
}

/** An entry's address, or the name that a typed note begins with: "Chipotle" in "Chipotle with Sam". */
function payeeOf({ party, note }: Described): string | undefined {
  const [head = ''] = note.split(/:|\b(?:for|with)\b/i)
  return party ?? (Categories.of(head) ? undefined : wordsOf(head).join(' ') || undefined)
}

/** A payee's category does not hold for a note that names another: "rent" to Alice is not like "dinner" to her. */
function hasSamePayee(corrected: Described, entry: Described): boolean {
  const [payee, named] = [payeeOf(entry), Categories.of(entry.note)?.category]
  const isAlike = named === undefined || named === Categories.of(corrected.note)?.category
  return payee !== undefined && payee === payeeOf(corrected) && isAlike
}

/** Whether a note has all the words of a corrected one. A memo that was corrected for one address says nothing of others. */
function hasSameWords(corrected: Described, entry: Described): boolean {
  if (corrected.party && corrected.party !== entry.party) return false
  return Categories.mentioning(wordsOf(corrected.note).join(' '))(entry.note)
}

/**
 * The category that the owner last gave to an entry like this one, or null. The corrected entries are themselves the
 * memory, so undoing a correction forgets it, and an export carries it.
 */
export async function recall({ sql, owner }: Scope, entry: Described): Promise<string | null> {
  const latest = await sql
    .selectFrom('ledger')
    .select(['type', 'note', 'party', 'category'])
    .where('owner', '=', owner)
    .where('categorisedAt', '>', 0)
    .orderBy('categorisedAt', 'desc')
    .limit(MAX_REMEMBERED)
    .execute()
  const corrected = latest.filter(({ type }) => type === entry.type)
  const like = corrected.find((one) => hasSameWords(one, entry)) ?? corrected.find((one) => hasSamePayee(one, entry))
  return like?.category ?? null
}
