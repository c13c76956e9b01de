import { setTimeout as sleep } from 'node:timers/promises'
import { BaseError, custom, http, RpcRequestError, type Transport } from 'viem'
import { BursarError } from '../../shared/errors.ts'

const ROUNDS = 3
const BUSY = /rate.?limit|too many requests|capacity|quota|throttl|temporarily|unavailable|timed? ?out/i
/** An error from the chain or the EntryPoint. Every node would give it, so no other is tried. */
const FINAL = /revert|\bAA\d\d\b/i
/** The HTTP statuses that mean a problem with the provider or its key, and not with the request. */
const DOWN = /^(40[1238]|429|5..)$/

export class ChainUnavailableError extends BursarError {
  override name = 'ChainUnavailableError'

  constructor(cause: string) {
    super('CHAIN_UNAVAILABLE', `The chain cannot be reached right now (${cause}). Try again in a moment.`, 503)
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

/** Stays with the URL that last answered, and moves to the next when it is down, slow, throttled or unwilling. */
export function failover(urls: readonly string[], { timeout = 10_000 } = {}): Transport {
  if (urls.length === 0 || !urls.every((url) => URL.canParse(url) && /^https?:/i.test(url)))
    throw new BursarError('INVALID_RPC_URL', 'Every RPC URL must be a whole http:// or https:// address.')
  const nodes = urls.map((url) => ({ url, request: http(url, { retryCount: 0, timeout })({}).request }))
  let preferred = 0

  async function request(body: { method: string; params?: unknown }): Promise<unknown> {
    let cause = ''
    // The sender repeats a broadcast itself, after checking that the call has not been withdrawn meanwhile.
    const rounds = body.method.startsWith('eth_send') ? 1 : ROUNDS
    for (let round = 0; round < rounds; round++) {
      if (round > 0) await sleep(50 * 4 ** (round - 1))
      let refusal: NodeError | undefined
      for (const node of [...nodes.slice(preferred), ...nodes.slice(0, preferred)]) {
        try {
          const result = await node.request(body)
          preferred = nodes.indexOf(node)
          return result
        } catch (error) {
          if (!(error instanceof BaseError)) throw new ChainUnavailableError('an unreadable reply')
          const answer = error.walk((inner) => inner instanceof RpcRequestError)
          const reply = answer ?? error
          const status = 'status' in reply ? reply.status : undefined
          cause = status ? `HTTP ${status}` : 'no answer'
          if (!(answer instanceof RpcRequestError)) continue
          const said = new NodeError(redact(answer.details, node.url), answer)
          if (FINAL.test(said.message)) throw said
          const down = answer.code === 429 || DOWN.test(`${status}`) || BUSY.test(said.message)
          // A capped range of logs may come with any status. The caller then asks for a smaller range.
          if (!down || /\brange\b/i.test(said.message)) refusal ??= said
        }
      }
      if (refusal) throw refusal
    }
    throw new ChainUnavailableError(cause)
  }
  return custom({ request }, { retryCount: 0 })
}
