import { z } from 'zod'
import {
  Agent,
  Agents as AgentList,
  AgentRequest,
  Budget,
  Purchase,
  PurchaseRequest,
} from '../../../shared/api/agents.ts'
import { Proposal } from '../../../shared/api/changes.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Agents from '../../features/agents/agents.ts'
import { purchase } from '../../features/x402/purchase.ts'
import { defineRoutes } from '../api.ts'
import { limitBody, readJson } from '../body.ts'

const params = z.object({ id: z.string() })

export const agentRoutes = defineRoutes((api, context) => {
  api.app.all('/mcp', async (c) => {
    const caller = await api.admit(c, 'agent')
    if (!caller || caller.id === 'owner')
      throw new BursarError('NOT_AN_AGENT', "MCP takes a connected agent's token, not the owner's session.", 403)
    if (c.req.method !== 'POST') {
      c.header('Allow', 'POST')
      throw new BursarError('METHOD_NOT_ALLOWED', 'This MCP server keeps no sessions or streams. Use POST.', 405)
    }
    await limitBody()(c, async () => {})
    const message = await readJson(c)
    if (Array.isArray(message)) throw new BursarError('INVALID_REQUEST', 'Send one JSON-RPC message a request.')
    const { answer } = await import('../../mcp/server.ts')
    return answer(context, caller, c.req.raw, message)
  })

  return [
    api.post(
      '/v1/agents',
      { summary: 'Propose to connect an agent; accepting gives its token', body: AgentRequest, returns: Proposal },
      ({ caller, body }) => Agents.connect(context, caller.owner, body),
    ),

    api.get('/v1/agents', { summary: 'The connected agents', returns: AgentList }, ({ at }) =>
      Agents.listWithLostOrders(at),
    ),

    api.post(
      '/v1/agents/:id/token',
      { summary: "Propose a new token in place of all the agent's tokens", params, returns: Proposal },
      ({ caller, params: { id } }) => Agents.replaceTokens(context, caller.owner, id),
    ),

    api.post(
      '/v1/agents/:id/pause',
      { summary: "Deny an agent's payments until it is resumed", params, returns: Agent },
      ({ caller, params: { id } }) => Agents.pause(context, caller.owner, id),
    ),

    api.post(
      '/v1/agents/:id/resume',
      { summary: 'Propose to resume a paused agent', params, returns: Proposal },
      ({ caller, params: { id } }) => Agents.resume(context, caller.owner, id),
    ),

    api.delete('/v1/agents/:id', { summary: 'Revoke an agent', params, returns: Agent }, ({ at, params: { id } }) =>
      Agents.revoke(context, at, id),
    ),

    api.get(
      '/v1/budget',
      { summary: 'What the calling agent may spend', access: 'agent', returns: Budget },
      ({ at, caller }) => Agents.budgetOf(context, at, caller),
    ),

    api.post(
      '/v1/x402',
      { summary: 'The header that pays a 402', access: 'agent', keyed: true, body: PurchaseRequest, returns: Purchase },
      ({ caller, key, body }) => purchase(context, caller, key, body),
    ),
  ]
})
