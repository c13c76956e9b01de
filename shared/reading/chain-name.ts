import * as Chains from '../chains.ts'
import { BursarError } from '../errors.ts'

/** Chains that people paste addresses from: id, name and EIP-3770 prefix. */
const KNOWN: [id: number, name: string, prefix: string][] = [
  [1, 'Ethereum', 'eth'],
  [10, 'Optimism', 'oeth'],
  [56, 'BNB Chain', 'bnb'],
  [100, 'Gnosis', 'gno'],
  [137, 'Polygon', 'matic'],
  [42161, 'Arbitrum', 'arb1'],
  [43114, 'Avalanche', 'avax'],
  [11155111, 'Sepolia', 'sep'],
]

function chainName(chain: number | string): string {
  if (typeof chain === 'string') return `the chain "${chain}"`
  return Chains.find(chain)?.name ?? KNOWN.find(([id]) => id === chain)?.[1] ?? `chain ${chain}`
}

/** Refuses, by name, a chain other than ours. It is given as an id, a CAIP-2 name (`eip155:1`) or a prefix (`base`). */
export function assertOurs(written: string, chainId: number): void {
  const text = written.toLowerCase().replace(/^eip155:/, '')
  const chain = /^\d+$/.test(text)
    ? Number(text)
    : ([Chains.base, Chains.baseSepolia, Chains.local].find(({ prefix }) => prefix === text)?.id ??
      KNOWN.find(([, , prefix]) => prefix === text)?.[0] ??
      text.slice(0, 30))
  if (chain !== chainId)
    throw new BursarError('WRONG_CHAIN', `That is for ${chainName(chain)}, but Bursar pays on ${chainName(chainId)}.`)
}
