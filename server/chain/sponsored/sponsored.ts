import {
  type Address,
  concat,
  encodeFunctionData,
  type Hex,
  parseAbi,
  type SignedAuthorization,
  TransactionReceiptNotFoundError,
  zeroAddress,
} from 'viem'
import {
  entryPoint08Abi,
  entryPoint08Address,
  formatUserOperationRequest,
  getUserOperationHash,
  getUserOperationTypedData,
} from 'viem/account-abstraction'
import { MINUTE } from '../../../shared/time.ts'
import { direct, estimate } from '../direct.ts'
import type { TransportFactory } from '../transport.ts'
import { ask, connect } from './bundler.ts'
import { firstUnspent, nextIn, SPARE, STRIPES, toEntryPoint } from './nonces.ts'
import { outcomeIn } from './outcome.ts'
import { type Operation, ownPaymaster, remotePaymaster, stubSignature } from './paymasters.ts'

export type Sponsorship = {
  bundlerUrl: string
  /** The `AgentAccount` contract, to which the agent delegates. */
  delegate: Address
  /** Bursar's own paymaster, or any that speaks ERC-7677. */
  paymaster: { address: Address } | { url: string; context?: unknown }
}

/**
 * For this long, an operation that the bundler took is not sent to it again, since it may count each repeat against
 * the agent's four places. One that it has lost comes back sooner, as a replacement.
 */
const TRUSTED_FOR = MINUTE

const abi = parseAbi(['function execute(address to, bytes data)'])

function execute(to: Address, data: Hex): Hex {
  return encodeFunctionData({ abi, args: [to, data] })
}

/** What the EntryPoint sets aside for an operation, which is the most that it can charge. */
function maxCost(operation: Operation): bigint {
  const { paymasterVerificationGasLimit = 0n, paymasterPostOpGasLimit = 0n } = operation
  const own = operation.preVerificationGas + operation.verificationGasLimit + operation.callGasLimit
  return (own + paymasterVerificationGasLimit + paymasterPostOpGasLimit) * operation.maxFeePerGas
}

/** Sends user operations that a paymaster pays for. The agent needs no ETH, and keeps its address by EIP-7702. */
export function sponsored({ bundlerUrl, delegate, paymaster: source }: Sponsorship): TransportFactory {
  return (parts) => {
    const { account, client, chainId } = parts
    const { address } = account
    const bundler = connect(bundlerUrl)
    const payer = 'address' in source ? source.address : null
    const paymaster = 'address' in source ? ownPaymaster(source.address, parts) : remotePaymaster(source, parts)
    const where = { chainId, entryPointAddress: entryPoint08Address }
    const network = direct(parts)
    const taken = new Map<string, number>()

    /** Needed until the first operation is mined, and again if a reorg undoes it. No operation's hash covers it. */
    async function authorize(): Promise<SignedAuthorization | undefined> {
      if ((await client.getCode({ address })) === concat(['0xef0100', delegate]).toLowerCase()) return undefined
      const nonce = await client.getTransactionCount({ address })
      return account.signAuthorization?.({ address: delegate, chainId, nonce })
    }

    return {
      mode: 'sponsored',
      agent: address,
      payer,
      lane: `sponsored:${address}`,
      capacity: STRIPES,
      async fees(head) {
        // The bundler pays the network's tip, and keeps the rest as its fee.
        const { maxFeePerGas, maxPriorityFeePerGas: tip } = await network.fees(head)
        return { maxFeePerGas: maxFeePerGas + tip, maxPriorityFeePerGas: 2n * tip }
      },
      funds: async () =>
        payer &&
        client.readContract({
          address: entryPoint08Address,
          abi: entryPoint08Abi,
          functionName: 'balanceOf',
          args: [payer],
        }),
      spent: (block) => firstUnspent(client, address, block),
      isNext: async (nonce, block) => nonce === (await nextIn(client, address, nonce % STRIPES, block)),
      async sign(message, { nonce, fees }) {
        const gas = message.gas ?? (await estimate(client, address, message))
        const draft: Operation = {
          sender: address,
          nonce: toEntryPoint(nonce),
          callData: execute(message.to, message.data),
          callGasLimit: BigInt(gas),
          verificationGasLimit: 0n,
          preVerificationGas: 0n,
          ...fees,
          authorization: await authorize(),
          signature: stubSignature,
        }
        const { isFinal, ...stub } = await ask('paymaster', paymaster.stub(draft))
        // The bundler is asked only for the overhead. A call of the same size that does nothing gives that figure
        // whatever else is in flight.
        const idle = { nonce: SPARE, callData: execute(zeroAddress, message.data) }
        const limits = await ask('bundler', bundler.estimate({ ...draft, ...stub, ...idle }))
        const priced = { ...draft, ...limits, ...stub, callGasLimit: draft.callGasLimit }
        const userOperation = isFinal ? priced : { ...priced, ...(await ask('paymaster', paymaster.sponsor(priced))) }

        const signature = await account.signTypedData(getUserOperationTypedData({ ...where, userOperation }))
        return {
          hash: getUserOperationHash({ ...where, entryPointVersion: '0.8', userOperation }),
          raw: JSON.stringify(formatUserOperationRequest({ ...userOperation, signature, authorization: undefined })),
          gas,
          maxCost: maxCost(userOperation),
        }
      },
      async broadcast(raw) {
        for (const [known, at] of taken) if (performance.now() - at > TRUSTED_FOR) taken.delete(known)
        if (taken.has(raw)) return
        await bundler.send(JSON.parse(raw), await authorize())
        taken.set(raw, performance.now())
      },
      async lookup(hash) {
        // The bundler only says where to look. What happened there is read from the chain.
        const txHash = await ask('bundler', bundler.locate(hash))
        if (!txHash) return null
        try {
          return outcomeIn(await client.getTransactionReceipt({ hash: txHash }), hash)
        } catch (error) {
          if (error instanceof TransactionReceiptNotFoundError) return null
          throw error
        }
      },
    }
  }
}
