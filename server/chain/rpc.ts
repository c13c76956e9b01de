import { setTimeout as sleep } from 'node:timers/promises'
import { BaseError, custom, http, ResponseBodyTooLargeError, RpcRequestError, type Transport } from 'viem'
import { BursarError } from '../../shared/errors.ts'

/** The milliseconds to wait before each further round of the URLs. Throttling is by the second, so it gets longer. */
const WAITS = { failing: [50, 200], throttled: [100, 400, 1000] }
const THROTTLED = /rate.?limit|too many requests|throttl/i
const BUSY = /capacity|quota|temporarily|unavailable|timed? ?out/i
/** A refusal of a log query for its size. */
export const CAPPED = /\b(range|results|size|too (large|big|many logs))\b|more than \d|limit of \d/i
/** An error from the chain or the EntryPoint. Every node would give it, so no other is tried. */
const FINAL = /revert|\bAA\d\d\b/i
/** The HTTP statuses that mean a problem with the provider or its key, and not with the request. */
const DOWN = /^(40[1238]|429|5..)$/

export class ChainUnavailableError extends BursarError {
  override name = 'ChainUnavailableError'
  /** Whether a node asked for fewer requests. */
  readonly throttled: boolean

  constructor(cause: string, { throttled = false } = {}) {
    super('CHAIN_UNAVAILABLE', `The chain cannot be reached right now (${cause}). Try again in a moment.`, 503)
    this.throttled = throttled
  }
}

/** A node's own refusal, such as a revert or "nonce too low". Unlike viem's errors, it does not name the URL. */
export class NodeError extends Error {
  override name = 'NodeError'
  readonly code: number
  readonly data: unknown

  constructor(message: string, { code, data }: { code: number; data?: unknown }) {
    super(message)
    this.code = code
    this.data = data
  }
}

/** The transport's own error, from under the layers that viem wraps it in. */
export function unwrap(error: unknown): unknown {
  const ours = (cause: unknown): boolean => cause instanceof NodeError || cause instanceof ChainUnavailableError
  return (error instanceof BaseError && error.walk(ours)) || error
}

/** Providers put the key in the user name, the path or the query, and some repeat it in their errors. */
function redact(text: string, url: string): string {
  const { username, password, pathname, searchParams } = new URL(url)
  const secrets = [url, username, password, ...pathname.split('/'), ...searchParams.values()]
  return secrets.filter((part) => part.length >= 8).reduce((rest, secret) => rest.replaceAll(secret, '…'), text)
}

type Body = { method: string; params?: unknown }

type Node = {
  url: string
  request(body: Body): Promise<unknown>
  /** The highest block that it is known to have. */
  height: number
}

export type Nodes = {
  transport: Transport
  /** Asks every node for its newest block, and moves to one that is further on. Returns whether it moved. */
  preferHighest(): Promise<boolean>
}

/** Asks one node, and notes any block that its answer shows it to have. */
async function ask(node: Node, body: Body): Promise<unknown> {
  const result = await node.request(body)
  const latest = body.method === 'eth_getBlockByNumber' && (body.params as unknown[])[0] === 'latest'
  const height = latest ? (result as { number?: string } | null)?.number : body.method === 'eth_blockNumber' && result
  if (height) node.height = Math.max(node.height, Number(height))
  return result
}

/** Whether a node lacks blocks whose logs are asked for. Some would answer that those have none. */
async function lacksBlocks(node: Node, { method, params }: Body): Promise<boolean> {
  const to = method === 'eth_getLogs' ? Number((params as { toBlock?: string }[])[0]?.toBlock) : Number.NaN
  if (to > node.height) await ask(node, { method: 'eth_blockNumber' })
  return to > node.height
}

/** Stays with the URL that last answered, and moves to the next when it is down, slow, throttled or unwilling. */
export function connectNodes(urls: readonly string[], { timeout = 10_000 } = {}): Nodes {
  if (urls.length === 0 || !urls.every((url) => URL.canParse(url) && /^https?:/i.test(url)))
    throw new BursarError('INVALID_RPC_URL', 'Every RPC URL must be a whole http:// or https:// address.')
  const nodes: Node[] = urls.map((url) => ({
    url,
    request: http(url, { retryCount: 0, timeout })({}).request,
    height: -1,
  }))
  let preferred = 0

  async function request(body: Body): Promise<unknown> {
    let cause = ''
    for (let round = 0; ; round++) {
      let refusal: NodeError | undefined
      let throttled = false
      for (const node of [...nodes.slice(preferred), ...nodes.slice(0, preferred)]) {
        try {
          if (nodes.length > 1 && (await lacksBlocks(node, body))) {
            cause ||= 'the node is behind'
            continue
          }
          const result = await ask(node, body)
          preferred = nodes.indexOf(node)
          return result
        } catch (error) {
          if (!(error instanceof BaseError)) throw new ChainUnavailableError('an unreadable reply')
          if (error.walk((inner) => inner instanceof ResponseBodyTooLargeError))
            throw new NodeError('The reply is too large.', { code: -32005 })
          const answer = error.walk((inner) => inner instanceof RpcRequestError)
          const reply = answer ?? error
          const status = 'status' in reply ? reply.status : undefined
          cause = status ? `HTTP ${status}` : 'no answer'
          throttled ||= status === 429
          if (!(answer instanceof RpcRequestError)) continue
          const said = new NodeError(redact(answer.details, node.url), answer)
          if (FINAL.test(said.message)) throw said
          const limited = answer.code === 429 || answer.code === -32016 || THROTTLED.test(said.message)
          if (limited && !status) cause = 'too many requests'
          throttled ||= limited
          const down = limited || DOWN.test(`${status}`) || BUSY.test(said.message)
          // A cap on logs may come with any status. The caller then asks for fewer. Throttling has its "limit of 25"
          // too, so only these words make a cap of what would otherwise be a node that is down.
          if (down && !/\b(range|results)\b/i.test(said.message)) continue
          if (!refusal || CAPPED.test(said.message)) refusal = said
        }
      }
      // A node that is only throttled may serve the logs that another refuses.
      if (refusal && (!throttled || body.method !== 'eth_getLogs' || CAPPED.test(refusal.message))) throw refusal
      const wait = WAITS[throttled ? 'throttled' : 'failing'][round]
      // The sender repeats a broadcast itself, after checking that the call has not been withdrawn meanwhile.
      if (wait === undefined || body.method.startsWith('eth_send'))
        throw new ChainUnavailableError(cause, { throttled })
      await sleep(wait)
    }
  }

  return {
    transport: custom({ request }, { retryCount: 0 }),
    async preferHighest() {
      if (nodes.length === 1) return false
      // A node that hangs must not hold up the sender.
      const heightOf = (node: Node): Promise<number> =>
        Promise.race([ask(node, { method: 'eth_blockNumber' }), sleep(2000, -1, { ref: false })]).then(Number, () => -1)
      const heights = await Promise.all(nodes.map(heightOf))
      const highest = Math.max(...heights)
      if (heights[preferred] === highest) return false
      preferred = heights.indexOf(highest)
      return true
    },
  }
}

/** The same, for a caller that only makes requests. */
export function failover(...options: Parameters<typeof connectNodes>): Transport {
  return connectNodes(...options).transport
}
