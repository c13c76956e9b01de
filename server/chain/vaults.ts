import { type Address, concat, getAddress, getContractAddress, pad } from 'viem'
import type { Chain } from './chain.ts'

type Factories = Pick<Chain, 'factory' | 'factory2'>

/** An EIP-1167 clone is made by this code, with the address of its implementation in between. */
const CLONE = ['0x3d602d80600a3d3981f3363d3d373d3d3d363d73', '0x5af43d82803e903d91602b57fd5bf3'] as const

/** Where an owner's vault of each version is or will be. Null for a version whose factory this server lacks. */
export type Addresses = { version1: Address | null; version2: Address | null }

/** The code that a factory's vaults run. It is the first contract that the factory made. */
export function implementationOf(factory: Address): Address {
  return getContractAddress({ from: factory, nonce: 1n })
}

/** The indexer asks for every owner's addresses in each round, and hashing them again would add up. */
const worked = new Map<string, Address>()

function addressFor(factory: Address, owner: Address): Address {
  const key = factory + owner
  const known = worked.get(key)
  if (known) return known
  const bytecode = concat([CLONE[0], implementationOf(factory), CLONE[1]])
  const address = getAddress(getContractAddress({ opcode: 'CREATE2', from: factory, salt: pad(owner), bytecode }))
  worked.set(key, address)
  return address
}

/** Only the factory can put code at these addresses, so whatever is there is a vault of its version. */
export function addressesOf({ factory, factory2 }: Factories, owner: Address): Addresses {
  return {
    version1: factory === factory2 ? null : addressFor(factory, owner),
    version2: factory2 && addressFor(factory2, owner),
  }
}

/** The one or two addresses at which an owner can have a vault. */
export function vaultsOf(chain: Factories, owner: Address): Address[] {
  return Object.values(addressesOf(chain, owner)).filter((address) => address !== null)
}

export function isVaultOf(chain: Factories, owner: Address, address: Address): boolean {
  return vaultsOf(chain, owner).includes(address)
}

export function factoriesOf({ factory, factory2 }: Factories): Address[] {
  return factory2 && factory2 !== factory ? [factory, factory2] : [factory]
}
