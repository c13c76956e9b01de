import { z } from 'zod'
import { Accepted, AcceptRequest, ChangeRequest, ChangeResult, Proposal } from '../../../shared/api/changes.ts'
import * as f from '../../../shared/api/fields.ts'
import { withAddresses } from '../../features/names/changes.ts'
import { accept, dismiss } from '../../features/proposals/accept.ts'
import { change, changeTogether } from '../../memory/change.ts'
import * as Proposals from '../../memory/proposals.ts'
import { defineRoutes } from '../api.ts'

const params = z.object({ id: f.hash })

export const changeRoutes = defineRoutes((api, context) => [
  api.post(
    '/v1/changes',
    { summary: 'Set or forget memories; what loosens a rule is proposed', body: ChangeRequest, returns: ChangeResult },
    async ({ at, body }) => {
      const changes = await withAddresses({ context, at }, body.changes)
      return (body.together ? changeTogether : change)(context, at.owner, changes, { via: 'form' })
    },
  ),

  api.get('/v1/proposals', { summary: 'The open proposals', returns: f.items(Proposal) }, async ({ at }) => ({
    items: (await Proposals.open(at)).map((row) => Proposals.present(context, row)),
  })),

  api.get('/v1/proposals/:id', { summary: 'One proposal', params, returns: Proposal }, async ({ at, params: { id } }) =>
    Proposals.present(context, await Proposals.get(at, id)),
  ),

  api.post(
    '/v1/proposals/:id/accept',
    { summary: "Accept a proposal, by the owner's signature", params, body: AcceptRequest, returns: Accepted },
    ({ caller, params: { id }, body }) => accept(context, caller.owner, id, body.signature),
  ),

  api.post(
    '/v1/proposals/:id/dismiss',
    { summary: 'Turn a proposal down', params, returns: Proposal },
    ({ caller, params: { id } }) => dismiss(context, caller.owner, id),
  ),
])
