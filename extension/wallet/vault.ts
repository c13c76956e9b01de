import { type Address, type ContractFunctionReturnType, erc20Abi, zeroAddress } from 'viem'
import { getBalance, readContract } from 'viem/actions'
import { BursarError } from '../../shared/errors.ts'
import { vaultAbi } from '../../shared/generated/abi.ts'
import type { Login } from '../hot/stored.ts'
import { findVault, type Identity } from './find-vault.ts'
import { chainClient, throwChainError } from './network.ts'

/** What the vault's `status` function returns, in atomic units and seconds. An expiry of 0 means no mandate. */
export type VaultStatus = ContractFunctionReturnType<typeof vaultAbi, 'view', 'status'> & Identity

/** A mandate, with the agent and the token that it is for. */
export type Grant = { agent: Address; token: Address } & Omit<VaultStatus['mandate'], 'paused'>

export type Funds = { usdc: bigint; ether: bigint }

export async function readStatus(login: Login, identity: Identity): Promise<VaultStatus> {
  const { agent, token } = login.config
  const args = [agent ?? zeroAddress, token, []] as const
  const read = { address: identity.address, abi: vaultAbi, functionName: 'status', args } as const
  return { ...(await readContract(chainClient(login), read).catch(throwChainError)), ...identity }
}

/** The owner's vault, found through the pinned factories; null until it is created. */
export async function readVault(login: Login): Promise<VaultStatus | null> {
  const identity = await findVault(login)
  return identity && readStatus(login, identity)
}

export async function requireVault(login: Login): Promise<VaultStatus> {
  const vault = await readVault(login)
  if (!vault) throw new BursarError('NO_VAULT', 'Create your vault first.')
  return vault
}

/** The version 1 vault that the owner has moved from. */
export async function requireOldVault(login: Login): Promise<VaultStatus> {
  const address = (await findVault(login))?.predecessor
  if (!address) throw new BursarError('NO_VAULT', 'You have no old vault.')
  return readStatus(login, { address, version: 1, predecessor: null })
}

/** Every mandate that has not been revoked, whichever server it was given to. */
export async function readGrants(login: Login, address?: Address): Promise<Grant[]> {
  const chain = chainClient(login)
  const vault = { address: address ?? (await requireVault(login)).address, abi: vaultAbi }
  const grants = await readContract(chain, { ...vault, functionName: 'grants' }).catch(throwChainError)
  return Promise.all(
    grants.map(async ({ agent, token }) => {
      const read = { ...vault, functionName: 'mandates', args: [agent, token] } as const
      const [perPayment, perDay, expiry, allowlistOnly] = await readContract(chain, read).catch(throwChainError)
      return { agent, token, perPayment, perDay, expiry, allowlistOnly }
    }),
  )
}

/** What the vault, or another holder, has of any token, in that token's own units. */
export async function readHolding(login: Login, token: Address, holder?: Address): Promise<bigint> {
  const args = [holder ?? (await requireVault(login)).address] as const
  const read = { address: token, abi: erc20Abi, functionName: 'balanceOf', args } as const
  return readContract(chainClient(login), read)
    .catch(throwChainError)
    .catch((error) => {
      if (error.code !== 'REVERTED') throw error
      throw new BursarError('NOT_A_TOKEN', 'No token answers at that address on this network.')
    })
}

/** What the owner's wallet holds. */
export async function readFunds(login: Login): Promise<Funds> {
  const { config, owner } = login
  const chain = chainClient(login)
  const [usdc, ether] = await Promise.all([
    readContract(chain, { address: config.token, abi: erc20Abi, functionName: 'balanceOf', args: [owner] }),
    getBalance(chain, { address: owner }),
  ]).catch(throwChainError)
  return { usdc, ether }
}
