import type { Hex } from 'viem'
import { DAY, SECOND } from '../../../shared/time.ts'
import { get } from '../../actions/list.ts'
import { presentOne } from '../../actions/present.ts'
import type { Context, Feature } from '../../context.ts'
import { each } from '../../each.ts'
import * as Events from '../../journal/events.ts'
import { scope, TOPIC } from '../../journal/journal.ts'
import { message, occasionOf } from './message.ts'
import { post } from './post.ts'
import * as Webhooks from './webhooks.ts'

/** Tells one webhook what it has not heard, in order. Each has its own cursor, so one that is down delays no other. */
async function tell(context: Context, webhook: Webhooks.Row): Promise<void> {
  const { owner, id, url } = webhook
  const at = scope(context, owner)
  const wanted: unknown[] = webhook.occasions
  const events = await Events.after(at, webhook.seq)
  for (const event of events) {
    if (context.stopping.aborted) return
    const occasion = occasionOf(event)
    if (!occasion || !wanted.includes(occasion) || event.at < at.now - DAY) continue
    const payment = await presentOne(context, { owner, id: 'owner' }, await get(at, event.subject as Hex))
    const failure = await post(context, url, message(event, occasion, payment, context.chain.id))
    await Webhooks.report(context, webhook, failure?.problem ?? null)
    if (failure?.wait) return Webhooks.update(at, id, { retryAt: context.clock.now() + failure.wait })
    await Webhooks.update(at, id, { seq: event.seq })
  }
  await Webhooks.update(at, id, { seq: events.at(-1)?.seq ?? webhook.seq })
}

async function tellAll(context: Context): Promise<void> {
  const behind = await context.db.sql
    .selectFrom('webhooks')
    .innerJoin('owners', 'owners.address', 'webhooks.owner')
    .selectAll('webhooks')
    .whereRef('owners.seq', '>', 'webhooks.seq')
    .where('retryAt', '<=', context.clock.now())
    .execute()
  await each(behind, (webhook) => tell(context, webhook))
}

export const alerts: Feature = (context) => ({
  effects: {
    async wipe(_, { sql, owner }, { value }) {
      if (value) await sql.deleteFrom('webhooks').where('owner', '=', owner).execute()
    },
  },
  jobs: [{ name: 'alerts', every: 2 * SECOND, wakeOn: TOPIC, run: () => tellAll(context) }],
})
