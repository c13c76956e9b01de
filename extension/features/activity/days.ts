import * as Calendar from '../../../shared/calendar.ts'
import { device, formatDate } from '../../ui/time.ts'

/** A row, or the heading above the rows of one date. */
export type Entry<Item> = { key: string; item: Item } | { key: string; day: string }

export type RowAccessors<Item> = { keyOf(item: Item): string; timeOf(item: Item): number }

/** A date, with the time at which it starts and the time at which the next one does. */
type Day = { date: string; start: number; end: number }

function dayOf(date: string): Day {
  const { timeZone } = device()
  return { date, start: Calendar.startOf(date, timeZone), end: Calendar.startOf(Calendar.addDays(date, 1), timeZone) }
}

// Time zone arithmetic is slow, and a long list is grouped again each time that a page is added to it.
const daysByTime = new Map<number, Day>()

function dayAt(time: number): Day {
  const day = daysByTime.get(time) ?? dayOf(Calendar.dateAt(time, device().timeZone))
  daysByTime.set(time, day)
  return day
}

/** Rows with a heading wherever the date changes in this device's time zone. */
export function withDays<Item>(items: readonly Item[], { keyOf, timeOf }: RowAccessors<Item>): Entry<Item>[] {
  const entries: Entry<Item>[] = []
  let day: Day | undefined
  for (const item of items) {
    const [key, at] = [keyOf(item), timeOf(item)]
    if (!day || at < day.start || at >= day.end) {
      day = dayAt(at)
      entries.push({ key: `day of ${key}`, day: day.date })
    }
    entries.push({ key, item })
  }
  return entries
}

export function nameDay(date: string, now = Date.now()): string {
  const daysAgo = Calendar.daysBetween(date, Calendar.dateAt(now, device().timeZone))
  return ['Today', 'Yesterday'][daysAgo] ?? formatDate(date, 'withWeekday')
}

/** A form's two dates, both included, as the API's `since` and `until`. Either may be blank. */
export function range(from: string, to: string): { since?: number; until?: number } {
  const edge = (date: string, side: 'start' | 'end'): number | undefined =>
    /^\d{4}-/.test(date) ? Math.max(0, dayOf(date)[side]) : undefined
  return { since: edge(from, 'start'), until: edge(to, 'end') }
}
