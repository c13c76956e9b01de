import type { Hex } from 'viem'
import type { Payment } from '../../../shared/api/payments.ts'
import * as Csv from '../../../shared/csv.ts'
import type { Core } from '../../core.ts'
import type { Scope } from '../../journal/journal.ts'
import { localDate } from '../../memory/local-time.ts'
import { paymentsOf } from './present.ts'
import { progressOf } from './progress.ts'
import * as Runs from './runs.ts'

const HEADER = ['Line', 'Name', 'Address', 'Amount', 'Memo', 'Status', 'Note', 'Transaction', 'Payment id']

function why({ status, note, reasons, verdict }: Payment): string {
  if (status === 'confirmed') return ''
  return note ?? (verdict === 'deny' ? reasons.map(({ message }) => message).join(' ') : '')
}

/** What became of each row of a run, as a CSV file. */
export async function receipt(core: Core, at: Scope, id: Hex): Promise<{ name: string; text: string }> {
  const run = await Runs.get(at, id)
  const payments = await paymentsOf(core, await progressOf(at, run))
  const lines = payments.map((payment, index): Csv.Cell[] => [
    Csv.figure(`${run.rows[index]?.line}`),
    run.rows[index]?.name ?? '',
    payment.to,
    Csv.figure(payment.amount),
    payment.memo ?? '',
    payment.status === 'confirmed' ? 'paid' : payment.stopping ? 'stopping' : payment.status,
    why(payment),
    payment.status === 'failed' ? '' : (payment.txHash ?? ''),
    payment.id,
  ])
  const date = await localDate(at, run.startedAt ?? run.createdAt)
  return { name: `bursar-run-${date}-${id.slice(2, 10)}.csv`, text: Csv.BOM + Csv.format([HEADER, ...lines]) }
}
