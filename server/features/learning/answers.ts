import type { Address } from 'viem'
import * as Dates from '../../../shared/dates.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import * as Money from '../../../shared/money.ts'
import { wasRejected } from '../../actions/facts.ts'
import { payeeCards } from '../../actions/present.ts'
import { contains } from '../../db/search.ts'
import type { ActionRow } from '../../db/tables/core.ts'
import type { Scope } from '../../journal/journal.ts'
import { localDate } from '../../memory/local-time.ts'
import * as Memories from '../../memory/memories.ts'
import type { Learner, Lesson } from './learner.ts'

/** So many like answers make a pattern. */
const ENOUGH = 3

/** The owner's latest answers of one sort about a payee, oldest first; none unless there are enough. */
async function latest({ sql, owner }: Scope, to: Address, answer: 'approved' | 'rejected'): Promise<ActionRow[]> {
  const asked = sql
    .selectFrom('actions')
    .selectAll()
    .where((eb) => eb.and({ owner, to, verdict: 'hold' }))
    .where('kind', 'in', ['payment', 'x402'])
  const answered =
    answer === 'rejected'
      ? asked.where('status', '=', 'rejected')
      : asked
          .where('status', 'in', ['queued', 'submitted', 'confirmed'])
          .where('approval', 'is not', null)
          .where(contains('reasons', '"code":"OVER_LIMIT"'))
  const rows = await answered.orderBy('seq', 'desc').limit(ENOUGH).execute()
  return rows.length === ENOUGH ? rows.reverse() : []
}

async function cite(at: Scope, did: string, actions: ActionRow[]): Promise<Pick<Lesson, 'evidence' | 'from'>> {
  const evidence = []
  for (const [index, { to, amount, createdAt }] of actions.entries()) {
    const whom = (await payeeCards(at, [to]))(to).name ?? 'this payee'
    const date = Dates.format(await localDate(at, createdAt))
    evidence.push(
      `${['First', 'Then', 'Last'][index]}, on ${date}, you ${did.replace('%', Money.usdc(amount))} ${whom}.`,
    )
  }
  return { evidence, from: Math.min(...actions.map(({ createdAt }) => createdAt)) }
}

/** Three approvals over the limit propose a limit for that payee, at the largest of them. */
export const allowance: Learner = {
  on: ['action.queued'],
  async notice(at, { data }) {
    const to = data.to as Address
    const approved = data.approved ? await latest(at, to, 'approved') : []
    if (approved.length === 0 || (await Memories.get(at, 'block', to))) return undefined
    const most = approved.reduce((largest, { amount }) => (amount > largest ? amount : largest), 0n)
    const limit = (await Memories.get(at, 'payeeLimit', to)) ?? (await Memories.get(at, 'limit'))
    if (!limit || Money.from(limit.amount) >= most) return undefined
    const changes = [Kinds.change('payeeLimit', to, { amount: Money.format(most) })]
    return { topic: `allowance:${to}`, changes, ...(await cite(at, 'approved %, over your limit, for', approved)) }
  },
}

/** Three rejections in a row, which also hold the next payment, propose a block. */
export const block: Learner = {
  on: ['action.rejected'],
  async notice(at, { data }) {
    const to = data.to as Address
    const rejected = (await wasRejected(at, to)) ? await latest(at, to, 'rejected') : []
    if (rejected.length === 0 || (await Memories.get(at, 'block', to))) return undefined
    const changes = [Kinds.change('block', to, {})]
    return { topic: `block:${to}`, changes, ...(await cite(at, 'rejected % for', rejected)) }
  },
}
