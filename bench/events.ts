import { EventSourceParserStream } from 'eventsource-parser/stream'
import type { Owner } from '../server/testing/owner.ts'
import { MINUTE } from '../shared/time.ts'
import type { Bench } from './row.ts'

/** Listens as the extension does. The function that it returns waits for the next events of a type. */
export async function listen(
  { defer }: Bench,
  url: string,
  { token }: Owner,
): Promise<(type: string, count?: number) => Promise<void>> {
  const headers = { Authorization: `Bearer ${token}` }
  const { body } = await fetch(`${url}/v1/events`, { headers, signal: AbortSignal.timeout(10 * MINUTE) })
  const events = body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).getReader()
  defer(async () => events?.cancel().catch(() => {}))
  return async (type, count = 1) => {
    for (let heard = 0; heard < count; ) {
      const event = (await events?.read())?.value
      if (!event) throw new Error('The event stream ended.')
      if (JSON.parse(event.data).type === type) heard++
    }
  }
}
