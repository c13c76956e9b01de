import { encodeEventTopics, type PublicClient } from 'viem'
import { entryPoint08Abi, entryPoint08Address } from 'viem/account-abstraction'
import { lookup } from './direct.ts'
import { reader, SPAN } from './indexer/logs.ts'
import { outcomeIn } from './sponsored/outcome.ts'
import type { Head, Transport } from './transport.ts'

/** The part of a transport that is needed to find out what became of its attempts. */
export type AttemptLookup = Pick<Transport, 'lane' | 'lookup'>

/** Follows the attempts of a transport that is no longer in use, by the chain alone: its key or bundler may be gone. */
export function lookupFor(client: PublicClient, lane: string, head: Head): AttemptLookup {
  if (lane.startsWith('direct:')) return { lane, lookup: (hash) => lookup(client, hash) }
  const read = reader(client)
  return {
    lane,
    async lookup(userOpHash) {
      const topics = encodeEventTopics({ abi: entryPoint08Abi, eventName: 'UserOperationEvent', args: { userOpHash } })
      const [log] = await read(
        { address: entryPoint08Address, topics },
        Math.max(0, head.number - SPAN + 1),
        head.number,
      )
      return log ? outcomeIn(await client.getTransactionReceipt({ hash: log.txHash }), userOpHash) : null
    },
  }
}
