import type { Api } from './client.ts'

/**
 * Tells the server this browser's time zone, in which it reads "yesterday" and "on Friday", unless it has one already.
 * A failure is ignored, and the next visit tries again.
 */
export async function tellTimeZone(api: Api): Promise<void> {
  const name = Intl.DateTimeFormat().resolvedOptions().timeZone
  await api
    .get('/v1/memory', { query: { kind: 'timeZone' } })
    .then(({ items }) => {
      if (items.length > 0 || name === 'UTC') return
      return api.post('/v1/changes', { json: { changes: [{ kind: 'timeZone', subject: '', value: { name } }] } })
    })
    .catch(() => undefined)
}
