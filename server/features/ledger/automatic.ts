import type { Address, Hex } from 'viem'
import { ZERO } from '../../../shared/address.ts'
import * as Money from '../../../shared/money.ts'
import { kindOf, kindsWhere } from '../../actions/kinds/index.ts'
import { isVaultOf } from '../../chain/vaults.ts'
import type { Core } from '../../core.ts'
import type { EntryRow } from '../../db/tables/memory.ts'
import type { Scope, Tx } from '../../journal/journal.ts'
import { localDate } from '../../memory/local-time.ts'
import type { Watcher } from '../watcher.ts'
import * as Corrections from './corrections.ts'
import * as Duplicates from './duplicates.ts'
import * as Entries from './entries.ts'

type OnChain = Omit<Entries.Fields, 'date' | 'state' | 'twin'>

/**
 * Records a payment or transfer that was seen on chain. The entry takes its id, so it is recorded only once, and does
 * not come back if the owner deleted it. One that a reorg took out does come back.
 */
async function enter(tx: Tx, seen: OnChain, time: number): Promise<void> {
  const old = await Entries.find(tx, seen.id)
  if ((old && old.state !== 'reverted') || seen.amount > Money.MAX) return
  const date = await localDate(tx, time)
  const [entry] = old
    ? [await Entries.replace(tx, old, { state: 'live', txHash: seen.txHash })]
    : await Entries.insert(tx, [
        { ...seen, date, state: 'live', twin: null, category: await Corrections.recall(tx, seen) },
      ])
  if (!old) await Duplicates.match(tx, entry as EntryRow)
  await Entries.journal(tx, 'added', entry as EntryRow, `Recorded ${Entries.describe(entry as EntryRow)}`)
}

async function revert(tx: Tx, id: string): Promise<void> {
  const entry = await Entries.find(tx, id)
  if (entry?.state !== 'live') return
  await Entries.replace(tx, entry, { state: 'reverted' })
  await Entries.journal(tx, 'reverted', entry, `Took out ${Entries.describe(entry)}, as the chain was reorganised`)
}

/**
 * Whether money from this address is the owner's own, and so is not income: it is from their wallet, their vault or
 * a market that they have used, or was minted, which is how a bridge delivers USDC.
 */
async function isOwnMoney({ chain }: Core, { sql, owner }: Scope, from: Address): Promise<boolean> {
  if (from === owner || from === ZERO || isVaultOf(chain, owner, from)) return true
  const invested = await sql
    .selectFrom('actions')
    .select('id')
    .where((eb) => eb.and({ owner, to: from }))
    .where(
      'kind',
      'in',
      kindsWhere(({ isSpending }) => !isSpending),
    )
    .limit(1)
    .executeTakeFirst()
  return invested !== undefined
}

const payments: Watcher = {
  on: ['action.confirmed', 'action.submitted'],
  async run(_, tx, { subject: id, type }) {
    const action = await tx.sql
      .selectFrom('actions')
      .selectAll()
      .where('id', '=', id as Hex)
      .executeTakeFirstOrThrow()
    const { to, amount, memo, txHash, status, countedAt } = action
    if (!kindOf(action).isSpending || to === tx.owner) return
    if (status !== 'confirmed') return revert(tx, id)
    const seen = { id, type: 'expense', amount, note: memo ?? '', origin: 'vault', party: to, txHash } as const
    if (type === 'action.confirmed') await enter(tx, seen, countedAt ?? tx.now)
  },
}

const transfers: Watcher = {
  on: ['vault.deposit', 'wallet.received'],
  async run(core, tx, { subject: id, type, at, data }) {
    const { from, amount, txHash } = data as { from: Address; amount: string; txHash: Hex }
    if (Money.from(amount) < Entries.DUST || (await isOwnMoney(core, tx, from))) return
    const origin = type === 'vault.deposit' ? 'vault' : 'wallet'
    await enter(tx, { id, type: 'income', amount: Money.from(amount), note: '', origin, party: from, txHash }, at)
  },
}

/** Keeps the ledger in step with what happens on chain. */
export const automatic: Watcher[] = [
  payments,
  transfers,
  { on: ['chain.reverted'], run: (_, tx, { subject }) => revert(tx, subject) },
]
