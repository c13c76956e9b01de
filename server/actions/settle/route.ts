import { type Address, getAddress, type Hex, pad } from 'viem'
import type { Filter } from '../../chain/indexer/logs.ts'
import type { Found } from '../../chain/indexer/record.ts'
import type { Core } from '../../core.ts'
import type { ChainLog } from '../../db/tables/chain.ts'
import { withoutProceeds } from '../kinds/trades.ts'
import { handlers } from './events.ts'
import type { Handler } from './handler.ts'

/** Nodes take at most this many alternatives for a topic. With more addresses, the token's logs are filtered here. */
const MAX_TOPICS = 1000

/** Owners by their own address and by their vault's, in lower case. */
type Parties = Map<string, Address>

function addressIn(log: ChainLog, position: number): string {
  return `0x${log.topics[position]?.slice(26)}`
}

export function handlerOf({ chain }: Core, log: ChainLog): Handler | undefined {
  const from = log.address === chain.token ? 'token' : log.address === chain.factory ? 'factory' : 'vault'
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

/** Finds the logs of every owner who has signed in, with a number of queries that does not depend on how many. */
export async function find(core: Core, query: (filter: Filter) => Promise<ChainLog[]>): Promise<Found[]> {
  const owners = await core.db.sql.selectFrom('owners').select(['address', 'vault']).execute()
  if (owners.length === 0) return []
  const parties: Parties = new Map(owners.map(({ address }) => [address.toLowerCase(), address]))
  for (const { address, vault } of owners) if (vault) parties.set(vault.toLowerCase(), address)

  const found: Found[] = []
  const sift = (logs: ChainLog[]): void => {
    for (const log of logs) {
      const owner = ownerOf(core, log, parties)
      if (!owner) continue
      found.push({ owner, log })
      if (log.address === core.chain.factory) parties.set(addressIn(log, 2), owner)
    }
  }
  sift(await query({ topics: [handlers.flatMap(({ from, topic }) => (from === 'token' ? [] : [topic]))] }))

  const among = parties.size > MAX_TOPICS ? null : [...parties.keys()].map((address) => pad(address as Hex))
  for (const handler of handlers) {
    if (handler.from !== 'token') continue
    const topics = handler.party === 1 ? [handler.topic, among] : [handler.topic, null, among]
    sift(await query({ address: core.chain.token, topics }))
  }
  return withoutProceeds(found, core.chain.token)
}
