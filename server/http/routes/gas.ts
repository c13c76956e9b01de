import { z } from 'zod'
import * as f from '../../../shared/api/fields.ts'
import { Gas } from '../../../shared/api/gas.ts'
import { MoveRequest, Relay, RelayRequest } from '../../../shared/typed-data/relay.ts'
import { gas } from '../../features/gas/gas.ts'
import { relay, relayMove } from '../../features/relay/relay.ts'
import { get } from '../../features/relay/status.ts'
import { defineRoutes } from '../api.ts'

export const gasRoutes = defineRoutes((api, context) => [
  api.get('/v1/gas', { summary: 'Who pays network fees, and what is left', returns: Gas }, ({ at }) =>
    gas(context, at.owner),
  ),

  api.post(
    '/v1/relay',
    { summary: "Send a message that the owner signed, at the server's expense", body: RelayRequest, returns: Relay },
    ({ at, body }) => relay(context, at.owner, body),
  ),

  api.post(
    '/v1/relay/move',
    {
      summary: "Send the owner's signed move to version 2, at the server's expense",
      body: MoveRequest,
      returns: Relay,
    },
    ({ at, body }) => relayMove(context, at.owner, body),
  ),

  api.get(
    '/v1/relay/:id',
    { summary: 'What became of a relayed message', params: z.object({ id: f.hash }), returns: Relay },
    ({ at, params }) => get(context, at.owner, params.id),
  ),
])
