import type { Payment } from '../../../shared/api/payments.ts'
import type { Run, SavedSheet } from '../../../shared/api/runs.ts'
import * as Money from '../../../shared/money.ts'
import * as PayoutSheet from '../../../shared/payout-sheet/payout-sheet.ts'
import type { Account } from '../../api/account.ts'
import type { Draft } from './draft.ts'
import { assertAsked, rememberRun } from './origin.ts'

// Each function asks for a run to review. That pays and reserves nothing, so each try can have a key of its own.

export async function startDraft({ api, hot }: Account, draft: Draft, sheet: PayoutSheet.PayoutSheet): Promise<Run> {
  const { rows, ...leftOut } = sheet
  const payments = rows.map((row) => ({ ...row, amount: Money.format(row.amount) }))
  const json = { payments, name: draft.name.trim() || undefined }
  const run = await api.post('/v1/runs', { json, key: crypto.randomUUID() })
  assertAsked(run, payments)
  const included = rows.filter((_, index) => run.rows[index]?.included).map(({ line }) => line)
  const rest = PayoutSheet.without(draft.text, sheet, included)
  await rememberRun(hot, run, { leftOut, draft: { text: draft.text, rest } })
  return run
}

export async function startSaved({ api, hot }: Account, { id }: SavedSheet): Promise<Run> {
  const run = await api.post('/v1/sheets/:id/run', { param: { id }, key: crypto.randomUUID() })
  await rememberRun(hot, run)
  return run
}

export async function startAgain({ api, hot }: Account, { id }: Pick<Run, 'id'>): Promise<Run> {
  const run = await api.post('/v1/runs/:id/again', { param: { id }, key: crypto.randomUUID() })
  await rememberRun(hot, run)
  return run
}

export async function startRest({ api, hot }: Account, { id }: Run): Promise<Run> {
  const run = await api.post('/v1/runs/:id/rest', { param: { id }, key: crypto.randomUUID() })
  await rememberRun(hot, run)
  return run
}

export async function startHeld({ api, hot }: Account, payments: Payment[]): Promise<Run> {
  const json = { ids: payments.map(({ id }) => id) }
  const run = await api.post('/v1/runs/held', { json, key: crypto.randomUUID() })
  assertAsked(run, payments)
  await rememberRun(hot, run)
  return run
}
