import {
  type Address,
  formatLog,
  getAddress,
  type Hex,
  keccak256,
  type Log,
  type LogTopic,
  numberToHex,
  type PublicClient,
  pad,
  stringToHex,
} from 'viem'
import type { ChainLog } from '../../db/tables/chain.ts'
import { CAPPED, ChainUnavailableError, NodeError, unwrap } from '../rpc.ts'

export type Filter = { address?: Address | Address[]; topics: LogTopic[] }

/** The most blocks that are asked for at once. */
const SPAN = 2000
/** A range of up to this many blocks is not blamed for a query that got no answer. */
const SMALL = 10
/** How often a block must be refused, with no word of a cap, to count as flooded. A node may just fail now and then. */
const REFUSALS = 10

/** Gives each log a key. It needs whole transactions' logs in order, since equal logs are told apart by counting. */
export function identify(logs: Log[]): ChainLog[] {
  const counts = new Map<string, number>()
  return logs.flatMap((log) => {
    const { data, transactionHash: txHash, logIndex, blockNumber, blockHash, blockTimestamp } = log
    const [topic, ...rest] = log.topics
    if (!topic || !txHash || !blockHash || blockNumber === null || logIndex === null || log.removed) return []
    const content = [txHash, log.address, topic, ...rest, data].join().toLowerCase()
    const count = counts.get(content) ?? 0
    counts.set(content, count + 1)
    const key = keccak256(stringToHex(`${content},${count}`))
    const where = { txHash, logIndex, block: Number(blockNumber), blockHash }
    const at = blockTimestamp ? Number(blockTimestamp) * 1000 : null
    return [{ key, address: getAddress(log.address), topics: [topic, ...rest], data, ...where, at }]
  })
}

/** A node that lacks a block refuses its logs too, however few they are. */
const LAGGING = /(header|block) not found|unknown block|beyond .*head/i

/** Reads logs. Providers cap ranges and results, and word the refusal differently, so it goes by what they do. */
export type Reader = {
  read(filter: Filter, from: number, to: number, options?: ReadOptions): Promise<ChainLog[]>
  /** How many blocks the node has lately served at once. */
  span(): number
}

export type ReadOptions = {
  /** Is told when one block has more logs for a single party than the node will give. They are then left out. */
  onFlood?: ((party: Hex, block: number) => void) | undefined
}

/** Halves a refused range. If a single block is too much, it halves the filter's list of parties. */
export function reader(client: PublicClient): Reader {
  let span = SPAN
  let streak = 0

  async function ask(filter: Filter, from: number, to: number): Promise<Log[] | NodeError> {
    try {
      const range = { fromBlock: numberToHex(from), toBlock: numberToHex(to) }
      const logs = await client.request({ method: 'eth_getLogs', params: [{ ...filter, ...range }] })
      return logs.map((log) => formatLog(log))
    } catch (error) {
      const cause = unwrap(error)
      if (cause instanceof NodeError && !LAGGING.test(cause.message)) return cause
      throw error
    }
  }

  /** Reads a block that was refused. The parties are the list in the filter's last topic, or else its addresses. */
  async function readCrowded(filter: Filter, block: number, options: ReadOptions): Promise<Log[]> {
    const last = filter.topics.length - 1
    const parties = [(last > 0 ? filter.topics[last] : filter.address) ?? []].flat()
    const only = (some: Hex[]): Filter =>
      last > 0 ? { ...filter, topics: filter.topics.with(last, some) } : { ...filter, address: some }

    async function among(some: Hex[]): Promise<Log[]> {
      const logs = await ask(only(some), block, block)
      if (Array.isArray(logs)) return logs
      // Unless the node answers the same question about nobody, it is not the number of logs that it minds.
      const nobody = only([pad('0x00f100d0', { size: last > 0 ? 32 : 20 })])
      if (!Array.isArray(await ask(nobody, block, block))) throw logs
      const half = Math.ceil(some.length / 2)
      if (some.length > 1) return [...(await among(some.slice(0, half))), ...(await among(some.slice(half)))]
      if (!some[0] || !options.onFlood) throw logs
      for (let refusals = 0; refusals < REFUSALS; refusals++) {
        const again = await ask(only(some), block, block)
        if (Array.isArray(again)) return again
        if (CAPPED.test(again.message)) break
        if (!Array.isArray(await ask(nobody, block, block))) throw again
      }
      options.onFlood(some[0], block)
      return []
    }
    return among(parties)
  }

  return {
    span: () => span,
    async read(filter, from, to, options = {}) {
      const before = span
      const pages: Log[][] = []
      for (let start = from; start <= to; ) {
        const size = Math.min(span, to - start + 1)
        const logs = await ask(filter, start, start + size - 1).catch((error) => {
          // A query that is too heavy may only time out, so the next try is smaller.
          const cause = unwrap(error)
          const unanswered = cause instanceof ChainUnavailableError && !cause.throttled
          if (unanswered && size > SMALL) span = Math.min(span, Math.ceil(size / 2))
          throw error
        })
        if (Array.isArray(logs)) {
          pages.push(logs)
          start += size
          if (size === span && ++streak % 16 === 0) span = Math.min(SPAN, 2 * span)
        } else if (size > 1) span = Math.ceil(size / 2)
        else {
          // The range was not the trouble.
          span = before
          pages.push(await readCrowded(filter, start++, options))
        }
      }
      return identify(pages.flat())
    },
  }
}
