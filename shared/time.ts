/** Spans of time, in milliseconds. */
export const SECOND = 1000
export const MINUTE = 60 * SECOND
export const HOUR = 60 * MINUTE
export const DAY = 24 * HOUR

/** The sliding periods that budgets and counts are kept over. */
export const PERIODS = { hour: HOUR, day: DAY, week: 7 * DAY, month: 30 * DAY } as const
export type Period = keyof typeof PERIODS

/** Milliseconds as the whole seconds that the chain counts in. */
export function toSeconds(ms: number): number {
  return Math.floor(ms / SECOND)
}

/** A span in its largest whole unit: `90_000` is "90 seconds", `7_200_000` is "2 hours". */
export function formatSpan(ms: number): string {
  const units = [
    ['day', DAY],
    ['hour', HOUR],
    ['minute', MINUTE],
  ] as const
  const [unit, size] = units.find(([, size]) => ms % size === 0) ?? ['second', SECOND]
  return `${ms / size} ${unit}${ms === size ? '' : 's'}`
}

/** How long each sliding period is, in words. */
export const PERIOD_WORDS: Record<Period, string> = {
  hour: '60 minutes',
  day: '24 hours',
  week: '7 days',
  month: '30 days',
}
