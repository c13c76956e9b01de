import { setTimeout } from 'node:timers/promises'
import type { Run, RunStatus, SheetRow } from '../../shared/api/runs.ts'
import { MINUTE } from '../../shared/time.ts'
import { randomAddress } from './network.ts'
import type { Owner } from './owner.ts'

/** Rows that each pay a new address. */
export function rowsOf(count: number, amount = '2'): SheetRow[] {
  return Array.from({ length: count }, () => ({ to: randomAddress(), amount }))
}

export function previewRun(owner: Owner, payments: SheetRow[], key?: string): Promise<Run> {
  return owner.post('/v1/runs', { payments }, key)
}

export async function approveRun(owner: Owner, { id, typedData }: Run, more?: { repeat: string }): Promise<Run> {
  return owner.post(`/v1/runs/${id}/approve`, { signature: await owner.sign(typedData ?? undefined), ...more })
}

/** Waits for a run to reach a status. */
export async function untilRun(owner: Owner, { id }: Run, status: RunStatus = 'paid'): Promise<Run> {
  for (const deadline = Date.now() + 2 * MINUTE; ; await setTimeout(200)) {
    const run = await owner.get<Run>(`/v1/runs/${id}`)
    if (run.status === status) return run
    const notes = new Set(run.payments.map(({ note }) => note))
    if (Date.now() > deadline) throw new Error(`It is ${run.status}, not ${status}. ${[...notes].join(' ')}`)
  }
}

/** Previews a sheet, signs it, and waits until it is paid. */
export async function payRun(owner: Owner, payments: SheetRow[], name?: string): Promise<Run> {
  return untilRun(owner, await approveRun(owner, await owner.post('/v1/runs', { payments, name })))
}
