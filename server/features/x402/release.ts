import { encodeFunctionData } from 'viem'
import { agentId } from '../../../shared/actor.ts'
import { vaultAbi } from '../../../shared/generated/abi.ts'
import { MINUTE, SECOND } from '../../../shared/time.ts'
import { get } from '../../actions/list.ts'
import { idAddressOf } from '../../actions/order.ts'
import { snapshotOf } from '../../actions/snapshot.ts'
import * as Calls from '../../chain/calls.ts'
import type { Feature } from '../../context.ts'
import type { Core } from '../../core.ts'
import { transact } from '../../journal/journal.ts'

/** How long to wait after an expiry, since the chain's clock may be behind and a seller may settle at the last second. */
const GRACE = 15 * SECOND
const RETRY_AFTER = 10 * MINUTE

/** Asks the vault to release purchases that expired unused. Only its `Released` log gives the budget back. */
async function release(core: Core): Promise<void> {
  const overdue = await core.db.sql
    .selectFrom('actions')
    .select(['id', 'owner'])
    .where((eb) => eb.and({ status: 'submitted', kind: 'x402' }))
    .where('expiresAt', '<=', core.clock.now() - GRACE)
    .execute()
  for (const { id, owner } of overdue)
    await transact(core, owner, async (tx) => {
      const action = await get(tx, id)
      const vault = await snapshotOf(tx)
      if (!vault || action.status !== 'submitted' || !action.detail?.validBefore) return
      const expiresAt = tx.now + RETRY_AFTER
      const data = encodeFunctionData({ abi: vaultAbi, functionName: 'release', args: [id] })
      const forAgent = agentId(action.actor) !== undefined
      await Calls.enqueue(tx, {
        to: action.detail.vault ?? idAddressOf(vault),
        data,
        gas: 200_000,
        expiresAt,
        forAgent,
      })
      await tx.sql.updateTable('actions').set({ expiresAt }).where('id', '=', id).execute()
    })
}

export const x402: Feature = (context) => ({
  jobs: [{ name: 'x402', every: 5 * SECOND, needsRightClock: true, run: () => release(context) }],
})
