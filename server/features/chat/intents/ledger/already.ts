import type { EntryRequest } from '../../../../../shared/api/ledger.ts'
import * as Calendar from '../../../../../shared/calendar.ts'
import * as Money from '../../../../../shared/money.ts'
import { localDate } from '../../../../memory/local-time.ts'
import { stems } from '../../../intent/remembered.ts'
import { MAX_DAYS_APART } from '../../../ledger/duplicates.ts'
import * as Entries from '../../../ledger/entries.ts'
import type { Answer, Filter } from '../../../query/query.ts'
import { run } from '../../../query/run.ts'
import { describeItem } from '../../../query/wording.ts'
import type { Card, Turn } from '../../definition.ts'
import { type Found, latestFitting } from './which.ts'

// A new entry may tell again of money that the ledger has.

const MAX_SHOWN = 3

function alike({ at }: Turn, { type, note = '' }: EntryRequest, more: Partial<Filter>): Promise<Answer> {
  const filter = { direction: type === 'income' ? 'in' : 'out', words: note.slice(0, 200), ...more } as const
  return run(at, { filter, shape: { type: 'list', limit: MAX_SHOWN } })
}

/** The one typed entry of the same day and name, to which "the cinema was 13" gives a new amount. */
export async function restated(turn: Turn, entry: EntryRequest, today: string): Promise<Found | undefined> {
  const { type, note, date = today } = entry
  if (!note) return undefined
  const [only, another] = (await alike(turn, entry, { span: { first: date, last: date } })).items
  return only?.origin === 'typed' && !another && only.amount !== Money.from(entry.amount)
    ? { ...only, type }
    : undefined
}

/** The payments in or out that these entries may tell of again: the same sum, within days, and a word in common. */
export async function seenOnChain(turn: Turn, entries: EntryRequest[]): Promise<Found[]> {
  const today = await localDate(turn.at)
  const seen = []
  for (const { type, amount, note = '', date = today } of entries) {
    if (type === 'opening') continue
    const [on, until] = [-MAX_DAYS_APART, MAX_DAYS_APART].map((days) => Calendar.addDays(date, days))
    const near = await latestFitting(turn, turn.at, { type, was: amount, on, until }, true)
    for (const one of await Entries.withNames(turn.at, near)) {
      const told = [one.name, one.note].filter(Boolean).join(': ')
      if (one.origin !== 'typed' && stems(note).some((word) => stems(told).includes(word)))
        seen.push({ ...one, note: told })
    }
  }
  return seen
}

/** The words above a draft whose sum is in the ledger: as an entry of that day, or as the total of that name. */
export async function warnIfRecorded(
  turn: Turn,
  entries: [EntryRequest, ...EntryRequest[]],
  today: string,
): Promise<Pick<Card, 'reply'>> {
  const [entry] = entries
  const { amount, note, date = today } = entry
  if (!note) return {}
  const all = await alike(turn, entry, {})
  const isTotal = all.count > 1 && all.total === Money.from(amount)
  const { items } = isTotal ? all : await alike(turn, entry, { amount, span: { first: date, last: date } })
  const found = items[0]
    ? items.map((item) => describeItem(item))
    : (await seenOnChain(turn, entries)).map(Entries.describe)
  const lines = found.map((line) => `• ${line}`)
  return lines[0]
    ? { reply: ['Your ledger may have that already. Confirm only if it comes on top of this:', ...lines].join('\n') }
    : {}
}
