import { useMutation } from '@tanstack/react-query'
import { Download } from 'lucide-react'
import type { ReactElement } from 'react'
import { MAX_IMPORT_BYTES } from '../../../shared/api/export.ts'
import { BursarError } from '../../../shared/errors.ts'
import { HOUR } from '../../../shared/time.ts'
import { useAccount } from '../../api/account.ts'
import { Button } from '../../ui/button.tsx'
import { download } from '../../ui/download.ts'
import { Notice } from '../../ui/notice.tsx'
import { Problem } from '../../ui/problem.tsx'

/** How every whole export ends, and no row of one does. */
const ENDING = '\n]}\n'

/** Saves everything to a file. If that is too large to import again, it offers one without the history as well. */
export function ExportButton({ label }: { label: string }): ReactElement {
  const { api } = useAccount()
  const task = useMutation({
    async mutationFn(history: boolean) {
      const options = { signal: AbortSignal.timeout(HOUR) }
      const reply = await api.open('/v1/memory/export', { query: { history }, ...options })
      const file = await reply.blob().catch(() => new Blob())
      // The server reports success before it has written the file, and this may be the last copy before a wipe.
      if ((await file.slice(-ENDING.length).text()) !== ENDING)
        throw new BursarError('EXPORT_INCOMPLETE', 'The export broke off, so no file was saved. Try again.')
      download(`bursar-memory-${new Date().toISOString().slice(0, 10)}.json`, file)
      return history && file.size > MAX_IMPORT_BYTES
    },
  })
  const smaller = (
    <Button size="sm" onClick={() => task.mutate(false)}>
      Save that too
    </Button>
  )
  return (
    <>
      <Button variant="soft" icon={Download} busy={task.isPending} onClick={() => task.mutate(true)}>
        {label}
      </Button>
      <Problem error={task.error} />
      {task.data && (
        <Notice tone="warn" action={smaller}>
          That file is too large to import. One without the history is smaller.
        </Notice>
      )}
    </>
  )
}
