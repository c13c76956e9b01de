import { type Address, zeroAddress } from 'viem'
import { getCode, readContract } from 'viem/actions'
import { isCodeOf } from '../../shared/contract-code.ts'
import { BursarError } from '../../shared/errors.ts'
import { factory2Abi } from '../../shared/generated/abi.ts'
import { chainClient, throwChainError } from './network.ts'
import type { Reader } from './nodes.ts'

export type Version = 1 | 2

/** `previous` is the version 1 factory whose owners can move to this one. */
type Factory = { version: Version; previous: Address | null }

export class UnknownFactoryError extends BursarError {
  override name = 'UnknownFactoryError'

  constructor(address: Address, fault = 'is not a vault factory that Bursar knows') {
    super('UNKNOWN_FACTORY', `The contract at ${address} ${fault}, so Bursar will not use it.`)
  }
}

/** Deployed code never changes, so a page checks each factory once. */
const known = new Map<string, Factory>()

async function inspect(reader: Reader, address: Address): Promise<Factory | undefined> {
  const chain = chainClient(reader)
  const codeAt = (at: Address): ReturnType<typeof getCode> => getCode(chain, { address: at }).catch(throwChainError)
  const ask = (functionName: 'implementation' | 'previousFactory'): Promise<Address | undefined> =>
    readContract(chain, { address, abi: factory2Abi, functionName })
      .catch(throwChainError)
      .catch((error) => (error.code === 'REVERTED' ? undefined : Promise.reject(error)))

  const implementation = await ask('implementation')
  if (!implementation) return undefined
  const [code, vaultCode] = await Promise.all([codeAt(address), codeAt(implementation)])
  if (isCodeOf('VaultFactory', code, { implementation }))
    return isCodeOf('Vault', vaultCode, { FACTORY: address }) ? { version: 1, previous: null } : undefined
  const previousFactory = isCodeOf('Vault2', vaultCode, { FACTORY: address }) && (await ask('previousFactory'))
  if (!previousFactory || !isCodeOf('VaultFactory2', code, { implementation, previousFactory })) return undefined
  return { version: 2, previous: previousFactory === zeroAddress ? null : previousFactory }
}

/** Knows a factory by its code and its vaults' code, as the owner's node has them. It refuses any other contract. */
export async function identifyFactory(reader: Reader, address: Address): Promise<Factory> {
  const key = `${reader.config.chainId} ${address}`
  const factory = known.get(key) ?? (await inspect(reader, address))
  if (!factory) throw new UnknownFactoryError(address)
  known.set(key, factory)
  return factory
}

/** Refuses all but a version 2 factory that is the pinned factory itself, or that its owners can move to. */
export async function assertFactory2(reader: Reader, address: Address): Promise<void> {
  const { version, previous } = await identifyFactory(reader, address)
  if (version !== 2 || ![address, previous].includes(reader.config.factory))
    throw new UnknownFactoryError(address, 'is not version 2 of the factory that you first connected to')
}
