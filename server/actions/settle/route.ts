import { type Address, getAbiItem, getAddress, type Hex, pad, toEventSelector } from 'viem'
import { vaultAbi } from '../../../shared/generated/abi.ts'
import * as Money from '../../../shared/money.ts'
import type { ReadOptions } from '../../chain/indexer/logs.ts'
import type { Found, Search } from '../../chain/indexer/record.ts'
import { factoriesOf, vaultsOf } from '../../chain/vaults.ts'
import type { Core } from '../../core.ts'
import type { ChainLog } from '../../db/tables/chain.ts'
import { kindsWhere } from '../kinds/index.ts'
import { withoutProceeds } from '../kinds/trades.ts'
import { handlers } from './events.ts'
import type { Handler } from './handler.ts'
import { markMoves } from './move.ts'

/** Nodes take at most this many addresses, or alternatives for a topic, in one query. */
const MAX_PARTIES = 1000

/** A transfer of less than a cent is dust, and only so many of them count for one wallet or vault in one block. */
const DUST = Money.CENT
const MAX_DUST = 10

const AUTHORIZED = toEventSelector(getAbiItem({ abi: vaultAbi, name: 'Authorized' }))
const COLLECTED_LATER = kindsWhere(({ confirmedLater }) => confirmedLater)

/** Owners by their own address and by their vaults', in lower case. */
type Parties = Map<string, Address>

/** A block with more logs about one owner than the node will list: transfers to them, or their vault's own doings. */
export type Flood = { owner: Address; block: number; of: 'transfers' | 'vault' }

function addressIn(log: ChainLog, position: number): Address {
  return `0x${log.topics[position]?.slice(26)}`
}

export function inChunks<Item>(items: Item[]): Item[][] {
  const count = Math.ceil(items.length / MAX_PARTIES)
  return Array.from({ length: count }, (_, n) => items.slice(n * MAX_PARTIES, (n + 1) * MAX_PARTIES))
}

export function handlerOf({ chain }: Core, log: ChainLog): Handler | undefined {
  const from = log.address === chain.token ? 'token' : factoriesOf(chain).includes(log.address) ? 'factory' : 'vault'
  return handlers.find((handler) => handler.from === from && handler.topic === log.topics[0])
}

/** Finds whom a log is about. Any contract can emit a vault's events, so only those of known vaults count. */
function ownerOf(core: Core, log: ChainLog, parties: Parties): Address | undefined {
  const handler = handlerOf(core, log)
  if (!handler) return undefined
  if (handler.from === 'token') return parties.get(addressIn(log, handler.party))
  if (handler.from === 'factory') {
    const owner = getAddress(addressIn(log, 1))
    return parties.get(owner.toLowerCase()) === owner ? owner : undefined
  }
  const owner = parties.get(log.address.toLowerCase())
  return owner === log.address ? undefined : owner
}

/**
 * Leaves out transfers of nothing, and dust past the first few. Scammers send them by the thousand. The last that is
 * kept carries the sum of the rest, so that statements still add up.
 */
function withoutDust(found: Found[], token: Address): Found[] {
  const kept = new Map<string, ChainLog[]>()
  return found.filter(({ log }) => {
    if (log.address !== token || log.data === '0x' || BigInt(log.data) >= DUST) return true
    if (BigInt(log.data) === 0n) return false
    const place = `${addressIn(log, 2)}:${log.block}`
    const earlier = kept.get(place) ?? []
    const last = earlier[MAX_DUST - 1]
    if (last) last.moreDust = Money.format(Money.from(last.moreDust ?? '0') + BigInt(log.data))
    else kept.set(place, [...earlier, log])
    return !last
  })
}

/** The owners from whose vaults a seller may collect: one has a purchase open, or logs that a reorg may have changed. */
async function withPurchases({ db: { sql } }: Core, from: number): Promise<Address[]> {
  const rows = await sql
    .selectFrom('actions')
    .select('owner')
    .where('status', '=', 'submitted')
    .where('kind', 'in', COLLECTED_LATER)
    .union(sql.selectFrom('logs').select('owner').where('orphaned', 'in', [0, 1]).where('block', '>=', from))
    .execute()
  return rows.map(({ owner }) => owner)
}

/** Finds the logs of every owner who has signed in. Each query names its parties, so strangers' logs are never read. */
export async function find(core: Core, { from, query }: Search): Promise<{ found: Found[]; floods: Flood[] }> {
  const { token } = core.chain
  const factories = factoriesOf(core.chain)
  const owners = await core.db.sql.selectFrom('owners').select(['address', 'vault']).execute()
  const found: Found[] = []
  const floods: Flood[] = []
  if (owners.length === 0) return { found, floods }
  const parties: Parties = new Map(owners.map(({ address }) => [address.toLowerCase(), address]))
  const vaults = new Map<Address, Address[]>()

  /** An owner who has a vault is followed at the address of each version, so that a move is read whole. */
  function follow(owner: Address): Address[] {
    const addresses = vaultsOf(core.chain, owner)
    vaults.set(owner, addresses)
    for (const address of addresses) parties.set(address.toLowerCase(), owner)
    return addresses
  }
  for (const { address, vault } of owners) if (vault) follow(address)

  /** Keeps the logs that concern an owner. Returns the vaults that they are the first to tell of. */
  function sift(logs: ChainLog[]): Address[] {
    const created: Address[] = []
    for (const log of logs) {
      const owner = ownerOf(core, log, parties)
      if (!owner) continue
      found.push({ owner, log })
      if (factories.includes(log.address) && !vaults.has(owner)) created.push(...follow(owner))
    }
    return created
  }

  async function readContracts(addresses: Address[]): Promise<void> {
    const topics = [handlers.flatMap(({ from, topic }) => (from === 'token' ? [] : [topic]))]
    for (const address of inChunks(addresses))
      await readContracts(sift(await query({ address, topics }, skipping('vault'))))
  }

  /** One party's flood must not stop the indexer for everybody, so it is noted and passed over. */
  function skipping(of: Flood['of']): ReadOptions {
    return {
      onFlood(party, block) {
        const owner = parties.get(`0x${party.slice(-40).toLowerCase()}`)
        if (owner) floods.push({ owner, block, of })
      },
    }
  }

  /** Reads the token's events that have one of these addresses in that topic. */
  async function readToken(party: 1 | 2, addresses: string[]): Promise<void> {
    const events = handlers.flatMap((one) => (one.from === 'token' && one.party === party ? [one.topic] : []))
    for (const among of inChunks(addresses.map((address) => pad(address.toLowerCase() as Hex)))) {
      const topics = party === 1 ? [events, among] : [events, null, among]
      sift(await query({ address: token, topics }, skipping(party === 1 ? 'vault' : 'transfers')))
    }
  }

  const known = [...parties.keys()]
  const buyers = new Set(await withPurchases(core, from))
  const vaultsOfAll = (some: Iterable<Address>): Address[] => [...some].flatMap((owner) => vaults.get(owner) ?? [])
  const contracts = [...factories, ...vaultsOfAll(vaults.keys())]
  await Promise.all([readContracts(contracts), readToken(1, vaultsOfAll(buyers)), readToken(2, known)])

  // The range may also hold a new vault's first deposit, or the whole of a purchase.
  const newBuyers = found.filter(({ owner, log }) => log.topics[0] === AUTHORIZED && !buyers.has(owner))
  await readToken(1, vaultsOfAll(new Set(newBuyers.map(({ owner }) => owner))))
  await readToken(2, [...parties.keys()].slice(known.length))
  found.sort(({ log: a }, { log: b }) => a.block - b.block || a.logIndex - b.logIndex)
  markMoves(found)
  return { found: withoutDust(withoutProceeds(found, token), token), floods }
}
