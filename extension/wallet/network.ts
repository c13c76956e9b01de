import {
  BaseError,
  type Chain,
  type Client,
  createClient,
  defineChain,
  HttpRequestError,
  http,
  TimeoutError,
  type Transport,
} from 'viem'
import type { Config } from '../../shared/api/config.ts'
import * as Chains from '../../shared/chains.ts'
import { BursarError } from '../../shared/errors.ts'

export function chainOf({ chainId, rpcUrl }: Config): Chain {
  const network = Chains.find(chainId)
  return defineChain({
    id: chainId,
    name: network?.name ?? `Chain ${chainId}`,
    nativeCurrency: { name: 'Ether', symbol: 'ETH', decimals: 18 },
    rpcUrls: { default: { http: [rpcUrl] } },
    blockExplorers: network?.explorer ? { default: { name: 'Basescan', url: network.explorer } } : undefined,
  })
}

/** A client that reads the chain directly, not through the server or the wallet. Use it with `viem/actions`. */
export function chainClient(config: Config): Client<Transport, Chain> {
  const transport = http(config.rpcUrl, { batch: { batchSize: 10 }, retryCount: 1 })
  return createClient({ chain: chainOf(config), transport, pollingInterval: 500 })
}

/** Throws a failed call to the chain as an error that the owner can understand. */
export function throwChainError(error: unknown): never {
  if (!(error instanceof BaseError)) throw error
  if (error.walk((cause) => cause instanceof HttpRequestError || cause instanceof TimeoutError))
    throw new BursarError('CHAIN_OFFLINE', 'The chain does not answer. Check your connection.')
  throw new BursarError('REVERTED', `The chain refused this, so nothing was sent. ${error.shortMessage}`)
}
