import type { ReactElement } from 'react'
import { useAccount } from '../../api/account.ts'
import { parseNode } from '../../api/server.ts'
import { TextField, useField } from '../../ui/field.tsx'
import { Form } from '../../ui/form.tsx'
import { Sheet } from '../../ui/sheet.tsx'

export function NodeSheet({ onClose }: { onClose: () => void }): ReactElement {
  const { config } = useAccount()
  const address = useField(parseNode)
  async function save(): Promise<void> {
    const url = address.optional()
    await (await import('../../wallet/choose-node.ts')).chooseNode(config, url)
    onClose()
  }
  return (
    <Sheet
      title="Use another node"
      description="Bursar finds your vault through it, so a false node could misdirect a deposit. Use only one that you trust. Its URL stays in this browser."
      onClose={onClose}
    >
      <Form submit="Save" onSubmit={save}>
        <TextField
          label="RPC URL"
          field={address}
          inputMode="url"
          spellCheck={false}
          hint="HTTPS, or localhost. Leave it empty to use only the network's own node."
        />
      </Form>
    </Sheet>
  )
}
