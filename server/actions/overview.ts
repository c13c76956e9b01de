import type { Overview } from '../../shared/api/vault.ts'
import { Snapshot } from '../../shared/api/vault.ts'
import * as Money from '../../shared/money.ts'
import { PERIODS, type Period } from '../../shared/time.ts'
import * as Events from '../journal/events.ts'
import type { Scope } from '../journal/journal.ts'
import * as Memories from '../memory/memories.ts'
import * as Proposals from '../memory/proposals.ts'
import { available, earning, mandateLeft } from '../policy/room.ts'
import { fundsOf } from './funds.ts'
import * as Spending from './spending.ts'

/** Room under one ceiling, and the next time that it grows. */
type Room = { left: bigint; returns?: { amount: bigint; at: number } | undefined }

async function countHeld({ sql, owner, now }: Scope): Promise<number> {
  const { count } = await sql
    .selectFrom('actions')
    .select((eb) => eb.fn.countAll<number>().as('count'))
    .where((eb) => eb.and({ owner, status: 'held' }))
    .where('expiresAt', '>', now)
    .executeTakeFirstOrThrow()
  return count
}

export async function overview(at: Scope): Promise<Overview> {
  const seq = await Events.position(at)
  const funds = await fundsOf(at)
  const { vault, inFlight } = funds
  const limit = await Memories.get(at, 'limit')
  const switches = (await Memories.list(at, ['freeze', 'memoryOff', 'review'])).map(({ kind }) => kind)
  const kept = (await Memories.list(at, ['reserve', 'goal'])).map(({ kind, value }) =>
    Money.from(kind === 'goal' ? value.setAside : value.amount),
  )

  const rooms: Room[] = [{ left: Money.left(available(funds), Money.sum(kept)) }]
  if (!limit || switches.length > 0 || vault?.paused) rooms.unshift({ left: 0n })
  if (vault) {
    const [next] = vault.window.filter(({ returnsAt }) => returnsAt > at.now).sort((a, b) => a.returnsAt - b.returnsAt)
    rooms.push({
      left: mandateLeft(vault, inFlight, at.now),
      returns: next && { amount: next.amount, at: next.returnsAt },
    })
  }
  const budgets = []
  for (const { subject: period, value } of await Memories.list(at, ['budget'])) {
    const span = PERIODS[period as Period]
    const spent = (await funds.spent(Spending.PAYMENTS, span)).amount
    const first = await Spending.firstSince(at, Spending.PAYMENTS, at.now - span)
    rooms.push({
      left: Money.left(Money.from(value.amount), spent),
      returns: first && { ...first, at: first.at + span },
    })
    budgets.push({ period, amount: value.amount, spent: Money.format(spent) })
  }
  const { left, returns } = rooms.reduce((least, room) => (room.left < least.left ? room : least))

  return {
    owner: at.owner,
    seq,
    vault: vault && Snapshot.encode(vault),
    frozen: switches.includes('freeze') || vault?.paused === true,
    available: Money.format(available(funds)),
    earning: Money.format(earning(vault)),
    maySpend: Money.format(left),
    returns: returns ? { amount: Money.format(returns.amount), at: returns.at } : null,
    limit: limit?.amount ?? null,
    budgets,
    waiting: { payments: await countHeld(at), proposals: await Proposals.countOpen(at) },
  }
}
