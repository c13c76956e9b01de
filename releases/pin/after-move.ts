import assert from 'node:assert/strict'
import type { Owner } from '../../server/testing/owner.ts'
import { payRun } from '../../server/testing/runs.ts'
import type { DebtResult } from '../../shared/api/debts.ts'
import type { PinnedOrder } from '../release.ts'
import { addressOf } from './samples.ts'

/** Moves the owner to version 2, with all that their history left open, and goes on there. Returns the new orders. */
export async function moveAndGoOn(owner: Owner): Promise<PinnedOrder[]> {
  await owner.move()
  await owner.get('/v1/overview?refresh=true')
  const [key, body] = ['after-the-move', { to: addressOf('a1'), amount: '6' }]
  const { id } = await owner.until(await owner.pay(body.to, body.amount, key))
  const run = await payRun(owner, [
    { to: 'Alice', amount: '4', memo: 'March wages' },
    { to: 'Bob O’Brien', amount: '5' },
  ])
  assert(!run.signEach, 'After the move, a sheet must take one signature.')

  const { debts } = await owner.post<DebtResult>('/v1/debts', { direction: 'in', name: 'Alice', amount: '40' })
  await owner.post(`/v1/debts/${debts[0]?.id}/repayments`, { how: 'cash', amount: '15' })
  await owner.get('/v1/statement')
  return [{ by: 'owner', path: '/v1/payments', key, body, ids: [id] }]
}
