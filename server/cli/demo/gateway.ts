import { request } from 'node:http'
import { text } from 'node:stream/consumers'
import { Hono } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import { cors } from 'hono/cors'
import { z } from 'zod'
import { aliases, isLoopback } from '../../origin.ts'

const MAX_BYTES = 2 * 1024 * 1024

const Call = z.object({ id: z.union([z.string(), z.number()]).nullish(), method: z.string() })

/** What a public node offers: reading, and sending what is already signed. */
const PUBLIC =
  /^(net_\w+|web3_clientVersion|eth_(get\w+|new\w*Filter|uninstallFilter|blockNumber|blobBaseFee|call|chainId|createAccessList|estimateGas|feeHistory|gasPrice|maxPriorityFeePerGas|sendRawTransaction|sendRawTransactionSync|simulateV1|syncing))$/

function rpcError(code: number, message: string, id: unknown = null): object {
  return { jsonrpc: '2.0', id, error: { code, message } }
}

/** Uses `node:http`, because `fetch` refuses the node's port, as browsers do. */
function forward(url: string, body: string): Promise<string> {
  return new Promise((resolve, reject) => {
    request(url, { method: 'POST', headers: { 'Content-Type': 'application/json' } }, (reply) => resolve(text(reply)))
      .on('error', reject)
      .end(body)
  })
}

/**
 * The only way to the demo's chain. A script, which sends no `Origin`, may call anything. Extensions and the demo's own
 * pages get a public node's methods. Other websites get nothing.
 */
export function gateway({ origin, node }: { origin: string; node: string }): Hono {
  const ours = aliases(origin)
  const isWelcome = (from: string): boolean => ours.includes(from) || /^(chrome|moz|safari-web)-extension:/.test(from)

  return new Hono()
    .onError((_, c) => c.json(rpcError(-32603, 'The practice chain is unavailable. Start the demo again.'), 502))
    .use(async (c, next) => {
      const from = c.req.header('Origin')
      if (isLoopback(c.req.url) && (from === undefined || isWelcome(from))) return next()
      return c.json(rpcError(-32600, 'Websites cannot use the practice chain.'), 403)
    })
    .use(cors({ origin: (from) => from, allowMethods: ['POST'] }))
    .post(
      '*',
      bodyLimit({ maxSize: MAX_BYTES, onError: (c) => c.json(rpcError(-32600, 'Too large.'), 413) }),
      async (c) => {
        if (!c.req.header('Content-Type')?.toLowerCase().startsWith('application/json'))
          return c.json(rpcError(-32600, 'Send JSON-RPC as application/json.'), 415)
        let body = await c.req.text()
        if (c.req.header('Origin') !== undefined) {
          const sent: unknown = await c.req.json().catch(() => undefined)
          const calls = z.array(Call).safeParse([sent].flat()).data
          if (!calls) return c.json(rpcError(-32700, 'That is not a JSON-RPC request.'), 400)
          const barred = calls.find(({ method }) => !PUBLIC.test(method))
          if (barred) return c.json(rpcError(-32601, `${barred.method} is for local scripts only.`, barred.id))
          // The node gets exactly what was checked, whatever it would make of a repeated key.
          body = JSON.stringify(sent)
        }
        return c.body(await forward(node, body), 200, { 'Content-Type': 'application/json' })
      },
    )
    .all('*', (c) => c.json(rpcError(-32600, 'Send JSON-RPC by POST.'), 405))
}
