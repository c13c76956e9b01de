import { once } from 'node:events'
import { createServer, request as httpRequest } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import { type Answer, type Fault, type FaultName, faults, type Reply, type Request, type Upstream } from './faults.ts'

export type FaultyProxy = {
  url: string
  /** Decides whether a request that a fault applies to suffers it. At first, none does. */
  strikes(fault: FaultName, request: Request): boolean
  /** Answers a request that no fault strikes. At first, the node does. */
  serves: Fault['answer']
  /** Runs before each request is passed on, and may hold it up. */
  before(request: Request): Promise<unknown> | undefined
  /** Decides whether a request is cut off, as in an outage. At first, none is. */
  isDown(request: Request): boolean
  /** Runs after each request, with the node's own reply if the request reached it. */
  after(request: Request, reply: Reply | undefined): void
  /** How often each fault struck, and each method was asked. */
  struck: Map<FaultName, number>
  asked: Map<string, number>
  stop(): Promise<void>
}

export async function ask(url: string, method: string, params: unknown[] = []): Promise<Reply> {
  const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params })
  // Not `fetch`, which costs several times the CPU: every request of the servers passes through here.
  const sent = httpRequest(url, { method: 'POST', headers: { 'content-type': 'application/json' } }).end(body)
  const [response] = await once(sent, 'response')
  const { result, error } = (await json(response)) as Reply
  return error ? { error } : { result }
}

export function tally<Key>(counts: Map<Key, number>, key: Key): void {
  counts.set(key, (counts.get(key) ?? 0) + 1)
}

/** Stands on loopback before a node or a bundler, and misbehaves when told to. */
export async function startProxy(target: string): Promise<FaultyProxy> {
  async function answer(request: Request): Promise<Answer> {
    tally(proxy.asked, request.method)
    await proxy.before(request)
    let reply: Reply | undefined
    const upstream: Upstream = async (method, params) => {
      reply = await ask(target, method, params)
      return reply
    }
    const result = proxy.isDown(request) ? 'cut' : await passOn(request, upstream)
    proxy.after(request, reply)
    return result
  }

  function passOn(request: Request, upstream: Upstream): Promise<Answer> {
    const names = Object.keys(faults) as FaultName[]
    const name = names.find((name) => faults[name].applies(request) && proxy.strikes(name, request))
    if (!name) return proxy.serves(request, upstream)
    tally(proxy.struck, name)
    return faults[name].answer(request, upstream)
  }

  const server = createServer(async (incoming, outgoing) => {
    try {
      const request: Request = { params: [], ...((await json(incoming)) as Omit<Request, 'params'>) }
      const reply = await answer(request)
      if (reply === 'cut') outgoing.destroy()
      else if (typeof reply === 'number') outgoing.writeHead(reply).end()
      else outgoing.setHeader('content-type', 'application/json').end(JSON.stringify({ id: request.id, ...reply }))
    } catch {
      outgoing.destroy()
    }
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')

  const proxy: FaultyProxy = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    strikes: () => false,
    serves: ({ method, params }, upstream) => upstream(method, params),
    before: () => undefined,
    isDown: () => false,
    after: () => {},
    struck: new Map(),
    asked: new Map(),
    async stop() {
      server.close().closeAllConnections()
      await once(server, 'close')
    },
  }
  return proxy
}
