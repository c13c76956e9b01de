import { numberToHex } from 'viem'
import { SECOND } from '../shared/time.ts'
import type { Fault } from './faults.ts'

// Ways in which a provider behaves for good, to give to a proxy as its `serves`.

type Serves = Fault['answer']

/** As Base's public node has been seen to. */
export const refusingLogs: Serves = async ({ method, params }, upstream) =>
  method === 'eth_getLogs' ? { error: { code: -32011, message: 'no backend is healthy' } } : upstream(method, params)

/** A node that has stopped at a block. It takes transactions and loses them, and has no logs for later blocks. */
export function stuckAt(block: number): Serves {
  return async ({ method, params }, upstream) => {
    if (method === 'eth_blockNumber') return { result: numberToHex(block) }
    if (method === 'eth_sendRawTransaction') return { result: numberToHex(0, { size: 32 }) }
    const then = params.map((param) => (param === 'latest' || param === 'pending' ? numberToHex(block) : param))
    const reply = await upstream(method, then)
    if (method !== 'eth_getLogs' || !Array.isArray(reply.result)) return reply
    return { result: reply.result.filter((log) => Number(log.blockNumber) <= block) }
  }
}

type Limits = { blocks?: number; results?: number; perSecond?: number }

/** A provider with a cap on a log query's blocks and results, and on the requests in any second. */
export function limitedTo({ blocks = Infinity, results = Infinity, perSecond = Infinity }: Limits): Serves {
  let served: number[] = []
  return async ({ method, params }, upstream) => {
    served = served.filter((at) => performance.now() - at < SECOND)
    if (served.length >= perSecond) return { error: { code: -32016, message: 'over rate limit' } }
    served.push(performance.now())
    if (method !== 'eth_getLogs') return upstream(method, params)
    const { fromBlock, toBlock } = params[0] as Record<string, string>
    if (Number(toBlock) - Number(fromBlock) >= blocks)
      return { error: { code: -32602, message: `query exceeds max block range ${blocks}` } }
    const reply = await upstream(method, params)
    const tooMany = Array.isArray(reply.result) && reply.result.length > results
    return tooMany ? { error: { code: -32005, message: `query returned more than ${results} results` } } : reply
  }
}
