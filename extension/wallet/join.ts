import { type EIP1193Provider, numberToHex } from 'viem'
import * as Chains from '../../shared/chains.ts'
import { BursarError } from '../../shared/errors.ts'
import { SECOND } from '../../shared/time.ts'
import { FixableError } from '../ui/problem.tsx'
import { type WalletAccess, withProvider } from './bridge.ts'
import { chainOf } from './network.ts'
import { askNodes } from './nodes.ts'
import { isDeclined, isPending } from './wallet-error.ts'

/** Some wallets answer a switch before they have made it. */
const SWITCH_TIME = SECOND

async function hasChainId({ config }: WalletAccess, provider: EIP1193Provider): Promise<boolean> {
  return Number(await provider.request({ method: 'eth_chainId' })) === config.chainId
}

/** Whether the wallet's newest block is in Bursar's chain. Every anvil and Hardhat node has the practice chain's id. */
async function hasSameBlocks({ config }: WalletAccess, provider: EIP1193Provider): Promise<boolean> {
  if (config.chainId !== Chains.local.id) return true
  const method = 'eth_getBlockByNumber'
  const theirs = await provider.request({ method, params: ['latest', false] }).catch(ignoreWalletFailure)
  if (!theirs) return false
  const ours = (await askNodes({ config }, { method, params: [theirs.number, false] })) as typeof theirs | null
  return ours?.hash === theirs.hash
}

/** Passes on the owner's "no", an open prompt and a closed window, which must not be answered with another prompt. */
function ignoreWalletFailure(error: unknown): undefined {
  if (error instanceof BursarError || isDeclined(error) || isPending(error)) throw error
}

async function switchChain(access: WalletAccess, provider: EIP1193Provider): Promise<boolean> {
  const chainId = numberToHex(access.config.chainId)
  await provider.request({ method: 'wallet_switchEthereumChain', params: [{ chainId }] })
  for (const end = Date.now() + SWITCH_TIME; Date.now() < end; await new Promise((wake) => setTimeout(wake, 100)))
    if (await hasChainId(access, provider)) return true
  return hasChainId(access, provider)
}

async function addChain({ config, server }: WalletAccess, provider: EIP1193Provider): Promise<void> {
  const { id, name: chainName, nativeCurrency, blockExplorers } = chainOf(config)
  // Rainbow refuses a chain that has no explorer.
  const urls = { rpcUrls: [config.rpcUrl], blockExplorerUrls: [blockExplorers?.default.url ?? server] }
  await provider.request({
    method: 'wallet_addEthereumChain',
    params: [{ chainId: numberToHex(id), chainName, nativeCurrency, ...urls }],
  })
}

function otherNode({ wallet, config }: WalletAccess): string {
  return `${wallet.name} uses another node for chain ${config.chainId}, or one that does not answer.`
}

/** Has the wallet switch to Bursar's network, adding it if need be. It returns only once the wallet is there. */
export async function joinNetwork(access: WalletAccess, provider: EIP1193Provider): Promise<void> {
  const { wallet, config } = access
  // Wallets do not agree on how to say that they lack a chain, so after any failure it is offered.
  const switched =
    (await hasChainId(access, provider)) || (await switchChain(access, provider).catch(ignoreWalletFailure))
  if (switched && (await hasSameBlocks(access, provider))) return

  await addChain(access, provider).catch((error) => (switched ? ignoreWalletFailure(error) : Promise.reject(error)))
  if (!(await hasChainId(access, provider)) && !(await switchChain(access, provider))) {
    const message = `${wallet.name} did not switch to ${chainOf(config).name}. Choose that network in ${wallet.name}.`
    throw new BursarError('WRONG_NETWORK', message)
  }
  if (await hasSameBlocks(access, provider)) return
  const advice = `In its network settings, set that chain's RPC URL to ${config.rpcUrl}.`
  throw new BursarError('WRONG_NODE', `${otherNode(access)} ${advice}`)
}

function offerSwitch(access: WalletAccess, code: string, message: string): FixableError {
  const { name } = chainOf(access.config)
  return new FixableError(code, message, {
    label: `Switch to ${name}`,
    done: `${access.wallet.name} is on ${name}. Try again.`,
    run: () =>
      withProvider(access, `Switch to ${name}.`, async (provider) => {
        await provider.request({ method: 'eth_requestAccounts' })
        await joinNetwork(access, provider)
      }),
  })
}

/** Refuses a wallet that is not on Bursar's network, with an offer to switch. */
export async function assertOnNetwork(access: WalletAccess, provider: EIP1193Provider): Promise<void> {
  if (!(await hasChainId(access, provider)))
    throw offerSwitch(access, 'WRONG_NETWORK', `${access.wallet.name} is on another network, so nothing was signed.`)
  if (!(await hasSameBlocks(access, provider)))
    throw offerSwitch(access, 'WRONG_NODE', `${otherNode(access)} Nothing was signed.`)
}
