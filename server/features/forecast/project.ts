import type { Coming, Forecast } from '../../../shared/api/forecast.ts'
import * as Calendar from '../../../shared/calendar.ts'
import * as Dates from '../../../shared/dates.ts'
import * as Money from '../../../shared/money.ts'

/** All that a forecast is computed from. `due` and `expected` hold nothing later than `last`. */
export type Outlook = Pick<Forecast, 'today' | 'last' | 'funds'> & {
  reserve: bigint
  setAside: bigint
  due: Coming[]
  expected: Coming[]
}

export function total(items: Coming[]): bigint {
  return Money.sum(items.map(({ amount }) => Money.from(amount)))
}

export function isSaving({ kind }: Coming): boolean {
  return kind === 'saving'
}

/** The day on which an item counts. */
export function dayOf({ date }: Coming, today: string): string {
  return date && date > today ? date : today
}

/** "900 USDC to Alice for rent", "5.99 USDC for Spotify" */
export function describeItem({ kind, name, amount }: Coming): string {
  return `${Money.usdc(amount)} ${kind === 'bill' ? 'for' : 'to'} ${name}`
}

function byDay(items: Coming[], today: string): Map<string, Coming[]> {
  const days = new Map<string, Coming[]>()
  for (const item of items) days.set(dayOf(item, today), [...(days.get(dayOf(item, today)) ?? []), item])
  return days
}

function findShortfall({ today, funds }: Outlook, outgoing: Coming[]): Forecast['shortfall'] {
  if (!funds) return null
  let balance = Money.from(funds.amount)
  const item = outgoing.find(({ amount }) => {
    balance -= Money.from(amount)
    return balance < 0n
  })
  if (!item) return null
  const date = dayOf(item, today)
  const lacking = total(outgoing.filter((one) => dayOf(one, today) <= date)) - Money.from(funds.amount)
  const what = describeItem(item)
  const summary =
    date === today
      ? `Your ${funds.where} is ${Money.usdc(lacking)} short of what is due now, which includes ${what}.`
      : `Your ${funds.where} will be ${Money.usdc(lacking)} short on ${Dates.format(date)}, when ${what} is due.`
  return { date, amount: Money.format(lacking), item, summary }
}

function daysOf({ today, last, funds, reserve, setAside, due, expected }: Outlook): Forecast['days'] {
  if (!funds) return []
  const claims = byDay(due, today)
  // Money that is late, or has no date, cannot be put on any day.
  const hopes = byDay(
    expected.filter(({ date }) => date && date >= today),
    today,
  )
  let [balance, kept, hope] = [Money.from(funds.amount), reserve + setAside, 0n]
  return Array.from({ length: Calendar.daysBetween(today, last) + 1 }, (_, index) => {
    const date = Calendar.addDays(today, index)
    const items = claims.get(date) ?? []
    balance -= total(items.filter((item) => !isSaving(item)))
    kept += total(items.filter(isSaving))
    hope += total(hopes.get(date) ?? [])
    return { date, balance: Money.format(balance), kept: Money.format(kept), hoped: Money.format(balance + hope) }
  })
}

/** Works out a forecast. Expected money changes neither what is safe to spend nor the shortfall. */
export function project(outlook: Outlook): Forecast {
  const { today, last, funds, reserve, setAside } = outlook
  const due = outlook.due.toSorted((a, b) => (a.date ?? today).localeCompare(b.date ?? today))
  const expected = outlook.expected.toSorted((a, b) => (a.date ?? '9999').localeCompare(b.date ?? '9999'))
  return {
    today,
    last,
    funds,
    reserve: Money.format(reserve),
    setAside: Money.format(setAside),
    due: { total: Money.format(total(due)), saving: Money.format(total(due.filter(isSaving))), items: due },
    expected: { total: Money.format(total(expected)), items: expected },
    safe: funds && Money.format(Money.from(funds.amount) - reserve - setAside - total(due)),
    days: daysOf(outlook),
    shortfall: findShortfall(
      outlook,
      due.filter((item) => !isSaving(item)),
    ),
  }
}
