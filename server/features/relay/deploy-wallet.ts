import { type Address, encodeFunctionData, type Hex, multicall3Abi } from 'viem'
import { BursarError } from '../../../shared/errors.ts'
import type { Chain } from '../../chain/chain.ts'

type Call = { to: Address; data: Hex }

/** It has this address on Base and on Base Sepolia. */
export const MULTICALL3 = '0xcA11bde05977b3631167028862bE2a173976CA11'

/**
 * One call that deploys a smart wallet and then makes `call`. The deployment is whatever the signer put in their
 * ERC-6492 signature, so the agent must never make it itself: it could be a payment from somebody's vault. It is made
 * by Multicall3, which has no authority.
 */
export async function afterDeploying({ client }: Chain, deployment: Call, call: Call): Promise<Call> {
  if (!(await client.getCode({ address: MULTICALL3 }))) {
    const message = 'Your smart wallet is not deployed, and this chain has no Multicall3 to deploy it with.'
    throw new BursarError('NOT_RELAYED', message, 422)
  }
  const calls = [
    // Somebody else may deploy it first.
    { target: deployment.to, callData: deployment.data, allowFailure: true },
    { target: call.to, callData: call.data, allowFailure: false },
  ]
  return { to: MULTICALL3, data: encodeFunctionData({ abi: multicall3Abi, functionName: 'aggregate3', args: [calls] }) }
}
