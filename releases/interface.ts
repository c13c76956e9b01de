import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import type { Tool } from '@modelcontextprotocol/sdk/types.js'
import type { Owner } from '../server/testing/owner.ts'
import type { Proposal } from '../shared/api/changes.ts'

/** The MCP tools, as an agent's client sees them. */
export async function toolsOf(url: string, token: string): Promise<Tool[]> {
  const client = new Client({ name: 'releases', version: '1' })
  const requestInit = { headers: { Authorization: `Bearer ${token}` } }
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit }))
  const { tools } = await client.listTools()
  await client.close()
  return tools
}

/** The id that each name would give an owner's first agent. */
export async function agentIds(owner: Owner, names: string[]): Promise<Record<string, string | undefined>> {
  const ids: Record<string, string | undefined> = {}
  for (const name of names) {
    const proposal = await owner.post<Proposal>('/v1/agents', { name, perPayment: '1', perDay: '1' })
    ids[name] = proposal.changes[0]?.subject
  }
  return ids
}
