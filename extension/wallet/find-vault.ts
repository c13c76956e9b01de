import { type Address, zeroAddress } from 'viem'
import { readContract } from 'viem/actions'
import { BursarError } from '../../shared/errors.ts'
import { factoryAbi, vault2Abi } from '../../shared/generated/abi.ts'
import * as Stored from '../hot/stored.ts'
import { assertFactory2, identifyFactory, UnknownFactoryError, type Version } from './genuine.ts'
import { chainClient, throwChainError } from './network.ts'
import { pinOf } from './offer.ts'

/** `predecessor` is the version 1 vault that this one took over from. */
export type Identity = { address: Address; version: Version; predecessor: Address | null }

/** Why the factory that a server has added is not used: its code, or a vault in it that the owner may not have made. */
export type Doubt =
  { kind: 'forged'; message: string } | { kind: 'unconfirmed' | 'disowned'; factory2: Address; vault: Address }

/** The version 2 factory that follows the first one, if this owner can use it, and their vault there. */
export type Factories = { factory2?: Address; vault2?: Address; doubt?: Doubt }

async function vaultAt(login: Stored.Login, factory: Address): Promise<Address | undefined> {
  const find = { address: factory, abi: factoryAbi, functionName: 'vaultOf', args: [login.owner] } as const
  const vault = await readContract(chainClient(login), find).catch(throwChainError)
  return vault === zeroAddress ? undefined : vault
}

/** Records whether the owner made their vault at an added factory. With no answer, they are asked again. */
export async function setOwnVault({ owner }: Stored.Login, factory2: Address, answer?: boolean): Promise<void> {
  const key = `${factory2} ${owner}`
  const { [key]: _, ...others } = (await Stored.get('ownVaults')) ?? {}
  await Stored.set({ ownVaults: answer === undefined ? others : { ...others, [key]: answer } })
}

/** A move leaves the old vault with no mandate, so while it has one, the owner's is the old vault. */
async function hasOldMandate(login: Stored.Login): Promise<boolean> {
  const address = await vaultAt(login, login.config.factory)
  if (!address) return false
  const read = { address, abi: vault2Abi, functionName: 'grants' } as const
  return (await readContract(chainClient(login), read).catch(throwChainError)).length > 0
}

/**
 * A factory with the right code may have had any constructor, which could make a vault for this owner with a thief's
 * mandate. No later vault can be made so. So only a vault that is there when the factory is first seen needs the
 * owner's word.
 */
async function readAdded(login: Stored.Login, factory2: Address): Promise<Factories> {
  const vault = await vaultAt(login, factory2)
  const answer = (await Stored.get('ownVaults'))?.[`${factory2} ${login.owner}`]
  if (!vault && !answer) await setOwnVault(login, factory2, true)
  if (!vault || answer) return { factory2, vault2: vault }
  const kind = answer === false || (await hasOldMandate(login)) ? 'disowned' : 'unconfirmed'
  return { doubt: { kind, factory2, vault } }
}

/** Checks the code of a factory that the server has added, and extends the pin if it is genuine. */
export async function pinOffer(place: Pick<Stored.Login, 'server' | 'config'>, factory2: Address): Promise<void> {
  await assertFactory2(place, factory2)
  const pin = { ...(await pinOf(place)), factory2 }
  await Stored.set({ pins: { ...(await Stored.get('pins')), [place.server]: pin } })
}

export async function readFactories(login: Stored.Login): Promise<Factories> {
  const pinned = (await pinOf(login)).factory2
  const offered = (await Stored.get('offers'))?.[login.server]
  const factory2 = pinned ?? offered
  if (!factory2 || factory2 === login.config.factory) return {}
  try {
    await (pinned ? assertFactory2(login, factory2) : pinOffer(login, factory2))
  } catch (error) {
    // A pinned factory is never passed over: the vault before it may be one that the owner has left.
    if (pinned || !(error instanceof UnknownFactoryError)) throw error
    return { doubt: { kind: 'forged', message: error.message } }
  }
  // Any offer shows that the factory was added: a late reply can replace the one that was pinned.
  return offered ? readAdded(login, factory2) : { factory2, vault2: await vaultAt(login, factory2) }
}

/** A vault's owner and predecessor never change, so a page reads them once. */
const known = new Map<string, Identity>()

async function identify(login: Stored.Login, address: Address, version: Version): Promise<Identity> {
  const key = `${login.config.chainId} ${address}`
  const seen = known.get(key)
  if (seen) return seen
  const ask = (functionName: 'owner' | 'predecessor'): Promise<Address> =>
    readContract(chainClient(login), { address, abi: vault2Abi, functionName }).catch(throwChainError)
  const [owner, predecessor] = await Promise.all([ask('owner'), version === 2 ? ask('predecessor') : zeroAddress])
  if (owner !== login.owner)
    throw new BursarError('UNKNOWN_VAULT', `The vault at ${address} has another owner, so Bursar will not use it.`)
  const identity = { address, version, predecessor: predecessor === zeroAddress ? null : predecessor }
  known.set(key, identity)
  return identity
}

/** Finds the owner's vault with no help from the server, asking the newer factory first. */
export async function findVault(login: Stored.Login): Promise<Identity | null> {
  const { version } = await identifyFactory(login, login.config.factory)
  const { vault2, doubt } = await readFactories(login)
  if (doubt?.kind === 'unconfirmed')
    throw new BursarError('UNCONFIRMED_VAULT', 'First say, on the Vault screen, whether the version 2 vault is yours.')
  if (vault2) return identify(login, vault2, 2)
  const address = await vaultAt(login, login.config.factory)
  return address ? identify(login, address, version) : null
}
