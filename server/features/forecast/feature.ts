import type { Address } from 'viem'
import { MINUTE, SECOND } from '../../../shared/time.ts'
import type { Feature } from '../../context.ts'
import type { Core } from '../../core.ts'
import { each } from '../../each.ts'
import { transact } from '../../journal/journal.ts'
import { goalPayments } from '../savings/goal-payments.ts'
import { incomes, repayments, saveWeekly } from '../savings/standing.ts'
import { watch } from '../watcher.ts'
import { remind } from './reminders.ts'

/** Every time zone's hours begin at a multiple of this. */
const QUARTER = 15 * MINUTE

/**
 * Makes the weekly set-asides and the reminders that are due. `seen` holds the state in which each owner was last looked
 * at, which only saves work: the journal says what has been done.
 */
export async function lookAhead(core: Core, seen = new Map<Address, string>()): Promise<void> {
  const owners = await core.db.sql
    .selectFrom('owners')
    .select(['address', 'seq'])
    .where((eb) =>
      eb.or([
        eb.exists(
          eb.selectFrom('debts').select('id').whereRef('owner', '=', 'owners.address').where('state', '=', 'open'),
        ),
        eb.exists(
          eb
            .selectFrom('memories')
            .select('kind')
            .whereRef('owner', '=', 'owners.address')
            .where('kind', 'in', ['bill', 'schedule', 'standing'])
            .where('value', 'is not', null),
        ),
      ]),
    )
    .execute()
  await each(owners, async ({ address, seq }) => {
    const state = `${seq} ${Math.floor(core.clock.now() / QUARTER)}`
    if (seen.get(address) === state) return
    await transact(core, address, remind)
    await transact(core, address, (tx) => saveWeekly(core, tx))
    seen.set(address, state)
  })
}

export const forecasting: Feature = (core) => {
  const seen = new Map<Address, string>()
  return {
    followers: [watch(core, 'savings', [incomes, repayments, goalPayments])],
    jobs: [{ name: 'forecast', every: 5 * SECOND, needsRightClock: true, run: () => lookAhead(core, seen) }],
  }
}
