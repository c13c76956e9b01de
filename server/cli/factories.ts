import { type Address, type PublicClient, zeroAddress } from 'viem'
import { isCodeOf } from '../../shared/contract-code.ts'
import { BursarError } from '../../shared/errors.ts'
import { factory2Abi } from '../../shared/generated/abi.ts'
import type { Chain } from '../chain/chain.ts'
import { implementationOf } from '../chain/vaults.ts'

type Reader = Pick<PublicClient, 'readContract' | 'getCode'>

export type Factories = Pick<Chain, 'factory' | 'factory2'>

type Identity = { version: 1 | 2; previous: Address | null }

function wrong(message: string): BursarError {
  return new BursarError('WRONG_FACTORY', message)
}

/** Tells a factory's version by its code and by that of its vaults, and refuses any other contract. */
async function identify(client: Reader, factory: Address): Promise<Identity> {
  const implementation = implementationOf(factory)
  const [code, vault] = await Promise.all([factory, implementation].map((address) => client.getCode({ address })))
  const none = `There is no vault factory at ${factory} on this chain`
  if (!code) throw wrong(`${none}.`)
  if (isCodeOf('VaultFactory', code, { implementation }) && isCodeOf('Vault', vault, { FACTORY: factory }))
    return { version: 1, previous: null }
  if (isCodeOf('Vault2', vault, { FACTORY: factory })) {
    const read = { address: factory, abi: factory2Abi, functionName: 'previousFactory' } as const
    const previousFactory = await client.readContract(read)
    if (isCodeOf('VaultFactory2', code, { implementation, previousFactory }))
      return { version: 2, previous: previousFactory === zeroAddress ? null : previousFactory }
  }
  throw wrong(`${none}: the code there is neither version 1 nor version 2 of Bursar's.`)
}

/** Checks the factories that the settings name. A version 2 factory brings its previous one, named or not. */
export async function identifyFactories(client: Reader, { factory, factory2 }: Factories): Promise<Factories> {
  const newest = factory2 ?? factory
  const { version, previous } = await identify(client, newest)
  if (version === 1) {
    if (factory2) throw wrong(`BURSAR_FACTORY2 is ${factory2}, which is a factory of version 1, not 2.`)
    return { factory, factory2: null }
  }
  if (newest !== factory && previous !== factory)
    throw wrong(
      `BURSAR_FACTORY2 follows ${previous ?? 'no factory'}, but BURSAR_FACTORY is ${factory}, so its vaults could not move there. Remove BURSAR_FACTORY2, and run "bursar deploy".`,
    )
  if (previous && (await identify(client, previous)).version !== 1)
    throw wrong(`The factory at ${newest} follows ${previous}, which is not a factory of version 1.`)
  return { factory: previous ?? newest, factory2: newest }
}
