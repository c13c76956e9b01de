import { type ReactElement, useState } from 'react'
import { useAccount } from '../../api/account.ts'
import { useGet } from '../../api/queries.ts'
import { Switch } from '../../ui/choice.tsx'
import { Form } from '../../ui/form.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { formatDateTime } from '../../ui/time.ts'
import { signOut } from './sign-out.ts'

/** Signs out everywhere, and asks which webhooks are the owner's. It works even if they cannot be listed. */
export function SignOutSheet({ onClose }: { onClose: () => void }): ReactElement {
  const account = useAccount()
  const alerts = useGet('/v1/alerts')
  const webhooks = alerts.data?.items.filter(({ suspended }) => !suspended) ?? []
  const [keepWebhooks, setKeepWebhooks] = useState<string[]>([])
  const keep = (id: string, wanted: boolean): void =>
    setKeepWebhooks((kept) => (wanted ? [...kept, id] : kept.filter((other) => other !== id)))
  return (
    <Sheet
      title="Sign out everywhere?"
      description="This ends every session of this wallet. Connected agents keep their tokens."
      onClose={onClose}
    >
      <Form danger submit="Sign out everywhere" onSubmit={() => signOut(account, { everywhere: true, keepWebhooks })}>
        {(webhooks.length > 0 || alerts.isError) && (
          <Notice tone="warn" title="Which webhooks are yours?">
            Anyone who was signed in could have added one, and alerts show your payments. Those that you do not keep get
            nothing until you confirm them on the Alerts screen.
          </Notice>
        )}
        {webhooks.map(({ id, service, label, addedAt }) => (
          <div key={id} className="flex items-center justify-between gap-3">
            <div className="min-w-0">
              <p className="font-semibold">Keep this {service} webhook</p>
              <p className="truncate text-[13px] text-muted">{label}</p>
              {addedAt && <p className="text-[13px] text-muted">Added {formatDateTime(addedAt)}</p>}
            </div>
            <Switch label={`Keep ${label}`} checked={keepWebhooks.includes(id)} onChange={(on) => keep(id, on)} />
          </div>
        ))}
      </Form>
    </Sheet>
  )
}
