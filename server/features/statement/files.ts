import type { Statement, StatementItem, StatementLine } from '../../../shared/api/statement.ts'
import * as Csv from '../../../shared/csv.ts'
import { BursarError } from '../../../shared/errors.ts'
import { KIND_NAMES } from '../../../shared/statement.ts'
import { inSlices } from '../../slices.ts'

const COLUMNS = [
  'Section',
  'Date',
  'Type',
  'Amount',
  'Balance',
  'Currency',
  'Name',
  'Address',
  'Memo',
  'Category',
  'Ordered by',
  'Transaction',
] as const

type Row = Partial<Record<(typeof COLUMNS)[number], Csv.Cell | undefined>>

async function toText(rows: Csv.Cell[][]): Promise<string> {
  let text = ''
  await inSlices(rows, 1000, (slice) => {
    text += Csv.format(slice)
  })
  return text
}

function rowOf(section: string, line: StatementLine & Partial<StatementItem>): Row {
  return {
    Section: section,
    Date: line.date,
    Type: KIND_NAMES[line.kind],
    Amount: Csv.figure(line.amount),
    Balance: line.balance && Csv.figure(line.balance),
    Currency: 'USDC',
    Name: line.name,
    Address: line.party,
    Memo: line.memo,
    Category: line.category,
    'Ordered by': line.orderedBy,
    Transaction: line.txHash,
  }
}

function balanceRow(type: string, date: string, balance: string | null): Row[] {
  return balance === null
    ? []
    : [{ Section: 'Vault', Date: date, Type: type, Balance: Csv.figure(balance), Currency: 'USDC' }]
}

/** One table for a spreadsheet. The amounts of its Vault section add up to the closing less the opening balance. */
async function csv({ from, to, opening, closing, items, wallet, typed, notes }: Statement): Promise<string> {
  const rows = [
    ...balanceRow('Opening balance', from, opening),
    ...items.map((item) => rowOf('Vault', item)),
    ...balanceRow('Closing balance', to, closing),
    ...wallet.map((line) => rowOf('Wallet', line)),
    ...typed.map((line) => rowOf('Typed', line)),
    ...notes.map((note): Row => ({ Section: 'Note', Memo: note })),
  ]
  return Csv.BOM + (await toText([[...COLUMNS], ...rows.map((row) => COLUMNS.map((column) => row[column] ?? ''))]))
}

/** Koinly's simple form, for the vault alone. A label decides how a line is taxed, so that is left to the owner. */
function koinly({ items, complete }: Statement): Promise<string> {
  if (!complete)
    throw new BursarError(
      'CHAIN_UNAVAILABLE',
      'The chain could not be read up to the end of these days, so the file could lack movements. Try again.',
      503,
    )
  const rows = items.map(({ at, amount, kind, name, party, memo, txHash = '' }) => [
    `${new Date(at).toISOString().slice(0, 16).replace('T', ' ')} UTC`,
    Csv.figure(amount),
    'USDC',
    '',
    [KIND_NAMES[kind], name ?? party, memo].filter(Boolean).join(': '),
    txHash,
  ])
  return toText([['Koinly Date', 'Amount', 'Currency', 'Label', 'Description', 'TxHash'], ...rows])
}

export const files = { csv, koinly }
