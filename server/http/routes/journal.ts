import { once } from 'node:events'
import { setTimeout } from 'node:timers/promises'
import { type SSEStreamingApi, streamSSE } from 'hono/streaming'
import type { Address } from 'viem'
import { z } from 'zod'
import * as f from '../../../shared/api/fields.ts'
import { JournalEvent, JournalQuery } from '../../../shared/api/journal.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Schema from '../../../shared/schema.ts'
import { SECOND } from '../../../shared/time.ts'
import type { Context } from '../../context.ts'
import { authenticate } from '../../features/auth/sessions.ts'
import * as Events from '../../journal/events.ts'
import { scope } from '../../journal/journal.ts'
import { loop } from '../../loop.ts'
import { defineRoutes } from '../api.ts'
import { bearer } from '../gate.ts'

const MAX_STREAMS = 32
/** So that one session cannot take all of its owner's streams. */
const MAX_STREAMS_PER_SESSION = 16
const HEARTBEAT = 15 * SECOND
const PAGE = 200
/** How long a stream rests after sending, so that a burst of events shares one read. */
const REST_MS = 100

const Position = z.coerce.number().int().min(0).optional()

type Listener = { owner: Address; token: string; after: number }

/** Streams a journal until the client leaves, its session ends or the server stops. */
async function follow(context: Context, stream: SSEStreamingApi, { owner, token, after }: Listener): Promise<void> {
  const ending = new AbortController()
  const ended = once(ending.signal, 'abort')
  const end = (): void => ending.abort()
  let seq = after
  const rounds = loop(
    async () => {
      await authenticate(context, token)
      const events = await Events.after(scope(context, owner), seq, PAGE)
      for (const event of events) await stream.writeSSE({ id: `${event.seq}`, data: JSON.stringify(event) })
      seq = events.at(-1)?.seq ?? seq
      if (events.length === PAGE) rounds.wake()
      else await (events.length > 0 ? setTimeout(REST_MS) : stream.write(': waiting\n\n'))
    },
    {
      everyMs: HEARTBEAT,
      report(error) {
        if (!(error instanceof BursarError)) context.log.warn({ err: error }, 'An event stream broke')
        end()
      },
    },
  )
  const unlisten = context.db.listen(owner, rounds.wake)
  context.stopping.addEventListener('abort', end, { signal: ending.signal })
  stream.onAbort(end)
  if (stream.aborted || context.stopping.aborted) end()
  await ended
  unlisten()
  await rounds.stop()
}

export const journalRoutes = defineRoutes((api, context) => {
  const streams = new Set<Listener>()

  return [
    api.get(
      '/v1/journal',
      { summary: 'The journal, newest first', query: JournalQuery, returns: f.page(JournalEvent) },
      ({ at, query }) => Events.list(at, query),
    ),

    api.get(
      '/v1/events',
      {
        summary: 'The journal as server-sent events; without `after`, from now on',
        query: z.strictObject({ after: Position }),
        returns: 'text/event-stream',
      },
      async ({ c, at, query }) => {
        const { owner } = at
        const asked = Schema.parse(Position, c.req.header('Last-Event-ID')) ?? query.after ?? Infinity
        // A client may be ahead of a journal that was restored from a backup.
        const after = Math.min(asked, await Events.position(at))
        const listener = { owner, token: bearer(c), after }
        const open = [...streams].filter((other) => other.owner === owner)
        if (open.filter(({ token }) => token === listener.token).length >= MAX_STREAMS_PER_SESSION)
          throw new BursarError(
            'RATE_LIMITED',
            `A session can have at most ${MAX_STREAMS_PER_SESSION} event streams open.`,
            429,
          )
        if (open.length >= MAX_STREAMS)
          throw new BursarError('RATE_LIMITED', `An owner can have at most ${MAX_STREAMS} event streams open.`, 429)
        streams.add(listener)
        return streamSSE(c, (stream) => follow(context, stream, listener).finally(() => streams.delete(listener)))
      },
    ),
  ]
})
