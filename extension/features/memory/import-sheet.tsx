import { useMutation } from '@tanstack/react-query'
import { type ReactElement, useRef, useState } from 'react'
import { type Imported, type ImportRequest, MAX_IMPORT_BYTES, type MemoryFile } from '../../../shared/api/export.ts'
import { BursarError } from '../../../shared/errors.ts'
import { MINUTE } from '../../../shared/time.ts'
import { useAccount } from '../../api/account.ts'
import { FileField } from '../../ui/file-field.tsx'
import { Problem } from '../../ui/problem.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { Loading } from '../../ui/states.tsx'
import { formatDateTime } from '../../ui/time.ts'
import { toast } from '../../ui/toast.tsx'
import { Outcome } from './import-outcome.tsx'
import { Preview } from './import-preview.tsx'

const TIMEOUT = 10 * MINUTE

/** Only the JSON is checked here. The server checks that it is an export. */
async function read(file: File): Promise<MemoryFile> {
  if (file.size > MAX_IMPORT_BYTES)
    throw new BursarError(
      'TOO_LARGE',
      `A file can be at most ${MAX_IMPORT_BYTES / 2 ** 20} MiB. Export it without the history.`,
    )
  try {
    return JSON.parse(await file.text())
  } catch {
    throw new BursarError(
      'INVALID_JSON',
      'This is not a whole export of Bursar’s memory, which is a .json file in UTF-8. An address book is imported under Payees.',
    )
  }
}

export function ImportSheet({ onClose }: { onClose: () => void }): ReactElement {
  const { api } = useAccount()
  const look = useMutation({
    async mutationFn(chosen: File) {
      const file = await read(chosen)
      return {
        file,
        preview: await api.post('/v1/memory/import/preview', { json: file, signal: AbortSignal.timeout(TIMEOUT) }),
      }
    },
  })
  const [done, setDone] = useState<{ request: ImportRequest; imported: Imported }>()
  const send = (json: ImportRequest): Promise<Imported> =>
    api.post('/v1/memory/import', { query: { keepNewer: true }, json, signal: AbortSignal.timeout(TIMEOUT) })

  const isClosed = useRef(false)
  function close(): void {
    isClosed.current = true
    onClose()
  }

  if (done) {
    const memories = { ...done.request, ledger: [], payments: [], journal: [] }
    return (
      <Outcome imported={done.imported} proposeAgain={async () => (await send(memories)).proposals} onClose={onClose} />
    )
  }
  const { data } = look
  const exportedAt = data?.preview.exportedAt
  return (
    <Sheet
      title="Import a file"
      description={
        exportedAt
          ? `Exported on ${formatDateTime(exportedAt)}. Nothing changes until you import it.`
          : 'An export from any Bursar server. You see what it would change before anything does.'
      }
      onClose={close}
    >
      <FileField label="File" accept=".json,application/json" name={look.variables?.name} onChoose={look.mutate} />
      {look.isPending && <Loading />}
      <Problem error={look.error} />
      {data && (
        <Preview
          key={look.submittedAt}
          preview={data.preview}
          onImport={async (overwrite) => {
            const request = { ...data.file, overwrite }
            const imported = await send(request)
            setDone({ request, imported })
            if (isClosed.current)
              toast(imported.proposals.length > 0 ? 'Partly imported. The rest waits in Approvals.' : 'Imported')
          }}
        />
      )}
    </Sheet>
  )
}
