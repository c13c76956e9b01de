import { BaseError, type EIP1193Provider } from 'viem'
import { BursarError } from '../../shared/errors.ts'
import type { Login } from '../hot/stored.ts'
import { forwardRequest, listWallets, type WalletInfo } from './in-page.ts'
import { PRACTICE } from './practice-id.ts'
import { openSignerPage, SignerClosedError } from './signer-page.ts'

export type WalletAccess = Pick<Login, 'server' | 'config' | 'wallet'>

const USER_REJECTED = 4001

export async function findWallets(server: string): Promise<WalletInfo[]> {
  const page = await openSignerPage(server)
  return page.run(listWallets).finally(page.close)
}

function provider(request: (request: unknown) => Promise<unknown>): EIP1193Provider {
  // The page lives for one task only, so there are no events to pass on.
  return { request, on() {}, removeListener() {} } as EIP1193Provider
}

/** Runs `task` with the wallet as an EIP-1193 provider. `purpose` is shown in the signing window meanwhile. */
export async function withProvider<Result>(
  { server, config, wallet }: WalletAccess,
  purpose: string,
  task: (provider: EIP1193Provider) => Promise<Result>,
): Promise<Result> {
  const fail = (error: unknown): never => {
    throw toWalletError(error, wallet.name)
  }
  if (wallet.id === PRACTICE.id) {
    const { practiceProvider } = await import('./practice.ts')
    return task(provider(await practiceProvider(config))).catch(fail)
  }
  const page = await openSignerPage(server, { heading: `Continue in ${wallet.name}`, purpose })
  const relayed = provider(async (request) => {
    const outcome = await page.run(forwardRequest, wallet.id, JSON.stringify(request))
    if ('error' in outcome) throw Object.assign(new Error(outcome.error.message), outcome.error)
    return outcome.result
  })
  return task(relayed)
    .catch((error) => fail(page.isClosed() && !(error instanceof BursarError) ? new SignerClosedError() : error))
    .finally(page.close)
}

function toWalletError(error: unknown, wallet: string): BursarError {
  for (let cause = error; cause instanceof Error; cause = cause.cause) {
    if (cause instanceof BursarError) return cause
    if ('code' in cause && cause.code === USER_REJECTED)
      return new BursarError('WALLET_REJECTED', `You declined in ${wallet}, so nothing was signed.`)
  }
  const reason = error instanceof BaseError ? error.details || error.shortMessage : (error as Error).message
  return new BursarError('WALLET_FAILED', `${wallet} could not do that. ${reason}`)
}
