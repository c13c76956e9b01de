import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'

export type Inbox = {
  host: string
  /** The messages that it accepted at a path. */
  at(path: string): unknown[]
  /** The status and headers with which a path refuses. */
  answers: Map<string, [number, Record<string, string>]>
  /** The paths that take a message and never answer. */
  silent: Set<string>
  /** Ends every request that is waiting. */
  hangUp(): void
  close(): Promise<void>
}

/** Stands where Discord or Slack would, on loopback. */
export async function startInbox(): Promise<Inbox> {
  const received: { path: string; body: unknown }[] = []
  const answers: Inbox['answers'] = new Map()
  const silent = new Set<string>()
  const server = createServer(async (request, response) => {
    const [path, body] = [request.url ?? '', await json(request)]
    if (!answers.has(path)) received.push({ path, body })
    if (silent.has(path)) return
    const [status, headers] = answers.get(path) ?? [204, {}]
    response.writeHead(status, headers).end()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    host: `127.0.0.1:${(server.address() as AddressInfo).port}`,
    at: (wanted) => received.filter(({ path }) => path === wanted).map(({ body }) => body),
    answers,
    silent,
    hangUp: () => server.closeAllConnections(),
    async close() {
      server.close().closeAllConnections()
      await once(server, 'close')
    },
  }
}
