import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import bridge from 'mcp-remote/package.json' with { type: 'json' }
import { expect, onTestFinished, test } from 'vitest'
import { connectAgent } from '../../../server/testing/agent.ts'
import { signIn } from '../../../server/testing/owner.ts'
import { startServer } from '../../../server/testing/server.ts'
import { settingsFor } from './client-settings.ts'

test("Claude Desktop's settings reach the server through the real bridge", async () => {
  const server = await startServer()
  onTestFinished(server.stop)
  const folder = mkdtempSync(join(tmpdir(), 'bursar-bridge-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const { token } = await connectAgent(server.url, await signIn(server))
  const { command, args, env } = JSON.parse(settingsFor('Claude Desktop', server.url, token).text).mcpServers.bursar
  expect([command, ...args.slice(0, 2)]).toEqual(['npx', '-y', `${bridge.name}@${bridge.version}`])

  // The installed copy is run in place of npx, which might ask the registry.
  const program = fileURLToPath(
    new URL(`../../../node_modules/mcp-remote/${bridge.bin['mcp-remote']}`, import.meta.url),
  )
  const client = new Client({ name: 'test', version: '1' })
  onTestFinished(() => client.close())
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [program, ...args.slice(2)],
      env: { ...env, MCP_REMOTE_CONFIG_DIR: folder },
      stderr: 'ignore',
    }),
  )
  const { structuredContent } = await client.callTool({ name: 'get_budget' })
  expect(structuredContent).toMatchObject({ name: 'Researcher', perDay: '50' })
})
