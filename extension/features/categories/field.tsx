import { type ReactElement, useId } from 'react'
import { useGet } from '../../api/queries.ts'
import { type Field, TextField } from '../../ui/field.tsx'

type CategoryFieldProps = { field: Field<string>; placeholder?: string; hint?: string | undefined }

/** Suggests the categories that there are, and takes any other name. */
export function CategoryField(props: CategoryFieldProps): ReactElement {
  const id = useId()
  const { data } = useGet('/v1/categories', { hot: true })
  return (
    <>
      <TextField label="Category" list={id} maxLength={40} {...props} />
      <datalist id={id}>
        {data?.names.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  )
}
