import { useMutation } from '@tanstack/react-query'
import { type ReactElement, useId, useMemo, useRef } from 'react'
import { useLocation } from 'wouter'
import { BursarError } from '../../../shared/errors.ts'
import * as Money from '../../../shared/money.ts'
import * as PayoutSheet from '../../../shared/payout-sheet/payout-sheet.ts'
import { counted } from '../../../shared/words.ts'
import { useAccount } from '../../api/account.ts'
import { useMemories } from '../../api/queries.ts'
import { Button } from '../../ui/button.tsx'
import { Card } from '../../ui/card.tsx'
import { FileField } from '../../ui/file-field.tsx'
import { Form } from '../../ui/form.tsx'
import { Problem } from '../../ui/problem.tsx'
import { type Draft, NO_DRAFT } from './draft.ts'
import { LeftOut } from './left-out.tsx'
import { startDraft } from './start.ts'

const EXAMPLE = 'address,amount,name,memo\n0x…,1250.50,Zoë,March wages\nAlice,40\nbob.eth,300'

/** Reads the text on this device, as it is typed. Names cannot be told from typos until the contacts are known. */
function useReading(text: string): { sheet?: PayoutSheet.PayoutSheet; error?: Error | null } {
  const { config } = useAccount()
  const { data, error } = useMemories('contact')
  return useMemo(() => {
    if (!text.trim()) return {}
    if (!data) return { error }
    const contacts = new Map(data.map(({ subject, value }) => [subject, value.address]))
    try {
      return { sheet: PayoutSheet.parse(text, { ...config, contacts }) }
    } catch (refusal) {
      if (!(refusal instanceof BursarError)) throw refusal
      return { error: refusal }
    }
  }, [text, config, data, error])
}

function selectLine(box: HTMLTextAreaElement, line: number): void {
  const lines = box.value.split('\n')
  const end = lines.slice(0, line).join('\n').length
  box.focus()
  box.setSelectionRange(end - (lines[line - 1]?.length ?? 0), end)
  box.scrollTop = (box.scrollHeight * (line - 2)) / lines.length
}

type EditorProps = { draft: Draft; onChange: (draft: Draft) => void }

/** Where a sheet is pasted or uploaded. A file's text goes into the same box, so that a bad line can be corrected. */
export function Editor({ draft, onChange }: EditorProps): ReactElement {
  const account = useAccount()
  const [, navigate] = useLocation()
  const id = useId()
  const box = useRef<HTMLTextAreaElement>(null)
  const { sheet, error } = useReading(draft.text)
  const upload = useMutation({
    async mutationFn(file: File) {
      PayoutSheet.assertSize(file.size)
      onChange({ ...NO_DRAFT, text: PayoutSheet.decode(new Uint8Array(await file.arrayBuffer())) })
    },
  })
  function change(next: Draft): void {
    upload.reset()
    onChange(next)
  }
  async function review(): Promise<void> {
    if (sheet) navigate(`/sheets/${(await startDraft(account, draft, sheet)).id}`)
  }
  const rows = sheet?.rows ?? []
  const total = Money.usdc(Money.sum(rows.map(({ amount }) => amount)))
  return (
    <Card>
      <Form
        submit={rows.length ? `Review ${counted(rows.length, 'row')}, ${total}` : 'Review'}
        disabled={rows.length === 0}
        onSubmit={review}
      >
        <div className="flex flex-col gap-1.5">
          <div className="flex min-h-8 items-center justify-between gap-2">
            <label htmlFor={id} className="min-w-0 truncate font-medium text-[13px]">
              {draft.name ? `Rows of "${draft.name}"` : 'Paste the rows'}
            </label>
            {draft.text && (
              <Button size="sm" variant="ghost" onClick={() => change(NO_DRAFT)}>
                Clear
              </Button>
            )}
          </div>
          <textarea
            id={id}
            ref={box}
            rows={8}
            wrap="off"
            spellCheck={false}
            placeholder={EXAMPLE}
            aria-describedby={`${id}-hint`}
            value={draft.text}
            onChange={({ target }) => change({ ...draft, text: target.value })}
            className="control py-2 font-mono text-xs leading-5"
          />
          <p id={`${id}-hint`} className="text-[13px] text-muted">
            Up to 200 rows: cells from a spreadsheet, CSV, Safe's CSV Airdrop file or a disperse list.
          </p>
        </div>
        <FileField
          label="Sheet file"
          accept=".csv,.tsv,.txt"
          name={upload.variables?.name ?? 'Or choose a file'}
          onChoose={upload.mutate}
        />
        <Problem error={upload.error ?? error} />
        {sheet && <LeftOut {...sheet} onFind={(line) => box.current && selectLine(box.current, line)} />}
      </Form>
    </Card>
  )
}
