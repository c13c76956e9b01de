import { shorten } from '../../../shared/address.ts'
import { type Coming, FORECAST_DAYS, type Forecast } from '../../../shared/api/forecast.ts'
import * as Calendar from '../../../shared/calendar.ts'
import * as Money from '../../../shared/money.ts'
import { fundsOf } from '../../actions/funds.ts'
import { payeeCards } from '../../actions/present.ts'
import type { DebtRow } from '../../db/tables/debts.ts'
import type { Scope } from '../../journal/journal.ts'
import { timeZoneOf } from '../../memory/local-time.ts'
import * as Memories from '../../memory/memories.ts'
import { available } from '../../policy/balances.ts'
import { openDebts } from '../debts/open.ts'
import { paymentFor } from '../debts/paying.ts'
import * as Balance from '../ledger/balance.ts'
import { mondaysAfter, roomIn } from '../savings/standing.ts'
import { dueAfter } from '../schedules/dates.ts'
import { originOf } from '../schedules/runs.ts'
import * as Schedules from '../schedules/schedules.ts'
import { datesOf } from './bills.ts'
import { project } from './project.ts'

type Span = { today: string; last: string; timeZone: string }

async function spendable(at: Scope): Promise<Forecast['funds']> {
  const funds = await fundsOf(at)
  if (funds.vault) return { amount: Money.format(available(funds)), where: 'vault' }
  const balance = await Balance.known(at)
  return balance === undefined ? null : { amount: Money.format(balance), where: 'ledger' }
}

/** The runs that wait for the owner and those to come, also past the dates that are signed so far. */
async function scheduled(at: Scope, { last, timeZone }: Span): Promise<Coming[]> {
  const held = await at.sql
    .selectFrom('actions')
    .selectAll()
    .where((eb) => eb.and({ owner: at.owner, status: 'held', actor: 'schedule' }))
    .execute()
  const runs = held.map((action) => {
    const { id = action.id, due } = originOf(action)
    return { id, due, to: action.to, memo: action.memo ?? undefined, amount: Money.format(action.amount) }
  })
  const end = Calendar.startOf(Calendar.addDays(last, 1), timeZone)
  for (const schedule of await Schedules.all(at)) {
    const { id, to, memo, amount, dueTimes, doneUntil } = schedule
    const dues = dueTimes.filter((due) => due > doneUntil && due < end)
    for (const due of dueAfter(schedule, Math.max(dueTimes.at(-1) ?? 0, at.now))) {
      if (due >= end) break
      dues.push(due)
    }
    runs.push(...dues.map((due) => ({ id, due, to, memo, amount })))
  }
  const cardOf = await payeeCards(at, [...new Set(runs.map(({ to }) => to))])
  return runs.map(({ id, due, to, memo, amount }) => {
    const payee = cardOf(to).name ?? shorten(to)
    const name = memo ? `${payee} for ${memo}` : payee
    return { kind: 'schedule', id, name, amount, date: Calendar.dateAt(due, timeZone) }
  })
}

function billed({ subject: id, value }: Memories.Typed<'bill'>, { today, last }: Span): Coming[] {
  const items: Coming[] = []
  for (const date of datesOf(value, today)) {
    if (date > last) break
    items.push({ kind: 'bill', id, name: value.name, amount: value.amount, date })
  }
  return items
}

function saved(
  { subject: id, value }: Memories.Typed<'standing'>,
  goals: Memories.Typed<'goal'>[],
  span: Span,
): Coming[] {
  const goal = goals.find(({ subject }) => subject === id)?.value
  let room = roomIn(value, goal)
  return mondaysAfter(span.today, span.last).flatMap((date) => {
    const amount = Money.min(Money.from(value.weekly ?? '0'), room)
    room -= amount
    return amount > 0n ? { kind: 'saving', id, name: goal?.name ?? value.name, amount: Money.format(amount), date } : []
  })
}

function hoped({ subject: id, value: { name, amount, deadline } }: Memories.Typed<'lead'>, { last }: Span): Coming[] {
  return amount && (deadline ?? last) <= last ? [{ kind: 'lead', id, name, amount, date: deadline }] : []
}

function owed({ id, name, memo, leftAmount, due }: DebtRow): Coming {
  const amount = Money.format(leftAmount)
  return { kind: 'debt', id, name: memo ? `${name} for ${memo}` : name, amount, date: due ?? undefined }
}

/** The open debts, less those whose settling payment is on its way, which the funds leave out already. */
async function unsettled(at: Scope): Promise<DebtRow[]> {
  const debts = []
  for (const debt of await openDebts(at)) {
    const status = (await paymentFor(at, debt))?.status
    if (status !== 'queued' && status !== 'submitted' && status !== 'confirmed') debts.push(debt)
  }
  return debts
}

/** The one forecast, which the screens, chat and reminders share. It reads no history. */
export async function forecast(at: Scope, days = FORECAST_DAYS): Promise<Forecast> {
  const timeZone = await timeZoneOf(at)
  const today = Calendar.dateAt(at.now, timeZone)
  const span = { today, last: Calendar.addDays(today, days), timeZone }
  const memories = await Memories.list(at, ['reserve', 'goal', 'standing', 'bill', 'lead'])
  const goals = memories.filter((one) => one.kind === 'goal')
  const debts = (await unsettled(at)).filter(({ due }) => (due ?? today) <= span.last)
  return project({
    ...span,
    funds: await spendable(at),
    reserve: Money.from(memories.find((one) => one.kind === 'reserve')?.value.amount ?? '0'),
    setAside: Money.sum(goals.map(({ value }) => Money.from(value.setAside))),
    due: [
      ...(await scheduled(at, span)),
      ...debts.filter(({ direction }) => direction === 'out').map(owed),
      ...memories.flatMap((one) => (one.kind === 'bill' ? billed(one, span) : [])),
      ...memories.flatMap((one) => (one.kind === 'standing' ? saved(one, goals, span) : [])),
    ],
    expected: [
      ...debts.filter(({ direction }) => direction === 'in').map(owed),
      ...memories.flatMap((one) => (one.kind === 'lead' ? hoped(one, span) : [])),
    ],
  })
}
