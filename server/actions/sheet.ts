import type { Address, Hex } from 'viem'
import * as Money from '../../shared/money.ts'
import { sheet, sheetCall } from '../../shared/typed-data/sheet.ts'
import type { Chain } from '../chain/chain.ts'
import { type ActionRow, SheetApproval } from '../db/tables/core.ts'
import type { StoredRun } from '../db/tables/runs.ts'
import type { Scope } from '../journal/journal.ts'

/**
 * The most rows in one call. They take about 3 million gas at worst, which leaves room under `MAX_GAS` for the margin
 * on an estimate, and for a smart wallet's own check of the signature.
 */
export const ROWS_PER_CALL = 40

/** The sheet that an action was signed for in, if any. */
export function sheetApprovalOf({ approval }: Pick<ActionRow, 'approval'>): SheetApproval | undefined {
  return approval && 'run' in approval ? SheetApproval.parse(approval) : undefined
}

/** The run that an action is a row of. A held payment is one only while it has that run's approval. */
export function runOf(action: Pick<ActionRow, 'approval' | 'detail'>): Hex | undefined {
  return sheetApprovalOf(action)?.run ?? action.detail?.run
}

/** What the owner signs for a run. */
export function sheetOf({ id: chainId, token }: Chain, { id, terms, rows }: StoredRun): ReturnType<typeof sheet> {
  if (!terms) throw new Error('This run has no sheet.')
  const signed = rows.filter(({ included }) => included).map((row) => ({ ...row, amount: Money.from(row.amount) }))
  return sheet({ ...terms, chainId, token, id, rows: signed })
}

/** Splits rows of one signed sheet into calls. There are none if a wipe has deleted the sheet. */
export async function sheetCalls(
  chain: Chain,
  { sql, owner }: Scope,
  id: Hex,
  actions: ActionRow[],
): Promise<{ to: Address; data: Hex; actions: ActionRow[] }[]> {
  const run = await sql
    .selectFrom('runs')
    .selectAll()
    .where((eb) => eb.and({ owner, id }))
    .executeTakeFirst()
  if (!run?.signature || !run.terms) return []
  const { message } = sheetOf(chain, run)
  const calls = []
  for (let start = 0; start < actions.length; start += ROWS_PER_CALL) {
    const part = actions.slice(start, start + ROWS_PER_CALL)
    const indexes = part.map((action) => message.rows.findIndex((row) => row.id === action.id))
    calls.push({ to: run.terms.vault, actions: part, data: sheetCall(message, run.signature, indexes) })
  }
  return calls
}
