import { type ComponentProps, type ReactElement, type ReactNode, useId, useState } from 'react'
import { BursarError } from '../../shared/errors.ts'
import { Stopped } from './problem.tsx'

export type Field<Value> = {
  text: string
  set(text: string): void
  /** The parsed value, while the text is valid. */
  value: Value | undefined
  /** Why the text is not valid. It is set only once the owner has left the field or submitted the form. */
  error: string | undefined
  reveal(): void
  /** Returns the value, for a `Form`'s `onSubmit`. If there is none, it shows the error and stops the submit. */
  read(): Value
  /** Like `read`, but a blank field is `undefined`. */
  optional(): Value | undefined
}

/** The state of one input. `parse` throws a `BursarError` for invalid text, and is never given blank text. */
export function useField<Value>(parse: (text: string) => Value, initial = ''): Field<Value> {
  const [text, setText] = useState(initial)
  const [revealed, setRevealed] = useState(false)
  let value: Value | undefined
  let error: string | undefined
  try {
    if (text.trim()) value = parse(text.trim())
    else error = 'Fill this in.'
  } catch (refusal) {
    if (!(refusal instanceof BursarError)) throw refusal
    error = refusal.message
  }
  function read(): Value {
    if (value !== undefined) return value
    setRevealed(true)
    throw new Stopped()
  }
  return {
    text,
    value,
    error: revealed ? error : undefined,
    set(next) {
      setText(next)
      setRevealed(false)
    },
    reveal: () => setRevealed(text.trim() !== ''),
    read,
    optional: () => (text.trim() ? read() : undefined),
  }
}

export function useText(initial = ''): Field<string> {
  return useField((text) => text, initial)
}

export type TextFieldProps<Value> = Omit<ComponentProps<'input'>, 'value' | 'onChange'> & {
  label: string
  field: Field<Value>
  hideLabel?: boolean
  hint?: ReactNode
  suffix?: ReactNode
}

export function TextField<Value>(props: TextFieldProps<Value>): ReactElement {
  const { label, field, hideLabel, hint, suffix, className = '', ...input } = props
  const id = useId()
  return (
    <div className="flex min-w-0 flex-col gap-1.5">
      <label htmlFor={id} className={hideLabel ? 'sr-only' : 'font-medium text-[13px]'}>
        {label}
      </label>
      <div className="relative flex items-center">
        <input
          id={id}
          autoComplete="off"
          {...input}
          value={field.text}
          onChange={(event) => field.set(event.target.value)}
          onBlur={field.reveal}
          aria-invalid={field.error ? true : undefined}
          aria-describedby={field.error || hint ? `${id}-note` : undefined}
          className={`control ${className}`}
        />
        {suffix && <span className="absolute right-3 flex items-center gap-2 text-[13px] text-muted">{suffix}</span>}
      </div>
      {field.error ? (
        <p id={`${id}-note`} role="alert" className="text-[13px] text-bad">
          {field.error}
        </p>
      ) : (
        hint && (
          <div id={`${id}-note`} className="text-[13px] text-muted">
            {hint}
          </div>
        )
      )}
    </div>
  )
}
