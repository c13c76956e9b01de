import { z } from 'zod'
import * as Schema from '../schema.ts'
import * as f from './fields.ts'
import { Payment, PaymentRequest, Reason } from './payments.ts'

/** The most rows that the vault takes in one sheet. */
export const MAX_ROWS = 200

export const MAX_NAME = 80
export const SheetName = f.line(MAX_NAME)

/** Ends the name of a run that pays only what another left unpaid. */
export const THE_REST = ' (the rest)'

/** Whether "the same as last time" can mean this run. */
export function isWholeSheet({ source, name }: Pick<RunSummary, 'source' | 'name'>): boolean {
  return source === 'sheet' && !name?.endsWith(THE_REST)
}

/** One row of a sheet. `to` is an address as people paste it, an ENS name or a contact's name. */
export const SheetRow = PaymentRequest.extend({
  /** What the sheet calls the payee. It is shown, and decides nothing. */
  name: f.line(80).optional(),
  /** Its line in the owner's file. The default is its place in the list, from 1. */
  line: z.int().min(1).optional(),
})
export type SheetRow = z.infer<typeof SheetRow>

/** Refuses the first bad row by its line, which a path in the JSON would not tell the owner. */
function nameBadRow(rows: z.input<typeof SheetRow>[], context: z.core.$RefinementCtx): unknown {
  for (const [index, row] of Array.isArray(rows) && rows.length <= MAX_ROWS ? rows.entries() : []) {
    const { error } = SheetRow.safeParse(row)
    if (!error) continue
    const { code, message } = Schema.refusal(error)
    const line = SheetRow.shape.line.safeParse(row?.line).data ?? index + 1
    context.addIssue({ code: 'custom', message: `Line ${line}: ${message}`, path: [index], params: { code } })
    break
  }
  return rows
}

const SheetRows = z.preprocess(
  nameBadRow,
  z.array(SheetRow).min(1, 'A sheet needs a row.').max(MAX_ROWS, `A sheet can have at most ${MAX_ROWS} rows.`),
)

/** `POST /v1/runs`. `name` says which sheet this is, for the comparison with its last run. It saves nothing. */
export const RunRequest = z.strictObject({ payments: SheetRows, name: SheetName.optional() })
export type RunRequest = z.infer<typeof RunRequest>

/** `POST /v1/runs/held`: plain payments that are held already, to be approved with one signature. */
export const HeldRunRequest = z.strictObject({ ids: z.array(f.hash).min(1).max(MAX_ROWS) })
export type HeldRunRequest = z.infer<typeof HeldRunRequest>

/** `POST /v1/runs/:id/approve`. A run that has `repeats` also takes that `id` as `repeat`, once the owner has agreed. */
export const ApproveRunRequest = z.strictObject({ signature: f.signature, repeat: f.hash.optional() })
export type ApproveRunRequest = z.infer<typeof ApproveRunRequest>

/** Something about a row that the owner should see before signing. */
export const Unusual = z.object({
  code: z.enum([
    'NEW_PAYEE',
    /** It resembles a known address or another row's. */
    'LOOKALIKE',
    /** The row's name is a contact's, who has another address. */
    'NOT_THE_CONTACT',
    /** Another row has the same payee. */
    'REPEATED',
    /** The same amount went to this payee in the last 24 hours. */
    'PAID_TODAY',
    /** The last run of this sheet paid it, and left other rows unpaid. */
    'PAID_EARLIER',
    'AMOUNT_CHANGED',
    'ADDRESS_CHANGED',
    /** The last run of this sheet did not have this payee. */
    'ADDED',
  ]),
  message: z.string(),
  /** The other address, for `LOOKALIKE`, `NOT_THE_CONTACT` and `ADDRESS_CHANGED`. */
  address: f.knownAddress.optional(),
})
export type Unusual = z.infer<typeof Unusual>

/** What a run knows of a row, besides its payment. `id`, `to`, `amount`, `name` and `memo` are what is signed. */
export const RunRow = z.object({
  id: f.hash,
  line: z.number(),
  /** The payee as the sheet gave it. */
  given: z.string(),
  to: f.knownAddress,
  amount: f.figure,
  name: z.string().optional(),
  memo: z.string().optional(),
  /** Whether the run asks for a signature for it. A denied row is left out, and so is one that was paid already. */
  included: z.boolean(),
  unusual: z.array(Unusual),
})
export type RunRow = z.infer<typeof RunRow>

export const RunStatus = z.enum([
  /** For the owner's signature. Rows that it has not been given for are not sent, and reserve nothing. */
  'waiting',
  'sending',
  /** It was cancelled, and the chain has yet to show what became of rows that were already in a transaction. */
  'stopping',
  /** Every row that was not denied in the preview is paid. */
  'paid',
  /** Nothing is on its way, and some rows are unpaid. Each says why in its `note` or `reasons`. */
  'incomplete',
  'cancelled',
  /** It was not signed in time. */
  'expired',
  /** Every row was denied. */
  'denied',
])
export type RunStatus = z.infer<typeof RunStatus>

const Tally = z.object({ count: z.number(), amount: f.figure })

/** A run in a list. */
export const RunSummary = z
  .object({
    id: f.hash,
    /** `held` if it is made of payments that were held already. */
    source: z.enum(['sheet', 'held']),
    name: z.string().optional(),
    status: RunStatus,
    /** The number and the sum of the rows that were not denied in the preview. */
    count: z.number(),
    total: f.figure,
    /** Each row is in one of these. */
    progress: z.object({ waiting: Tally, sending: Tally, paid: Tally, unpaid: Tally, denied: Tally }),
    createdAt: f.time,
    /** When it was signed. */
    startedAt: f.time.optional(),
  })
  .meta({ id: 'RunSummary' })
export type RunSummary = z.infer<typeof RunSummary>

export const Run = z
  .object({
    ...RunSummary.shape,
    /** Until it is signed for, a row shows as `held` whatever its verdict, and is in no list of payments. */
    payments: z.array(Payment),
    /** In the same order as `payments`. */
    rows: z.array(RunRow),
    /** The `Sheet` to sign, while the run waits. On a version 1 vault it is null, and each payment has its own. */
    typedData: f.typedData.nullable(),
    /** With the run's `id` and its `included` rows, all that `sheet` needs to build that message. */
    terms: z.object({ vault: f.knownAddress, expiresAt: f.time, epoch: z.number() }).nullable(),
    /** Whether each row takes its own signature, through `POST /v1/payments/:id/approve`. */
    signEach: z.boolean(),
    /** Why there is nothing to sign, or how the run stands, in plain words. */
    note: z.string().optional(),
    /** What would refuse a signature now, such as a freeze or the gas budget. */
    obstacle: Reason.optional(),
    /** Set while it waits, if the same rows were paid in the last 24 hours, or in a run that is unfinished. */
    repeats: z.object({ id: f.hash, at: f.time, message: z.string() }).optional(),
    /** The run that it was compared with, and who was in that one and is not in this. */
    previous: z
      .object({
        id: f.hash,
        at: f.time,
        total: f.figure,
        missing: z.array(RunRow.pick({ to: true, amount: true, name: true })),
      })
      .optional(),
    /** The payments that `POST /v1/runs/:id/resume` would send again, with no new signature. */
    resumable: z.array(f.hash),
    /** The rows that are not paid and take a new signature. `POST /v1/runs/:id/rest` previews a run of only those. */
    rest: z.array(f.hash),
  })
  .meta({ id: 'Run' })
export type Run = z.infer<typeof Run>

/** `GET /v1/runs` */
export const RunQuery = z.strictObject({ ...f.pageQuery, limit: z.coerce.number().int().min(1).max(100).default(20) })
export type RunQuery = z.infer<typeof RunQuery>

/** `POST /v1/sheets`. It replaces a sheet of the same name, whatever its case or accents. */
export const SaveSheetRequest = z.strictObject({ name: SheetName, payments: SheetRows })
export type SaveSheetRequest = z.infer<typeof SaveSheetRequest>

export const SheetId = z.string().regex(/^[\da-f]{16}$/, "That is not a sheet's id.")

/** A saved sheet's row. Its payee is read again for each run. */
export const SavedRow = z.object({
  to: z.string(),
  amount: f.figure,
  memo: z.string().optional(),
  name: z.string().optional(),
  line: z.number().optional(),
})

export const SavedSheet = z
  .object({
    id: SheetId,
    name: z.string(),
    payments: z.array(SavedRow),
    total: f.figure,
    updatedAt: f.time,
    lastRun: z.object({ id: f.hash, at: f.time }).optional(),
  })
  .meta({ id: 'SavedSheet' })
export type SavedSheet = z.infer<typeof SavedSheet>

/**
 * The journal's events about a run: one when it is signed or resumed, and one when nothing of it is on its way any more.
 * The events of its rows have `data.run`, and call for no notification of their own.
 */
export const RUN_STARTED = 'run.started'
export const RUN_ENDED = 'run.ended'
