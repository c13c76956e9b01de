import * as Calendar from '../../../../../shared/calendar.ts'
import * as Money from '../../../../../shared/money.ts'
import * as Categories from '../../../ledger/categories.ts'
import { EARLIEST, type Filter } from '../../../query/query.ts'
import { run } from '../../../query/run.ts'
import { describeAnswer, describeFilter, describeItem, describeSpan, upOrDown } from '../../../query/wording.ts'
import type { Outcome, Turn } from '../../definition.ts'
import * as Drafted from '../ledger/drafted.ts'
import { totalOf } from './left-out.ts'

// "Nothing" is believed, and may be due only to how the question was read. These show what that reading left out.

const LARGEST = { type: 'largest', limit: 3 } as const
const MAX_CHOICES = 8

async function isEmpty({ at }: Turn, filter: Filter): Promise<boolean> {
  return (await run(at, { filter, shape: { type: 'count' } })).count === 0
}

/** In "200 out today? On what?", the figure is the total of several payments, and no one of them. */
export async function unlessTotal(turn: Turn, filter: Filter): Promise<Filter> {
  const { amount, ...rest } = filter
  return amount && (await totalOf(turn, rest)) === Money.from(amount) && (await isEmpty(turn, filter)) ? rest : filter
}

/** The exceptions that leave out nothing that was ever spent or received. */
export async function unknownAmong(turn: Turn, exceptions: string[]): Promise<string[]> {
  const moved = async (except?: string): Promise<bigint> =>
    turn.memoryOff
      ? totalOf(turn, { direction: 'out', source: 'vault', except })
      : (await totalOf(turn, { direction: 'out', except })) + (await totalOf(turn, { direction: 'in', except }))
  const all = exceptions[0] ? await moved() : 0n
  const unknown = []
  for (const word of exceptions) if ((await moved(word)) === all) unknown.push(word)
  return unknown
}

/** What was shown for a filter: a purpose that its payee never had is shown for all payees. */
export async function asShown(turn: Turn, filter: Filter): Promise<Filter> {
  const isElsewhere = filter.party && filter.words && (await isEmpty(turn, { ...filter, span: undefined }))
  return isElsewhere ? { ...filter, party: undefined } : filter
}

/** In "income minus rent", the rent is no income to leave out. It is spending, and is taken off. */
export async function lessSpent(turn: Turn, filter: Filter): Promise<Outcome[]> {
  const { direction, except, span } = filter
  if (direction === 'out' || !except || !/\bminus\b/i.test(turn.text)) return []
  const received = await totalOf(turn, filter)
  const out = { direction: 'out', span } as const
  const spent = (await totalOf(turn, out)) - (await totalOf(turn, { ...out, except }))
  if (spent === 0n || received !== (await totalOf(turn, { ...filter, except: undefined }))) return []
  return [{ reply: `Less the ${Money.display(spent)} spent on ${except}, you are ${upOrDown(received - spent)} USDC.` }]
}

/** The answer to a wider question, if that finds anything. */
async function wider(turn: Turn, filter: Filter, today: string, lead: string): Promise<Outcome | undefined> {
  const query = { filter, shape: LARGEST }
  const found = await run(turn.at, query)
  if (found.count === 0) return undefined
  return { reply: `${lead}\n${describeAnswer(query, found, today)}`, mentioned: found.items.map(({ id }) => id) }
}

/** The answer without some words that no note has ever held, since they may describe money that is noted otherwise. */
export async function withoutWords(
  turn: Turn,
  { words, ...rest }: Filter,
  today: string,
): Promise<Outcome | undefined> {
  const { direction, source, party, amount } = rest
  // Rent or coffee would have been noted as that.
  const isPlain = Categories.of(words ?? '') && !party && !amount
  if (!words || isPlain || !(await isEmpty(turn, { direction, source, party, words }))) return undefined
  const lead = `I go by notes and memos, and found none about “${words}” there, so I can’t tell what counts.`
  const elsewhere =
    party &&
    (await wider(
      turn,
      { ...rest, party: undefined, words },
      today,
      `None of what I have for ${party} is about “${words}”, but there is this.`,
    ))
  if (elsewhere) return elsewhere
  if (party || amount) return wider(turn, rest, today, `${lead} Leaving that out:`)
  // The total of everything would be taken for the answer.
  const { items } = await run(turn.at, { filter: rest, shape: { type: 'largest', limit: MAX_CHOICES } })
  const drafted = turn.memoryOff ? [] : await Drafted.fitting(turn.at, rest, today)
  const lines = [
    ...(drafted[0]
      ? [`• Not confirmed yet: ${Drafted.brief(drafted)}, or ${Money.usdc(Drafted.total(drafted))} in all`]
      : []),
    ...items.map((item) => `• ${describeItem(item)}`),
  ]
  const ask = `Is it any of these${rest.span ? `, ${describeSpan(rest.span, today)}` : ''}? Name their payee or their purpose, and I add them up.`
  return lines[0] ? { reply: [`${lead} ${ask}`, ...lines].join('\n') } : undefined
}

/** Where nothing fits within a span, the latest that did before it. */
export async function latestBefore(turn: Turn, filter: Filter, today: string): Promise<Outcome | undefined> {
  const { span, direction, party, words, category, amount } = filter
  const isNarrow = direction === 'in' || (party ?? words ?? category ?? amount)
  if (!span || !isNarrow || span.first <= EARLIEST || !(await isEmpty(turn, filter))) return undefined
  const before = { first: EARLIEST, last: Calendar.addDays(span.first, -1) }
  const [latest] = (await run(turn.at, { filter: { ...filter, span: before }, shape: { type: 'any' } })).items
  if (!latest) return undefined
  const nothing = `${describeFilter(filter)} ${describeSpan(span, today)}: nothing.`
  return { reply: `${nothing} The latest before that:\n• ${describeItem(latest)}`, mentioned: [latest.id] }
}

/** Where nothing fits, what may have been meant: another amount, no category, or money that went the other way. */
export async function besideNothing(turn: Turn, filter: Filter, today: string): Promise<Outcome | undefined> {
  const { direction, category, party } = filter
  if (!(category ?? party) || !(await isEmpty(turn, filter))) return undefined
  const { amount, ...rest } = filter
  const others = amount && (await wider(turn, rest, today, 'In other amounts:'))
  if (others) return others
  if (category) {
    const { items } = await run(turn.at, { filter: { ...filter, category: Categories.OTHER }, shape: LARGEST })
    const lines = items.map((item) => `• ${describeItem(item)}`)
    return lines[0] ? { reply: ['What has no category may belong there, such as:', ...lines].join('\n') } : undefined
  }
  if (turn.memoryOff || !(await isEmpty(turn, { direction, party }))) return undefined
  return wider(turn, { ...filter, direction: direction === 'in' ? 'out' : 'in' }, today, 'Money did go the other way.')
}
