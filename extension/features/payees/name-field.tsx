import type { ReactElement } from 'react'
import * as Address from '../../../shared/address.ts'
import * as Name from '../../../shared/reading/name.ts'
import { useMemories } from '../../api/queries.ts'
import { type Field, TextField } from '../../ui/field.tsx'

/** A field for the name of `address`. It warns if that name already belongs to another address. */
export function NameField({ field, address }: { field: Field<string>; address?: string }): ReactElement {
  const key = Name.key(field.text)
  const taken = useMemories('contact').data?.find(({ subject }) => subject === key)?.value.address
  return (
    <TextField
      label="Name"
      field={field}
      maxLength={80}
      hint={
        taken &&
        taken !== address &&
        `This name stands for ${Address.shorten(taken)} now. Moving it here takes your signature.`
      }
    />
  )
}
