import { type Overview, Snapshot } from '../../shared/api/vault.ts'
import * as Money from '../../shared/money.ts'
import { PERIODS, type Period } from '../../shared/time.ts'
import type { Core } from '../core.ts'
import * as Events from '../journal/events.ts'
import type { Scope } from '../journal/journal.ts'
import * as Memories from '../memory/memories.ts'
import * as Proposals from '../memory/proposals.ts'
import { available, earning } from '../policy/balances.ts'
import { PAYMENTS } from '../policy/ceiling.ts'
import { ownerAllowance } from './allowance.ts'
import { countWaiting } from './backlog.ts'
import { stoppingOf } from './freeze.ts'
import { fundsOf } from './funds.ts'

/** What the popup and Home show. */
export async function overview(core: Core, at: Scope): Promise<Overview> {
  const seq = await Events.position(at)
  const funds = await fundsOf(at)
  const savings = await Memories.list(at, ['reserve', 'goal'])
  const setAside = savings.map(({ kind, value }) => Money.from(kind === 'goal' ? value.setAside : value.amount))
  const stopping = await stoppingOf(at)
  const budgets = []
  for (const { subject: period, value } of await Memories.list(at, ['budget'])) {
    const spent = await funds.spent(PAYMENTS, PERIODS[period as Period])
    budgets.push({ period, amount: value.amount, spent: Money.format(spent.amount) })
  }
  return {
    owner: at.owner,
    seq,
    vault: funds.vault && Snapshot.encode(funds.vault),
    available: Money.format(available(funds)),
    earning: Money.format(earning(funds.vault)),
    setAside: Money.format(Money.sum(setAside)),
    ...(await ownerAllowance(core, at, funds)),
    ...(stopping && { summary: 'Payments are stopping. Your vault is not paused yet.' }),
    stopping,
    limit: (await Memories.get(at, 'limit'))?.amount ?? null,
    budgets,
    waiting: { payments: await countWaiting(at, 'held'), proposals: await Proposals.countOpen(at) },
  }
}
