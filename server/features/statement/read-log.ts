import { type Address, decodeEventLog, erc20Abi, type Hex, keccak256, parseAbi, zeroHash } from 'viem'
import { CHAIN } from '../../../shared/actor.ts'
import type { Snapshot } from '../../../shared/api/vault.ts'
import { factoryAbi, vault2Abi } from '../../../shared/generated/abi.ts'
import * as Money from '../../../shared/money.ts'
import { dustKey, type Movement } from '../../actions/movements.ts'
import { idAddressOf } from '../../actions/order.ts'
import { factoriesOf, isVaultOf } from '../../chain/vaults.ts'
import type { Core } from '../../core.ts'
import type { ChainLog } from '../../db/tables/chain.ts'
import type { ActionRow } from '../../db/tables/core.ts'
import type { Tx } from '../../journal/journal.ts'

const tokenAbi = [
  ...erc20Abi,
  ...parseAbi(['event AuthorizationUsed(address indexed authorizer, bytes32 indexed nonce)']),
]

export const NO_DETAILS = { party: null, txHash: null, entry: null, memo: null, actor: null, actorName: null }

type Moved = Pick<Movement, 'kind' | 'amount'> & Partial<Movement>

/** A log in its owner's transaction, with the vault as it was last seen. */
type Reading = { core: Core; tx: Tx; log: ChainLog; vault: Snapshot }

/** The action that a log confirmed. One that reused another order's id is stored under the hash of the log's key. */
async function actionOf({ tx, log }: Reading, id: Hex): Promise<ActionRow | undefined> {
  const actions = await tx.sql
    .selectFrom('actions')
    .selectAll()
    .where('id', 'in', [id, keccak256(log.key)])
    .execute()
  const fitting = actions.filter(({ owner, txHash }) => owner === tx.owner && txHash === log.txHash)
  return fitting.find((action) => action.id !== id) ?? fitting[0]
}

function orderOf(action: ActionRow | undefined): Partial<Movement> {
  if (!action) return { actor: CHAIN }
  return { entry: action.id, memo: action.memo, actor: action.actor, actorName: action.actorName }
}

/** The statement counts a vault's old and new address as one. A version 1 vault that was made later is not part of it. */
function isCounted({ core, tx, vault }: Reading, address: Address): boolean {
  if (vault.version === 2 && !vault.predecessor) return address === vault.address
  return isVaultOf(core.chain, tx.owner, address)
}

async function fromToken(reading: Reading): Promise<Moved[]> {
  const { log } = reading
  const { eventName, args } = decodeEventLog({ ...log, abi: tokenAbi })
  if (eventName === 'AuthorizationUsed') {
    const action = isCounted(reading, args.authorizer) ? await actionOf(reading, args.nonce) : undefined
    return action ? [{ kind: 'x402', amount: -action.amount, party: action.to, ...orderOf(action) }] : []
  }
  if (eventName !== 'Transfer' || !isCounted(reading, args.to) || args.from === args.to) return []
  const deposit = { kind: 'deposit', amount: args.value, party: args.from, entry: log.key } as const
  if (!log.moreDust) return [deposit]
  return [deposit, { key: dustKey(log.key), kind: 'dust', amount: Money.from(log.moreDust), txHash: null }]
}

async function fromVault(reading: Reading): Promise<Moved[]> {
  const { core, log, vault } = reading
  const { eventName, args } = decodeEventLog({ ...log, abi: vault2Abi })
  // A vault can hold any token, and list a market in any.
  const isUsdc = (token: Address | undefined): boolean => (token ?? core.chain.token) === core.chain.token
  if (eventName === 'Withdrawn' && isUsdc(args.token))
    return [{ kind: 'withdrawal', amount: -args.amount, party: args.to, actor: 'owner' }]
  if (eventName === 'Paid' && isUsdc(args.token))
    return [{ kind: 'payment', amount: -args.amount, party: args.payee, ...orderOf(await actionOf(reading, args.id)) }]
  if (eventName !== 'Allocated' && eventName !== 'Redeemed') return []

  const { id, market: party, amount } = args
  if (!isUsdc(vault.markets.find(({ address }) => address === party)?.listing?.asset)) return []
  const order = id === zeroHash ? { actor: 'owner' } : orderOf(await actionOf(reading, id))
  if (eventName === 'Allocated') return [{ kind: 'allocation', amount: -amount, party, ...order }]
  return [{ kind: 'redemption', amount, party, ...order }]
}

function moved(reading: Reading): Promise<Moved[]> | Moved[] {
  const { core, log, vault } = reading
  if (log.address === core.chain.token) return fromToken(reading)
  if (factoriesOf(core.chain).includes(log.address)) {
    const { args } = decodeEventLog({ ...log, abi: factoryAbi, eventName: 'VaultCreated' })
    const isFirst = args.vault === idAddressOf(vault)
    return isFirst ? [{ kind: 'created', amount: 0n }] : []
  }
  return isCounted(reading, log.address) ? fromVault(reading) : []
}

/** What a stored log did to the USDC in the vault, which for most logs is nothing. `at` is its block's time. */
export async function movementsOf(reading: Reading, at: number): Promise<Movement[]> {
  const { key, block, logIndex, txHash } = reading.log
  return (await moved(reading))
    .filter(({ party }) => !party || !isCounted(reading, party))
    .filter(({ amount }) => amount <= Money.MAX && -amount <= Money.MAX)
    .map((one) => ({ ...NO_DETAILS, key, at, block, logIndex, txHash, ...one }))
}
