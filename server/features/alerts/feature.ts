import type { Hex } from 'viem'
import { agentActor, agentId } from '../../../shared/actor.ts'
import { REMINDER } from '../../../shared/api/forecast.ts'
import type { JournalEvent } from '../../../shared/api/journal.ts'
import { RUN_ENDED } from '../../../shared/api/runs.ts'
import { DAY, MINUTE, SECOND } from '../../../shared/time.ts'
import { get } from '../../actions/list.ts'
import { presentOne } from '../../actions/present.ts'
import { storedBlindness } from '../../chain/blindness.ts'
import type { Context, Feature, Job } from '../../context.ts'
import * as Events from '../../journal/events.ts'
import { type Scope, scope, TOPIC } from '../../journal/journal.ts'
import { groupMessage, message, OCCASIONS, occasionOf, runMessage } from './message.ts'
import { post } from './post.ts'
import * as Webhooks from './webhooks.ts'

/** A webhook gets at most one message this often about all agents' payments together. */
const GROUP_EVERY = MINUTE
const MAX_IN_GROUP = 5000
/** The most webhooks that are being sent to at one time. */
const MAX_AT_ONCE = 256

/** Every webhook gets these events, whichever occasions it chose. */
const ALWAYS_SENT = [
  'freeze.stopping',
  'freeze.late',
  'vault.paused',
  'vault.pauseMissed',
  'vault.moveMissed',
  'vault.alarm',
  'chain.blind',
  'chain.followed',
]

/** Sends a message. Returns false if it must be sent again later, or if the webhook has been suspended or removed. */
async function send(context: Context, webhook: Webhooks.Row, text: string): Promise<boolean> {
  const at = scope(context, webhook.owner)
  if (context.stopping.aborted || !(await Webhooks.isReceiving(at, webhook.id))) return false
  const failure = await post(context, webhook.url, text)
  await Webhooks.report(context, webhook, failure?.problem ?? null)
  if (failure?.wait) await Webhooks.update(at, webhook.id, { retryAt: context.clock.now() + failure.wait })
  return !failure?.wait
}

async function textFor(context: Context, at: Scope, webhook: Webhooks.Row, event: JournalEvent): Promise<string> {
  if (event.at < at.now - DAY) return ''
  if (ALWAYS_SENT.includes(event.type)) return event.summary
  if (event.type === REMINDER) return webhook.occasions.includes('due') ? `Reminder: ${event.summary}` : ''
  if (event.type === RUN_ENDED) return runMessage(event, webhook.occasions)
  const occasion = occasionOf(event)
  if (!occasion || !webhook.occasions.includes(occasion)) return ''
  const payment = await presentOne(context, { owner: at.owner, id: 'owner' }, await get(at, event.subject as Hex))
  return message(event, occasion, payment, context.chain.id)
}

/** Sends one message for each event that is not an agent's, in order. Returns whether all were sent. */
async function sendOwnAlerts(context: Context, webhook: Webhooks.Row): Promise<boolean> {
  const at = scope(context, webhook.owner)
  for (let seq = webhook.seq; !context.stopping.aborted; ) {
    const events = await Events.after(at, seq)
    if (events.length === 0) return true
    for (const event of events) {
      seq = event.seq
      const text = agentId(`${event.data.actor}`) === undefined && (await textFor(context, at, webhook, event))
      if (!text) continue
      if (!(await send(context, webhook, text))) return false
      await Webhooks.update(at, webhook.id, { seq })
    }
    await Webhooks.update(at, webhook.id, { seq })
  }
  return false
}

/** Sends one message for all that agents have done since the last such message. */
async function sendAgentAlerts(context: Context, webhook: Webhooks.Row): Promise<void> {
  const at = scope(context, webhook.owner)
  const { id, owner, agentSeq, occasions } = webhook
  if (webhook.nextGroupAt > at.now) return
  const position = await Events.position(at)
  const rows = await at.sql
    .selectFrom('journal')
    .innerJoin('actions', 'actions.id', 'journal.subject')
    .select([
      'journal.seq',
      'journal.at',
      'journal.type',
      'journal.data',
      'actions.actor',
      'actions.actorName',
      'actions.amount',
    ])
    .where('journal.owner', '=', owner)
    .where((eb) => eb.between('journal.seq', agentSeq + 1, position))
    .where('journal.type', 'in', Object.keys(OCCASIONS))
    .where('actions.actor', 'like', agentActor('%'))
    .orderBy('journal.seq')
    .limit(MAX_IN_GROUP)
    .execute()
  const wanted = rows.flatMap((row) => {
    const occasion = occasionOf(row)
    return occasion && occasions.includes(occasion) && row.at >= at.now - DAY ? { ...row, occasion } : []
  })
  if (wanted[0]) {
    const [only] = wanted.length === 1 ? await Events.after(at, wanted[0].seq - 1, 1) : []
    const text = only ? await textFor(context, at, webhook, only) : groupMessage(wanted)
    if (!(await send(context, webhook, text))) return
  }
  await Webhooks.update(at, id, {
    agentSeq: rows[MAX_IN_GROUP - 1]?.seq ?? position,
    nextGroupAt: wanted[0] ? at.now + GROUP_EVERY : 0,
  })
}

/** Whether the server's node gains no blocks, so that its time says nothing about the clock. */
async function isStuck({ db }: Context): Promise<boolean> {
  return (await storedBlindness.get(db.sql))?.cause === 'stale'
}

/** The webhooks that are being sent to. */
type Deliveries = Map<string, Promise<unknown>>

function keyOf({ owner, id }: Webhooks.Row): string {
  return `${owner} ${id}`
}

async function deliver(context: Context, webhook: Webhooks.Row): Promise<void> {
  if (await sendOwnAlerts(context, webhook)) await sendAgentAlerts(context, webhook)
}

/** Each webhook keeps its own position in the journal, and no round waits for it, so a slow one delays no other. */
async function sendAlerts(context: Context, deliveries: Deliveries): Promise<void> {
  const now = context.clock.now()
  // Noted before the rows are read: a delivery that ends in the meantime has moved on from its row's position.
  const busy = new Set(deliveries.keys())
  const rows = await context.db.sql
    .selectFrom('webhooks')
    .innerJoin('owners', 'owners.address', 'webhooks.owner')
    .selectAll('webhooks')
    .where('suspended', '=', 0)
    .where('retryAt', '<=', now)
    .where((eb) => {
      const groupDue = eb('owners.seq', '>', eb.ref('webhooks.agentSeq')).and('nextGroupAt', '<=', now)
      return eb('owners.seq', '>', eb.ref('webhooks.seq')).or(groupDue)
    })
    .execute()
  const behind = rows.filter((row) => !busy.has(keyOf(row))).slice(0, MAX_AT_ONCE - busy.size)
  // A clock that is ahead would drop every alert as too old. An unknown one will do: an outage must not silence alerts.
  if (behind.length === 0) return
  // A stale node makes any clock look ahead, and must not silence the alert about itself.
  if ((await context.checkClock()) === 'ahead' && !(await isStuck(context))) return
  for (const webhook of behind) {
    const delivery = deliver(context, webhook)
      .catch((error) => context.log.error({ err: error, job: 'alerts' }, 'A job failed'))
      .finally(() => deliveries.delete(keyOf(webhook)))
    deliveries.set(keyOf(webhook), delivery)
  }
}

function sending(context: Context): Job {
  const deliveries: Deliveries = new Map()
  return {
    name: 'alerts',
    every: 2 * SECOND,
    wakeOn: TOPIC,
    run: () => sendAlerts(context, deliveries),
    finish: () => Promise.all(deliveries.values()),
  }
}

export const alerts: Feature = (context) => ({
  effects: {
    async wipe(_, { sql, owner }, { value }) {
      if (value) await sql.deleteFrom('webhooks').where('owner', '=', owner).execute()
    },
  },
  jobs: [sending(context)],
})
