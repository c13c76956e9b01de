import type { Address } from 'viem'
import { shorten } from '../../../shared/address.ts'
import * as Calendar from '../../../shared/calendar.ts'
import * as Name from '../../../shared/reading/name.ts'
import { payeeCards } from '../../actions/present.ts'
import type { Scope } from '../../journal/journal.ts'
import * as Memories from '../../memory/memories.ts'
import * as Categories from '../ledger/categories.ts'
import { type Group, type Grouping, MAX_LIMIT } from './query.ts'
import { type Column, descending, type Sum, tally } from './sums.ts'

export const UNNAMED = 'without a note'

type Labelled = Pick<Group, 'label' | 'address' | 'name' | 'isCategory'>

/** Merges sums whose labels differ only in case or accents. The largest group comes first. */
export function merge(sums: Sum[], labelOf: (sum: Sum) => Labelled): Group[] {
  const groups = new Map<string, Group>()
  for (const sum of sums) {
    const labelled = labelOf(sum)
    const key = Name.key(labelled.name ?? labelled.address ?? labelled.label)
    const earlier = groups.get(key)
    // A contact's own spelling is better than that of a note.
    const spelling = earlier && !labelled.name && !labelled.isCategory ? earlier : labelled
    groups.set(key, { ...spelling, ...tally(earlier ? [earlier, sum] : [sum]) })
  }
  const order = ({ address, label }: Group): string => address ?? label
  return [...groups.values()].sort((a, b) => descending(a.total, b.total) || descending(order(b), order(a)))
}

/** Returns a function that labels an address. Names are looked up only for as many as an answer can hold. */
async function addressLabels(at: Scope, sums: Sum[]): Promise<(address: Address) => Labelled> {
  const paid = sums.filter(({ party }) => party)
  const largest = merge(paid, ({ party }) => ({ label: party as Address })).slice(0, MAX_LIMIT)
  const cardOf = await payeeCards(
    at,
    largest.map(({ label }) => label as Address),
  )
  return (address) => ({ label: cardOf(address).name ?? shorten(address), address, name: cardOf(address).name })
}

async function byParty(at: Scope, sums: Sum[]): Promise<Group[]> {
  const labelOf = await addressLabels(at, sums)
  return merge(sums, ({ party, note = '', source }) => {
    const [noted] = note.split(':')
    const known = party && labelOf(party)
    return known && (known.name || !noted || source.notesName !== 'all') ? known : { label: noted || UNNAMED }
  })
}

/** What fits no category, built in or named by a habit, goes by its payee or its note. */
async function byCategory(at: Scope, sums: Sum[]): Promise<Group[]> {
  const labelOf = await addressLabels(at, sums)
  const habits = (await Memories.list(at, ['habit'])).flatMap(({ value: { trigger } }) =>
    trigger.on === 'category' ? Categories.matcher(trigger.category) : [],
  )
  return merge(sums, ({ party, note = '', ...clues }) => {
    const category =
      Categories.guess({ ...clues, note })?.category ?? habits.map((matches) => matches({ note })).find(Boolean)
    if (category) return { label: category, isCategory: true }
    return party ? labelOf(party) : { label: note.split(':')[0] || UNNAMED }
  })
}

function byDate(startOf: (date: string) => string): (at: Scope, sums: Sum[]) => Group[] {
  return (_, sums) =>
    merge(sums, ({ source, period = '' }) => ({ label: startOf(source.dateOf(period)) })).sort((a, b) =>
      descending(b.label, a.label),
    )
}

/** For each grouping, the columns that the database keeps apart, and how its sums become groups. */
export const GROUPINGS: Record<
  Grouping,
  { columns: Column[]; group(at: Scope, sums: Sum[]): Group[] | Promise<Group[]> }
> = {
  party: { columns: ['party'], group: byParty },
  category: { columns: ['party', 'note', 'category'], group: byCategory },
  agent: { columns: ['agent'], group: (_, sums) => merge(sums, ({ agent }) => ({ label: agent ?? 'an agent' })) },
  day: { columns: ['period'], group: byDate((date) => date) },
  week: { columns: ['period'], group: byDate((date) => Calendar.weekUpTo(date).first) },
  month: { columns: ['period'], group: byDate((date) => Calendar.monthUpTo(date).first) },
  year: { columns: ['period'], group: byDate((date) => `${date.slice(0, 4)}-01-01`) },
}
