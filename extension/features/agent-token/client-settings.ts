export const CLIENTS = ['Claude Code', 'Cursor', 'VS Code', 'Codex', 'HTTP'] as const
export type ClientName = (typeof CLIENTS)[number]

/** What to paste, and where, to let a client reach Bursar as one agent. */
export function settingsFor(client: ClientName, server: string, token: string): { where: string; text: string } {
  const url = `${server}/mcp`
  const headers = { Authorization: `Bearer ${token}` }
  const header = `'Authorization: Bearer ${token}'`
  const json = (value: object): string => JSON.stringify(value, null, 2)
  const settings = {
    'Claude Code': ['Run this in a terminal.', `claude mcp add --transport http bursar ${url} --header ${header}`],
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
