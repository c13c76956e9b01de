import { z } from 'zod'
import * as f from '../../../shared/api/fields.ts'
import {
  ApproveRunRequest,
  HeldRunRequest,
  Run,
  RunQuery,
  RunRequest,
  RunSummary,
  SavedSheet,
  SaveSheetRequest,
  SheetId,
} from '../../../shared/api/runs.ts'
import { cancelRun } from '../../features/runs/cancel.ts'
import { listRuns, show } from '../../features/runs/present.ts'
import { previewAgain, previewHeld, previewRest, previewSaved, previewSheet } from '../../features/runs/preview.ts'
import { receipt } from '../../features/runs/receipt.ts'
import * as Runs from '../../features/runs/runs.ts'
import { approveRun, resumeRun } from '../../features/runs/send.ts'
import { forgetSheet, listSheets, saveSheet } from '../../features/runs/sheets.ts'
import { defineRoutes } from '../api.ts'

const params = z.object({ id: f.hash })
const sheet = z.object({ id: SheetId })

/** Enough for the longest rows in any script. */
const maxBytes = 1024 * 1024

export const runRoutes = defineRoutes((api, context) => [
  api.post(
    '/v1/runs',
    {
      summary: 'Preview a sheet of payments. Nothing is sent until it is signed',
      keyed: true,
      body: RunRequest,
      returns: Run,
      maxBytes,
    },
    ({ caller, key, body }) => previewSheet(context, caller.owner, key, body),
  ),

  api.post(
    '/v1/runs/held',
    { summary: 'Preview held payments as one run, for one signature', keyed: true, body: HeldRunRequest, returns: Run },
    ({ caller, key, body }) => previewHeld(context, caller.owner, key, body.ids),
  ),

  api.get(
    '/v1/runs',
    { summary: 'The runs that were signed, newest first', query: RunQuery, returns: f.page(RunSummary) },
    ({ at, query }) => listRuns(at, query),
  ),

  api.get(
    '/v1/runs/:id',
    { summary: 'One run, with its rows and its progress', params, returns: Run },
    async ({ at, params: { id } }) => show(context, await Runs.get(at, id)),
  ),

  api.get(
    '/v1/runs/:id/receipt',
    { summary: "What became of each of a run's rows", params, returns: 'text/csv' },
    async ({ c, at, params: { id } }) => {
      const { name, text } = await receipt(context, at, id)
      return c.body(text, 200, {
        'Content-Type': 'text/csv; charset=utf-8',
        'Content-Disposition': `attachment; filename="${name}"`,
      })
    },
  ),

  api.post(
    '/v1/runs/:id/approve',
    { summary: "Send a run, by the owner's signature", params, body: ApproveRunRequest, returns: Run },
    async ({ caller, params: { id }, body }) => show(context, await approveRun(context, caller.owner, id, body)),
  ),

  api.post(
    '/v1/runs/:id/resume',
    { summary: 'Send what is left of a run, while its signature holds', params, returns: Run },
    async ({ caller, params: { id } }) => show(context, await resumeRun(context, caller.owner, id)),
  ),

  api.post(
    '/v1/runs/:id/cancel',
    { summary: 'Stop what is left of a run, for good', params, returns: Run },
    async ({ caller, params: { id } }) => show(context, await cancelRun(context, caller.owner, id)),
  ),

  api.post(
    '/v1/runs/:id/again',
    { summary: "Preview a new run of an earlier one's rows", keyed: true, params, returns: Run },
    ({ caller, key, params: { id } }) => previewAgain(context, caller.owner, key, id),
  ),

  api.post(
    '/v1/runs/:id/rest',
    { summary: 'Preview a new run of the rows that an earlier one left unpaid', keyed: true, params, returns: Run },
    ({ caller, key, params: { id } }) => previewRest(context, caller.owner, key, id),
  ),

  api.get('/v1/sheets', { summary: 'The saved sheets, by name', returns: f.items(SavedSheet) }, async ({ at }) => ({
    items: await listSheets(at),
  })),

  api.post(
    '/v1/sheets',
    { summary: 'Save a sheet under a name', body: SaveSheetRequest, returns: SavedSheet, maxBytes },
    ({ caller, body }) => saveSheet(context, caller.owner, body),
  ),

  api.post(
    '/v1/sheets/:id/run',
    { summary: 'Preview a run of a saved sheet', keyed: true, params: sheet, returns: Run },
    ({ caller, key, params: { id } }) => previewSaved(context, caller.owner, key, id),
  ),

  api.delete(
    '/v1/sheets/:id',
    { summary: 'Forget a saved sheet', params: sheet, returns: z.object({}) },
    async ({ caller, params: { id } }) => {
      await forgetSheet(context, caller.owner, id)
      return {}
    },
  ),
])
