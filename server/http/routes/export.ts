import { stream } from 'hono/streaming'
import { z } from 'zod'
import {
  Imported,
  ImportPreview,
  ImportQuery,
  ImportRequest,
  MAX_IMPORT_BYTES,
  MemoryFile,
} from '../../../shared/api/export.ts'
import * as f from '../../../shared/api/fields.ts'
import { JournalEvent, JournalQuery } from '../../../shared/api/journal.ts'
import * as Archive from '../../features/export/archive.ts'
import { write } from '../../features/export/export.ts'
import { importFile, previewImport } from '../../features/export/import.ts'
import { defineRoutes } from '../api.ts'

export const exportRoutes = defineRoutes((api, context) => [
  api.get(
    '/v1/memory/export',
    {
      summary: 'Everything as one MemoryFile; with `history=false`, without payments and journal',
      query: z.strictObject({ history: z.stringbool().default(true) }),
      returns: 'application/json',
    },
    ({ c, at, query }) => {
      c.header('Content-Type', 'application/json')
      c.header('Content-Disposition', 'attachment; filename="bursar-memory.json"')
      return stream(
        c,
        async (out) => {
          for await (const piece of write(context, at, query)) {
            if (out.aborted) return
            await out.write(piece)
          }
        },
        async (error) => context.log.error({ err: error }, 'An export broke off'),
      )
    },
  ),

  api.post(
    '/v1/memory/import',
    {
      summary: 'Add an export; what loosens a rule is proposed',
      query: ImportQuery,
      body: ImportRequest,
      maxBytes: MAX_IMPORT_BYTES,
      returns: Imported,
    },
    ({ at, query, body }) => importFile(context, at.owner, body, query),
  ),

  api.post(
    '/v1/memory/import/preview',
    {
      summary: 'What importing a file would change, and what is newer here',
      body: MemoryFile,
      maxBytes: MAX_IMPORT_BYTES,
      returns: ImportPreview,
    },
    ({ at, body }) => previewImport(context, at.owner, body),
  ),

  api.get(
    '/v1/memory/archive',
    {
      summary: 'The history that imports have brought, newest first',
      query: JournalQuery.omit({ type: true, subject: true }),
      returns: f.page(JournalEvent),
    },
    ({ at, query }) => Archive.list(at, query),
  ),
])
