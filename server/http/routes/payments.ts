import { z } from 'zod'
import * as f from '../../../shared/api/fields.ts'
import { ApproveRequest, Payment, PaymentQuery, PaymentRequest, Preview } from '../../../shared/api/payments.ts'
import { approve, cancel, reject } from '../../actions/answer.ts'
import { get } from '../../actions/list.ts'
import { presentOne } from '../../actions/present.ts'
import { listPayments, pay, previewPayment } from '../../features/payments/pay.ts'
import { unsentPayment } from '../../features/runs/present.ts'
import { approveRow } from '../../features/runs/send.ts'
import { defineRoutes } from '../api.ts'

const params = z.object({ id: f.hash })

export const paymentRoutes = defineRoutes((api, context) => [
  api.post(
    '/v1/payments',
    { summary: 'Order a payment', access: 'agent', keyed: true, body: PaymentRequest, returns: Payment },
    ({ caller, key, body }) => pay(context, caller, key, body),
  ),

  api.post(
    '/v1/payments/preview',
    { summary: 'The verdict that a payment would get', access: 'agent', body: PaymentRequest, returns: Preview },
    ({ caller, body }) => previewPayment(context, caller, body),
  ),

  api.get(
    '/v1/payments',
    { summary: 'Payments, newest first', access: 'agent', query: PaymentQuery, returns: f.page(Payment) },
    ({ caller, query }) => listPayments(context, caller, query),
  ),

  api.get(
    '/v1/payments/:id',
    { summary: 'One payment', access: 'agent', params, returns: Payment },
    async ({ caller, at, params: { id } }) => {
      if (caller.id !== 'owner') return presentOne(context, caller, await get(at, id, caller.id))
      return (await unsentPayment(context, at, id)) ?? presentOne(context, caller, await get(at, id))
    },
  ),

  api.post(
    '/v1/payments/:id/approve',
    { summary: "Let a held payment through, by the owner's signature", params, body: ApproveRequest, returns: Payment },
    async ({ caller, params: { id }, body }) => {
      const row = await approveRow(context, caller.owner, id, body)
      return presentOne(context, caller, row ?? (await approve(context, caller.owner, id, body)))
    },
  ),

  api.post(
    '/v1/payments/:id/reject',
    { summary: 'End a held payment', params, returns: Payment },
    async ({ caller, params: { id } }) => presentOne(context, caller, await reject(context, caller.owner, id)),
  ),

  api.post(
    '/v1/payments/:id/cancel',
    {
      summary: 'Take back a payment; with `signed`, also a signed one, which is `stopping` until the chain decides',
      params,
      query: z.strictObject({ signed: z.stringbool().optional() }),
      returns: Payment,
    },
    async ({ caller, params: { id }, query }) =>
      presentOne(context, caller, await cancel(context, caller.owner, id, query)),
  ),
])
