import { encodeEventTopics, type Hex } from 'viem'
import { entryPoint08Abi, entryPoint08Address } from 'viem/account-abstraction'
import { HOUR, MINUTE } from '../../shared/time.ts'
import type { Chain } from './chain.ts'
import { lookup } from './direct.ts'
import { reader } from './indexer/logs.ts'
import { outcomeIn } from './sponsored/outcome.ts'
import type { Head, Transport } from './transport.ts'

/** How far back a user operation is looked for at first. Each later search overlaps the last, in case of a reorg. */
const LOOK_BACK = HOUR + 10 * MINUTE
const OVERLAP = 4 * MINUTE

/** The part of a transport that is needed to find out what became of its attempts. */
export type AttemptLookup = Pick<Transport, 'lane' | 'lookup'>

/** Follows the attempts of transports that are no longer in use, by the chain alone: a key or bundler may be gone. */
export function earlierLanes({ client, pace }: Chain): (lane: string, head: Head) => AttemptLookup {
  const { read } = reader(client)
  const searched = new Map<Hex, number>()
  return (lane, head) => ({
    lane,
    async lookup(hash) {
      if (lane.startsWith('direct:')) return lookup(client, hash)
      const args = { userOpHash: hash }
      const topics = encodeEventTopics({ abi: entryPoint08Abi, eventName: 'UserOperationEvent', args })
      const from = searched.get(hash) ?? head.number - pace.blocksIn(LOOK_BACK)
      const [log] = await read({ address: entryPoint08Address, topics }, Math.max(0, from), head.number)
      searched.set(hash, (log?.block ?? head.number) - pace.blocksIn(OVERLAP))
      return log ? outcomeIn(await client.getTransactionReceipt({ hash: log.txHash }), hash) : null
    },
  })
}
