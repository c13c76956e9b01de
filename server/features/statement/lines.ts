import { agentId, CHAIN } from '../../../shared/actor.ts'
import { ZERO } from '../../../shared/address.ts'
import type { StatementItem, StatementLine } from '../../../shared/api/statement.ts'
import * as Money from '../../../shared/money.ts'
import { entryAt } from '../../actions/markets.ts'
import type { Core } from '../../core.ts'
import type { EntryRow } from '../../db/tables/memory.ts'
import type { MovementRow } from '../../db/tables/movements.ts'
import type { Scope } from '../../journal/journal.ts'
import * as Categories from '../ledger/categories.ts'
import * as Entries from '../ledger/entries.ts'

/** The categories of what is neither income nor spending. */
const TRANSFER = 'transfer'
const DEBT = 'debt'

type Named<Row> = Row & { name: string | undefined }

function categoryOfEntry(entry: Named<EntryRow>): string {
  const isForDebt = entry.excludedAmount >= entry.amount && !entry.category
  return isForDebt ? DEBT : Categories.shown(entry.type === 'income' ? 'income' : 'expense', entry)
}

function categoryOf({ owner, kind, amount, party, memo, name }: Named<MovementRow>, entry?: EntryRow): string {
  if (entry?.state === 'live') return categoryOfEntry({ ...entry, name })
  if (kind === 'unlisted') return Categories.OTHER
  if (kind === 'dust' || (kind === 'deposit' && amount < Entries.DUST)) return 'dust'
  if (party === owner || party === ZERO) return TRANSFER
  if (kind === 'payment' || kind === 'x402') return Categories.shown('expense', { note: memo ?? '', name })
  // Income that the owner has deleted from the ledger was their own money, such as a withdrawal from an exchange.
  return kind === 'deposit' && !entry ? 'income' : TRANSFER
}

function ordererOf({ actor, actorName }: MovementRow): string | undefined {
  if (actor === null) return undefined
  if (agentId(actor) !== undefined) return actorName ?? 'an agent'
  return actor === CHAIN ? 'unknown' : actor
}

/** A page of movements, with what the ledger and the contacts add to them. The caller adds the date and balance. */
export async function itemsOf(
  core: Core,
  at: Scope,
  rows: MovementRow[],
): Promise<Omit<StatementItem, 'date' | 'balance'>[]> {
  const entries = await Entries.findAll(
    at,
    rows.flatMap(({ entry }) => entry ?? []),
  )
  return (await Entries.withNames(at, rows)).flatMap((row) => {
    const { kind, party } = row
    if (kind === 'created' || kind === 'carried') return []
    const entry = entries.get(row.entry ?? '')
    const market = party ? entryAt(core, party)?.name : undefined
    return {
      at: row.at,
      kind,
      amount: Money.format(row.amount),
      party: party ?? undefined,
      name: row.name ?? market ?? (party === at.owner ? 'Your wallet' : undefined),
      memo: entry?.note || (row.memo ?? ''),
      category: categoryOf(row, entry),
      orderedBy: ordererOf(row),
      txHash: row.txHash ?? undefined,
    }
  })
}

/** A page of the ledger's income and expenses. */
export async function linesOf(at: Scope, rows: EntryRow[]): Promise<StatementLine[]> {
  return (await Entries.withNames(at, rows)).map((entry) => ({
    date: entry.date,
    kind: entry.type === 'income' ? 'income' : 'expense',
    amount: Money.format(entry.type === 'income' ? entry.amount : -entry.amount),
    party: entry.party ?? undefined,
    name: entry.name,
    memo: entry.note,
    category: categoryOfEntry(entry),
    txHash: entry.txHash ?? undefined,
  }))
}
