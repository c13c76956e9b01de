import { setTimeout as sleep } from 'node:timers/promises'
import type { Hex } from 'viem'
import { connectAgent } from '../server/testing/agent.ts'
import { startSeller } from '../server/testing/seller.ts'
import type { Purchase } from '../shared/api/agents.ts'
import { BLOCK_MS, chain, mineSteadily, ruledOwner, serve } from './rig.ts'
import { percentile, type Row } from './row.ts'

const PURCHASES = 15

/** What one x402 purchase costs: the vault's record of it, the seller's settlement, and the wait for the header. */
export const x402: Row = async (bench) => {
  const network = await chain(bench)
  const server = await serve(bench, network, 'server')
  const seller = await startSeller(network)
  bench.defer(async () => seller.stop())
  const agent = await connectAgent(server.url, await ruledOwner(server), { payees: [seller.payTo] })
  await mineSteadily(bench, network)

  const goods = `${seller.url}/goods/1`
  const gasOf = async (hash: Hex): Promise<number> =>
    Number((await network.client.getTransactionReceipt({ hash })).gasUsed)
  const samples = []
  for (let round = 0; round <= PURCHASES; round++) {
    const paymentRequired = (await fetch(goods)).headers.get('PAYMENT-REQUIRED')
    // Each begins at another point between two blocks.
    await sleep((round / (PURCHASES + 1)) * BLOCK_MS)
    const start = performance.now()
    const { headers, txHash, status } = await agent.post<Purchase>('/v1/x402', { paymentRequired })
    const ms = performance.now() - start
    if (!headers || !txHash) throw new Error(`The purchase is ${status}, and has no header.`)
    const receipt = (await fetch(goods, { headers })).headers.get('PAYMENT-RESPONSE')
    const { transaction } = JSON.parse(atob(receipt ?? ''))
    samples.push({ ms, record: await gasOf(txHash), settle: await gasOf(transaction) })
  }
  const steady = samples.slice(1)
  const median = (key: 'ms' | 'record' | 'settle'): number =>
    percentile(
      steady.map((sample) => sample[key]),
      0.5,
    )
  return {
    'x402.recordGas': median('record'),
    'x402.settleGas': median('settle'),
    'x402.headerMs': median('ms'),
    'x402.blocks': median('ms') / BLOCK_MS,
  }
}
