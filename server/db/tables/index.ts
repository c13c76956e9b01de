import { z } from 'zod'
import { Occasion } from '../../../shared/api/alerts.ts'
import { Proposal, Source } from '../../../shared/api/changes.ts'
import { Reason, Used } from '../../../shared/api/payments.ts'
import { Run, SavedSheet } from '../../../shared/api/runs.ts'
import { Snapshot } from '../../../shared/api/vault.ts'
import type { AgentTables } from './agents.ts'
import { ChainLog, type ChainTables } from './chain.ts'
import { Cards, type ChatTables, DraftContent, Pending } from './chat.ts'
import { ActionDetail, type CoreTables, StoredApproval, Withdrawal } from './core.ts'
import type { DebtTables } from './debts.ts'
import type { EarnTables } from './earn.ts'
import { EarlierFields, type MemoryTables } from './memory.ts'
import type { MovementTables } from './movements.ts'
import type { RelayTables } from './relays.ts'
import { type RunTables, StoredRow } from './runs.ts'
import type { ScheduleTables } from './schedules.ts'
import type { X402Tables } from './x402.ts'

export type Tables = CoreTables &
  AgentTables &
  ChainTables &
  ChatTables &
  DebtTables &
  EarnTables &
  MemoryTables &
  MovementTables &
  RelayTables &
  RunTables &
  ScheduleTables &
  X402Tables

/** The schemas of a row's JSON columns, which are all those that hold neither text nor a number. */
type SchemasFor<Row> = {
  [Column in keyof Row as Row[Column] extends string | number | bigint | null ? never : Column]: z.ZodType<Row[Column]>
}

type JsonColumns = {
  [Table in keyof Tables as keyof SchemasFor<Tables[Table]> extends never ? never : Table]: SchemasFor<Tables[Table]>
}

const AnyObject = z.record(z.string(), z.unknown())

/** One schema for each JSON column; a missing one fails the build. It must accept what every release has stored. */
export const jsonColumns: JsonColumns = {
  owners: { snapshot: Snapshot },
  journal: { data: AnyObject },
  archive: { data: AnyObject },
  memories: { value: AnyObject, source: Source },
  earlierMemories: { value: AnyObject, source: Source },
  proposals: { changes: Proposal.shape.changes, evidence: Proposal.shape.evidence, source: Source },
  actions: {
    detail: ActionDetail,
    reasons: z.array(Reason),
    used: z.array(Used),
    approval: StoredApproval,
    withdrawal: Withdrawal,
  },
  chatSteps: { result: AnyObject },
  conversations: { pending: Pending, cards: Cards },
  drafts: { content: DraftContent },
  logs: { log: ChainLog },
  ledgerSteps: { before: z.array(EarlierFields) },
  runs: { rows: z.array(StoredRow), previous: Run.shape.previous.unwrap(), terms: Run.shape.terms },
  sheets: { payments: SavedSheet.shape.payments },
  webhooks: { occasions: z.array(Occasion) },
}
