import { type Account, type Address, type Chain, type Client, getAddress, type Transport, zeroAddress } from 'viem'
import { deployContract, waitForTransactionReceipt } from 'viem/actions'
import { BursarError } from '../../shared/errors.ts'
import { artifact } from './artifacts.ts'

/** Any viem client with an account that can pay for gas. */
export type Deployer = Client<Transport, Chain | undefined, Account>

/** Deploys a built contract by name, and waits until it is mined. */
export async function deploy(client: Deployer, name: string, args: readonly unknown[] = []): Promise<Address> {
  const { abi, bytecode } = artifact(name)
  const hash = await deployContract(client, { abi, bytecode, args, chain: client.chain ?? null })
  const { status, contractAddress } = await waitForTransactionReceipt(client, { hash, pollingInterval: 250 })
  if (status !== 'success' || !contractAddress)
    throw new BursarError('DEPLOY_FAILED', `Deploying ${name} failed in transaction ${hash}.`, 500)
  return getAddress(contractAddress)
}

/** Deploys the version 2 factory, and the code that its vaults share. Owners can move to it from `previous`. */
export function deployFactory2(client: Deployer, previous: Address = zeroAddress): Promise<Address> {
  return deploy(client, 'VaultFactory2', [previous])
}

/** Deploys the version 1 factory, which only tests and benchmarks still need anew. */
export function deployFactory(client: Deployer): Promise<Address> {
  return deploy(client, 'VaultFactory')
}

/** Deploys what a local chain needs: a test USDC and the factory. */
export async function deployLocal(client: Deployer, version: 1 | 2 = 2): Promise<{ token: Address; factory: Address }> {
  const token = await deploy(client, 'TestUSDC')
  return { token, factory: await (version === 1 ? deployFactory(client) : deployFactory2(client)) }
}
