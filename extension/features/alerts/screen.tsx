import { Bell, BellOff, Plus } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import { Occasion } from '../../../shared/api/alerts.ts'
import { useAccount } from '../../api/account.ts'
import { useGet } from '../../api/queries.ts'
import { Button } from '../../ui/button.tsx'
import { TextField, useText } from '../../ui/field.tsx'
import { useFilledIn } from '../../ui/filled-in.ts'
import { Form } from '../../ui/form.tsx'
import { Columns, Screen } from '../../ui/screen.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { Empty, Loaded } from '../../ui/states.tsx'
import { WebhookCard } from './card.tsx'

function AddSheet({ hosts, onClose }: { hosts: string[]; onClose: () => void }): ReactElement {
  const { api } = useAccount()
  const url = useText(useFilledIn('webhook')?.url)
  return (
    <Sheet
      title="Add a webhook"
      description="Make one in your Discord channel's integrations, or in a Slack app. Everyone in that channel will see amounts, payees and memos."
      onClose={onClose}
    >
      <Form
        submit="Add"
        onSubmit={() => api.post('/v1/alerts', { json: { url: url.read(), on: Occasion.options } }).then(onClose)}
      >
        <TextField
          label="Webhook URL"
          field={url}
          inputMode="url"
          spellCheck={false}
          placeholder="https://"
          hint={`This server sends to ${hosts.join(', ')}.`}
        />
      </Form>
    </Sheet>
  )
}

export default function AlertsScreen(): ReactElement {
  const [adding, setAdding] = useState(useFilledIn('webhook') !== undefined)
  const alerts = useGet('/v1/alerts', { hot: true })
  const hosts = alerts.data?.hosts ?? []
  const add = hosts.length > 0 && (
    <Button size="sm" variant="primary" icon={Plus} onClick={() => setAdding(true)}>
      Add a webhook
    </Button>
  )
  return (
    <Screen
      title="Alerts"
      description="Get a message in Discord or Slack, even when this browser is closed."
      actions={add}
    >
      <Loaded query={alerts}>
        {({ items }) =>
          items.length > 0 ? (
            <Columns>
              {items.map((webhook) => (
                <WebhookCard key={webhook.id} webhook={webhook} />
              ))}
            </Columns>
          ) : add ? (
            <Empty icon={Bell} title="No alerts yet">
              Add a channel's webhook, and Bursar posts there when a payment is made, waits or fails.
            </Empty>
          ) : (
            <Empty icon={BellOff} title="Alerts are off">
              Whoever runs this server has allowed no host for them.
            </Empty>
          )
        }
      </Loaded>
      {adding && <AddSheet hosts={hosts} onClose={() => setAdding(false)} />}
    </Screen>
  )
}
