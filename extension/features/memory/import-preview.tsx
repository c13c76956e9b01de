import { type ReactElement, type ReactNode, useState } from 'react'
import type { Difference, ImportPreview } from '../../../shared/api/export.ts'
import { Button } from '../../ui/button.tsx'
import { Fact, Facts } from '../../ui/card.tsx'
import { Form } from '../../ui/form.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Section } from '../../ui/screen.tsx'
import { Words } from '../../ui/words.tsx'

const SHOWN = 5

type DifferencesProps<Item> = {
  title: string
  about?: string
  items: Item[]
  total: number
  children: (item: Item) => ReactNode
}

function Differences<Item extends Difference>({
  title,
  about,
  items,
  total,
  children,
}: DifferencesProps<Item>): ReactNode {
  const [isWhole, setWhole] = useState(false)
  const shown = isWhole ? items : items.slice(0, SHOWN)
  if (total === 0) return null
  return (
    <Section title={`${title}: ${total.toLocaleString()}`}>
      {about && <p className="text-[13px] text-muted">{about}</p>}
      <ul className="divide-y rounded-xl bg-canvas px-3">
        {shown.map((item) => (
          <li key={item.key} className="py-2.5">
            {children(item)}
          </li>
        ))}
        {isWhole && total > items.length && (
          <li className="py-2.5 text-muted">And {(total - items.length).toLocaleString()} more.</li>
        )}
      </ul>
      {shown.length < items.length && (
        <Button size="sm" variant="ghost" onClick={() => setWhole(true)}>
          Show more
        </Button>
      )}
    </Section>
  )
}

function Aside({ text }: { text: string }): ReactElement {
  return (
    <span className="block text-[13px] text-muted">
      <Words text={text} />
    </span>
  )
}

export function Notes({ notes }: { notes: string[] }): ReactElement[] {
  return [...new Set(notes)].map((note) => (
    <Notice key={note} tone="warn">
      <Words text={note} />
    </Notice>
  ))
}

type PreviewProps = { preview: ImportPreview; onImport: (overwrite: string[]) => Promise<void> }

/** What a file would change. What is newer here stays, unless the owner ticks it. */
export function Preview({ preview: { counts, changes, conflicts, notes }, onImport }: PreviewProps): ReactElement {
  const [chosen, setChosen] = useState<string[]>([])
  const isEmpty =
    counts.memories + counts.ledger + (counts.debts ?? 0) + (counts.sheets ?? 0) + counts.history + chosen.length === 0
  return (
    <Form pinned submit={isEmpty ? 'Nothing to import' : 'Import'} disabled={isEmpty} onSubmit={() => onImport(chosen)}>
      <Notes notes={notes} />
      <Differences
        title="Newer here"
        about="These stay as they are. Tick any that should go back to the file’s version."
        items={conflicts}
        total={counts.conflicts}
      >
        {({ key, file, here }) => (
          <label className="flex cursor-pointer items-start gap-3">
            <input
              type="checkbox"
              className="mt-1 size-4 shrink-0 accent-accent-solid"
              checked={chosen.includes(key)}
              onChange={({ target }) =>
                setChosen(target.checked ? [...chosen, key] : chosen.filter((other) => other !== key))
              }
            />
            <span className="min-w-0">
              <Words text={`In the file: ${file}`} />
              <Aside text={here === null ? 'Deleted here' : `Here: ${here}`} />
            </span>
          </label>
        )}
      </Differences>
      <Differences title="To remember" items={changes} total={counts.memories}>
        {({ file, here, needsSignature }) => (
          <>
            <Words text={file} />
            {here !== null && <Aside text={`In place of: ${here}`} />}
            {needsSignature && <Aside text="Takes your signature" />}
          </>
        )}
      </Differences>
      <Facts>
        <Fact label="Ledger entries to add">{counts.ledger.toLocaleString()}</Fact>
        {counts.debts && <Fact label="Debts to add or change">{counts.debts.toLocaleString()}</Fact>}
        {counts.sheets && <Fact label="Sheets to save">{counts.sheets.toLocaleString()}</Fact>}
        <Fact label="Lines of history to add">{counts.history.toLocaleString()}</Fact>
      </Facts>
    </Form>
  )
}
