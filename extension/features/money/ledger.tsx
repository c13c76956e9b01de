import { useMutation } from '@tanstack/react-query'
import { NotebookPen, SearchX, Undo2 } from 'lucide-react'
import type { ReactElement } from 'react'
import type { Entry, Finances } from '../../../shared/api/ledger.ts'
import { useAccount } from '../../api/account.ts'
import { usePages } from '../../api/queries.ts'
import { Button } from '../../ui/button.tsx'
import { TextField, useText } from '../../ui/field.tsx'
import { List } from '../../ui/list.tsx'
import { Problem } from '../../ui/problem.tsx'
import { Section } from '../../ui/screen.tsx'
import { Empty, Loaded } from '../../ui/states.tsx'
import { toast } from '../../ui/toast.tsx'
import { EntryRow } from './entry-row.tsx'

type LedgerProps = Pick<Finances, 'undo' | 'undoStep'> & { onOpen: (about: Entry | 'opening') => void }

export function Ledger({ undo, undoStep, onOpen }: LedgerProps): ReactElement {
  const { api } = useAccount()
  const field = useText()
  const search = field.value
  const query = usePages('/v1/ledger', { query: { search }, hot: !search })
  const undoing = useMutation({
    mutationFn: () => api.post('/v1/ledger/undo', { query: { step: undoStep } }),
    onSuccess: ({ summary }) => toast(summary),
  })
  const takeBack = undo && (
    <Button
      size="sm"
      variant="ghost"
      icon={Undo2}
      title={undo}
      busy={undoing.isPending}
      onClick={() => undoing.mutate()}
    >
      Undo
    </Button>
  )
  const none = search ? (
    <Empty icon={SearchX} title="No entry fits">
      Search by a word of its note, a name or an amount.
    </Empty>
  ) : (
    <Empty
      icon={NotebookPen}
      title="Nothing yet"
      action={<Button onClick={() => onOpen('opening')}>Set a starting balance</Button>}
    >
      Vault payments and money from others appear by themselves. For the rest, say “spent 12 on lunch” in chat.
    </Empty>
  )
  return (
    <Section title="Ledger" action={takeBack}>
      <Problem error={undoing.error} />
      {(field.text || query.data?.length !== 0) && (
        <TextField
          hideLabel
          label="Search the ledger"
          placeholder="Search"
          type="search"
          maxLength={100}
          field={field}
        />
      )}
      <Loaded query={query}>
        {(entries) =>
          entries.length === 0 ? (
            none
          ) : (
            <List label="Entries">
              {entries.map((entry) => (
                <EntryRow key={entry.id} entry={entry} onClick={() => onOpen(entry)} />
              ))}
            </List>
          )
        }
      </Loaded>
      {query.hasNextPage && (
        <Button variant="ghost" busy={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
          Show earlier
        </Button>
      )}
    </Section>
  )
}
