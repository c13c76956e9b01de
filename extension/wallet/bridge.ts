import type { EIP1193Provider } from 'viem'
import { BursarError } from '../../shared/errors.ts'
import { SECOND } from '../../shared/time.ts'
import type { Login, WalletId } from '../hot/stored.ts'
import { forwardRequest, listWallets, type WalletInfo } from './in-page.ts'
import { PRACTICE } from './practice-id.ts'
import { openSignerPage, SignerClosedError, type SignerPage } from './signer-page.ts'
import { toWalletError } from './wallet-error.ts'

export type WalletAccess = Pick<Login, 'server' | 'config' | 'wallet'>

export type Wallet = { provider: EIP1193Provider } & Pick<SignerPage, 'isClosed' | 'close'>

/** How long the signing window gets to come into view. */
const RAISE_TIME = 5 * SECOND

export async function findWallets(server: string): Promise<WalletInfo[]> {
  const page = await openSignerPage(server)
  return page.run(listWallets).finally(page.close)
}

function provider(request: (request: unknown) => Promise<unknown>): EIP1193Provider {
  // The page lives for one task only, so there are no events to pass on.
  return { request, on() {}, removeListener() {} } as EIP1193Provider
}

/** Passes a request to the wallet once the page is in view. Until then Rabby would hold it, in silence. */
async function forward(page: SignerPage, { id, name }: WalletId, request: unknown): Promise<unknown> {
  for (const end = Date.now() + RAISE_TIME; Date.now() < end; await new Promise((wake) => setTimeout(wake, 250))) {
    const outcome = await page.run(forwardRequest, id, JSON.stringify(request))
    if ('result' in outcome) return outcome.result
    if ('error' in outcome) throw Object.assign(new Error(outcome.error.message), outcome.error)
    await page.raise()
  }
  const message = `The signing window stayed hidden, so ${name} was not asked. Try again, and keep that window in view.`
  throw new BursarError('SIGNER_HIDDEN', message)
}

/** Opens the way to the wallet, which the caller must close. `purpose` is shown in the signing window meanwhile. */
export async function openWallet({ server, config, wallet }: WalletAccess, purpose: string): Promise<Wallet> {
  if (wallet.id === PRACTICE.id) {
    const { practiceProvider } = await import('./practice.ts')
    return { provider: provider(await practiceProvider(config)), isClosed: () => false, async close() {} }
  }
  const page = await openSignerPage(server, { heading: `Continue in ${wallet.name}`, purpose })
  return { provider: provider((request) => forward(page, wallet, request)), isClosed: page.isClosed, close: page.close }
}

/** Runs `task` with the wallet as an EIP-1193 provider. */
export async function withProvider<Result>(
  access: WalletAccess,
  purpose: string,
  task: (provider: EIP1193Provider) => Promise<Result>,
): Promise<Result> {
  const wallet = await openWallet(access, purpose)
  try {
    return await task(wallet.provider)
  } catch (error) {
    if (wallet.isClosed() && !(error instanceof BursarError)) throw new SignerClosedError()
    throw toWalletError(error, access.wallet.name)
  } finally {
    await wallet.close()
  }
}
