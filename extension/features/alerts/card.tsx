import { useMutation, useQueryClient } from '@tanstack/react-query'
import { Bell, Trash2 } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import type { Occasion, Webhook } from '../../../shared/api/alerts.ts'
import { useAccount } from '../../api/account.ts'
import { Glyph } from '../../ui/badge.tsx'
import { Button, IconButton } from '../../ui/button.tsx'
import { Card } from '../../ui/card.tsx'
import { Switch } from '../../ui/choice.tsx'
import { ConfirmSheet } from '../../ui/confirm.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Problem } from '../../ui/problem.tsx'
import { formatDateTime } from '../../ui/time.ts'
import { toast } from '../../ui/toast.tsx'

const occasions: [Occasion, string][] = [
  ['paid', 'A payment is made'],
  ['held', 'A payment waits for you'],
  ['failed', 'A payment fails or expires'],
  ['due', 'A bill is due, or money runs short'],
]

export function WebhookCard({ webhook }: { webhook: Webhook }): ReactElement {
  const { id, service, label, on, problem, suspended, addedAt } = webhook
  const { api } = useAccount()
  const param = { id }
  const cache = useQueryClient()
  const choose = useMutation({
    scope: { id: `webhook ${id}` },
    mutationFn: (next: Occasion[]) => api.put('/v1/alerts/:id', { param, json: { on: next } }),
    onSuccess: () => cache.invalidateQueries({ queryKey: ['/v1/alerts'] }),
  })
  // A second switch builds on the first, even before the server has answered.
  const chosen = choose.isPending ? choose.variables : on
  const [removing, setRemoving] = useState(false)
  const confirm = useMutation({ mutationFn: () => api.post('/v1/alerts/:id/confirm', { param }) })
  const test = useMutation({
    mutationFn: () => api.post('/v1/alerts/:id/test', { param }),
    onSuccess: () => toast('A test was sent'),
  })
  return (
    <Card role="article" aria-label={`${service} webhook`} className="flex flex-col gap-4">
      <div className="flex items-center gap-3">
        <Glyph icon={Bell} tone={problem || suspended ? 'warn' : 'accent'} />
        <div className="min-w-0 flex-1">
          <p className="font-semibold">{service}</p>
          <p className="truncate text-[13px] text-muted">{label}</p>
        </div>
        <IconButton icon={Trash2} label="Remove" onClick={() => setRemoving(true)} />
      </div>
      {suspended && (
        <Notice tone="warn" title="Is this webhook yours?">
          Its alerts stopped when you signed out everywhere or the server was restored.
          {addedAt && ` It was added ${formatDateTime(addedAt)}.`}
          <div className="mt-2">
            <Button size="sm" variant="primary" busy={confirm.isPending} onClick={() => confirm.mutate()}>
              Confirm
            </Button>
          </div>
        </Notice>
      )}
      {occasions.map(([occasion, words]) => (
        <div key={occasion} className="flex items-center justify-between gap-3">
          {words}
          <Switch
            label={words}
            checked={chosen.includes(occasion)}
            onChange={(wanted) =>
              choose.mutate(wanted ? [...chosen, occasion] : chosen.filter((one) => one !== occasion))
            }
          />
        </div>
      ))}
      {problem && (
        <Notice tone="warn" title="The last message may not have arrived">
          {problem}
        </Notice>
      )}
      <Problem error={choose.error ?? confirm.error ?? (test.error?.message === problem ? null : test.error)} />
      <Button busy={test.isPending} onClick={() => test.mutate()}>
        Send a test
      </Button>
      {removing && (
        <ConfirmSheet
          title="Remove this webhook?"
          description="It gets no more alerts. Bursar cannot show its URL again, so adding it back takes the URL from its channel."
          submit="Remove it"
          done="Removed"
          run={() => api.delete('/v1/alerts/:id', { param })}
          onClose={() => setRemoving(false)}
        />
      )}
    </Card>
  )
}
