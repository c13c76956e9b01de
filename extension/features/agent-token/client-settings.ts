export const CLIENTS = ['Claude Code', 'Claude Desktop', 'Cursor', 'VS Code', 'Codex', 'HTTP'] as const
export type ClientName = (typeof CLIENTS)[number]

/** Claude Desktop's settings can only start a program, and this one relays to HTTP. It sees the token, so it is pinned. */
const BRIDGE = 'mcp-remote@0.18.3'

/** What to paste, and where, to let a client reach Bursar as one agent. */
export function settingsFor(client: ClientName, server: string, token: string): { where: string; text: string } {
  const url = `${server}/mcp`
  const headers = { Authorization: `Bearer ${token}` }
  const header = `'Authorization: Bearer ${token}'`
  const json = (value: object): string => JSON.stringify(value, null, 2)
  const bridge = {
    command: 'npx',
    // On Windows, Claude Desktop splits an argument at a space. The bridge fills in the variable itself.
    args: ['-y', BRIDGE, url, '--no-oauth', '--header', `Authorization:\${BURSAR_AUTHORIZATION}`],
    env: { BURSAR_AUTHORIZATION: headers.Authorization },
  }
  const settings = {
    'Claude Code': ['Run this in a terminal.', `claude mcp add --transport http bursar ${url} --header ${header}`],
    'Claude Desktop': [
      'Open Settings, Developer, Edit Config, add this, and restart. It needs Node.js, and runs the mcp-remote package.',
      json({ mcpServers: { bursar: bridge } }),
    ],
    Cursor: ['Add this to ~/.cursor/mcp.json.', json({ mcpServers: { bursar: { url, headers } } })],
    'VS Code': [
      'Run “MCP: Open User Configuration”, and add this.',
      json({ servers: { bursar: { type: 'http', url, headers } } }),
    ],
    Codex: [
      'Add this to ~/.codex/config.toml.',
      `[mcp_servers.bursar]\nurl = "${url}"\nhttp_headers = { Authorization = "Bearer ${token}" }`,
    ],
    HTTP: ['The REST API takes the same token.', `curl ${server}/v1/budget --header ${header}`],
  } as const
  const [where, text] = settings[client]
  return { where, text }
}
