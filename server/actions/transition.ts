import type { ActionKind, Status } from '../../shared/api/payments.ts'
import * as Money from '../../shared/money.ts'
import type { ActionRow } from '../db/tables/core.ts'
import type { Tx } from '../journal/journal.ts'
import * as Payees from '../memory/payees.ts'
import * as Spending from './spending.ts'

const NOUNS: Record<ActionKind, string> = {
  payment: 'Payment of % to',
  x402: 'Purchase of % from',
  allocation: 'Deposit of % into',
  redemption: 'Withdrawal of % from',
}

const COUNTED: Status[] = ['queued', 'submitted', 'confirmed']

export type Patch = Partial<
  Pick<
    ActionRow,
    'note' | 'approval' | 'detail' | 'callId' | 'txHash' | 'block' | 'seenBlock' | 'expiresAt' | 'countedAt'
  >
>

/** Journals where an action stands, as `action.<status>`, or as `action.updated` if that has not changed. */
function record(tx: Tx, action: ActionRow, event: string, more?: object): Promise<number> {
  const { id, kind, actor, to, status, note, txHash } = action
  const amount = Money.format(action.amount)
  return tx.record({
    type: `action.${event}`,
    subject: id,
    summary: `${NOUNS[kind].replace('%', Money.usdc(amount))} ${to}: ${status}${note ? `. ${note}` : ''}`,
    data: { kind, actor, to, amount, status, approved: action.approval !== null, note, txHash, ...more },
  })
}

async function count(tx: Tx, action: ActionRow, sign: 1 | -1): Promise<void> {
  if (action.countedAt === null) return
  for (const scope of Spending.scopesOf(action))
    await Spending.add(tx, scope, action.countedAt, { amount: BigInt(sign) * action.amount, count: sign })
}

/** Stores a new action, with what its journal row should carry besides. It counts from `countedAt`, or from now. */
export async function create(
  tx: Tx,
  fields: Omit<ActionRow, 'seq' | 'owner' | 'updatedAt' | keyof Patch> & Patch,
  data?: object,
): Promise<ActionRow> {
  const blank = { note: null, approval: null, detail: null, callId: null, txHash: null, block: null, seenBlock: null }
  const countedAt = COUNTED.includes(fields.status) ? (fields.countedAt ?? tx.now) : null
  const action = { ...blank, expiresAt: null, ...fields, owner: tx.owner, seq: 0, updatedAt: tx.now, countedAt }
  action.seq = await record(tx, action, action.status, data)
  await tx.sql.insertInto('actions').values(action).execute()
  await count(tx, action, 1)
  return action
}

/**
 * The one way to move an action, which keeps the budgets and the journal in step with it. A payment counts from when
 * it is queued and again from when it confirms, so that the chain's own times never show a budget exceeded.
 */
export async function transition(
  tx: Tx,
  action: ActionRow,
  status: Status,
  patch: Patch = {},
  data?: object,
): Promise<ActionRow> {
  const moved = status !== action.status
  const confirms = moved && status === 'confirmed'
  const countedAt = COUNTED.includes(status) ? (confirms ? tx.now : (action.countedAt ?? tx.now)) : null
  const reorged = moved && action.status === 'confirmed' ? { block: null, seenBlock: null } : {}
  const changes = { ...(moved && { note: null }), ...reorged, countedAt, ...patch, status, updatedAt: tx.now }
  const next = { ...action, ...changes }
  await tx.sql.updateTable('actions').set(changes).where('id', '=', action.id).execute()
  if (next.countedAt !== action.countedAt) {
    await count(tx, action, -1)
    await count(tx, next, 1)
  }
  const spends = action.kind === 'payment' || action.kind === 'x402'
  if (confirms && spends && action.actor !== 'chain') await Payees.know(tx, action.to, tx.now)
  await record(tx, next, moved ? status : 'updated', data)
  return next
}
