import type { Address } from 'viem'
import * as Dates from '../../../shared/dates.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import { hasLapsed } from '../../../shared/kinds/limit.ts'
import * as Money from '../../../shared/money.ts'
import { wasRejected } from '../../actions/facts.ts'
import { SPENDING_KINDS } from '../../actions/kinds/index.ts'
import { payeeCards } from '../../actions/present.ts'
import { contains } from '../../db/search.ts'
import type { ActionRow } from '../../db/tables/core.ts'
import type { Scope } from '../../journal/journal.ts'
import { localDate } from '../../memory/local-time.ts'
import * as Memories from '../../memory/memories.ts'
import type { Learner, Suggestion } from './learner.ts'

/** How many approvals, or rejections, of payments to one payee lead to a proposal. */
const ANSWERS_NEEDED = 3

/** The last held payments to a payee that the owner approved, or rejected, oldest first. Empty if there are too few. */
async function lastAnswered({ sql, owner }: Scope, to: Address, answer: 'approved' | 'rejected'): Promise<ActionRow[]> {
  const asked = sql
    .selectFrom('actions')
    .selectAll()
    .where((eb) => eb.and({ owner, to, verdict: 'hold' }))
    .where('kind', 'in', SPENDING_KINDS)
  const answered =
    answer === 'rejected'
      ? asked.where('status', '=', 'rejected')
      : asked
          .where('status', 'in', ['queued', 'submitted', 'confirmed'])
          .where('approval', 'is not', null)
          .where(contains('reasons', '"code":"OVER_LIMIT"'))
  const rows = await answered.orderBy('seq', 'desc').limit(ANSWERS_NEEDED).execute()
  return rows.length === ANSWERS_NEEDED ? rows.reverse() : []
}

async function evidenceFrom(
  at: Scope,
  template: string,
  actions: ActionRow[],
): Promise<Pick<Suggestion, 'evidence' | 'from'>> {
  const evidence = []
  for (const [index, { to, amount, createdAt }] of actions.entries()) {
    const whom = (await payeeCards(at, [to]))(to).name ?? 'this payee'
    const date = Dates.format(await localDate(at, createdAt))
    evidence.push(
      `${['First', 'Then', 'Last'][index]}, on ${date}, you ${template.replace('%', Money.usdc(amount))} ${whom}.`,
    )
  }
  return { evidence, from: Math.min(...actions.map(({ createdAt }) => createdAt)) }
}

/** After three approvals over the limit, proposes a limit for that payee that equals the largest of them. */
export const allowance: Learner = {
  on: ['action.queued'],
  async suggest(at, { data }) {
    const to = data.to as Address
    const approved = data.approved ? await lastAnswered(at, to, 'approved') : []
    if (approved.length === 0 || (await Memories.get(at, 'block', to))) return undefined
    const largestApproved = approved.reduce((largest, { amount }) => (amount > largest ? amount : largest), 0n)
    const [own, general] = [await Memories.get(at, 'payeeLimit', to), await Memories.get(at, 'limit')]
    const signed = (await Memories.row(at, 'payeeLimit', to))?.signed === 1
    const limit = own && !hasLapsed({ ...own, signed }, general) ? own : general
    if (!limit || Money.from(limit.amount) >= largestApproved) return undefined
    const changes = [Kinds.change('payeeLimit', to, { amount: Money.format(largestApproved) })]
    return {
      topic: `allowance:${to}`,
      changes,
      ...(await evidenceFrom(at, 'approved %, over your limit, for', approved)),
    }
  },
}

/** After three rejections in a row, proposes to block the payee. The policy already holds their next payment. */
export const block: Learner = {
  on: ['action.rejected'],
  async suggest(at, { data }) {
    const to = data.to as Address
    const rejected = (await wasRejected(at, to)) ? await lastAnswered(at, to, 'rejected') : []
    if (rejected.length === 0 || (await Memories.get(at, 'block', to))) return undefined
    const changes = [Kinds.change('block', to, {})]
    return { topic: `block:${to}`, changes, ...(await evidenceFrom(at, 'rejected % for', rejected)) }
  },
}
