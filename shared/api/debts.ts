import { z } from 'zod'
import * as f from './fields.ts'
import { Day, Entry, EntryId } from './ledger.ts'
import { Payment } from './payments.ts'

export const MAX_SHARERS = 20

export const DebtId = z.string().regex(/^[\w-]{1,80}$/, "That is not a debt's id.")

/** The way that the money is to go: `in` is owed to the owner, and `out` by them. */
export const Direction = z.enum(['in', 'out'])
export type Direction = z.infer<typeof Direction>

/** An invoice counts as income or spending when it is paid. Repaying a loan or a split counts as neither. */
export const DebtKind = z.enum(['invoice', 'loan', 'split'])

/** A contact's name, any other name, or an address. */
export const PartyName = f.line(200)
export const Memo = f.text(200).trim()

export const Repayment = z.object({
  id: DebtId,
  /** A `transfer` is money in a ledger entry. An `offset` cancels against a debt that goes the other way. */
  how: z.enum(['transfer', 'offset', 'cash', 'forgiven']),
  amount: f.figure,
  date: Day,
  /** The ledger entry of the transfer. */
  entry: EntryId.optional(),
})
export type Repayment = z.infer<typeof Repayment>

export const Debt = z
  .object({
    id: DebtId,
    direction: Direction,
    kind: DebtKind,
    name: z.string(),
    /** The other side's address, while they are a contact. */
    address: f.knownAddress.optional(),
    amount: f.figure,
    /** What is still owed. */
    left: f.figure,
    memo: z.string(),
    date: Day,
    due: Day.optional(),
    /** The number of an invoice that the owner issued. */
    number: z.number().optional(),
    /** `paying`: a payment that settles it has been ordered, and is not confirmed yet. */
    status: z.enum(['open', 'overdue', 'paying', 'paid', 'forgiven']),
    repayments: z.array(Repayment),
  })
  .meta({ id: 'Debt' })
export type Debt = z.infer<typeof Debt>

/** `GET /v1/debts` */
export const Debts = z.object({
  today: Day,
  owedToYou: f.figure,
  youOwe: f.figure,
  /** Oldest first. */
  open: z.array(Debt),
  /** The 50 that were closed last. */
  closed: z.array(Debt),
  /** Ledger entries that may repay a debt. They do so only if the owner says so. */
  suggestions: z.array(z.object({ debt: DebtId, entry: Entry })),
})
export type Debts = z.infer<typeof Debts>

/** `POST /v1/debts`. Without a date it is today's. */
export const DebtRequest = z.strictObject({
  direction: Direction,
  kind: DebtKind.exclude(['split']).optional(),
  name: PartyName,
  amount: f.amount,
  memo: Memo.optional(),
  date: Day.optional(),
  due: Day.optional(),
})
export type DebtRequest = z.infer<typeof DebtRequest>

/** `POST /v1/debts/split` */
export const SplitRequest = z.strictObject({
  total: f.amount,
  /** Everyone who shares it, besides the owner. */
  with: z.array(PartyName).min(1, 'Say whom it is split with.').max(MAX_SHARERS, `At most ${MAX_SHARERS} others.`),
  /** Which of them paid. By default the owner did. */
  paidBy: PartyName.optional(),
  /** The owner's share. By default all shares are equal. */
  share: f.amountOrZero.optional(),
  memo: Memo.optional(),
  date: Day.optional(),
  due: Day.optional(),
})
export type SplitRequest = z.infer<typeof SplitRequest>

/** `POST /v1/debts/:id/correct`. A null `due` removes it. */
export const DebtCorrection = z
  .strictObject({ name: PartyName, amount: f.amount, memo: Memo, due: Day.nullable() })
  .partial()
export type DebtCorrection = z.infer<typeof DebtCorrection>

/** `POST /v1/debts/:id/repayments`. Without an amount it is all that is left. */
export const RepaymentRequest = z.strictObject({ how: z.enum(['cash', 'forgiven']), amount: f.amount.optional() })
export type RepaymentRequest = z.infer<typeof RepaymentRequest>

/** What a change did, in words, and the debts that it was about. */
export const DebtResult = z.object({ summary: z.string(), debts: z.array(Debt) })
export type DebtResult = z.infer<typeof DebtResult>

/** `GET /v1/debts/:id/request`: what to send to whoever owes it. Without a vault there is no address or link. */
export const MoneyRequest = z.object({
  message: z.string(),
  vault: f.knownAddress.optional(),
  /** ERC-681, for what is left. */
  link: z.string().optional(),
  /** The owner's name, if they have given it. */
  from: z.string().optional(),
})
export type MoneyRequest = z.infer<typeof MoneyRequest>

/** `GET /v1/debts/:id/settlement`: how the owner stands with the other side of that debt. */
export const Settlement = z.object({
  name: z.string(),
  to: f.knownAddress.optional(),
  lastPaidAt: f.time.optional(),
  youOwe: f.figure,
  owedToYou: f.figure,
  /** What settling up would pay. It is 0 unless the owner owes more than they are owed. */
  amount: f.figure,
  /** A payment to them that has not ended. Until it has, no other is ordered. */
  waiting: Payment.optional(),
  /** Says what was paid to them and is counted against no debt. */
  caution: z.string().optional(),
})
export type Settlement = z.infer<typeof Settlement>

/** `POST /v1/debts/:id/settlement` repeats what the owner was shown, and is refused if that no longer holds. */
export const SettlementRequest = z.strictObject({ to: f.address.optional(), amount: f.amountOrZero })
export type SettlementRequest = z.infer<typeof SettlementRequest>

export const Settled = z.object({ summary: z.string(), payment: Payment.optional() })
export type Settled = z.infer<typeof Settled>
