import { device } from '../ui/time.ts'
import type { Api } from './client.ts'

/** Keeps the server reading "yesterday" and "on Friday" in this browser's zone. A failure waits for the next visit. */
export async function tellTimeZone(api: Api): Promise<void> {
  const name = device().timeZone
  await api
    .get('/v1/memory', { query: { kind: 'timeZone' } })
    .then(({ items }) => {
      if ((items[0]?.value.name ?? 'UTC') === name) return
      return api.post('/v1/changes', { json: { changes: [{ kind: 'timeZone', subject: '', value: { name } }] } })
    })
    .catch(() => undefined)
}
