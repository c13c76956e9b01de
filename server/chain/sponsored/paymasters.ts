import { type Address, concat, type Hex, parseAbiParameters, toHex } from 'viem'
import {
  createPaymasterClient,
  entryPoint08Address,
  toPackedUserOperation,
  type UserOperation,
} from 'viem/account-abstraction'
import { failover } from '../rpc.ts'
import type { TransportFactory } from '../transport.ts'

export type Operation = UserOperation<'0.8'>

type Parts = Parameters<TransportFactory>[0]
type Fields = Pick<
  Operation,
  'paymaster' | 'paymasterData' | 'paymasterVerificationGasLimit' | 'paymasterPostOpGasLimit'
>

/** Who pays for an operation, asked in the two steps of ERC-7677. */
export type Paymaster = {
  /** Stand-ins of the right size, with which gas is estimated. `isFinal` says that they will do as they are. */
  stub(operation: Operation): Promise<Fields & { isFinal?: boolean | undefined }>
  sponsor(operation: Operation): Promise<Fields>
}

/** A well-formed signature of no known key. Checking it takes as much gas as checking a real one. */
export const stubSignature: Hex = `0x${'f'.repeat(31)}${'0'.repeat(33)}7${'a'.repeat(63)}1c`

const VALIDITY_STEP_SECONDS = 600

const types = {
  UserOperationRequest: parseAbiParameters(
    'address sender, uint256 nonce, bytes initCode, bytes callData, bytes32 accountGasLimits, uint256 preVerificationGas, bytes32 gasFees, uint256 paymasterVerificationGasLimit, uint256 paymasterPostOpGasLimit, uint48 validAfter, uint48 validUntil',
  ),
}

function encode(validUntil: number, signature: Hex): Hex {
  return concat([toHex(0, { size: 6 }), toHex(validUntil, { size: 6 }), signature])
}

/** Bursar's `VerdictPaymaster`. No route leads here: the only caller is the sender, with a call that was queued. */
export function ownPaymaster(paymaster: Address, { account, client, chainId }: Parts): Paymaster {
  return {
    stub: async () => ({ paymaster, paymasterData: encode(0, stubSignature) }),
    async sponsor(operation) {
      // Bundlers go by their clocks and the EntryPoint by the block's. Rounding lets a retry give the same bytes.
      const now = Math.max(Date.now() / 1000, Number((await client.getBlock()).timestamp))
      const validUntil = (Math.floor(now / VALIDITY_STEP_SECONDS) + 2) * VALIDITY_STEP_SECONDS
      const { paymasterVerificationGasLimit = 0n, paymasterPostOpGasLimit = 0n } = operation
      const limits = { paymasterVerificationGasLimit, paymasterPostOpGasLimit }
      const signature = await account.signTypedData({
        domain: { name: 'Bursar paymaster', version: '1', chainId, verifyingContract: paymaster },
        types,
        primaryType: 'UserOperationRequest',
        message: { ...toPackedUserOperation(operation), ...limits, validAfter: 0, validUntil },
      })
      return { paymaster, paymasterData: encode(validUntil, signature) }
    },
  }
}

/** Takes only a paymaster's own fields from its answer, so that it cannot change what the agent then signs. */
function fieldsOf(answer: Partial<Fields>): Fields {
  const { paymaster, paymasterData, paymasterVerificationGasLimit, paymasterPostOpGasLimit } = answer
  if (!paymaster) throw new Error('its answer names no paymaster')
  return {
    paymaster,
    paymasterData,
    ...(paymasterVerificationGasLimit !== undefined && { paymasterVerificationGasLimit }),
    ...(paymasterPostOpGasLimit !== undefined && { paymasterPostOpGasLimit }),
  }
}

/** Any ERC-7677 paymaster. `context` is the provider's own, and usually names a sponsorship policy. */
export function remotePaymaster({ url, context }: { url: string; context?: unknown }, { chainId }: Parts): Paymaster {
  const client = createPaymasterClient({ transport: failover([url]) })
  const terms = { chainId, entryPointAddress: entryPoint08Address, context: context ?? {} }
  return {
    async stub(operation) {
      const answer = await client.getPaymasterStubData({ ...operation, ...terms })
      return { ...fieldsOf(answer), isFinal: answer.isFinal }
    },
    sponsor: async (operation) => fieldsOf(await client.getPaymasterData({ ...operation, ...terms })),
  }
}
