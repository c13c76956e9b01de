/** The ways in which Bursar prints a date or a time. Signed words have their own, which must never change. */
const STYLES = {
  /** "Mar 3, 2027" */
  date: { dateStyle: 'medium' },
  /** "Mar 3, 2027, 9:00 AM" */
  dateTime: { dateStyle: 'medium', timeStyle: 'short' },
  /** "9:00 AM" */
  time: { timeStyle: 'short' },
  /** "Mar 3" */
  dayOfMonth: { day: 'numeric', month: 'short' },
  /** "March" */
  month: { month: 'long' },
  /** "Wed, Mar 3, 2027" */
  withWeekday: { weekday: 'short', day: 'numeric', month: 'short', year: 'numeric' },
} as const satisfies Record<string, Intl.DateTimeFormatOptions>

export type FormatOptions = {
  style?: keyof typeof STYLES
  /** For a time. By default, this device's. */
  timeZone?: string
  locale?: string
}

/**
 * Prints a time in milliseconds since 1970, or a date such as "2027-03-03". A date has no time of day, so it reads
 * the same in every time zone.
 */
export function format(when: number | string, { style = 'date', timeZone, locale = 'en' }: FormatOptions = {}): string {
  return new Date(when).toLocaleString(locale, {
    ...STYLES[style],
    timeZone: typeof when === 'string' ? 'UTC' : timeZone,
  })
}
