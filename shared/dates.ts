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

type Style = keyof typeof STYLES

export type FormatOptions = {
  style?: Style
  /** For a time. By default, this device's. */
  timeZone?: string
  locale?: string
}

// Building a formatter is slow, and a list prints many dates alike, so each style keeps the last one that it used.
const lastUsed = new Map<Style, { locale: string; timeZone?: string; formatter: Intl.DateTimeFormat }>()

function formatter(style: Style, locale: string, timeZone?: string): Intl.DateTimeFormat {
  const last = lastUsed.get(style)
  if (last?.locale === locale && last.timeZone === timeZone) return last.formatter
  const built = new Intl.DateTimeFormat(locale, { ...STYLES[style], timeZone })
  lastUsed.set(style, { locale, timeZone, formatter: built })
  return built
}

/**
 * Prints a time in milliseconds since 1970, or a date such as "2027-03-03". A date has no time of day, so it reads
 * the same in every time zone.
 */
export function format(when: number | string, { style = 'date', timeZone, locale = 'en' }: FormatOptions = {}): string {
  const date = new Date(when)
  // A contract can hold a time that no calendar reaches, on which a formatter would throw.
  if (Number.isNaN(date.getTime())) return `${date}`
  return formatter(style, locale, typeof when === 'string' ? 'UTC' : timeZone).format(date)
}
