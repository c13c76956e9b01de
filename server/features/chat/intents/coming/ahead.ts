import type { Coming, Forecast } from '../../../../../shared/api/forecast.ts'
import type { Value } from '../../../../../shared/kinds/index.ts'
import * as Money from '../../../../../shared/money.ts'
import { list } from '../../../../../shared/words.ts'
import * as Memories from '../../../../memory/memories.ts'
import { datesOf } from '../../../forecast/bills.ts'
import { forecast } from '../../../forecast/forecast.ts'
import { project } from '../../../forecast/project.ts'
import type { Drafted } from '../../../intent/context.ts'
import { stems } from '../../../intent/remembered.ts'
import type { Turn } from '../../definition.ts'
import * as Drafts from '../../drafts.ts'
import { draftedSchedules } from '../schedules/pending.ts'

/** `drafted` names the drafts which were counted, and those with a sum which were not. */
export type Ahead = Forecast & { drafted: string | undefined }

const UNCOUNTED = ['pay', 'iOwe', 'note']
const MAX_QUOTED = 3

/** What the open drafts would remember of these kinds. Of two for one thing, the later counts. */
export async function latestDrafts({ at, memoryOff }: Turn, kinds: string[]): Promise<Drafted[]> {
  const all = memoryOff ? [] : await Drafts.remembering(at, kinds)
  return [...new Map(all.map((one) => [`${one.kind} ${one.subject}`, one])).values()]
}

/** Names the open drafts with a sum that no forecast counts, unless the question itself gives that sum. */
async function describeUncounted({ at }: Turn, restated: { amount: string }[]): Promise<string | undefined> {
  const summaries = (await Drafts.open(at)).flatMap(({ content: { intent, card } }) => {
    const sums: string[] = card.summary.replaceAll(',', '').match(/\b\d{2,}(?:\.\d+)?\b/g) ?? []
    const isRestated = restated.some(({ amount }) => sums.some((sum) => Number(sum) === Number(amount)))
    return UNCOUNTED.includes(String(intent.intent)) && sums[0] && !isRestated ? `“${card.summary}”` : []
  })
  return summaries[0] && `That leaves out what is still a draft: ${summaries.slice(-MAX_QUOTED).join(' ')}`
}

function itemsOf({ kind, subject: id, value }: Drafted, { today, last }: Forecast): Coming[] {
  if (kind === 'lead') {
    const { name, amount, deadline: date } = value as Value<'lead'>
    return amount && (date ?? last) <= last ? [{ kind, id, name, amount, date }] : []
  }
  const [bill, items] = [value as Value<'bill'>, [] as Coming[]]
  for (const date of datesOf(bill, today)) {
    if (date > last) break
    items.push({ kind: 'bill', id, name: bill.name, amount: bill.amount, date })
  }
  return items
}

export function isNamed({ name }: { name: string }, what: string | undefined): boolean {
  return stems(what ?? '').some((word) => stems(name).includes(word))
}

/**
 * The forecast as the open drafts would leave it, since people ask about a bill or a reserve before they confirm it.
 * What the question itself gives a figure for is `restated`, and left out so that it does not count twice.
 */
export async function lookAhead(
  turn: Turn,
  days: number | undefined,
  restated: { what?: string | undefined; amount: string }[] = [],
): Promise<Ahead> {
  const stored = await forecast(turn.at, days)
  let [reserve, setAside] = [Money.from(stored.reserve), Money.from(stored.setAside)]
  let [due, expected] = [stored.due.items, stored.expected.items]
  const isKept = (item: Coming): boolean =>
    !restated.some(({ what, amount }) => isNamed(item, what) && (item.kind === 'bill' || item.amount === amount))
  const names: string[] = []
  for (const draft of await latestDrafts(turn, ['bill', 'lead', 'reserve', 'goal'])) {
    const { kind, subject, value } = draft
    const isOther = (item: Coming): boolean => item.kind !== kind || item.id !== subject
    if (kind === 'reserve') {
      reserve = Money.from(String(value.amount))
      names.push(`a reserve of ${Money.display(reserve)}`)
    } else if (kind === 'goal') {
      const old = await Memories.get(turn.at, 'goal', subject)
      const more = Money.from(String(value.setAside)) - Money.from(old?.setAside ?? '0')
      setAside += more
      if (more !== 0n) names.push(`${Money.display(String(value.setAside))} set aside for ${value.name}`)
    } else if (kind === 'lead') expected = [...expected.filter(isOther), ...itemsOf(draft, stored)]
    else {
      const items = itemsOf(draft, stored).filter(isKept)
      due = [...due.filter(isOther), ...items]
      if (items[0]) names.push(`${Money.display(items[0].amount)} for ${value.name}`)
    }
  }
  for (const { id, ...value } of await draftedSchedules(turn.at)) {
    if (restated.some(({ amount }) => amount === value.amount)) continue
    const items = itemsOf({ id, kind: 'bill', subject: id, value }, stored).filter(isKept)
    due = [...due, ...items]
    if (items[0]) names.push(`${Money.display(value.amount)} to ${value.name}`)
  }
  const counted = names[0] && `That counts what is still a draft, and needs your tap on Confirm: ${list(names)}.`
  const { today, last, funds } = stored
  return {
    ...project({ today, last, funds, reserve, setAside, due: due.filter(isKept), expected: expected.filter(isKept) }),
    drafted: [counted, await describeUncounted(turn, restated)].filter(Boolean).join(' ') || undefined,
  }
}
