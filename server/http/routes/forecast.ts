import * as f from '../../../shared/api/fields.ts'
import { Bill, Forecast, ForecastQuery, GoalPaymentRequest } from '../../../shared/api/forecast.ts'
import { Payment } from '../../../shared/api/payments.ts'
import { present } from '../../actions/present.ts'
import * as Bills from '../../features/forecast/bills.ts'
import { forecast } from '../../features/forecast/forecast.ts'
import { pin } from '../../features/names/pin.ts'
import { toRequest } from '../../features/names/request.ts'
import { payFromGoal } from '../../features/savings/goal-payments.ts'
import { localDate } from '../../memory/local-time.ts'
import { defineRoutes } from '../api.ts'

export const forecastRoutes = defineRoutes((api, context) => [
  api.get(
    '/v1/forecast',
    { summary: 'What falls due, what is expected, and what is safe to spend', query: ForecastQuery, returns: Forecast },
    ({ at, query }) => forecast(at, query.days),
  ),

  api.get('/v1/bills', { summary: 'Bills that are paid elsewhere', returns: f.items(Bill) }, async ({ at }) => ({
    items: await Bills.list(at, await localDate(at)),
  })),

  api.post(
    '/v1/goal-payments',
    { summary: 'Order a payment that lowers a goal', body: GoalPaymentRequest, keyed: true, returns: Payment },
    async ({ caller, key, body: { goal, ...body } }) => {
      const actions = await payFromGoal(context, caller, { key, goal, request: await toRequest(context, body) })
      await pin(context, caller, actions)
      return (await present(context, caller, actions))[0] as Payment
    },
  ),
])
