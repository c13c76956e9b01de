import { Radio } from '@base-ui/react/radio'
import { RadioGroup } from '@base-ui/react/radio-group'
import { Switch as BaseSwitch } from '@base-ui/react/switch'
import { ChevronDown } from 'lucide-react'
import { type ReactElement, useId } from 'react'

type ChoiceProps<Value extends string> = {
  label: string
  value: Value
  options: readonly { value: Value; label: string }[]
  onChange: (value: Value) => void
}

/** One of two to four short choices, side by side. `label` is for screen readers. */
export function Segmented<Value extends string>({ label, value, options, onChange }: ChoiceProps<Value>): ReactElement {
  return (
    <RadioGroup aria-label={label} value={value} onValueChange={onChange} className="flex rounded-xl bg-sunken p-1">
      {options.map((option) => (
        <Radio.Root
          key={option.value}
          value={option.value}
          className="flex-1 cursor-pointer whitespace-nowrap rounded-lg px-3 py-1.5 text-center font-semibold text-[13px] text-muted data-checked:bg-surface data-checked:text-ink data-checked:shadow-card"
        >
          {option.label}
        </Radio.Root>
      ))}
    </RadioGroup>
  )
}

export function Select<Value extends string>(props: ChoiceProps<Value> & { hideLabel?: boolean }): ReactElement {
  const id = useId()
  return (
    <div className="relative flex min-w-0 flex-col gap-1.5">
      <label htmlFor={id} className={props.hideLabel ? 'sr-only' : 'font-medium text-[13px]'}>
        {props.label}
      </label>
      <select
        id={id}
        value={props.value}
        onChange={(event) => props.onChange(event.target.value as Value)}
        className="control appearance-none truncate pr-9"
      >
        {props.options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
      <ChevronDown className="pointer-events-none absolute right-3 bottom-3.5 text-muted" />
    </div>
  )
}

type SwitchProps = { label: string; checked: boolean; disabled?: boolean; onChange: (checked: boolean) => void }

/** A switch. `label` is for screen readers, so put it in a `Row` that shows the same words. */
export function Switch({ label, checked, disabled, onChange }: SwitchProps): ReactElement {
  return (
    <BaseSwitch.Root
      aria-label={label}
      checked={checked}
      disabled={disabled}
      onCheckedChange={(next) => onChange(next)}
      className="flex h-6 w-10 shrink-0 cursor-pointer rounded-full bg-edge p-0.5 transition data-checked:bg-accent-solid data-disabled:opacity-50"
    >
      <BaseSwitch.Thumb className="size-5 rounded-full bg-white shadow transition data-checked:translate-x-4" />
    </BaseSwitch.Root>
  )
}
