import { z } from 'zod'
import { Proposal } from '../../../shared/api/changes.ts'
import * as f from '../../../shared/api/fields.ts'
import { Payment } from '../../../shared/api/payments.ts'
import { ScheduleRequest, Schedules, Scheduling } from '../../../shared/api/schedules.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import { lookAgain } from '../../actions/judge.ts'
import { presentOne } from '../../actions/present.ts'
import { toRequest } from '../../features/names/request.ts'
import { laptopWarning, propose, renew, warningsFor } from '../../features/schedules/propose.ts'
import { payRun, skip } from '../../features/schedules/runs.ts'
import { get, list } from '../../features/schedules/schedules.ts'
import { transact } from '../../journal/journal.ts'
import { change } from '../../memory/change.ts'
import { defineRoutes } from '../api.ts'

const params = z.object({ id: f.hash })
const returns = z.object({})

export const scheduleRoutes = defineRoutes((api, context) => [
  api.get('/v1/schedules', { summary: 'The schedules, soonest first', returns: Schedules }, async ({ at }) => ({
    items: await list(at),
    warning: laptopWarning(context),
  })),

  api.post(
    '/v1/schedules',
    { summary: 'Propose a schedule; accepting the proposal starts it', body: ScheduleRequest, returns: Scheduling },
    async ({ caller, body }) => {
      const request = await toRequest(context, body)
      const warnings = await warningsFor(context, caller, request)
      const proposal = await transact(context, caller.owner, (tx) =>
        propose(context, tx, request, body.when, { via: 'form' }),
      )
      return { proposal, warnings }
    },
  ),

  api.post(
    '/v1/schedules/:id/renew',
    { summary: "Propose a schedule's next dates", params, returns: Proposal },
    async ({ caller: { owner }, params: { id } }) => {
      await lookAgain(context, owner)
      return transact(context, owner, async (tx) => renew(context, tx, await get(tx, id)))
    },
  ),

  api.post(
    '/v1/schedules/:id/skip',
    { summary: "Leave out a schedule's next run", params, body: z.strictObject({ due: f.time }), returns },
    async ({ caller, params: { id }, body }) => {
      await transact(context, caller.owner, async (tx) => skip(context, tx, await get(tx, id), body.due))
      return {}
    },
  ),

  api.delete('/v1/schedules/:id', { summary: 'Stop a schedule', params, returns }, async ({ at, params: { id } }) => {
    await get(at, id)
    await change(context, at.owner, [Kinds.change('schedule', id, null)], { via: 'form' })
    return {}
  }),

  api.post(
    '/v1/payments/:id/resume',
    { summary: "Pay a scheduled run that waits, by its schedule's signature", params, returns: Payment },
    async ({ caller, params: { id } }) => presentOne(context, caller, await payRun(context, caller.owner, id)),
  ),
])
