import { type Abi, type AbiFunction, type Address, encodeFunctionData, erc20Abi, getAbiItem, type Hex } from 'viem'
import { BursarError } from '../../shared/errors.ts'
import { factoryAbi, vaultAbi } from '../../shared/generated/abi.ts'
import * as Money from '../../shared/money.ts'
import { SECOND } from '../../shared/time.ts'
import type { Account } from '../api/account.ts'
import { readFactories } from './find-vault.ts'
import { hearOffer } from './offer.ts'
import { once, type Transfer } from './once.ts'
import type { OwnerAction } from './owner-action.ts'
import { relay } from './relay.ts'
import { type Call, NoGasError, transact } from './transact.ts'
import { type Grant, readFunds, readHolding, requireOldVault, requireVault } from './vault.ts'
import { withWalletNode } from './wallet-node.ts'

type FindVault = typeof requireVault

const purposes: Record<OwnerAction['name'], string> = {
  CreateVault: 'Create your vault.',
  Deposit: 'Move USDC from your wallet to your vault.',
  Withdraw: 'Withdraw from your vault.',
  SetMandate: 'Set what the agent may spend.',
  RevokeMandate: "End the agent's mandate.",
  SetAllowed: "Change your vault's allowlist.",
  Pause: 'Pause your vault.',
  Unpause: 'Unpause your vault.',
  ListMarket: 'Let the agent use this market.',
  UnlistMarket: 'Close this market to the agent.',
  OwnerRedeem: 'Bring funds back to your vault.',
}

function directCall(account: Account, action: OwnerAction, to: Address): Call {
  const { config } = account
  if (action.name === 'Deposit') {
    const data = encodeFunctionData({ abi: erc20Abi, functionName: 'transfer', args: [to, action.amount] })
    return { to: config.token, data }
  }
  const abi: Abi = action.name === 'CreateVault' ? factoryAbi : vaultAbi
  const functionName = action.name.charAt(0).toLowerCase() + action.name.slice(1)
  const { inputs } = getAbiItem({ abi, name: functionName }) as AbiFunction
  const fields: Record<string, unknown> = action
  return { to, data: encodeFunctionData({ abi, functionName, args: inputs.map(({ name = '' }) => fields[name]) }) }
}

/** The actions that move money again when repeated. The others only set a state, and a pause must never wait. */
function transferIn({ config }: Account, action: OwnerAction): Transfer | undefined {
  const kind = action.name
  if (kind === 'Deposit') return { kind, what: `deposit of ${Money.usdc(action.amount)}` }
  if (kind === 'OwnerRedeem') return { kind, what: 'redemption' }
  if (kind !== 'Withdraw') return undefined
  return { kind, what: action.token === config.token ? `withdrawal of ${Money.usdc(action.amount)}` : 'withdrawal' }
}

/** What must never go to a vault that its owner has moved from, perhaps in another browser, or to an old factory. */
const FOR_THE_NEWEST: OwnerAction['name'][] = ['CreateVault', 'Deposit', 'SetMandate']

async function send(account: Account, action: OwnerAction, find: FindVault): Promise<Hex> {
  if (action.name === 'Deposit') {
    const { usdc } = await readFunds(account)
    if (usdc < action.amount) throw new BursarError('INSUFFICIENT_FUNDS', `Your wallet holds ${Money.usdc(usdc)}.`)
  }
  if (FOR_THE_NEWEST.includes(action.name)) await hearOffer(account)
  const purpose = purposes[action.name]
  const vault = action.name === 'CreateVault' ? undefined : await find(account)
  const to = vault?.address ?? (await readFactories(account)).factory2 ?? account.config.factory
  const hash = await transact(account, purpose, directCall(account, action, to)).catch((error) => {
    if (error instanceof NoGasError) return relay(account, purpose, action, { to, nonce: vault?.nonce })
    throw error
  })
  // Whoever holds a move's signatures can send it while the wallet asks, and then this has reached the old vault.
  if (vault?.version === 1 && (await find(account).catch(() => vault)).address !== to) {
    const message = 'Your vault moved to version 2 meanwhile, so this reached the old one. Check the Vault screen.'
    throw new BursarError('VAULT_MOVED', message)
  }
  return hash
}

/** Makes the server read the vault now. If this fails, its indexer still catches up. */
export async function tellServer({ api }: Account): Promise<void> {
  const signal = AbortSignal.timeout(5 * SECOND)
  await api.get('/v1/overview', { query: { refresh: true }, signal }).catch(() => undefined)
}

/**
 * Carries out an owner's action on the vault, and returns the transaction's hash once it is mined. A wallet with ETH
 * sends it without the server; otherwise the server relays it.
 */
export async function act(account: Account, action: OwnerAction): Promise<Hex> {
  const run = (): Promise<Hex> => withWalletNode(account, (reader) => send(reader, action, requireVault))
  const transfer = transferIn(account, action)
  const hash = await (transfer ? once(account, transfer, run) : run())
  await tellServer(account)
  return hash
}

/** Moves all that the old vault holds of a token to the new one. Doing that twice can do no harm. */
export async function sweep(account: Account, token: Address): Promise<void> {
  await withWalletNode(account, async (reader) => {
    const { address: to, predecessor } = await requireVault(reader)
    const amount = predecessor && (await readHolding(reader, token, predecessor))
    if (!amount) throw new BursarError('INSUFFICIENT_FUNDS', 'Your old vault holds none of that now.')
    await send(reader, { name: 'Withdraw', token, to, amount }, requireOldVault)
  })
  await tellServer(account)
}

/** Ends a mandate that the old vault was given after the move, as an earlier release of the extension could do. */
export async function revokeOld(account: Account, { agent, token }: Pick<Grant, 'agent' | 'token'>): Promise<void> {
  await withWalletNode(account, (reader) => send(reader, { name: 'RevokeMandate', agent, token }, requireOldVault))
}

/** Moves all that the vault holds of any token to the owner's wallet. */
export async function withdrawAll(account: Account, token: Address): Promise<Hex> {
  const amount = await withWalletNode(account, (reader) => readHolding(reader, token))
  if (!amount) throw new BursarError('INSUFFICIENT_FUNDS', 'Your vault holds none of that token.')
  return act(account, { name: 'Withdraw', token, to: account.owner, amount })
}
