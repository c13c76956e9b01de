import { z } from 'zod'
import * as f from './fields.ts'

/** `due` is a reminder of a bill, a debt or a shortfall. The others are about payments. */
export const Occasion = z.enum(['paid', 'held', 'failed', 'due'])
export type Occasion = z.infer<typeof Occasion>

/** A Discord or Slack webhook. Its URL is a secret, so replies give only its host and last characters. */
export const Webhook = z
  .object({
    id: z.string(),
    service: z.enum(['Discord', 'Slack']),
    label: z.string(),
    on: z.array(Occasion),
    /** Missing for one that release 1 added. */
    addedAt: f.time.optional(),
    /** Set after signing out everywhere or a restore. It gets nothing until the owner confirms it. */
    suspended: z.boolean().optional(),
    /** Why the last message did not arrive. */
    problem: z.string().optional(),
  })
  .meta({ id: 'Webhook' })
export type Webhook = z.infer<typeof Webhook>

/** `GET /v1/alerts`, with the hosts that the operator allows. */
export const Alerts = z.object({ items: z.array(Webhook), hosts: z.array(z.string()) })
export type Alerts = z.infer<typeof Alerts>

/** `PUT /v1/alerts/:id` */
export const Occasions = z.strictObject({ on: z.array(Occasion).max(Occasion.options.length) })

/** `POST /v1/alerts`. Reminders are sent only if `on` names them. */
export const WebhookRequest = z.strictObject({
  url: f.text(1000),
  on: Occasions.shape.on.default(['paid', 'held', 'failed']),
})
export type WebhookRequest = z.infer<typeof WebhookRequest>
