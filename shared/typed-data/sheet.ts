import {
  type Address,
  encodeFunctionData,
  type Hex,
  hashStruct,
  keccak256,
  stringToBytes,
  type TypedDataDefinition,
} from 'viem'
import { MAX_ROWS } from '../api/runs.ts'
import { BursarError } from '../errors.ts'
import { vault2Abi } from '../generated/abi.ts'
import * as Money from '../money.ts'
import { toSeconds } from '../time.ts'
import { counted } from '../words.ts'
import { domain } from './domain.ts'

export { MAX_ROWS }

const types = {
  Sheet: [
    { name: 'summary', type: 'string' },
    { name: 'rows', type: 'Row[]' },
    { name: 'token', type: 'address' },
    { name: 'id', type: 'bytes32' },
    { name: 'expiry', type: 'uint48' },
    { name: 'epoch', type: 'uint48' },
  ],
  Row: [
    { name: 'description', type: 'string' },
    { name: 'payee', type: 'address' },
    { name: 'amount', type: 'uint256' },
    { name: 'id', type: 'bytes32' },
  ],
} as const

export type SheetRow = {
  /** The payment's own id. A held payment keeps the one that it has. */
  id: Hex
  to: Address
  amount: bigint
  name?: string | undefined
  memo?: string | undefined
}

export type SheetFields = {
  chainId: number
  vault: Address
  /** No row may have it. Voiding it ends the rows that are left. */
  id: Hex
  token: Address
  rows: readonly SheetRow[]
  /** In epoch milliseconds. */
  expiresAt: number
  epoch: number
}

type SheetData = TypedDataDefinition<typeof types, 'Sheet'>

/** What the owner signs for many payments. The vault cannot check the words, so they are made here from the numbers. */
export function sheet({ chainId, vault, id, token, rows, expiresAt, epoch }: SheetFields): SheetData {
  if (rows.length === 0 || rows.length > MAX_ROWS)
    throw new BursarError('INVALID_SHEET', `A sheet has 1 to ${MAX_ROWS} rows, and this one has ${rows.length}.`)
  if (new Set([id, ...rows.map((row) => row.id)].map((one) => one.toLowerCase())).size <= rows.length)
    throw new BursarError('INVALID_SHEET', 'A sheet and each of its rows need an id of their own.')
  const total = rows.reduce((sum, row) => sum + row.amount, 0n)
  return {
    domain: domain(chainId, vault),
    types,
    primaryType: 'Sheet',
    message: {
      summary: `Pay ${Money.usdc(total)} in ${counted(rows.length, 'payment')}`,
      rows: rows.map((row) => ({ description: describe(row), payee: row.to, amount: row.amount, id: row.id })),
      token,
      id,
      expiry: toSeconds(expiresAt),
      epoch,
    },
  }
}

/** The calldata that pays the rows at `indexes`, or all of them. It holds the hashes of the words, not the words. */
export function sheetCall(message: SheetData['message'], signature: Hex, indexes?: readonly number[]): Hex {
  const { summary, rows, ...terms } = message
  const rowHashes = rows.map((data) => hashStruct({ types, primaryType: 'Row', data }))
  const paid = (indexes ?? [...rows.keys()]).map((index) => {
    const row = rows[index]
    if (!row) throw new BursarError('INVALID_SHEET', `The sheet has no row at index ${index}.`)
    return { ...row, index: BigInt(index), descriptionHash: keccak256(stringToBytes(row.description)) }
  })
  const args = [{ ...terms, summaryHash: keccak256(stringToBytes(summary)), rowHashes }, paid, signature] as const
  return encodeFunctionData({ abi: vault2Abi, functionName: 'paySheet', args })
}

/** The amount comes first and the owner's text is quoted, so that no name or memo can pass for it. */
function describe({ amount, name, memo }: SheetRow): string {
  const to = name ? ` to ${JSON.stringify(name)}` : ''
  return `${Money.usdc(amount)}${to}${memo ? ` for ${JSON.stringify(memo)}` : ''}`
}
