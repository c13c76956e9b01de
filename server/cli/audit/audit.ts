import { BursarError } from '../../../shared/errors.ts'
import { load } from '../settings.ts'
import { inSnapshot } from '../snapshot.ts'
import { verify } from './verify.ts'

const SHOWN = 50

export async function audit(options: { data?: string }): Promise<void> {
  const { owners, rows, replayed, faults } = await inSnapshot(load(options), verify)
  console.log(`Owners: ${owners}. Journal rows: ${rows}. Verdicts replayed: ${replayed}.`)
  for (const fault of faults.slice(0, SHOWN)) console.log(fault)
  if (faults.length > 0) throw new BursarError('AUDIT_FAILED', `The audit failed. Faults: ${faults.length}.`)
  console.log('The audit passed.')
}
