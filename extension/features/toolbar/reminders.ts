import { REMINDER } from '../../../shared/api/forecast.ts'
import { DAY } from '../../../shared/time.ts'
import type { createApi } from '../../api/client.ts'
import * as Stored from '../../hot/stored.ts'
import { MAX_NOTIFICATIONS, notify } from './notify.ts'

/** What the ids of reminders' notifications begin with. */
export const REMINDER_ID = 'reminder:'

/** Shows each reminder once, also one that came while the browser was closed, unless its day has passed. */
export async function announceReminders(api: ReturnType<typeof createApi>): Promise<void> {
  const { items } = await api.get('/v1/journal', { query: { type: REMINDER, limit: 50 } })
  const reminded = (await Stored.get('remindedAt')) ?? 0
  // Times, since the journal's positions go back when a backup is restored.
  const unseen = items.filter(({ at }) => at > reminded)
  if (!unseen[0]) return
  await Stored.set({ remindedAt: unseen[0].at })
  const fresh = unseen.filter(({ data }) => Date.parse(`${data.date}`) + 2 * DAY > Date.now())
  const isShortfall = ({ data }: (typeof fresh)[number]): boolean => data.about === 'shortfall'
  const due = fresh.filter((one) => !isShortfall(one))
  const shortfall = fresh.find(isShortfall)
  if (shortfall) await notify(REMINDER_ID + shortfall.seq, 'Money will run short', shortfall.summary)
  if (due.length > MAX_NOTIFICATIONS) await notify(`${REMINDER_ID}several`, 'Bills are due soon', 'Click to see them.')
  else for (const { seq, summary } of due) await notify(REMINDER_ID + seq, 'Due soon', summary)
}
