import { type Coming, type Forecast, REMINDER } from '../../../shared/api/forecast.ts'
import * as Calendar from '../../../shared/calendar.ts'
import * as Dates from '../../../shared/dates.ts'
import * as Money from '../../../shared/money.ts'
import * as Events from '../../journal/events.ts'
import type { Entry, Tx } from '../../journal/journal.ts'
import { timeZoneOf } from '../../memory/local-time.ts'
import * as Memories from '../../memory/memories.ts'
import { forecast } from './forecast.ts'

/** How many days ahead the owner is told of a bill or a debt, and of a shortfall. */
const BILL_NOTICE = 3
const SHORTFALL_NOTICE = 7
/** On the first day of a notice, its reminder waits for this hour of the owner's morning. */
const MORNING = 9

function keyOf({ kind, id, date = '' }: Coming): string {
  return `${kind}:${id}:${date}`
}

function remindersIn({ today, due, shortfall }: Forecast, hour: number): Entry[] {
  const within = (days: number): string => Calendar.addDays(today, hour < MORNING ? days - 1 : days)
  const reminders = new Map<string, Entry>()
  const soon = within(BILL_NOTICE)
  for (const item of due.items) {
    const { kind, id, name, amount, date } = item
    // Only a bill's next date, or a daily one would begin with several reminders.
    if ((kind !== 'bill' && kind !== 'debt') || !date || date < today || date > soon || reminders.has(kind + id))
      continue
    const summary = `${name}: ${Money.usdc(amount)} is due on ${Dates.format(date)}. Bursar does not pay it by itself.`
    reminders.set(kind + id, { type: REMINDER, subject: keyOf(item), summary, data: { about: kind, amount, date } })
  }
  if (shortfall && shortfall.date <= within(SHORTFALL_NOTICE)) {
    const { item, summary, amount, date } = shortfall
    const data = { about: 'shortfall', amount, date }
    reminders.set('shortfall', { type: REMINDER, subject: `shortfall:${keyOf(item)}`, summary, data })
  }
  return [...reminders.values()]
}

/** Journals each reminder that is due, once. Notifications and alerts follow the journal. Nothing here can pay. */
export async function remind(tx: Tx): Promise<void> {
  if (await Memories.get(tx, 'memoryOff')) return
  const { hour } = Calendar.localTime(tx.now, await timeZoneOf(tx))
  for (const reminder of remindersIn(await forecast(tx, SHORTFALL_NOTICE), hour)) {
    const { items } = await Events.list(tx, { subject: reminder.subject, limit: 1 })
    if (items.length === 0) await tx.record(reminder)
  }
}
