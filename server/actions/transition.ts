import type { Status } from '../../shared/api/payments.ts'
import * as Money from '../../shared/money.ts'
import type { ActionRow } from '../db/tables/core.ts'
import type { Tx } from '../journal/journal.ts'
import * as Payees from '../memory/payees.ts'
import { kindOf } from './kinds/index.ts'
import type { Patch } from './order.ts'
import { runOf } from './sheet.ts'
import * as Spending from './spending.ts'

const COUNTED: Status[] = ['queued', 'submitted', 'confirmed']

/** Journals an action's state, as `action.<status>`, or as `action.updated` if its status has not changed. */
function record(tx: Tx, action: ActionRow, event: string, more?: object): Promise<number> {
  const { id, kind, actor, to, status, note, txHash } = action
  const { noun, preposition } = kindOf(action)
  const amount = Money.format(action.amount)
  return tx.record({
    type: `action.${event}`,
    subject: id,
    summary: `${noun} of ${Money.usdc(amount)} ${preposition} ${to}: ${status}${note ? `. ${note}` : ''}`,
    data: {
      kind,
      actor,
      to,
      amount,
      status,
      approved: action.approval !== null,
      note,
      txHash,
      run: runOf(action),
      ...more,
    },
  })
}

async function count(tx: Tx, action: ActionRow, sign: 1 | -1): Promise<void> {
  if (action.countedAt === null) return
  for (const scope of kindOf(action).scopes(action))
    await Spending.add(tx, scope, action.countedAt, { amount: BigInt(sign) * action.amount, count: sign })
}

/** Stores a new action and adds `data` to its journal row. It counts in the budgets from `countedAt`, or from now. */
export async function create(
  tx: Tx,
  fields: Omit<ActionRow, 'seq' | 'owner' | 'updatedAt' | keyof Patch> & Patch & Pick<ActionRow, 'reasons' | 'used'>,
  data?: object,
): Promise<ActionRow> {
  const blank = { note: null, approval: null, detail: null, callId: null, txHash: null, block: null, seenBlock: null }
  const countedAt = COUNTED.includes(fields.status) ? (fields.countedAt ?? tx.now) : null
  const action = {
    ...blank,
    expiresAt: null,
    withdrawal: null,
    ...fields,
    owner: tx.owner,
    seq: 0,
    updatedAt: tx.now,
    countedAt,
  }
  action.seq = await record(tx, action, action.status, data)
  await tx.sql.insertInto('actions').values(action).execute()
  await count(tx, action, 1)
  return action
}

async function makesPayeeKnown(tx: Tx, action: ActionRow): Promise<boolean> {
  const kind = kindOf(action)
  return kind.isSpending && action.actor !== 'chain' && (kind.makesPayeeKnown?.(tx, action) ?? true)
}

/**
 * Changes an action's status, and updates the budgets and the journal to match. A payment counts from when it is
 * queued. On confirmation it counts from then instead, so that the chain's timestamps never show a budget exceeded.
 */
export async function transition(
  tx: Tx,
  action: ActionRow,
  status: Status,
  patch: Patch & Partial<Pick<ActionRow, 'reasons' | 'used'>> = {},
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
  if (confirms && (await makesPayeeKnown(tx, next))) await Payees.know(tx, action.to, tx.now)
  await record(tx, next, moved ? status : 'updated', data)
  return next
}
