import { z } from 'zod'
import { Change, Proposal, Source } from './changes.ts'
import { DebtId, DebtKind, Direction, Memo, PartyName, Repayment } from './debts.ts'
import * as f from './fields.ts'
import { categoryName, Day, Entry } from './ledger.ts'
import { Status, Verdict } from './payments.ts'
import { MAX_ROWS, RunSummary, SheetName, SheetRow } from './runs.ts'
import { StoredKind } from './statement.ts'

export const FORMAT = 'bursar-memory'
/** The file format's version. It rises only if an older server could misread a file, so not for new fields. */
export const VERSION = 1
export const MAX_IMPORT_BYTES = 32 * 1024 * 1024

/** Rows are validated later, one at a time, so that checking stops at the first invalid one. */
const list = z.array(z.unknown()).default([])

const time = f.time.min(1e12, 'Give a time in milliseconds since 1970, not in seconds.')

const MAX_VALUE = 16_000

/** A remembered value, with where it came from. */
export const Held = z.object({
  /** Null for a memory that was forgotten, and is exported only for its earlier values. */
  value: Change.shape.value.refine(
    (value) => JSON.stringify(value).length <= MAX_VALUE,
    `At most ${MAX_VALUE} characters.`,
  ),
  source: z.object({ via: f.text(40), words: Source.shape.words }).optional(),
  updatedAt: time.optional(),
})

/** The rows of each list in a file. Fields that a server does not know are ignored. */
export const rows = {
  /** `earlier` is oldest first. */
  memories: Held.extend({
    kind: f.text(40),
    subject: Change.shape.subject,
    earlier: list,
    /** For a schedule: its dates up to this time have been paid or skipped. */
    doneUntil: f.time.optional(),
  }),
  /**
   * A `deleted` entry came from the chain, and is kept so that it is not added again. `twin` is the entry that this one
   * may duplicate.
   */
  ledger: z.object({
    ...Entry.pick({ id: true, type: true, origin: true }).shape,
    amount: f.amountOrZero,
    note: f.text(500).default(''),
    date: Day,
    party: f.address.nullish(),
    txHash: f.hash.nullish(),
    twin: Entry.shape.id.nullish(),
    deleted: z.boolean().optional(),
    /** The owner's own category, and when they gave it. With none, it is guessed. */
    category: categoryName.nullish(),
    categorisedAt: time.nullish(),
  }),
  /** A `deleted` debt is kept so that an older file does not bring it back. `source` and `entry` are ledger entries. */
  debts: z.object({
    id: DebtId,
    direction: Direction,
    kind: DebtKind,
    name: PartyName,
    address: f.address.nullable().default(null),
    amount: f.amount,
    memo: Memo.default(''),
    date: Day,
    due: Day.nullable().default(null),
    number: z.int32().min(1).nullable().default(null),
    batch: DebtId.max(40),
    source: Entry.shape.id.nullable().default(null),
    payment: f.hash.nullable().default(null),
    deleted: z.boolean().default(false),
    createdAt: time,
    updatedAt: time,
    repayments: z
      .array(
        z.object({
          ...Repayment.pick({ how: true, date: true }).shape,
          id: DebtId.max(40),
          amount: f.amountOrZero,
          entry: Entry.shape.id.nullable().default(null),
          state: z.enum(['live', 'undone', 'reverted']),
          createdAt: time,
        }),
      )
      .default([]),
  }),
  sheets: z.object({
    name: SheetName,
    payments: z.array(z.object(SheetRow.shape)).min(1).max(MAX_ROWS),
    updatedAt: time,
  }),
  /** The runs that were signed, without their signatures. A row's `verdict` is the preview's. */
  runs: z.object({
    id: f.hash,
    fingerprint: f.text(64),
    source: RunSummary.shape.source,
    name: SheetName.nullable(),
    createdAt: time,
    startedAt: time,
    cancelledAt: time.nullable(),
    rows: z
      .array(
        z.object({
          id: f.hash,
          line: z.int().min(1),
          given: f.text(500),
          to: f.address,
          amount: f.amount,
          name: f.text(500).optional(),
          memo: f.text(2000).optional(),
          verdict: Verdict,
          status: Status,
          note: f.text(20_000).optional(),
          txHash: f.hash.optional(),
        }),
      )
      .min(1)
      .max(MAX_ROWS),
  }),
  /** The topics of suggestions that the owner has turned down. */
  dismissed: f.line(300),
  payments: z.looseObject({
    id: f.hash,
    to: f.address,
    amount: f.amountOrZero,
    memo: f.text(2000).nullish(),
    status: f.line(40),
    createdAt: time,
  }),
  /** What changed the balance of the file's `vault`. */
  movements: z.object({
    key: z.string().regex(/^[\w:]{1,80}$/, "That is not a movement's key."),
    kind: StoredKind,
    at: time,
    block: z.number().int().min(0),
    logIndex: z.number().int().min(0),
    amount: z.string().max(30).pipe(f.figure),
    party: f.address.nullable(),
    txHash: f.hash.nullable(),
    entry: Entry.shape.id.nullable(),
    memo: f.text(2000).nullable(),
    actor: f.line(100).nullable(),
    actorName: f.text(200).nullable(),
  }),
  journal: z.object({
    seq: z.number().int().min(0),
    at: time,
    type: f.line(60),
    subject: f.text(1000),
    summary: f.text(20_000),
    data: z.record(z.string(), z.unknown()),
    hash: z.string().regex(/^(0x)?[\da-f]{64}$/, 'Expected 64 hex digits.'),
  }),
}
export type List = keyof typeof rows
export type Row<Name extends List> = z.output<(typeof rows)[Name]>

/** What `GET /v1/memory/export` writes and `POST /v1/memory/import` reads. */
export const MemoryFile = z
  .object(
    {
      format: z.literal(FORMAT, 'This is not an export of Bursar’s memory.'),
      version: z
        .number()
        .pipe(
          z.literal(VERSION, `This server reads version ${VERSION} of the format. Update it to import a later one.`),
        ),
      exportedAt: time.optional(),
      owner: f.address.optional(),
      chainId: z.number().optional(),
      vault: f.address.optional(),
      memories: list,
      ledger: list,
      debts: list,
      sheets: list,
      runs: list,
      dismissed: list,
      payments: list,
      movements: list,
      journal: list,
    },
    'This is not an export of Bursar’s memory.',
  )
  .meta({ id: 'MemoryFile' })
export type MemoryFile = z.infer<typeof MemoryFile>

/** The most changes, and the most conflicts, that a preview lists. */
export const MAX_LISTED = 500

export const ImportQuery = z.strictObject({
  /** Leaves alone what was edited or deleted here after the file's own version of it. */
  keepNewer: z.stringbool().default(false),
})

/** A file, and with `keepNewer` the keys of the conflicts in which the file's version is wanted all the same. */
export const ImportRequest = MemoryFile.extend({ overwrite: z.array(f.text(300)).max(MAX_LISTED).optional() })
export type ImportRequest = z.infer<typeof ImportRequest>

/** One thing as the file has it, and as this server does. `here` is null if this server has none. */
const Difference = z.object({ key: z.string(), file: z.string(), here: z.string().nullable() })
export type Difference = z.infer<typeof Difference>

/** What an import with `keepNewer` would do. */
export const ImportPreview = z.object({
  exportedAt: f.time.optional(),
  counts: z.object({
    memories: z.number(),
    ledger: z.number(),
    debts: z.number().optional(),
    sheets: z.number().optional(),
    history: z.number(),
    conflicts: z.number(),
  }),
  /** The memories that it would set, those that replace a value first. */
  changes: z.array(Difference.extend({ needsSignature: z.boolean() })),
  /** What was edited or deleted here since. It stays so, unless its key is given in `overwrite`. */
  conflicts: z.array(Difference),
  notes: z.array(z.string()),
})
export type ImportPreview = z.infer<typeof ImportPreview>

export const Imported = z.object({
  /** How many of the file's rows were new to this server. */
  added: z.object({
    memories: z.number(),
    ledger: z.number(),
    debts: z.number().optional(),
    sheets: z.number().optional(),
    history: z.number(),
  }),
  /** The changes that could let more be paid. They wait for the owner's signature. */
  proposals: z.array(Proposal),
  /** What was left out, and why. */
  notes: z.array(z.string()),
})
export type Imported = z.infer<typeof Imported>
