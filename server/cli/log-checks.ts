import { numberToHex } from 'viem'
import { base } from '../../shared/chains.ts'
import { BursarError } from '../../shared/errors.ts'
import type { Chain } from '../chain/chain.ts'
import { failover, NodeError, unwrap } from '../chain/rpc.ts'

/** Base's own node is not meant for production, and has been seen to refuse logs. */
export function missingProvider(chainId: number, urls: readonly string[] | undefined): BursarError | undefined {
  if (chainId !== base.id || urls) return undefined
  return new BursarError(
    'NO_PROVIDER',
    "On Base, set BURSAR_RPC_URLS to a provider's node or your own. The public node cannot be relied on for logs, and without them a theft raises no alarm.",
  )
}

/** Asks each node for logs. Returns the positions of those that gave none, and a fault if every one refused. */
export async function probeLogs(
  { client, factory }: Chain,
  urls: readonly string[],
): Promise<{ failed: number[]; fault?: BursarError }> {
  // A few blocks back, since a node may be a little behind the one that gave the number.
  const block = numberToHex(Math.max(0, Number(await client.getBlockNumber()) - 10))
  const params = [{ address: factory, fromBlock: block, toBlock: block }]
  const answers = await Promise.allSettled(
    urls.map((url) => failover([url])({}).request({ method: 'eth_getLogs', params })),
  )
  const failed = answers.flatMap(({ status }, index) => (status === 'rejected' ? [index + 1] : []))
  const causes = answers.flatMap((answer) => (answer.status === 'rejected' ? [unwrap(answer.reason)] : []))
  // A node that is only busy may serve them later, and the server says that it is blind until then.
  if (causes.length < urls.length || !causes.every((cause) => cause instanceof NodeError)) return { failed }
  const message = `No RPC URL serves eth_getLogs (${causes[0]?.message}), so deposits and thefts would go unseen. Set BURSAR_RPC_URLS to a node that does.`
  return { failed, fault: new BursarError('NO_LOGS', message) }
}
