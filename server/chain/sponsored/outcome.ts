import { type Hex, isAddressEqual, parseEventLogs, type TransactionReceipt } from 'viem'
import { entryPoint08Abi, entryPoint08Address } from 'viem/account-abstraction'
import type { Outcome } from '../transport.ts'

/**
 * What became of one operation, by the EntryPoint's events in its bundle's receipt. The receipt's own status says
 * nothing: a bundle succeeds even when every operation in it reverts.
 */
export function outcomeIn(receipt: TransactionReceipt, hash: Hex): Outcome | null {
  const events = parseEventLogs({
    abi: entryPoint08Abi,
    eventName: ['BeforeExecution', 'UserOperationEvent', 'UserOperationRevertReason'],
    logs: receipt.logs.filter((log) => isAddressEqual(log.address, entryPoint08Address)),
  })
  let start = -1
  let revert: Hex | undefined
  for (const event of events) {
    if (event.eventName === 'UserOperationRevertReason') {
      if (event.args.userOpHash === hash) revert = event.args.revertReason
    } else if (event.eventName === 'BeforeExecution' || event.args.userOpHash !== hash) {
      start = event.logIndex
    } else {
      const { success, actualGasCost } = event.args
      return {
        txHash: receipt.transactionHash,
        block: Number(receipt.blockNumber),
        blockHash: receipt.blockHash,
        success,
        cost: actualGasCost,
        logs: success ? receipt.logs.filter(({ logIndex }) => logIndex > start && logIndex < event.logIndex) : [],
        revert,
      }
    }
  }
  return null
}
