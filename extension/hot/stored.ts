import type { Address, Hex } from 'viem'
import { browser } from 'wxt/browser'
import type { Session } from '../../shared/api/auth.ts'
import type { Config } from '../../shared/api/config.ts'
import type { Overview } from '../../shared/api/vault.ts'

/** A wallet, by the reverse DNS name that it announces. */
export type WalletId = { id: string; name: string }

export type Login = Session & { server: string; config: Config; wallet: WalletId }

/** The values in `storage.local`, which every page and the service worker share. The rest is in `hot.ts`. */
type Stored = {
  /** The origin chosen in Settings. */
  server: string
  /** Each server's settings, by origin. The chain, token and factory are those that it gave on first contact. */
  pins: Record<string, Config>
  /** The version 2 factory that a server named after first contact, by origin. It is pinned once its code is checked. */
  offers: Record<string, Address>
  /** Whether an owner's vault at such a factory is of their own making, by "factory owner". */
  ownVaults: Record<string, boolean>
  /** The version 1 vaults whose owners have dismissed Home's offer to move. */
  staying: Address[]
  login: Login
  /** Why the last session ended, for the sign-in screen. */
  farewell: string
  /** The last overview, which the popup shows before the server has answered. */
  glance: { overview: Overview; at: number; release?: string }
  /** The held payments that a notification has announced. */
  announced: Hex[]
  /** The time of the latest reminder that was shown. It outlasts a session, so that signing in repeats none. */
  remindedAt: number
  practiceKey: Hex
  /** The RPC URL that the owner chose for a chain, by its id. */
  nodes: Record<number, string>
  /** The transfers that a wallet was asked for, and whose outcome is not known. */
  unfinished: Record<string, { what: string; at: number }>
}

export async function get<Key extends keyof Stored>(key: Key): Promise<Stored[Key] | undefined> {
  return (await browser.storage.local.get<Partial<Stored>>(key))[key]
}

export function set(values: Partial<Stored>): Promise<void> {
  return browser.storage.local.set(values)
}

export function remove(...keys: (keyof Stored)[]): Promise<void> {
  return browser.storage.local.remove(keys)
}

/** Calls `listener` when any page changes the value, until the returned function is called. */
export function watch<Key extends keyof Stored>(
  key: Key,
  listener: (value?: Stored[Key], old?: Stored[Key]) => void,
): () => void {
  const onChanged = (changes: Record<string, { newValue?: unknown; oldValue?: unknown }>): void => {
    if (changes[key])
      listener(changes[key].newValue as Stored[Key] | undefined, changes[key].oldValue as Stored[Key] | undefined)
  }
  browser.storage.local.onChanged.addListener(onChanged)
  return () => browser.storage.local.onChanged.removeListener(onChanged)
}

/**
 * Ends this session in every window, and through the service worker on the server. If the owner has signed in again
 * since, the new session stays.
 */
export async function endLogin({ token }: Login, farewell = ''): Promise<void> {
  if ((await get('login'))?.token !== token) return
  await set({ farewell })
  await remove('login', 'glance', 'announced')
}
