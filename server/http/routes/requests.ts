import { z } from 'zod'
import * as f from '../../../shared/api/fields.ts'
import { RequestState } from '../../../shared/api/requests.ts'
import { byKey } from '../../actions/submit.ts'
import { stored } from '../../features/chat/once.ts'
import { isMarked } from '../../features/debts/edits.ts'
import { recorded } from '../../features/debts/record.ts'
import * as Edits from '../../features/ledger/edits.ts'
import { defineRoutes } from '../api.ts'

export const requestRoutes = defineRoutes((api) => [
  api.get(
    '/v1/requests/:key',
    {
      summary: "Whether the owner's order, message, debt or ledger entry with this idempotency key was carried out",
      params: z.object({ key: f.idempotencyKey }),
      returns: RequestState,
    },
    async ({ caller, at, params: { key } }): Promise<RequestState> => {
      await api.keyed.settled(caller.owner, key)
      const isDone =
        (await stored(at, `answer:${key}`)) ??
        (await byKey(at, caller, key))[0] ??
        (await recorded(at, `api:${key}`))[0] ??
        (await Edits.findRecorded(at, `api:${key}`))
      if (isDone || (await isMarked(at, `api:${key}`))) return { state: 'done' }
      return { state: (await stored(at, `plan:${key}`)) ? 'begun' : 'unknown' }
    },
  ),
])
