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
import { BursarError } from '../../../shared/errors.ts'
import { defineRoutes } from '../api.ts'

const params = z.object({ id: f.hash })
const sheet = z.object({ id: SheetId })

/** Enough for the longest rows in any script. */
const maxBytes = 1024 * 1024

function unavailable(): never {
  throw new BursarError('NOT_IMPLEMENTED', 'This server cannot pay sheets.', 501)
}

export const runRoutes = defineRoutes((api) => [
  api.post(
    '/v1/runs',
    {
      summary: 'Preview a sheet of payments. Nothing is sent until it is signed',
      keyed: true,
      body: RunRequest,
      returns: Run,
      maxBytes,
    },
    unavailable,
  ),
  api.post(
    '/v1/runs/held',
    { summary: 'Preview held payments as one run, for one signature', keyed: true, body: HeldRunRequest, returns: Run },
    unavailable,
  ),
  api.get(
    '/v1/runs',
    { summary: 'The runs that were signed, newest first', query: RunQuery, returns: f.page(RunSummary) },
    unavailable,
  ),
  api.get('/v1/runs/:id', { summary: 'One run, with its rows and its progress', params, returns: Run }, unavailable),
  api.get(
    '/v1/runs/:id/receipt',
    { summary: "What became of each of a run's rows", params, returns: 'text/csv' },
    unavailable,
  ),
  api.post(
    '/v1/runs/:id/approve',
    { summary: "Send a run, by the owner's signature", params, body: ApproveRunRequest, returns: Run },
    unavailable,
  ),
  api.post(
    '/v1/runs/:id/resume',
    { summary: 'Send what is left of a run, while its signature holds', params, returns: Run },
    unavailable,
  ),
  api.post(
    '/v1/runs/:id/cancel',
    { summary: 'Stop what is left of a run, for good', params, returns: Run },
    unavailable,
  ),
  api.post(
    '/v1/runs/:id/again',
    { summary: "Preview a new run of an earlier one's rows", keyed: true, params, returns: Run },
    unavailable,
  ),
  api.get('/v1/sheets', { summary: 'The saved sheets, by name', returns: f.items(SavedSheet) }, unavailable),
  api.post(
    '/v1/sheets',
    { summary: 'Save a sheet under a name', body: SaveSheetRequest, returns: SavedSheet, maxBytes },
    unavailable,
  ),
  api.post(
    '/v1/sheets/:id/run',
    { summary: 'Preview a run of a saved sheet', keyed: true, params: sheet, returns: Run },
    unavailable,
  ),
  api.delete('/v1/sheets/:id', { summary: 'Forget a saved sheet', params: sheet, returns: z.object({}) }, unavailable),
])
