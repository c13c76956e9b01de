import { BursarError } from '../../shared/errors.ts'
import { type Field, useField } from './field.tsx'

/** A field for a whole number within a range. A trailing percent sign is ignored. */
export function useWholeNumber(initial: number | undefined, { min = 0, max = 100 } = {}): Field<number> {
  return useField(
    (text) => {
      const number = Number(/^(\d+)\s*%?$/.exec(text)?.[1])
      if (number >= min && number <= max) return number
      throw new BursarError('INVALID_REQUEST', `Give a whole number from ${min} to ${max.toLocaleString('en')}.`)
    },
    `${initial ?? ''}`,
  )
}
