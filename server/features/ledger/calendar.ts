import { Temporal } from 'temporal-polyfill'
import { DAY } from '../../../shared/time.ts'
import type { Scope } from '../../journal/journal.ts'
import * as Memories from '../../memory/memories.ts'

/** Dates from `first` to `last`, both included. */
export type Days = { first: string; last: string }

/** A time on the owner's own clock. */
export async function local(at: Scope, time = at.now): Promise<Temporal.PlainDateTime> {
  const zone = (await Memories.get(at, 'timeZone'))?.name ?? 'UTC'
  return Temporal.Instant.fromEpochMilliseconds(time).toZonedDateTimeISO(zone).toPlainDateTime()
}

export async function dateOf(at: Scope, time = at.now): Promise<string> {
  return (await local(at, time)).toPlainDate().toString()
}

export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * DAY).toISOString().slice(0, 10)
}

export function daysBetween(earlier: string, later: string): number {
  return (Date.parse(later) - Date.parse(earlier)) / DAY
}

/** 1 for Monday, 7 for Sunday. */
export function weekday(date: string): number {
  return new Date(date).getUTCDay() || 7
}

export function weekUpTo(date: string): Days {
  return { first: addDays(date, 1 - weekday(date)), last: date }
}

export function monthUpTo(date: string): Days {
  return { first: `${date.slice(0, 8)}01`, last: date }
}

const readable = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeZone: 'UTC' })

/** "3 Mar 2027" */
export function display(date: string): string {
  return readable.format(new Date(date))
}
