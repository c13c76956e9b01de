import * as Calendar from '../../shared/calendar.ts'
import type { Scope } from '../journal/journal.ts'
import * as Memories from './memories.ts'

/** The owner's time zone, which is UTC until they have named one. */
export async function timeZoneOf(at: Scope): Promise<string> {
  return (await Memories.get(at, 'timeZone'))?.name ?? 'UTC'
}

/** The date on the owner's own calendar: today's, or the one at another time. */
export async function localDate(at: Scope, time = at.now): Promise<string> {
  return Calendar.dateAt(time, await timeZoneOf(at))
}
