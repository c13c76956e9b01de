import * as Dates from '../../shared/dates.ts'
import { DAY, HOUR, MINUTE } from '../../shared/time.ts'

const relative = new Intl.RelativeTimeFormat('en', { numeric: 'auto' })

/** "5 minutes ago", "in 3 hours", "yesterday"; past a month, the date. */
export function ago(at: number, now = Date.now()): string {
  const span = Math.abs(at - now)
  if (span < MINUTE) return at - now > 5000 ? 'in under a minute' : 'just now'
  if (span < HOUR) return relative.format(Math.round((at - now) / MINUTE), 'minute')
  if (span < DAY) return relative.format(Math.round((at - now) / HOUR), 'hour')
  return span < 30 * DAY ? relative.format(Math.round((at - now) / DAY), 'day') : `on ${formatDate(at)}`
}

let settings: Intl.ResolvedDateTimeFormatOptions | undefined

/** The browser's locale and time zone, as they were when the page first asked. */
export function device(): { locale: string; timeZone: string } {
  settings ??= Intl.DateTimeFormat().resolvedOptions()
  return settings
}

/** Prints a time, or a date such as "2027-03-03", in the browser's locale and time zone. */
export function formatDate(when: number | string, style?: Dates.FormatOptions['style']): string {
  const { locale, timeZone } = device()
  return Dates.format(when, { style, locale, timeZone })
}

export function formatDateTime(at: number): string {
  return formatDate(at, 'dateTime')
}
