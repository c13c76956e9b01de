import { EventSourceParserStream } from 'eventsource-parser/stream'
import type { JournalEvent } from '../../shared/api/journal.ts'
import { SECOND } from '../../shared/time.ts'
import type { Api } from './client.ts'

type Listeners = {
  /** Called when the stream opens or fails. Events may have been missed while it was closed, so refetch on `true`. */
  onOnline(online: boolean): void
  onEvent(event: JournalEvent): void
}

/** Follows the journal, reconnecting for as long as it takes, until the returned function is called. */
export function followEvents(api: Api, { onOnline, onEvent }: Listeners): () => void {
  const stop = new AbortController()

  async function listen(): Promise<void> {
    const { body } = await api.open('/v1/events', { signal: stop.signal })
    onOnline(true)
    await body
      ?.pipeThrough(new TextDecoderStream())
      .pipeThrough(new EventSourceParserStream())
      .pipeTo(
        new WritableStream({ write: ({ event, data }) => (data && !event ? onEvent(JSON.parse(data)) : undefined) }),
      )
  }

  async function loop(): Promise<void> {
    while (!stop.signal.aborted) {
      await listen().catch(() => stop.signal.aborted || onOnline(false))
      await new Promise((resolve) => setTimeout(resolve, 2 * SECOND))
    }
  }

  void loop()
  return () => stop.abort()
}
