import type { EntryRequest } from '../../../../../shared/api/ledger.ts'
import { BursarError } from '../../../../../shared/errors.ts'
import * as Money from '../../../../../shared/money.ts'
import { list } from '../../../../../shared/words.ts'
import type { Scope, Tx } from '../../../../journal/journal.ts'
import * as Categories from '../../../ledger/categories.ts'
import * as Edits from '../../../ledger/edits.ts'
import * as Entries from '../../../ledger/entries.ts'
import type { Edited } from '../../../ledger/steps.ts'
import type { Filter } from '../../../query/query.ts'
import { excluding } from '../../../query/sums.ts'
import * as Drafts from '../../drafts.ts'

// Entries that are still drafts. People go on correcting them, and asking about them, without a tap.

/** What a draft would record, and the earlier drafts that confirming it ends. */
export type Redraft = { entries: EntryRequest[]; replaces: string[] }

export type DraftedEntries = Redraft & { id: string }

/** One entry, and the others that the same message lists after it. */
export type Recording = EntryRequest & {
  others?: EntryRequest[] | undefined
  /** Set if the words could as well correct an entry. */
  restates?: true | undefined
  /** The id of that entry, once a draft has shown it. */
  corrects?: string | undefined
}

/** The open drafts of entries, oldest first, less those that a later one stands in for. */
export async function open(at: Scope): Promise<DraftedEntries[]> {
  const all = (await Drafts.open(at)).flatMap(({ id, content: { intent } }) => {
    const { redraft, ...recording } = (intent.args ?? {}) as Recording & { redraft?: Redraft }
    const { others = [], restates, corrects, ...first } = recording
    if (redraft) return { id, ...redraft }
    return !corrects && /^record(?:Income|Expense)$/.test(String(intent.intent))
      ? { id, entries: [first, ...others], replaces: [] }
      : []
  })
  return all.filter(({ id }) => !all.some(({ replaces }) => replaces.includes(id)))
}

/** The drafted entries that a question about the past would count, were they confirmed. */
export async function fitting(at: Scope, filter: Filter, today: string): Promise<EntryRequest[]> {
  const { direction, source, agent, party, category, words, except, amount, over, under, span } = filter
  const entries = source === 'vault' || agent ? [] : (await open(at)).flatMap(({ entries }) => entries)
  return entries.filter(({ type, note = '', date = today, ...entry }) => {
    const [clues, sum] = [{ note, category: entry.category }, Money.from(entry.amount)]
    return (
      type === (direction === 'in' ? 'income' : 'expense') &&
      (!span || (date >= span.first && date <= span.last)) &&
      (!party || Categories.mentioning(party)(note)) &&
      (!words || Categories.mentioning(words)(`${note} ${entry.category ?? ''}`)) &&
      (!category || Categories.matcher(category)(clues)) &&
      !excluding(except)(clues) &&
      (!amount || sum === Money.from(amount)) &&
      (!over || sum > Money.from(over)) &&
      (!under || sum < Money.from(under))
    )
  })
}

export function total(entries: { amount: string }[]): bigint {
  return Money.sum(entries.map(({ amount }) => Money.from(amount)))
}

/** "4.50 (coffee) and 12 (lunch)" */
export function brief(entries: Pick<EntryRequest, 'amount' | 'note'>[]): string {
  return list(entries.map(({ amount, note }) => `${Money.display(amount)}${note ? ` (${note})` : ''}`))
}

/** "12 USDC spent (lunch) on Mar 3, 2027 under work" */
export function describe(entries: EntryRequest[], today: string): string {
  return list(
    entries.map(
      ({ type, amount, note = '', date = today, category }) =>
        Entries.describe({ type, amount: Money.from(amount), note, date }) +
        (category ? ` under ${Categories.normalise(category)}` : ''),
    ),
  )
}

/** Records entries and ends the drafts that they stand in for. If one of those was confirmed first, nothing is recorded. */
export async function record(tx: Tx, key: string, { entries, replaces }: Redraft): Promise<Edited[]> {
  for (const id of replaces)
    if (!(await Drafts.withdraw(tx, id)))
      throw new BursarError(
        'DRAFT_CLOSED',
        'You had already confirmed the earlier draft, so I changed nothing. Say the correction again.',
        409,
      )
  const edits = []
  for (const [index, entry] of entries.entries()) {
    const edited = await Edits.record(tx, index === 0 ? `chat:${key}` : `chat:${key}:${index - 1}`, entry)
    edits.push(entry.category ? { ...edited, summary: `${edited.summary} under ${edited.entry.category}` } : edited)
  }
  return edits
}
