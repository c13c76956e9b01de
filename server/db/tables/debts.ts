import type { Address, Hex } from 'viem'

export type DebtRow = {
  owner: Address
  id: string
  /** Counts an owner's debts in the order that they were recorded. */
  seq: number
  /** The way that the money is to go: `in` is owed to the owner, and `out` by them. */
  direction: 'in' | 'out'
  /** An invoice counts as income or spending when it is paid. Repaying a loan or a split counts as neither. */
  kind: 'invoice' | 'loan' | 'split'
  name: string
  /** The address that the name had when the debt was recorded, by which a renamed contact is found. */
  address: Address | null
  amount: bigint
  /** The amount less its live repayments. */
  leftAmount: bigint
  memo: string
  date: string
  due: string | null
  /** The number of an invoice that the owner issued. */
  number: number | null
  /** Stands for the request that recorded it. The debts of one split share it. */
  batch: string
  /** The ledger entry that holds the money which was lent or laid out, if there is one. */
  source: string | null
  /** The latest payment that was ordered to settle it. */
  payment: Hex | null
  state: 'open' | 'closed' | 'deleted'
  createdAt: number
  updatedAt: number
}

export type RepaymentRow = {
  owner: Address
  id: string
  debt: string
  /** A `transfer` is money in a ledger entry. An `offset` cancels against a debt that goes the other way. */
  how: 'transfer' | 'offset' | 'cash' | 'forgiven'
  amount: bigint
  /** The ledger entry that it came of. Where no money moved on chain, it stands for the owner's request instead. */
  entry: string | null
  date: string
  /** Only a live one counts. One that is `undone` keeps its entry from being matched with its debt again unasked. */
  state: 'live' | 'undone' | 'reverted'
  createdAt: number
}

export type DebtTables = { debts: DebtRow; repayments: RepaymentRow }
