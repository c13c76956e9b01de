import { BaseError, type Chain, type Client, createClient, custom, defineChain, type Transport } from 'viem'
import type { Config } from '../../shared/api/config.ts'
import * as Chains from '../../shared/chains.ts'
import { BursarError } from '../../shared/errors.ts'
import { askNodes, type Reader } from './nodes.ts'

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

/** A client that reads the chain, never through the server. Use it with `viem/actions`. */
export function chainClient(reader: Reader): Client<Transport, Chain> {
  const transport = custom({ request: (request) => askNodes(reader, request) }, { retryCount: 0 })
  return createClient({ chain: chainOf(reader.config), transport, pollingInterval: 500 })
}

/** Throws a failed call to the chain as an error that the owner can understand. */
export function throwChainError(error: unknown): never {
  if (!(error instanceof BaseError)) throw error
  throw (
    error.walk((cause) => cause instanceof BursarError) ??
    new BursarError('REVERTED', `The chain refused this, so nothing was sent. ${error.shortMessage}`)
  )
}
