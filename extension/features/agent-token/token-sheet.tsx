import { type ReactElement, useState } from 'react'
import { useAccount } from '../../api/account.ts'
import { Button } from '../../ui/button.tsx'
import { Select } from '../../ui/choice.tsx'
import { CopyButton } from '../../ui/copy.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { CLIENTS, type ClientName, settingsFor } from './client-settings.ts'

function Snippet({ label, text }: { label: string; text: string }): ReactElement {
  return (
    <figure aria-label={label} className="flex items-start gap-1 rounded-xl bg-sunken p-1 pl-3">
      <code className="min-w-0 flex-1 whitespace-pre-wrap break-all py-2 font-mono text-xs leading-5">{text}</code>
      <CopyButton text={text} label={`Copy ${label.toLowerCase()}`} />
    </figure>
  )
}

function Token({ token }: { token: string }): ReactElement {
  const [client, setClient] = useState<ClientName>('Claude Code')
  const { where, text } = settingsFor(client, useAccount().server, token)
  return (
    <>
      <Notice tone="warn" title="Copy it now">
        It is shown only this once. Whoever has it can spend as this agent.
      </Notice>
      <Snippet label="Token" text={token} />
      <Select
        label="Settings for"
        value={client}
        options={CLIENTS.map((value) => ({ value, label: value }))}
        onChange={setClient}
      />
      <p className="-my-1 text-[13px] text-muted">{where}</p>
      <Snippet label="Settings" text={text} />
    </>
  )
}

/** A new agent's token, which nothing can show again. It is null if the reply that held it did not arrive. */
export function TokenSheet({ token, onClose }: { token: string | null; onClose: () => void }): ReactElement {
  return (
    <Sheet title="Your agent's token" shownOnce onClose={onClose}>
      {token ? (
        <Token token={token} />
      ) : (
        <Notice tone="warn" title="The change is saved, but its reply was lost">
          If it gave the agent a token, that cannot be shown again. Choose “New token” on the Agents screen.
        </Notice>
      )}
      <Button variant="primary" onClick={onClose}>
        Done
      </Button>
    </Sheet>
  )
}
