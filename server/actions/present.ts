import type { Address } from 'viem'
import { agentId } from '../../shared/actor.ts'
import type { Decision, Payment } from '../../shared/api/payments.ts'
import * as Money from '../../shared/money.ts'
import { toJson } from '../../shared/typed-data/json.ts'
import type { Core } from '../core.ts'
import type { ActionRow } from '../db/tables/core.ts'
import { type Scope, scope } from '../journal/journal.ts'
import * as Memories from '../memory/memories.ts'
import * as Payees from '../memory/payees.ts'
import { forAgent } from '../policy/disclosure.ts'
import { approvalOf, currentDue } from './approval.ts'
import { entryAt } from './markets.ts'
import type { Actor } from './order.ts'
import { runOf } from './sheet.ts'
import { snapshotOf } from './snapshot.ts'
import { standings } from './standing.ts'
import { isStopping, mayStillBePaid } from './stop.ts'

export type PayeeCard = Pick<Payment, 'name' | 'lastPaidAt'>

/** What a card shows of each address: its name, and when it was last paid. */
export async function payeeCards(at: Scope, addresses: Address[]): Promise<(address: Address) => PayeeCard> {
  const distinct = [...new Set(addresses)]
  const paid = await Payees.lastPaid(at, distinct)
  const unknown = distinct.filter((address) => !paid.has(address))
  const bought = await Payees.lastBought(at, unknown)
  const names = new Map<Address, string>()
  for (const { kind, subject, value, address } of await Memories.about(at, distinct)) {
    if (kind === 'contact') names.set(address, String(value.name))
    if (kind === 'pin' && !names.has(address)) names.set(address, subject)
  }
  return (address) => ({ name: names.get(address), lastPaidAt: paid.get(address) ?? bought.get(address) })
}

/** A verdict as an actor may see it. */
export function disclose(actor: Actor, { verdict, reasons, used }: Decision): Decision {
  const decision = { verdict, reasons, used }
  return agentId(actor.id) === undefined ? decision : forAgent(decision)
}

/** Actions as the API shows them to an actor. Call it outside a transaction. */
export async function present(
  core: Core,
  actor: Actor,
  actions: ActionRow[],
  { withStanding = true } = {},
): Promise<Payment[]> {
  const at = scope(core, actor.owner)
  const forOwner = agentId(actor.id) === undefined
  const cardOf = await payeeCards(at, forOwner ? actions.map(({ to }) => to) : [])
  const vault = forOwner && actions.some(({ status }) => status === 'held') ? await snapshotOf(at) : null
  const standing = await standings(core, at, forOwner && withStanding ? actions : [])
  return actions.map((action) => {
    const { id, kind, to, status, createdAt, updatedAt } = action
    const card = cardOf(to)
    const held = status === 'held'
    return {
      id,
      kind,
      to,
      amount: Money.format(action.amount),
      memo: action.memo ?? undefined,
      goal: action.detail?.goal?.name,
      run: forOwner ? runOf(action) : undefined,
      // The stored verdict is the first one, and a rule may have tightened since.
      ...disclose(actor, held ? { ...action, verdict: 'hold' } : action),
      status,
      stopping: isStopping(action) || undefined,
      mayStillBePaid: mayStillBePaid(action) || undefined,
      note: action.note ?? undefined,
      txHash: action.txHash ?? undefined,
      actor: action.actor,
      actorName: action.actorName ?? undefined,
      approved: action.approval !== null,
      ...card,
      name: entryAt(core, to)?.name ?? card.name ?? action.detail?.name,
      createdAt,
      updatedAt,
      expiresAt: held ? (action.expiresAt ?? undefined) : undefined,
      standing: standing.get(id),
      typedData: held && vault ? toJson(approvalOf(core.chain, vault, action, currentDue(at.now))) : undefined,
    }
  })
}

export async function presentOne(core: Core, actor: Actor, action: ActionRow): Promise<Payment> {
  return (await present(core, actor, [action]))[0] as Payment
}
