import {
  type Address,
  type Hex,
  isHex,
  keccak256,
  numberToHex,
  type PublicClient,
  size,
  TransactionReceiptNotFoundError,
} from 'viem'
import { MINUTE } from '../../shared/time.ts'
import { createL1Fee } from './l1-fee.ts'
import { NodeError, unwrap } from './rpc.ts'
import { type Message, type Outcome, type TransportFactory, WouldRevertError } from './transport.ts'

/** How many unmined transactions Base's nodes take from an account that has delegated by EIP-7702. */
const DELEGATED_CAPACITY = 4

/** The gas that a message needs, with room to spare. */
export async function estimate(client: PublicClient, from: Address, { to, data }: Message): Promise<number> {
  try {
    const gas = await client.request({ method: 'eth_estimateGas', params: [{ from, to, data }] })
    return Math.ceil(Number(gas) * 1.3)
  } catch (error) {
    const cause = unwrap(error)
    if (!(cause instanceof NodeError) || !/revert/i.test(cause.message)) throw cause
    throw new WouldRevertError(isHex(cause.data) ? cause.data : undefined)
  }
}

/** What a call reverts with at the end of a block. Undefined if it does not, or if no node can say. */
export async function revertOf(
  client: PublicClient,
  call: { from: Address; to: Address | null; data: Hex },
  block: bigint | number,
): Promise<Hex | undefined> {
  try {
    await client.request({ method: 'eth_call', params: [call, numberToHex(block)] })
  } catch (error) {
    const cause = unwrap(error)
    if (cause instanceof NodeError && isHex(cause.data)) return cause.data
  }
  return undefined
}

/** A receipt does not say why it reverted, so this runs the transaction again. */
async function replay(client: PublicClient, hash: Hex, block: bigint): Promise<Hex | undefined> {
  const sent = await client.getTransaction({ hash }).catch(() => undefined)
  return sent && revertOf(client, { from: sent.from, to: sent.to, data: sent.input }, block)
}

export async function lookup(client: PublicClient, hash: Hex): Promise<Outcome | null> {
  try {
    const receipt = await client.getTransactionReceipt({ hash })
    // Base also charges for posting the transaction to Ethereum.
    const posting = 'l1Fee' in receipt && isHex(receipt.l1Fee) ? BigInt(receipt.l1Fee) : 0n
    return {
      txHash: hash,
      block: Number(receipt.blockNumber),
      blockHash: receipt.blockHash,
      success: receipt.status === 'success',
      cost: receipt.gasUsed * receipt.effectiveGasPrice + posting,
      logs: receipt.logs,
      revert: receipt.status === 'success' ? undefined : await replay(client, hash, receipt.blockNumber),
    }
  } catch (error) {
    if (error instanceof TransactionReceiptNotFoundError) return null
    throw error
  }
}

/** Sends the agent's own transactions, paid for with its own ETH. */
export const direct: TransportFactory = ({ account, client, chainId }) => {
  const { address } = account
  const l1Fee = createL1Fee(client)
  let delegated = false
  let refreshedAt = Number.NEGATIVE_INFINITY

  async function readDelegation(): Promise<void> {
    delegated = (await client.getCode({ address })) !== undefined
  }

  return {
    mode: 'direct',
    agent: address,
    payer: address,
    lane: `direct:${address}`,
    // An agent that has ever sent in sponsored mode is still delegated.
    get capacity() {
      return delegated ? DELEGATED_CAPACITY : 256
    },
    async refresh() {
      if (performance.now() - refreshedAt < MINUTE) return
      await Promise.all([readDelegation(), l1Fee.refresh()])
      refreshedAt = performance.now()
    },
    l1Fee: l1Fee.of,
    async fees({ baseFee }) {
      const tip = BigInt(await client.request({ method: 'eth_maxPriorityFeePerGas' }))
      return { maxFeePerGas: 2n * baseFee + tip, maxPriorityFeePerGas: tip }
    },
    funds: () => client.getBalance({ address }),
    spent: (block) => client.getTransactionCount({ address, blockNumber: BigInt(block) }),
    pending: () => client.getTransactionCount({ address, blockTag: 'pending' }),
    async sign(message, { nonce, fees }) {
      const { to, data } = message
      const gas = message.gas ?? (await estimate(client, address, message))
      const raw = await account.signTransaction({
        type: 'eip1559',
        chainId,
        to,
        data,
        nonce,
        gas: BigInt(gas),
        ...fees,
      })
      // Like the base fee, the L1 fee may rise before the transaction is mined.
      const maxCost = BigInt(gas) * fees.maxFeePerGas + 2n * l1Fee.of(size(raw))
      return { hash: keccak256(raw), raw, gas, maxCost }
    },
    async broadcast(raw) {
      await client.sendRawTransaction({ serializedTransaction: raw as Hex })
    },
    lookup: (hash) => lookup(client, hash),
  }
}
