import { type Abi, type AbiFunction, type Address, encodeFunctionData, erc20Abi, getAbiItem, type Hex } from 'viem'
import { BursarError } from '../../shared/errors.ts'
import { factoryAbi, vaultAbi } from '../../shared/generated/abi.ts'
import * as Money from '../../shared/money.ts'
import { SECOND } from '../../shared/time.ts'
import type { Account } from '../api/account.ts'
import { once, type Transfer } from './once.ts'
import type { OwnerAction } from './owner-action.ts'
import { relay } from './relay.ts'
import { type Call, NoGasError, transact } from './transact.ts'
import { readFunds, readHolding, requireVault } from './vault.ts'
import { withWalletNode } from './wallet-node.ts'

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

async function directCall(account: Account, action: OwnerAction): Promise<Call> {
  const { config } = account
  const to = action.name === 'CreateVault' ? config.factory : (await requireVault(account)).address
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

async function send(account: Account, action: OwnerAction): Promise<Hex> {
  if (action.name === 'Deposit') {
    const { usdc } = await readFunds(account)
    if (usdc < action.amount) throw new BursarError('INSUFFICIENT_FUNDS', `Your wallet holds ${Money.usdc(usdc)}.`)
  }
  const purpose = purposes[action.name]
  return transact(account, purpose, await directCall(account, action)).catch((error) => {
    if (error instanceof NoGasError) return relay(account, purpose, action)
    throw error
  })
}

/**
 * Carries out an owner's action on the vault, and returns the transaction's hash once it is mined. A wallet with ETH
 * sends it without the server; otherwise the server relays it.
 */
export async function act(account: Account, action: OwnerAction): Promise<Hex> {
  const run = (): Promise<Hex> => withWalletNode(account, (reader) => send(reader, action))
  const transfer = transferIn(account, action)
  const hash = await (transfer ? once(account, transfer, run) : run())
  // Make the server read the vault now. If this fails, its indexer still catches up.
  const signal = AbortSignal.timeout(5 * SECOND)
  await account.api.get('/v1/overview', { query: { refresh: true }, signal }).catch(() => undefined)
  return hash
}

/** Moves all that the vault holds of any token to the owner's wallet. */
export async function withdrawAll(account: Account, token: Address): Promise<Hex> {
  const amount = await withWalletNode(account, (reader) => readHolding(reader, token))
  if (!amount) throw new BursarError('INSUFFICIENT_FUNDS', 'Your vault holds none of that token.')
  return act(account, { name: 'Withdraw', token, to: account.owner, amount })
}
