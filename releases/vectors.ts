import { type Address, type Hex, hashTypedData, type TypedDataDefinition } from 'viem'
import { fingerprintOf, idOf } from '../server/actions/order.ts'
import type { Change } from '../shared/api/changes.ts'
import type { ActionKind } from '../shared/api/payments.ts'
import * as Kinds from '../shared/kinds/index.ts'
import type { Series } from '../shared/kinds/schedule.ts'
import { allocation } from '../shared/typed-data/allocation.ts'
import { type ApprovalFields, approval, runId } from '../shared/typed-data/approval.ts'
import * as Forms from '../shared/typed-data/forms.ts'
import { type MoveFields, moveForms } from '../shared/typed-data/move.ts'
import { type ProposalFields, proposal } from '../shared/typed-data/proposal.ts'
import { seriesApproval } from '../shared/typed-data/series.ts'
import { type SheetFields, type SheetRow, sheet } from '../shared/typed-data/sheet.ts'

type Requested = { kind: ActionKind; to: Address; amount: string; memo?: string; name?: string }
type Approved = Omit<ApprovalFields, 'amount'> & { amount: string }
type Sheet = Omit<SheetFields, 'rows'> & { rows: (Omit<SheetRow, 'amount'> & { amount: string })[] }
type Move = Omit<MoveFields, 'nonce' | 'deadline' | 'holdings'> & {
  nonce: number
  deadline: number
  holdings: { token: Address; amount: string }[]
}

/** The fields are there to be read; the hash also covers the domain and the types. */
function signed(typedData: object): object {
  const { primaryType, message } = typedData as TypedDataDefinition
  const fields = JSON.stringify(message, (_, value) => (typeof value === 'bigint' ? `${value}` : value))
  return { primaryType, message: JSON.parse(fields), hash: hashTypedData(typedData as TypedDataDefinition) }
}

/** What must give the same result for ever, as functions from JSON to JSON. `vectors.json` holds their results. */
export const functions = {
  paymentId: (given: { chainId: number; vault: Address; owner: Address; actor: string; key: string; index: number }) =>
    idOf(given.chainId, given.vault, { owner: given.owner, id: given.actor }, given.key, given.index),
  runId: (given: { schedule: Hex; due: number }) => runId(given.schedule, given.due),
  fingerprint: (given: Requested[]) =>
    fingerprintOf({ key: '', requests: given.map((request) => ({ ...request, amount: BigInt(request.amount) })) }),
  change({ wording = 1, ...given }: Change & Pick<ProposalFields, 'wording'>) {
    const stored = Kinds.parse(given)
    return { subject: stored.subject, words: Kinds.describeIn(wording, stored) }
  },
  proposal: (given: ProposalFields) => signed(proposal(given)),
  approval: (given: Approved) => signed(approval({ ...given, amount: BigInt(given.amount) })),
  allocation: (given: Approved) => signed(allocation({ ...given, amount: BigInt(given.amount) })),
  schedule: (given: { series: Series; chainId: number; token: Address }) => signed(seriesApproval(given.series, given)),
  form: (given: object) => signed(Forms.typedData(given as Forms.Form)),
  sheet: (given: Sheet) =>
    signed(sheet({ ...given, rows: given.rows.map((row) => ({ ...row, amount: BigInt(row.amount) })) })),
  move(given: Move) {
    const holdings = given.holdings.map(({ token, amount }) => ({ token, amount: BigInt(amount) }))
    const forms = moveForms({ ...given, holdings, nonce: BigInt(given.nonce), deadline: BigInt(given.deadline) })
    return forms.map((form) => signed(Forms.typedData(form)))
  },
}

export type Inputs = { [Name in keyof typeof functions]: Parameters<(typeof functions)[Name]>[0][] }
export type Vector = { of: keyof typeof functions; given: unknown; result: unknown }

export function compute(of: Vector['of'], given: unknown): unknown {
  return (functions[of] as (given: unknown) => unknown)(given)
}
