import * as Chains from '../chains.ts'
import { BursarError } from '../errors.ts'
import * as Name from './name.ts'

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

/**
 * Refuses a table's cell that leaves our chain out. It may name one chain, list several ("1 10 8453",
 * "Ethereum, Base"), or stand for all ("All Network").
 */
export function assertListed(cell: string, chainId: number): void {
  if (/^(?:all|any)(?: (?:evm )?(?:network|chain)s?)?$/i.test(cell)) return
  const listed = cell.split(/[,;|/]|(?<=\d)\s+(?=\d)/).map((part) => readChain(part.trim()))
  if (!listed.includes(`${chainId}`)) assertOurs(readChain(cell), chainId)
}

/** A chain's id, also as a spreadsheet dresses up a number ("8,453", "8453.00"), or its name. */
function readChain(cell: string): string {
  const words = chainWords(cell)
  const named = [Chains.base, Chains.baseSepolia].find(({ name }) => Name.key(name) === words)
  if (named) return `${named.id}`
  const whole = cell.replace(/[.,]0{1,2}$/, '')
  return /^\d+(?:[\s,.'’]\d{3})*$/.test(whole) ? whole.replace(/\D/g, '') : cell
}

/** Whether a cell is the name of a well-known chain. */
export function isName(cell: string): boolean {
  const words = chainWords(cell)
  const names = [Chains.base.name, Chains.baseSepolia.name, 'Mainnet', 'Arbitrum One', ...KNOWN.map(([, name]) => name)]
  return names.some((name) => chainWords(name) === words)
}

function chainWords(cell: string): string {
  return Name.key(cell.replace(/[-_]/g, ' ')).replace(/ (?:mainnet|testnet|network|chain)$/, '')
}
