import { Temporal } from 'temporal-polyfill'

// Arithmetic on dates. A date is an ISO string such as "2027-03-01", and a time is milliseconds since 1970.

/** Dates from `first` to `last`, both included. */
export type Days = { first: string; last: string }

/** What the calendar and the clock show at a time, in a time zone. */
export function localTime(time: number, timeZone: string): Temporal.PlainDateTime {
  return Temporal.Instant.fromEpochMilliseconds(time).toZonedDateTimeISO(timeZone).toPlainDateTime()
}

export function dateAt(time: number, timeZone: string): string {
  return localTime(time, timeZone).toPlainDate().toString()
}

/** The time at which a date begins in a time zone. */
export function startOf(date: string, timeZone: string): number {
  return Temporal.PlainDate.from(date).toZonedDateTime(timeZone).epochMilliseconds
}

/** Returns `dateAt` for one time zone. It is quick when times of one day are asked for in a row. */
export function datesIn(timeZone: string): (time: number) => string {
  let day = { date: '', start: 0, end: 0 }
  return (time) => {
    if (time < day.start || time >= day.end) {
      const date = dateAt(time, timeZone)
      day = { date, start: startOf(date, timeZone), end: startOf(addDays(date, 1), timeZone) }
    }
    return day.date
  }
}

export function addDays(date: string, days: number): string {
  return Temporal.PlainDate.from(date).add({ days }).toString()
}

/** If the resulting month lacks the day, its last day is used: a month after January 31 is the end of February. */
export function addMonths(date: string, months: number): string {
  return Temporal.PlainDate.from(date).add({ months }).toString()
}

export function daysBetween(earlier: string, later: string): number {
  return Temporal.PlainDate.from(earlier).until(later).days
}

/** 1 for Monday, 7 for Sunday. */
export function weekday(date: string): number {
  return Temporal.PlainDate.from(date).dayOfWeek
}

/** From the Monday of a date's week to that date. */
export function weekUpTo(date: string): Days {
  return { first: addDays(date, 1 - weekday(date)), last: date }
}

/** From the first of a date's month to that date. */
export function monthUpTo(date: string): Days {
  return { first: Temporal.PlainDate.from(date).with({ day: 1 }).toString(), last: date }
}
