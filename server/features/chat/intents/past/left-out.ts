import type { EntryRequest } from '../../../../../shared/api/ledger.ts'
import * as Money from '../../../../../shared/money.ts'
import { SPENDING_KINDS } from '../../../../actions/kinds/index.ts'
import { payeeCards } from '../../../../actions/present.ts'
import type { ActionRow } from '../../../../db/tables/core.ts'
import type { Party } from '../../../intent/party.ts'
import { type Filter, MAX_LIMIT } from '../../../query/query.ts'
import { run } from '../../../query/run.ts'
import { describeSpan } from '../../../query/wording.ts'
import type { Outcome, Turn } from '../../definition.ts'
import { who } from '../../words.ts'
import * as Drafted from '../ledger/drafted.ts'
import { recentPayments } from './payments.ts'

// What a total leaves out, though the owner may take it for counted.

const MAX_ON_THE_WAY = 5

const UNPAID = {
  held: 'is waiting for you',
  queued: 'is on its way',
  submitted: 'is on its way',
  denied: 'was denied',
  failed: 'failed',
}

export async function totalOf({ at }: Turn, filter: Filter): Promise<bigint> {
  return (await run(at, { filter, shape: { type: 'total' } })).total
}

/** What several filters come to. Coffee is also food, and counts once. Undefined if the items are too many to compare. */
export async function totalOfAll({ at }: Turn, filters: Filter[]): Promise<bigint | undefined> {
  const amounts = new Map<string, bigint>()
  for (const filter of filters) {
    const { items, count } = await run(at, { filter, shape: { type: 'list', limit: MAX_LIMIT } })
    if (count > items.length) return undefined
    for (const { id, amount } of items) amounts.set(id, amount)
  }
  return Money.sum([...amounts.values()])
}

async function describeUnpaid({ at }: Turn, { id, to, amount, status }: ActionRow): Promise<Outcome[]> {
  const fate = UNPAID[status as keyof typeof UNPAID]
  if (!fate) return []
  const { name } = (await payeeCards(at, [to]))(to)
  return [{ reply: `${Money.usdc(amount)} to ${who({ to, name })} ${fate}.`, payments: [id] }]
}

/** The latest payment that a yes-or-no question may be about, if it has not been paid. */
export async function unpaid(turn: Turn, { direction, words }: Filter, payee: Party | undefined): Promise<Outcome[]> {
  if (direction === 'in' || !(payee ?? words)) return []
  const [latest] = await recentPayments(turn, { payee, about: words })
  return latest ? describeUnpaid(turn, latest) : []
}

/** The payments that fit and that the chain has yet to confirm. */
async function onTheWay(turn: Turn, filter: Filter, payee: Party | undefined): Promise<ActionRow[]> {
  const { direction, agent, amount, words, span, category, except, over, under } = filter
  if (direction === 'in' || (category ?? except ?? over ?? under)) return []
  const fitting = await recentPayments(turn, { payee, agent, amount, about: words, span })
  return fitting.filter(({ status, kind }) => /^(?:queued|submitted)$/.test(status) && SPENDING_KINDS.includes(kind))
}

/** What payments on their way and entries that are still drafts would add to a total, since people take them for done. */
export async function notYetCounted(
  turn: Turn,
  filter: Filter,
  payee: Party | undefined,
  drafted: EntryRequest[],
): Promise<Outcome[]> {
  // The total is read first, so that a payment which confirms meanwhile is not counted twice.
  const total = await totalOf(turn, filter)
  const going = await onTheWay(turn, filter, payee)
  if (!going[0] && !drafted[0]) return []
  const each = await Promise.all(going.slice(0, MAX_ON_THE_WAY).map((one) => describeUnpaid(turn, one)))
  const all = Money.usdc(total + Money.sum(going.map(({ amount }) => amount)) + Drafted.total(drafted))
  const drafts = drafted[0] ? `That leaves out what you have not confirmed: ${Drafted.brief(drafted)}. ` : ''
  const added = going[0] ? `${drafted[0] ? 'that and ' : ''}what is on its way` : 'it'
  return [...each.flat(), { reply: `${drafts}With ${added}, the total is ${all}.` }]
}

/** A filter whose span was only presumed, and what to say of that. If nothing fits within it, all time is taken. */
export async function presuming(turn: Turn, filter: Filter, today: string): Promise<{ filter: Filter; reply: string }> {
  const open = { ...filter, span: undefined }
  const [within, all] = [await totalOf(turn, filter), await totalOf(turn, open)]
  const when = describeSpan(filter.span, today)
  if (within === all) return { filter, reply: '' }
  return within === 0n
    ? { filter: open, reply: `None of that was ${when}, which you last asked about.` }
    : { filter, reply: `That is only ${when}, which you last asked about. Over all time it is ${Money.usdc(all)}.` }
}
