import { BaseError } from 'viem'
import { BursarError } from '../../shared/errors.ts'

type Cause = { code?: unknown; message?: unknown; cause?: unknown; data?: { originalError?: unknown } }

const USER_REJECTED = 4001

/** An error and those inside it. viem keeps them in `cause`, and wallets in `data.originalError`. */
function causesOf(error: unknown): Cause[] {
  if (typeof error !== 'object' || error === null) return []
  const { cause, data } = error as Cause
  return [error, ...causesOf(cause ?? data?.originalError)]
}

/** Whether the owner said no. Rainbow says so only in words. */
export function isDeclined(error: unknown): boolean {
  return causesOf(error).some(
    ({ code, message }) => code === USER_REJECTED || /^user (rejected|denied)/i.test(`${message}`),
  )
}

/** Whether the wallet takes no request until the owner has answered an earlier one. */
export function isPending(error: unknown): boolean {
  return causesOf(error).some(({ message }) => /already (pending|processing)/i.test(`${message}`))
}

/** Says in the owner's words why a request to their wallet failed. */
export function toWalletError(error: unknown, wallet: string): BursarError {
  const ours = causesOf(error).find((cause) => cause instanceof BursarError)
  if (ours) return ours
  if (isDeclined(error)) return new BursarError('WALLET_REJECTED', `You declined in ${wallet}, so nothing was signed.`)
  if (isPending(error))
    return new BursarError('WALLET_BUSY', `${wallet} is still showing an earlier request. Open it, and answer that.`)
  const reason = error instanceof BaseError ? error.details || error.shortMessage : (error as Error).message
  return new BursarError('WALLET_FAILED', `${wallet} could not do that. ${reason}`)
}
