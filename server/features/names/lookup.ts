import { type Address, createClient, getAddress, isAddress, parseAbi, zeroAddress } from 'viem'
import { getCode } from 'viem/actions'
import { getEnsAddress, namehash, normalize, toCoinType } from 'viem/ens'
import { base, baseSepolia } from '../../../shared/chains.ts'
import { BursarError } from '../../../shared/errors.ts'
import { failover, unwrap } from '../../chain/rpc.ts'
import type { Context } from '../../context.ts'

/** ENS's universal resolver has the same address on Ethereum and on Sepolia. */
const UNIVERSAL_RESOLVER = '0xeeeeeeee14d718c2b47d9923deab1335e144eeee'
const REGISTRIES: Record<number, Address> = {
  [base.id]: '0xb94704422c2a1e396835a571837aa5ae53285a95',
  [baseSepolia.id]: '0x1493b2567056c2181630115660963e13a8e32735',
}
const ETHEREUM = 60n
/** The code of an ordinary account that has delegated by EIP-7702. */
const DELEGATED = '0xef0100'

const abi = parseAbi([
  'function resolver(bytes32 node) view returns (address)',
  'function addr(bytes32 node, uint256 coinType) view returns (bytes)',
])

/** Normalises a name by ENSIP-15, which refuses names that mix alphabets to look like another. */
export function normaliseName(text: string): string {
  try {
    return normalize(text.trim())
  } catch {
    throw new BursarError('INVALID_NAME', `${text} is not a valid name. It may mix alphabets to look like another.`)
  }
}

/** Basenames live on the chain that pays, so reading them takes no other node and no gateway. */
async function basename({ chain, settings }: Context, name: string): Promise<Address | undefined> {
  const registry = settings.basenamesRegistry ?? REGISTRIES[chain.id]
  if (!registry) throw new BursarError('NAMES_UNAVAILABLE', `This chain has no Basenames. Give ${name}’s address.`)
  const node = namehash(name)
  const address = await chain.client.readContract({ address: registry, abi, functionName: 'resolver', args: [node] })
  for (const coinType of address === zeroAddress ? [] : [toCoinType(chain.id), ETHEREUM]) {
    const record = await chain.client.readContract({ address, abi, functionName: 'addr', args: [node, coinType] })
    if (isAddress(record) && record !== zeroAddress) return record
  }
  return undefined
}

/** The name's address for this chain, or else its Ethereum address. A contract there may not exist on this chain. */
async function ens({ chain, settings }: Context, name: string): Promise<Address | undefined> {
  const { ensRpcUrls, ensResolver: universalResolverAddress = UNIVERSAL_RESOLVER } = settings
  if (!ensRpcUrls)
    throw new BursarError('NAMES_UNAVAILABLE', `This server is not set up for ENS names. Give ${name}’s address.`)
  // With CCIP-Read on, whoever owns a name could have the server fetch a URL of their choosing.
  const client = createClient({ transport: failover(ensRpcUrls), ccipRead: false })
  const here = await getEnsAddress(client, { name, universalResolverAddress, coinType: toCoinType(chain.id) })
  if (here && isAddress(here)) return here
  const address = await getEnsAddress(client, { name, universalResolverAddress })
  const code = address && (await getCode(client, { address }))
  if (!code || code.startsWith(DELEGATED)) return address ?? undefined
  const message = `${name} gives only a contract on Ethereum, which may not exist on Base. Ask for its address on Base.`
  throw new BursarError('NAME_NOT_FOUND', message)
}

/** Where a normalised name points. */
export async function lookUp(context: Context, name: string): Promise<Address | undefined> {
  const suffix = context.chain.id === baseSepolia.id ? '.basetest.eth' : '.base.eth'
  try {
    const address = await (name.endsWith(suffix) ? basename : ens)(context, name)
    return address && getAddress(address)
  } catch (error) {
    const cause = unwrap(error)
    if (cause instanceof BursarError) throw cause
    const message = `${name} could not be read from the chain; it may be kept off it. Give its address.`
    throw new BursarError('NAME_NOT_FOUND', message)
  }
}
