import { useMutation } from '@tanstack/react-query'
import { type ReactElement, useState } from 'react'
import { type Imported, MAX_IMPORT_BYTES, type MemoryFile } from '../../../shared/api/export.ts'
import { BursarError } from '../../../shared/errors.ts'
import { MINUTE } from '../../../shared/time.ts'
import { useAccount } from '../../api/account.ts'
import { Button } from '../../ui/button.tsx'
import { Fact, Facts } from '../../ui/card.tsx'
import { Form } from '../../ui/form.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Problem } from '../../ui/problem.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { Words } from '../../ui/words.tsx'
import { requestSignature } from '../proposals/requests.tsx'

/** Only the JSON is checked here. The server checks that it is an export. */
async function read(file: File | undefined): Promise<MemoryFile> {
  if (!file) throw new BursarError('NO_FILE', 'Choose a file first.')
  if (file.size > MAX_IMPORT_BYTES)
    throw new BursarError(
      'TOO_LARGE',
      `A file can be at most ${MAX_IMPORT_BYTES / 2 ** 20} MiB. Export it without the history.`,
    )
  try {
    return JSON.parse(await file.text())
  } catch (error) {
    throw new BursarError(
      'INVALID_JSON',
      `This file is not JSON in UTF-8, as Bursar exports it. ${(error as Error).message}`,
    )
  }
}

function Outcome({ added, notes, proposals, onClose }: Imported & { onClose: () => void }): ReactElement {
  const [waiting, setWaiting] = useState(proposals)
  const [tokens, setTokens] = useState<{ name: string; token: string }[]>([])
  const signing = useMutation({
    async mutationFn() {
      for (const proposal of waiting) {
        const { token, applied } = await requestSignature(proposal).finally(() => setWaiting((left) => left.slice(1)))
        if (token) setTokens((shown) => [...shown, { name: `${applied[0]?.value?.name}`, token }])
      }
    },
  })
  return (
    <>
      <Facts>
        <Fact label="Memories added">{added.memories.toLocaleString()}</Fact>
        <Fact label="Ledger entries">{added.ledger.toLocaleString()}</Fact>
        <Fact label="Lines of history">{added.history.toLocaleString()}</Fact>
      </Facts>
      {notes.map((note) => (
        <Notice key={note} tone="warn">
          <Words text={note} />
        </Notice>
      ))}
      {tokens.map(({ name, token }) => (
        <Notice key={token} tone="accent" title={`The new token for ${name}, shown once`}>
          <code className="select-all break-all">{token}</code>
        </Notice>
      ))}
      <Problem error={signing.error} />
      {waiting.length > 0 ? (
        <>
          <Notice tone="accent">Rules that let more be paid are not in force until you sign them.</Notice>
          <Button variant="primary" busy={signing.isPending} onClick={() => signing.mutate()}>
            Review and sign
          </Button>
        </>
      ) : (
        <Button variant="primary" onClick={onClose}>
          Done
        </Button>
      )}
    </>
  )
}

export function ImportSheet({ onClose }: { onClose: () => void }): ReactElement {
  const { api } = useAccount()
  const [file, setFile] = useState<File>()
  const [imported, setImported] = useState<Imported>()
  const send = async (): Promise<void> =>
    setImported(
      await api.post('/v1/memory/import', { json: await read(file), signal: AbortSignal.timeout(10 * MINUTE) }),
    )
  return imported ? (
    <Sheet title="Imported" onClose={onClose}>
      <Outcome {...imported} onClose={onClose} />
    </Sheet>
  ) : (
    <Sheet
      title="Import a file"
      description="An export from any Bursar server. It adds to what is here, and what loosens a rule waits for your signature."
      onClose={onClose}
    >
      <Form submit="Import" onSubmit={send}>
        <input
          type="file"
          aria-label="File"
          accept=".json,application/json"
          onChange={(event) => setFile(event.target.files?.[0])}
          className="control py-1.5 file:mr-3 file:rounded-lg file:bg-sunken file:px-3 file:py-1.5 file:font-semibold"
        />
      </Form>
    </Sheet>
  )
}
