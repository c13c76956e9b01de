import {
  type Address,
  type Hex,
  isHex,
  keccak256,
  numberToHex,
  type PublicClient,
  TransactionReceiptNotFoundError,
} from 'viem'
import { NodeError, unwrap } from './rpc.ts'
import { type Message, type Outcome, type TransportFactory, WouldRevertError } from './transport.ts'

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

/** A receipt does not say why it reverted, so this runs the transaction again, at the end of its block. */
async function replay(client: PublicClient, hash: Hex, block: bigint): Promise<Hex | undefined> {
  try {
    const { from, to, input: data } = await client.getTransaction({ hash })
    await client.request({ method: 'eth_call', params: [{ from, to, data }, numberToHex(block)] })
  } catch (error) {
    const cause = unwrap(error)
    if (cause instanceof NodeError && isHex(cause.data)) return cause.data
  }
  return undefined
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

  return {
    mode: 'direct',
    agent: address,
    payer: address,
    lane: `direct:${address}`,
    capacity: 256,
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
      return { hash: keccak256(raw), raw, gas, maxCost: BigInt(gas) * fees.maxFeePerGas }
    },
    async broadcast(raw) {
      await client.sendRawTransaction({ serializedTransaction: raw as Hex })
    },
    lookup: (hash) => lookup(client, hash),
  }
}
