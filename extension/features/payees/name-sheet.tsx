import type { ReactElement } from 'react'
import type { Address } from '../../../shared/address.ts'
import * as Name from '../../../shared/reading/name.ts'
import { useMemories } from '../../api/queries.ts'
import { Button } from '../../ui/button.tsx'
import { useText } from '../../ui/field.tsx'
import { Form } from '../../ui/form.tsx'
import { Problem } from '../../ui/problem.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { useChange } from '../proposals/change.ts'
import { NameField } from './name-field.tsx'

type NameSheetProps = { address: Address; old: string | undefined; onClose: () => void }

/** Gives an address a name, or changes or forgets its `old` one. */
export function NameSheet({ address, old, onClose }: NameSheetProps): ReactElement {
  const [change, removal] = [useChange(), useChange()]
  const name = useText(old)
  const ens = useMemories('contact').data?.find(({ value }) => value.name === old)?.value.ens
  const forget = old === undefined ? [] : [{ kind: 'contact', subject: old, value: null }]
  async function save(): Promise<void> {
    const next = { kind: 'contact', subject: name.read(), value: { name: name.read(), address, ens } }
    await change.mutateAsync(Name.key(next.subject) === Name.key(old ?? '') ? [next] : [next, ...forget])
    onClose()
  }
  return (
    <Sheet
      title={old ? 'Rename' : 'Name this payee'}
      description={old && 'Giving up a name takes your signature, since it could then be given to another address.'}
      onClose={onClose}
    >
      <Form
        submit="Save"
        onSubmit={save}
        secondary={
          old && (
            <Button busy={removal.isPending} onClick={() => removal.mutate(forget, { onSuccess: onClose })}>
              Forget name
            </Button>
          )
        }
      >
        <NameField field={name} address={address} />
        <Problem error={removal.error} />
      </Form>
    </Sheet>
  )
}
