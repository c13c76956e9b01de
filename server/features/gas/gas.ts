import { type Address, formatEther } from 'viem'
import type { Gas } from '../../../shared/api/gas.ts'
import { left } from '../../../shared/money.ts'
import { newest } from '../../chain/blocks.ts'
import * as Calls from '../../chain/calls.ts'
import type { Transport } from '../../chain/transport.ts'
import type { Core } from '../../core.ts'
import { scope } from '../../journal/journal.ts'

/** The gas that a payment to a new payee uses, and the limit that must be covered before it is signed. */
const PAYMENT = {
  direct: { uses: 100_000n, limit: 300_000n },
  sponsored: { uses: 230_000n, limit: 460_000n },
}

/** The size of a signed payment. */
const PAYMENT_BYTES = 250

/** In wei, and `price` and `cap` for each unit of gas. */
type GasFunds = { funds: bigint | null; budget: bigint; price: bigint; cap: bigint }

/** What is left to pay for an owner's calls, and at what rate. */
export async function gasFundsOf(core: Core, transport: Transport, owner: Address): Promise<GasFunds> {
  const [head, funds] = await Promise.all([newest(core.chain.client), transport.funds(), transport.refresh?.()])
  const { maxFeePerGas, maxPriorityFeePerGas } = await transport.fees(head)
  const budget = left(core.chain.gasBudget, (await Calls.gasSpent(scope(core, owner))).all)
  return { funds, budget, price: head.baseFee + maxPriorityFeePerGas, cap: maxFeePerGas }
}

export async function gas(core: Core, owner: Address): Promise<Gas> {
  const { transport, gasBudget } = core.chain
  const amount = formatEther(gasBudget)
  if (!transport)
    return { payer: 'nobody', funds: null, budget: { amount, left: amount, payments: 0 }, perPayment: '0' }

  const { mode, payer } = transport
  const { funds, budget, price, cap } = await gasFundsOf(core, transport, owner)
  const l1Fee = transport.l1Fee?.(PAYMENT_BYTES) ?? 0n
  const cost = PAYMENT[mode].uses * price + l1Fee || 1n
  const cover = PAYMENT[mode].limit * cap + 2n * l1Fee
  const buys = (wei: bigint): { left: string; payments: number } => ({
    left: formatEther(wei),
    payments: wei < cover ? 0 : Math.min(Number((wei - cover) / cost) + 1, Number.MAX_SAFE_INTEGER),
  })
  return {
    payer: mode === 'direct' ? 'agent' : payer ? 'paymaster' : 'sponsor',
    funds: payer && funds !== null ? { address: payer, ...buys(funds) } : null,
    budget: { amount, ...buys(budget) },
    perPayment: formatEther(cost),
  }
}
