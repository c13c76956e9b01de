import { MINUTE } from '../time.ts'

/** How the words of a change print a time, and a date such as "2027-01-15". */
export type Wording = { time(at: number): string; date(date: string): string }

/** The language fixes what `toUTCString` gives, so every server and browser agrees on it. `Intl` promises no such thing. */
function inUtc(at: number | string): { date: string; clock: string } {
  const [, day, month, year, clock = ''] = new Date(at).toUTCString().split(' ')
  return { date: `${month} ${Number(day)}, ${year}`, clock: clock.slice(0, 5) }
}

/** Every wording that an owner may sign, by its number. A released one never changes: add another. */
export const wordings = {
  /** "2027-01-15T08:00:00.000Z" and "2027-01-15" */
  1: { time: (at) => new Date(at).toISOString(), date: (date) => date },
  /** "Jan 15, 2027, 08:00 UTC" and "Jan 15, 2027". A time is rounded up, so nothing lasts longer than its words say. */
  2: {
    time(at) {
      const { date, clock } = inUtc(Math.ceil(at / MINUTE) * MINUTE)
      return `${date}, ${clock} UTC`
    },
    date: (date) => inUtc(date).date,
  },
} satisfies Record<number, Wording>

export type WordingNumber = keyof typeof wordings

/** The newest first. */
export const WORDINGS = [2, 1] as const satisfies WordingNumber[]
