import {
  type Address,
  formatLog,
  getAddress,
  keccak256,
  type Log,
  type LogTopic,
  numberToHex,
  type PublicClient,
  stringToHex,
} from 'viem'
import type { ChainLog } from '../../db/tables/chain.ts'
import { NodeError, unwrap } from '../rpc.ts'

export type Filter = { address?: Address; topics: LogTopic[] }

/** The most blocks that are asked for at once. */
export const SPAN = 2000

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

/** Providers cap ranges and results, and word the refusal differently. So any refused range is halved and retried. */
export function reader(client: PublicClient): (filter: Filter, from: number, to: number) => Promise<ChainLog[]> {
  let span = SPAN
  let streak = 0
  return async (filter, from, to) => {
    const pages: Log[][] = []
    for (let start = from; start <= to; ) {
      const size = Math.min(span, to - start + 1)
      const range = { fromBlock: numberToHex(start), toBlock: numberToHex(start + size - 1) }
      try {
        const logs = await client.request({ method: 'eth_getLogs', params: [{ ...filter, ...range }] })
        pages.push(logs.map((log) => formatLog(log)))
        start += size
        if (size === span && ++streak % 16 === 0) span = Math.min(SPAN, 2 * span)
      } catch (error) {
        if (size > 1) span = Math.ceil(size / 2)
        if (size === 1 || !(unwrap(error) instanceof NodeError)) throw error
      }
    }
    return identify(pages.flat())
  }
}
