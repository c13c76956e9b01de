import type { Address } from 'viem'
import type { Config } from '../../shared/api/config.ts'
import { SECOND } from '../../shared/time.ts'
import type { Account } from '../api/account.ts'
import * as Stored from '../hot/stored.ts'

type Place = Pick<Stored.Login, 'server' | 'config'>

function isSameFactory(one: Config, other: Config): boolean {
  return one.chainId === other.chainId && one.factory === other.factory
}

/** The server's pin, which may have gained a factory since this copy of its settings was made. */
export async function pinOf({ server, config }: Place): Promise<Config> {
  const pin = (await Stored.get('pins'))?.[server]
  return pin && !config.factory2 && isSameFactory(pin, config) ? pin : config
}

/** Notes the factory that a server has added, for `readFactories` to check. Returns whether that is news. */
export async function noteOffer(server: string, factory2: Address): Promise<boolean> {
  const offers = await Stored.get('offers')
  if (offers?.[server] === factory2) return false
  await Stored.set({ offers: { ...offers, [server]: factory2 } })
  return true
}

/** Asks a server that has no version 2 factory pinned whether it has added one. One that is down has no news. */
export async function hearOffer(account: Account): Promise<boolean> {
  if ((await pinOf(account)).factory2) return false
  const signal = AbortSignal.timeout(5 * SECOND)
  const named = await account.api.get('/v1/config', { signal }).catch(() => undefined)
  return named?.factory2 && isSameFactory(named, account.config) ? noteOffer(account.server, named.factory2) : false
}
