import { Ban, Plus } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import type { Change } from '../../../shared/api/changes.ts'
import * as Payee from '../../../shared/reading/payee.ts'
import { useAccount } from '../../api/account.ts'
import { useMemories } from '../../api/queries.ts'
import { Glyph } from '../../ui/badge.tsx'
import { Button } from '../../ui/button.tsx'
import { TextField, useField } from '../../ui/field.tsx'
import { Form } from '../../ui/form.tsx'
import { List, Row } from '../../ui/list.tsx'
import { Problem } from '../../ui/problem.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { toast } from '../../ui/toast.tsx'
import { useChange } from '../proposals/change.ts'

function BlockSheet({ onClose }: { onClose: () => void }): ReactElement {
  const { config } = useAccount()
  const change = useChange()
  // Text that looks like an address must be a valid one. If it were blocked as a name, it would block nobody.
  const whom = useField((text): Change => {
    const payee = /0x[\da-f]{3}|:\/\/|^[\da-f]{38,}$|\.eth\W*$/i.test(text) ? Payee.parse(text, config) : undefined
    return { kind: payee?.address ? 'block' : 'blockName', subject: payee?.address ?? payee?.ens ?? text, value: {} }
  })
  async function block(): Promise<void> {
    await change.mutateAsync([whom.read()])
    toast('Blocked')
    onClose()
  }
  return (
    <Sheet
      title="Block a payee"
      description="A block applies at once. Lifting it takes your signature."
      onClose={onClose}
    >
      <Form submit="Block" danger onSubmit={block}>
        <TextField
          label="An address or a name"
          field={whom}
          maxLength={200}
          spellCheck={false}
          hint="Blocking a name blocks every address that it has had or gets."
        />
      </Form>
    </Sheet>
  )
}

/** The button that adds a block, and the list of blocked names. */
export function Blocks(): ReactElement {
  const unblock = useChange()
  const names = useMemories('blockName').data ?? []
  const [blocking, setBlocking] = useState(false)
  return (
    <>
      <List>
        <Row leading={<Glyph icon={Plus} />} title="Block an address or a name" onClick={() => setBlocking(true)} />
        {names.map(({ kind, subject }) => (
          <Row
            key={subject}
            leading={<Glyph icon={Ban} tone="bad" />}
            title={`Anyone named “${subject}”`}
            actions={
              <Button
                size="sm"
                busy={unblock.isPending}
                onClick={() => unblock.mutate([{ kind, subject, value: null }])}
              >
                Unblock
              </Button>
            }
          />
        ))}
      </List>
      <Problem error={unblock.error} />
      {blocking && <BlockSheet onClose={() => setBlocking(false)} />}
    </>
  )
}
