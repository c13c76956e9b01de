import { ADDRESS, CHAIN, heading, type Line, NAMES, PAYEE, TOKEN_TYPE } from '../address-book/table.ts'
import { BursarError } from '../errors.ts'
import * as ChainName from '../reading/chain-name.ts'
import * as Currency from '../reading/currency.ts'
import { list } from '../words.ts'

export class InvalidSheetError extends BursarError {
  override name = 'InvalidSheetError'

  constructor(message: string) {
    super('INVALID_SHEET', message)
  }
}

/** What each column holds, by its index. */
export type Columns = {
  payee: number
  amount: number
  names: number[]
  memos: number[]
  currencies: number[]
  chains: number[]
  /** Safe's `token_address`, where a blank means ETH, and its `token_type`. */
  tokenAddresses: number[]
  tokenTypes: number[]
  /** The headings of columns that hold something and are not read. */
  unused: string[]
}

/** Headings as `heading` spells them, with the currency taken out of an amount's. Earlier patterns win. */
const AMOUNTS = [
  /^amount$/,
  /^(?:(?:net|total|pay|payment|payout|token)?(?:amount|amt)(?:due|topay|tosend)?|value|betrag|montant|importe|monto|valor)$/,
  /^(?:|(?:net|total)?(?:pay|payment|payout)|total|net|sum|due|owed|topay|salary|wages?|reward)$/,
]
const RECIPIENT = /^(?:to|payto|toaddress|account|destination|beneficiary|ens|ensname|who|empfanger)$/
const MEMO = /^(?:memo|notes?|description|comments?|reason|purpose|for|message|verwendungszweck)$/
const INVOICE = /^(?:invoice|reference|ref)(?:no|nr|number|id)?$/
const CURRENCY = /^(?:currency|ccy|token|asset|coin|symbol|tokensymbol|tokenname)$/
const TOKEN_ADDRESS = /^(?:token|contract|tokencontract)address$/
const SAFE_HEADER = ['token_type', 'token_address', 'receiver', 'amount', 'id']

const UNIT = new RegExp(`(?:\\bin )?(?<![a-z])(?:${Currency.DOLLARS}|${Currency.FOREIGN})(?![a-z])`, 'gi')
const ONLY_UNIT = new RegExp(`^(?:${Currency.DOLLARS}|${Currency.FOREIGN})$`, 'i')

/** Whether a cell is meant as a number, even if it is no good as an amount. */
export function isNumber(cell: string): boolean {
  return cell.length < 60 && /^[-−+( ]*[.,]?\d[\d\s.,'’]*(?:e[+-]?\d+|k)?[) ]*$/i.test(cell.replace(UNIT, '').trim())
}

/** Whether a column so headed holds words, so that a bare number in it may be the end of the amount before it. */
export function holdsWords(title: string): boolean {
  return [MEMO, ...NAMES].some((known) => known.test(heading(title)))
}

function amountRank(title: string): number {
  if (title.length > 60 || title.includes('%')) return -1
  const bare = title.replace(UNIT, '')
  const words = heading(bare)
  // With nothing left, the heading must have been a currency, and not "#" or a word in another script.
  return words || (bare !== title && !/[\p{L}\p{N}]/u.test(bare)) ? AMOUNTS.findIndex((known) => known.test(words)) : -1
}

export function isHeader(cells: string[]): boolean {
  const titles = cells.filter(Boolean)
  const isKnown = (title: string): boolean =>
    [ADDRESS, RECIPIENT, ...NAMES].some((known) => known.test(heading(title))) || amountRank(title) >= 0
  return titles.length > 1 && titles.some(isKnown) && !titles.some(isNumber)
}

type Sample = { rows: Line[]; titles: string[]; all: number[] }

function count({ rows }: Sample, column: number, test: (cell: string) => boolean): number {
  return rows.filter(({ cells }) => test(cells[column] ?? '')).length
}

function headed({ titles, all }: Sample, ...patterns: RegExp[]): number[] {
  return all.filter((column) => patterns.some((pattern) => pattern.test(heading(titles[column] ?? ''))))
}

function named({ titles }: Sample, columns: number[]): string {
  return list(columns.map((column) => (titles[column] ? `"${titles[column].slice(0, 30)}"` : `column ${column + 1}`)))
}

/** Works out what the columns hold, from the header if there is one and otherwise from `rows`. It never picks between two. */
export function find(rows: Line[], header: string[] | undefined, isContact: (cell: string) => boolean): Columns {
  const isSafe = rows.every(({ cells }) => TOKEN_TYPE.test(cells[0] ?? ''))
  const titles = header ?? (isSafe ? SAFE_HEADER : [])
  const width = Math.max(titles.length, ...rows.map(({ cells }) => cells.findLastIndex(Boolean) + 1))
  const sample = { rows, titles, all: Array.from({ length: width }, (_, column) => column) }

  const [tokenAddresses, tokenTypes] = [headed(sample, TOKEN_ADDRESS), headed(sample, /^tokentype$/)]
  const tokens = [...tokenAddresses, ...tokenTypes, ...headed(sample, CURRENCY)]
  const payee = findPayee({ ...sample, all: sample.all.filter((column) => !tokens.includes(column)) }, isContact)
  const amount = findAmount({ ...sample, all: sample.all.filter((column) => column !== payee) })

  const others = sample.all.filter((column) => ![payee, amount, ...tokenAddresses, ...tokenTypes].includes(column))
  const rest = { ...sample, all: others.filter((column) => count(sample, column, Boolean) > 0) }
  // A currency or a chain is heeded under any heading, or none: to overlook one would pay the wrong thing.
  const unlabelled = rest.all.filter((column) => !holdsWords(titles[column] ?? ''))
  const mostly = (column: number, test: (cell: string) => boolean): boolean =>
    count(sample, column, test) * 2 > count(sample, column, Boolean)
  const chains = [...headed(rest, CHAIN), ...unlabelled.filter((column) => mostly(column, ChainName.isName))]
  const currencies = [
    ...headed(rest, CURRENCY),
    ...unlabelled.filter(
      (column) =>
        mostly(column, (cell) => ONLY_UNIT.test(cell)) ||
        count(sample, column, (cell) => ONLY_UNIT.test(cell) && cell === cell.toUpperCase()) > 0,
    ),
  ].filter((column) => !chains.includes(column))

  const free = { ...rest, all: rest.all.filter((column) => ![...chains, ...currencies].includes(column)) }
  const byName = count(sample, payee, isContact) === rows.length
  const { names, memos } = titles.length ? labelledWords(free) : unlabelledWords(free.all, byName)
  const unused = free.all.filter((column) => ![...names, ...memos].includes(column))
  return {
    payee,
    amount,
    names,
    memos,
    currencies,
    chains,
    tokenAddresses,
    tokenTypes,
    unused: unused.flatMap((column) => titles[column] || []),
  }
}

function findPayee(sample: Sample, isContact: (cell: string) => boolean): number {
  const holding = (test: (cell: string) => boolean): number[] =>
    sample.all.filter((column) => count(sample, column, test) > 0)
  const [written, contacts] = [holding((cell) => PAYEE.test(cell)), holding(isContact)]
  const within = (columns: number[], ...patterns: RegExp[]): number[] =>
    headed({ ...sample, all: columns }, ...patterns)
  const mostlyWritten = written.filter(
    (column) => count(sample, column, (cell) => PAYEE.test(cell)) * 2 > sample.rows.length,
  )
  const choices = [
    within(written, ADDRESS),
    within(written, RECIPIENT, ...NAMES),
    within(contacts, ADDRESS),
    mostlyWritten,
    written,
    headed(sample, ADDRESS),
    headed(sample, RECIPIENT),
    ...NAMES.slice(0, 2).map((pattern) => headed(sample, pattern)),
    sample.titles.length ? [] : contacts,
  ]
  const found = choices.find((columns) => columns.length > 0) ?? []
  if (found.length > 1)
    throw new InvalidSheetError(
      `More than one column could say who is paid: ${named(sample, found)}. Head only the right one "address".`,
    )
  if (found[0] === undefined)
    throw new InvalidSheetError(
      "No column says who is paid. Each row needs an address, an ENS name or a contact's name.",
    )
  return found[0]
}

function findAmount(sample: Sample): number {
  const { titles, all, rows } = sample
  const numbers = all.filter((column) => count(sample, column, isNumber) > 0)
  if (titles.length === 0) {
    const filled = numbers.filter((column) => count(sample, column, isNumber) * 2 > rows.length)
    const [amount, rival] = filled.length ? filled : numbers
    if (amount === undefined) throw new InvalidSheetError('No column holds amounts. Write each row as address,amount.')
    if (rival === undefined) return amount
    throw new InvalidSheetError(
      `More than one column holds numbers: ${named(sample, numbers)}. Add a header with "amount" over the right one, and put an amount that holds a comma in quotes.`,
    )
  }
  const amounts = all.filter((column) => amountRank(titles[column] ?? '') >= 0)
  const ours = amounts.filter((column) => !Currency.foreign(titles[column] ?? ''))
  const exact = ours.filter((column) => amountRank(titles[column] ?? '') === 0)
  const [amount, rival] = exact.length ? exact : ours
  if (rival !== undefined)
    throw new InvalidSheetError(
      `More than one column could be the amount: ${named(sample, ours)}. Head only the right one "amount".`,
    )
  if (amount !== undefined) return amount
  if (amounts.length)
    throw new InvalidSheetError(`Bursar pays only in USDC, and ${named(sample, amounts)} is in another currency.`)
  const candidates = numbers.length ? ` There are numbers under ${named(sample, numbers)}.` : ''
  throw new InvalidSheetError(`No column is headed "amount".${candidates}`)
}

function labelledWords(sample: Sample): Pick<Columns, 'names' | 'memos'> {
  const found = NAMES.map((pattern) => headed(sample, pattern))
  const best = found.findIndex((columns) => columns.length > 0)
  return { names: found[best]?.slice(0, best === NAMES.length - 1 ? 2 : 1) ?? [], memos: headed(sample, MEMO, INVOICE) }
}

/** With no header, the name comes before the memo. A contact has a name already. */
function unlabelledWords(columns: number[], byName: boolean): Pick<Columns, 'names' | 'memos'> {
  return byName ? { names: [], memos: columns } : { names: columns.slice(0, 1), memos: columns.slice(1) }
}
