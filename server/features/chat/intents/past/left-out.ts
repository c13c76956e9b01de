import * as Money from '../../../../../shared/money.ts'
import { SPENDING_KINDS } from '../../../../actions/kinds/index.ts'
import { payeeCards } from '../../../../actions/present.ts'
import type { ActionRow } from '../../../../db/tables/core.ts'
import type { Party } from '../../../intent/party.ts'
import type { Filter } from '../../../query/query.ts'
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

async function totalOf({ at }: Turn, filter: Filter): Promise<bigint> {
  return (await run(at, { filter, shape: { type: 'total' } })).total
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
export async function onTheWay(turn: Turn, filter: Filter, payee: Party | undefined): Promise<Outcome[]> {
  const { direction, agent, amount, words, span, category, except, over, under } = filter
  if (direction === 'in' || (category ?? except ?? over ?? under)) return []
  // The total is read first, so that a payment which confirms meanwhile is not counted twice.
  const total = await totalOf(turn, filter)
  const fitting = await recentPayments(turn, { payee, agent, amount, about: words, span })
  const going = fitting.filter(
    ({ status, kind }) => /^(?:queued|submitted)$/.test(status) && SPENDING_KINDS.includes(kind),
  )
  if (!going[0]) return []
  const each = await Promise.all(going.slice(0, MAX_ON_THE_WAY).map((one) => describeUnpaid(turn, one)))
  const all = total + Money.sum(going.map((one) => one.amount))
  return [...each.flat(), { reply: `With what is on its way, the total is ${Money.usdc(all)}.` }]
}

/** What the entries that are still drafts would add to a total, since people take them for recorded. */
export async function withDrafts(turn: Turn, filter: Filter, today: string): Promise<Outcome[]> {
  const drafted = turn.memoryOff ? [] : await Drafted.fitting(turn.at, filter, today)
  if (!drafted[0]) return []
  const all = Money.usdc((await totalOf(turn, filter)) + Drafted.total(drafted))
  return [
    { reply: `That leaves out what you have not confirmed: ${Drafted.brief(drafted)}. With it, the total is ${all}.` },
  ]
}

/** The total for all time, where the span was only presumed and makes a difference. */
export async function overAllTime(turn: Turn, filter: Filter, today: string): Promise<Outcome[]> {
  const [within, all] = [await totalOf(turn, filter), await totalOf(turn, { ...filter, span: undefined })]
  const kept = `I kept to the time that you last asked about, ${describeSpan(filter.span, today).replace(/^in /, '')}.`
  return within === all ? [] : [{ reply: `${kept} Over all time it is ${Money.usdc(all)}.` }]
}
