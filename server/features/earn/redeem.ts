import type { RedemptionRequest } from '../../../shared/api/earn.ts'
import type { Payment } from '../../../shared/api/payments.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Money from '../../../shared/money.ts'
import { fundsOf } from '../../actions/funds.ts'
import { sumOfKind } from '../../actions/markets.ts'
import type { Actor, Request } from '../../actions/order.ts'
import { present } from '../../actions/present.ts'
import { byKey, conflict, submit } from '../../actions/submit.ts'
import type { Core } from '../../core.ts'
import type { ActionRow } from '../../db/tables/core.ts'
import { scope } from '../../journal/journal.ts'
import { redeemable } from '../../policy/balances.ts'
import { entryOf } from './opportunities.ts'
import { positions } from './positions.ts'

/** How much to take from which market. With no market named, it draws on the most liquid first. */
async function splitAmongMarkets(
  core: Core,
  { owner }: Actor,
  { opportunityId, amount }: RedemptionRequest,
): Promise<Request[]> {
  const held = await positions(core, owner)
  const { unseen, vault } = await fundsOf(scope(core, owner))
  const wanted = amount === undefined ? undefined : Money.from(amount)
  const free = held.map(({ opportunityId, market }) => {
    const holding = vault?.markets.find(({ address }) => address === market)
    // An amount comes from markets that can pay it. "Everything" asks every market, so that each can give its reason.
    const most = holding && (wanted === undefined ? holding.value : redeemable(holding))
    const left = Money.left(most ?? 0n, sumOfKind(unseen, 'redemption', market))
    return { opportunityId, market, left, whole: left === holding?.value }
  })
  const drawnOn = free.filter((one) => opportunityId === undefined || one.opportunityId === opportunityId)
  const total = Money.sum(drawnOn.map(({ left }) => left))
  // The owner is shown 99.999999 as 100, and asking for that means all of it.
  const roundedUp = wanted !== undefined && wanted > total && Money.isAllOf(wanted, total)
  let missing = wanted === undefined || roundedUp ? total : wanted
  const take = (to: Request['to'], part: bigint, whole = false): Request => ({
    kind: 'redemption',
    to,
    amount: part,
    detail: { everything: wanted === undefined || (roundedUp && whole) },
  })

  if (opportunityId !== undefined)
    return [take(drawnOn[0]?.market ?? entryOf(core, opportunityId).market, missing, drawnOn[0]?.whole)]
  if (total === 0n) throw new BursarError('OVER_POSITION', 'Nothing is earning that Bursar could take out now.', 409)
  if (missing > total) throw new BursarError('OVER_POSITION', `Only ${Money.usdc(total)} can be taken out now.`, 409)
  return free.flatMap(({ market, left, whole }) => {
    const part = Money.min(left, missing)
    missing -= part
    return part > 0n ? take(market, part, whole) : []
  })
}

/** Brings money back from markets. The amounts change over time, so a retry is recognised by its request. */
export async function redeem(core: Core, actor: Actor, key: string, body: RedemptionRequest): Promise<Payment[]> {
  const asked = JSON.stringify([body.opportunityId, body.amount])
  async function earlier(): Promise<ActionRow[] | undefined> {
    const actions = await byKey(scope(core, actor.owner), actor, key)
    if (actions.some(({ detail }) => detail?.asked !== asked)) throw conflict()
    return actions[0] && actions
  }
  async function order(): Promise<ActionRow[]> {
    try {
      const requests = (await splitAmongMarkets(core, actor, body)).map((one) => ({
        ...one,
        detail: { ...one.detail, asked },
      }))
      return await submit(core, actor, { key, requests })
    } catch (error) {
      // After a double click, the other request may have placed this order in the meantime.
      return (await earlier()) ?? Promise.reject(error)
    }
  }
  return present(core, actor, (await earlier()) ?? (await order()))
}
