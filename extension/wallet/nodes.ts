import { BaseError, type EIP1193Parameters, http, TimeoutError, withRetry } from 'viem'
import * as Chains from '../../shared/chains.ts'
import { BursarError } from '../../shared/errors.ts'
import { SECOND } from '../../shared/time.ts'
import type { Login } from '../hot/stored.ts'
import * as Stored from '../hot/stored.ts'

/** Answers one JSON-RPC request. */
export type Node = (request: EIP1193Parameters) => Promise<unknown>

export type Reader = Pick<Login, 'config'> & {
  /** Asked when no other node answers. */
  walletNode?: Node
  /** The nodes that have failed during this task, by name. They are asked last, so that each is waited for once. */
  failed?: Set<string>
}

/** What the chain itself says of a call. Every other error is the node's own trouble. */
const REFUSED = /revert|insufficient funds|out ?of ?(gas|funds)|invalid opcode|gas required exceeds/i

/** HTTP's status, Base's code and EIP-1474's. */
const THROTTLED = [429, -32016, -32005]

const TIMEOUT = 5 * SECOND
const RETRY_AFTER = 150

/** It tries twice. viem's own retry would wait for as long as a Retry-After header says, and so would a pause. */
export function nodeAt(url: string): Node {
  const ask = http(url, { retryCount: 0, timeout: TIMEOUT })({}).request as Node
  const shouldRetry = ({ error }: { error: Error }): boolean => !(error instanceof TimeoutError || isRefusal(error))
  return (request) => withRetry(() => ask(request), { retryCount: 1, delay: RETRY_AFTER, shouldRetry })
}

function isRefusal(error: unknown): boolean {
  const { details, message, data } = error as { details?: string; message?: string; data?: unknown }
  // viem's whole message quotes the request, and a wallet may keep the node's words in `data`.
  return REFUSED.test(error instanceof BaseError ? `${details}` : `${message} ${JSON.stringify(data)}`)
}

/** What is wrong with a node, to follow its name. The error's own message is left out: its URL may hold a key. */
export function troubleIn(error: unknown): string {
  const { code = 0, status = 0, details = '' } = error as { code?: number; status?: number; details?: string }
  if (THROTTLED.includes(code) || THROTTLED.includes(status) || /rate.?limit|too many requests/i.test(details))
    return 'is getting too many requests'
  return code || status ? `answers with error ${code || status}` : 'does not answer'
}

/** Asks the node that the owner chose, then the network's own, then the wallet's, until one of them answers. */
export async function askNodes({ config, walletNode, failed }: Reader, request: EIP1193Parameters): Promise<unknown> {
  const isLocal = config.chainId === Chains.local.id
  const chosen = (await Stored.get('nodes'))?.[config.chainId]
  const nodes: [name: string, node: Node | undefined][] = [
    ['Your node', chosen ? nodeAt(chosen) : undefined],
    [isLocal ? 'The practice chain' : `${Chains.find(config.chainId)?.name}'s public node`, nodeAt(config.rpcUrl)],
    // Any developer's chain has the practice chain's id, so there the wallet's node may be a different chain.
    ["Your wallet's node", isLocal ? undefined : walletNode],
  ]
  if (failed) nodes.sort(([one], [other]) => Number(failed.has(one)) - Number(failed.has(other)))
  const troubles: string[] = []
  for (const [name, node] of nodes) {
    if (!node) continue
    try {
      return await node(request)
    } catch (error) {
      if (error instanceof BursarError || isRefusal(error)) throw error
      failed?.add(name)
      troubles.push(`${name} ${troubleIn(error)}.`)
    }
  }
  const advice = isLocal ? 'Check that it is running.' : 'Try again soon, or use another node.'
  throw new BursarError('CHAIN_OFFLINE', [...troubles, advice].join(' '))
}
