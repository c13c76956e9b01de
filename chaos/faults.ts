import { type Hex, numberToHex, zeroHash } from 'viem'

export type Request = { id: number; method: string; params: unknown[] }
export type Reply = { result?: unknown; error?: { code: number; message: string; data?: unknown } }

/** A JSON-RPC reply, a bare HTTP status, or a connection that is cut. */
export type Answer = Reply | number | 'cut'

/** Asks the node behind the proxy. */
export type Upstream = (method: string, params: unknown[]) => Promise<Reply>

export type Fault = {
  applies(request: Request): boolean
  answer(request: Request, upstream: Upstream): Promise<Answer>
}

/** How far behind the lagging replica is, and the widest range that the capped provider serves. */
const LAG = 2
const RANGE = 4

type Range = { fromBlock: Hex; toBlock: Hex }

const any = (): boolean => true
export const isBroadcast = ({ method }: Request): boolean => /^eth_send(RawTransaction|UserOperation)$/.test(method)
const asksForReceipt = ({ method }: Request): boolean => /^eth_get(Transaction|UserOperation)Receipt$/.test(method)

/** The node takes the broadcast, and the caller hears something else. */
function accepted(answer: Answer): Fault {
  return { applies: isBroadcast, answer: ({ method, params }, upstream) => upstream(method, params).then(() => answer) }
}

/** Answers as a node that has not yet seen the newest blocks, and like some, does not say so for logs. */
async function lagging({ method, params }: Request, upstream: Upstream): Promise<Answer> {
  const top = Math.max(0, Number((await upstream('eth_blockNumber', [])).result) - LAG)
  if (method.endsWith('Receipt')) return { result: null }
  if (method === 'eth_getLogs') {
    const reply = await upstream(method, params)
    if (!Array.isArray(reply.result)) return reply
    return { result: reply.result.filter((log) => Number(log.blockNumber) <= top) }
  }
  const at = method === 'eth_getBlockByNumber' ? 0 : 1
  if (Number(params[at]) > top)
    return at === 0 ? { result: null } : { error: { code: -32000, message: 'header not found' } }
  return upstream(method, params[at] === 'latest' ? params.with(at, numberToHex(top)) : params)
}

/** What real providers do. */
export const faults = {
  'HTTP 429': { applies: any, answer: async () => 429 },
  'HTTP 5xx': { applies: any, answer: async ({ id }) => 500 + (id % 4) },
  'rate limit in HTTP 200': {
    applies: any,
    answer: async () => ({ error: { code: -32016, message: 'over rate limit' } }),
  },
  'reply lost': accepted('cut'),
  'already known': accepted({ error: { code: -32000, message: 'already known' } }),
  'nonce too low': accepted({ error: { code: -32000, message: 'nonce too low' } }),
  'broadcast dropped': { applies: isBroadcast, answer: async () => ({ result: zeroHash }) },
  'lagging replica': {
    applies: (request) =>
      asksForReceipt(request) ||
      /^eth_(getLogs|getBlockByNumber|getTransactionCount|getBalance|call)$/.test(request.method),
    answer: lagging,
  },
  'receipt before its block': {
    applies: ({ method }) => method === 'eth_getTransactionReceipt',
    async answer({ method, params }, upstream) {
      const reply = await upstream(method, params)
      // A preconfirmation: no block hash yet, and an outcome that the block need not keep.
      return reply.result ? { result: { ...reply.result, blockHash: zeroHash, status: '0x0', logs: [] } } : reply
    },
  },
  'log range capped': {
    applies({ method, params: [range] }) {
      return method === 'eth_getLogs' && Number((range as Range).toBlock) - Number((range as Range).fromBlock) >= RANGE
    },
    answer: async () => ({ error: { code: -32602, message: `eth_getLogs is limited to a range of ${RANGE}` } }),
  },
} satisfies Record<string, Fault>

export type FaultName = keyof typeof faults
