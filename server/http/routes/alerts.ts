import { z } from 'zod'
import { Alerts, Occasions, Webhook, WebhookRequest } from '../../../shared/api/alerts.ts'
import * as f from '../../../shared/api/fields.ts'
import * as Webhooks from '../../features/alerts/webhooks.ts'
import { transact } from '../../journal/journal.ts'
import { defineRoutes } from '../api.ts'

const params = z.object({ id: f.text(16) })
const returns = z.object({})

export const alertRoutes = defineRoutes((api, context) => [
  api.get('/v1/alerts', { summary: 'The webhooks that get alerts', returns: Alerts }, async ({ at }) => ({
    items: await Webhooks.list(at),
    hosts: context.settings.webhookHosts,
  })),

  api.post(
    '/v1/alerts',
    { summary: 'Send alerts to a Discord or Slack webhook', body: WebhookRequest, returns: Webhook },
    ({ caller, body }) => Webhooks.add(context, caller, body),
  ),

  api.post(
    '/v1/alerts/:id/confirm',
    { summary: 'Let a suspended webhook get alerts again', params, returns: Webhook },
    ({ caller, params: { id } }) => transact(context, caller.owner, (tx) => Webhooks.confirm(tx, caller, id)),
  ),

  api.put(
    '/v1/alerts/:id',
    { summary: 'Choose what a webhook is told', params, body: Occasions, returns: Webhook },
    ({ caller, params: { id }, body }) => transact(context, caller.owner, (tx) => Webhooks.choose(tx, id, body.on)),
  ),

  api.post(
    '/v1/alerts/:id/test',
    { summary: 'Send a test message', params, returns },
    async ({ caller, params: { id } }) => {
      await Webhooks.test(context, caller.owner, id)
      return {}
    },
  ),

  api.delete('/v1/alerts/:id', { summary: 'Remove a webhook', params, returns }, async ({ caller, params: { id } }) => {
    await transact(context, caller.owner, (tx) => Webhooks.remove(tx, id))
    return {}
  }),
])
