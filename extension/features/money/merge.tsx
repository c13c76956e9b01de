import { useMutation } from '@tanstack/react-query'
import type { ReactElement } from 'react'
import type { Finances } from '../../../shared/api/ledger.ts'
import { useAccount } from '../../api/account.ts'
import { Button } from '../../ui/button.tsx'
import { List } from '../../ui/list.tsx'
import { Problem } from '../../ui/problem.tsx'
import { Section } from '../../ui/screen.tsx'
import { toast } from '../../ui/toast.tsx'
import { EntryRow } from './entry-row.tsx'

export function MergeOffer({ typed, seen }: Finances['merges'][number]): ReactElement {
  const { api } = useAccount()
  const answer = useMutation({
    mutationFn: (how: 'merge' | 'keep') => api.post(`/v1/ledger/:id/${how}`, { param: { id: typed.id } }),
    onSuccess: ({ summary }) => toast(summary),
  })
  return (
    <Section title="Is this the same money?">
      <List>
        <EntryRow entry={typed} />
        <EntryRow entry={seen} />
        <li className="flex gap-2 p-3 *:flex-1">
          <Button disabled={answer.isPending} onClick={() => answer.mutate('keep')}>
            Keep both
          </Button>
          <Button variant="primary" disabled={answer.isPending} onClick={() => answer.mutate('merge')}>
            Merge
          </Button>
        </li>
      </List>
      <Problem error={answer.error} />
    </Section>
  )
}
