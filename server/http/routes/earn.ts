import { z } from 'zod'
import { Advice, AllocationRequest, Opportunity, Position, RedemptionRequest } from '../../../shared/api/earn.ts'
import * as f from '../../../shared/api/fields.ts'
import { Payment, Preview } from '../../../shared/api/payments.ts'
import { allocate, previewAllocation } from '../../features/earn/allocate.ts'
import { createAdviser } from '../../features/earn/assessment.ts'
import { opportunities } from '../../features/earn/opportunities.ts'
import { positions } from '../../features/earn/positions.ts'
import { redeem } from '../../features/earn/redeem.ts'
import { defineRoutes } from '../api.ts'

export const earnRoutes = defineRoutes((api, context) => {
  const advise = createAdviser(context)

  return [
    api.get(
      '/v1/opportunities',
      { summary: 'The markets on offer, each with its verdict', returns: f.items(Opportunity) },
      async ({ caller }) => ({ items: await opportunities(context, caller) }),
    ),

    api.get(
      '/v1/opportunities/:id/assessment',
      { summary: "A model's opinion of a market, as advice", params: z.object({ id: f.text(80) }), returns: Advice },
      ({ params }) => advise(params.id),
    ),

    api.post(
      '/v1/allocations',
      { summary: 'Put money into a market', keyed: true, body: AllocationRequest, returns: Payment },
      ({ caller, key, body }) => allocate(context, caller, key, body),
    ),

    api.post(
      '/v1/allocations/preview',
      { summary: 'The verdict that an allocation would get', body: AllocationRequest, returns: Preview },
      ({ caller, body }) => previewAllocation(context, caller, body),
    ),

    api.get(
      '/v1/positions',
      { summary: 'What is in markets, at its value now', returns: f.items(Position) },
      async ({ caller }) => ({ items: await positions(context, caller.owner) }),
    ),

    api.post(
      '/v1/redemptions',
      { summary: 'Take money out of markets', keyed: true, body: RedemptionRequest, returns: f.items(Payment) },
      async ({ caller, key, body }) => ({ items: await redeem(context, caller, key, body) }),
    ),
  ]
})
