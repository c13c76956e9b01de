import type { Address, Hex } from 'viem'
import { BursarError } from '../../../shared/errors.ts'
import { mayStillBePaid } from '../../actions/stop.ts'
import type { ActionRow } from '../../db/tables/core.ts'
import type { DebtRow } from '../../db/tables/debts.ts'
import type { Scope } from '../../journal/journal.ts'
import * as Debts from './debts.ts'

const ON_ITS_WAY: ActionRow['status'][] = ['held', 'queued', 'submitted']

/** How the key begins of a payment that settles up. */
export const SETTLING = 'settle-up:'

/** Whether a payment was ordered to settle debts. Those that it only lowered may have a later payment by now. */
export async function isSettlement({ sql, owner }: Scope, id: string | null): Promise<boolean> {
  const action = await sql
    .selectFrom('actions')
    .select('key')
    .where((eb) => eb.and({ owner, id: (id ?? '0x') as Hex }))
    .executeTakeFirst()
  return action?.key?.startsWith(SETTLING) ?? false
}

/** Whether a payment was made or may still be. */
export function mayPay(action: ActionRow): boolean {
  return action.status === 'confirmed' || ON_ITS_WAY.includes(action.status) || mayStillBePaid(action)
}

/** The payment that was ordered to settle an open debt, unless it has ended unpaid or has been counted. */
export async function paymentFor(at: Scope, { payment, state }: DebtRow): Promise<ActionRow | undefined> {
  if (!payment || state !== 'open') return undefined
  const action = await at.sql.selectFrom('actions').selectAll().where('id', '=', payment).executeTakeFirst()
  if (!action || !mayPay(action)) return undefined
  return (await Debts.repaymentsFrom(at, payment)).some(Debts.isLive) ? undefined : action
}

/**
 * The payments that were confirmed so lately that the ledger lacks them. One from before a wipe is not in the ledger
 * either, but neither is it in the journal.
 */
export function unrecorded({ sql, owner }: Scope, since: number): Promise<ActionRow[]> {
  const entries = sql.selectFrom('ledger').select('id').where('owner', '=', owner).where('state', '!=', 'reverted')
  const events = sql.selectFrom('journal').select('seq').where('owner', '=', owner)
  return sql
    .selectFrom('actions')
    .selectAll()
    .where((eb) => eb.and({ owner, kind: 'payment', status: 'confirmed' }))
    .where('to', '!=', owner)
    .where('countedAt', '>=', since)
    .where((eb) => eb.not(eb.exists(entries.where('ledger.id', '=', eb.ref('actions.id')))))
    .where((eb) => eb.exists(events.where('subject', '=', eb.ref('actions.id'))))
    .execute()
}

/** Any payment to an address that debts have yet to hear of: one that is on its way, or that the ledger lacks. */
export async function paymentTo(at: Scope, to: Address, since: number): Promise<ActionRow | undefined> {
  const waiting = await at.sql
    .selectFrom('actions')
    .selectAll()
    .where((eb) => eb.and({ owner: at.owner, to, kind: 'payment' }))
    .where('status', 'in', ON_ITS_WAY)
    .executeTakeFirst()
  return waiting ?? (await unrecorded(at, since)).find((action) => action.to === to)
}

/** Refuses to change a debt under a payment that was worked out from it. */
export async function assertNotPaying(at: Scope, debt: DebtRow): Promise<void> {
  if (!(await paymentFor(at, debt))) return
  const message = `A payment that settles up with ${debt.name} has not ended yet. Wait for it, or cancel it first.`
  throw new BursarError('BEING_PAID', message, 409)
}
