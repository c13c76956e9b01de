import { setTimeout as sleep } from 'node:timers/promises'
import { createWalletClient, erc20Abi, http, publicActions } from 'viem'
import { startProxy } from '../chaos/proxy.ts'
import { UNIT } from '../shared/money.ts'
import { SECOND } from '../shared/time.ts'
import { listen } from './events.ts'
import { BLOCK_MS, chain, mineSteadily, ruledOwner, serve } from './rig.ts'
import { alternate, percentile, type Row } from './row.ts'

const DELAY_MS = 50

/** From "pay Alice…" to the event that confirms it, beside viem's sending a transfer and waiting for its receipt. */
export const confirm: Row = async (bench) => {
  const network = await chain(bench)
  const proxy = await startProxy(network.url)
  bench.defer(proxy.stop)
  await mineSteadily(bench, network)
  const server = await serve(bench, network, 'server', { BURSAR_RPC_URLS: proxy.url })
  const owner = await ruledOwner(server)
  await network.mint(owner.address, '1000')
  const heard = await listen(bench, server.url, owner)
  const wallet = createWalletClient({
    account: owner.account,
    chain: network.client.chain,
    transport: http(proxy.url),
    pollingInterval: BLOCK_MS,
  }).extend(publicActions)
  proxy.before = () => sleep(DELAY_MS)

  // The same amount twice would be held as a repeat.
  let amount = 0
  async function chat(): Promise<void> {
    const { payments, reply } = await owner.say(`pay Alice ${++amount} USDC`)
    if (payments[0]?.verdict !== 'approve') throw new Error(`The order was not approved: ${reply}`)
    await heard('action.confirmed')
  }
  async function transfer(): Promise<void> {
    const call = { address: network.token, abi: erc20Abi, functionName: 'transfer', args: [owner.alice, UNIT] } as const
    await wallet.waitForTransactionReceipt({ hash: await wallet.writeContract({ ...call, chain: wallet.chain }) })
  }

  async function time(order: () => Promise<void>): Promise<number> {
    // Each begins at any point between two blocks, and between two of the server's polls.
    await sleep(Math.random() * SECOND)
    const start = performance.now()
    await order()
    return performance.now() - start
  }
  const series = await alternate([() => time(chat), () => time(transfer)], { rounds: 61, warmUp: 4 })
  const [ours = 0, bare = 0] = series.map((samples) => percentile(samples, 0.5))
  return { 'confirm.chatMs': ours, 'confirm.transferMs': bare, 'confirm.ratio': ours / bare }
}
