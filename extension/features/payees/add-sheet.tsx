import type { ReactElement } from 'react'
import type { Address } from '../../../shared/address.ts'
import { useText } from '../../ui/field.tsx'
import { Form } from '../../ui/form.tsx'
import { PayeeField, usePayee } from '../../ui/money-fields.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { useChange } from '../proposals/change.ts'
import { NameField } from './name-field.tsx'

type AddSheetProps = { onAdded: (address: Address) => Promise<void>; onClose: () => void }

export function AddSheet({ onAdded, onClose }: AddSheetProps): ReactElement {
  const change = useChange()
  const name = useText()
  const to = usePayee()
  async function add(): Promise<void> {
    const value = { name: name.read(), address: to.read() }
    const { applied } = await change.mutateAsync([{ kind: 'contact', subject: value.name, value }])
    // The server gives the address that an ENS name stands for.
    await onAdded(applied.find(({ kind }) => kind === 'contact')?.value?.address as Address)
  }
  return (
    <Sheet title="Add a payee" description="Then you can pay by name. A name alone grants no trust." onClose={onClose}>
      <Form submit="Add" onSubmit={add}>
        <NameField field={name} address={to.value} />
        <PayeeField label="Address" placeholder="0x… or an ENS name" field={to} />
      </Form>
    </Sheet>
  )
}
