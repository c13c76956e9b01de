import { setMaxListeners } from 'node:events'
import type { OpenAPIHono } from '@hono/zod-openapi'
import { pino } from 'pino'
import { SECOND } from '../shared/time.ts'
import { settle } from './actions/settle.ts'
import { createClockCheck } from './chain/time.ts'
import { type Context, DEFAULT_SETTINGS, type Job, type Settings } from './context.ts'
import { features } from './features/index.ts'
import { createHttp } from './http/http.ts'
import { startJob } from './jobs.ts'
import { catchUp } from './journal/follow.ts'
import { TOPIC } from './journal/journal.ts'

export type AppOptions = Pick<Context, 'db' | 'chain' | 'origin'> &
  Partial<Pick<Context, 'clock' | 'checkClock' | 'model' | 'log' | 'catalogue'>> & { settings?: Partial<Settings> }

export type App = {
  context: Context
  http: OpenAPIHono
  /** Starts the background work: sending, indexing, and the features' jobs. */
  start(): void
  /** Ends event streams, and waits for the background work. The database stays open. */
  stop(): Promise<void>
}

/** Wires the server together. It neither listens nor makes a request. */
export function createApp({ clock = Date, model = null, log = pino(), settings, ...parts }: AppOptions): App {
  const running = new AbortController()
  setMaxListeners(0, running.signal)
  const context: Context = {
    ...parts,
    clock,
    checkClock: parts.checkClock ?? createClockCheck(clock, parts.chain.client),
    model,
    log,
    settings: { ...DEFAULT_SETTINGS, ...settings },
    catalogue: parts.catalogue ?? [],
    effects: [],
    stopping: running.signal,
  }
  const jobs: Job[] = []
  for (const feature of features) {
    const added = feature(context)
    if (added.effects) context.effects.push(added.effects)
    jobs.push(...(added.jobs ?? []))
    for (const follower of added.followers ?? [])
      jobs.push({ name: follower.name, every: 5 * SECOND, wakeOn: TOPIC, run: () => catchUp(context, follower) })
  }

  let background: { stop(): Promise<void> }[] = []
  return {
    context,
    http: createHttp(context),
    start() {
      background = [settle(context), ...jobs.map((job) => startJob(context, job))]
    },
    async stop() {
      running.abort()
      await Promise.all(background.map((work) => work.stop()))
      await model?.close()
    },
  }
}
