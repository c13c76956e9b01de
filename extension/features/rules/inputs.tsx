import { type ReactElement, type Ref, useImperativeHandle, useState } from 'react'
import type { Change } from '../../../shared/api/changes.ts'
import { Band } from '../../../shared/api/earn.ts'
import type { InputName, InputValues, RuleForm } from '../../../shared/kinds/form.ts'
import { MAX_COUNT, MAX_WAIT } from '../../../shared/kinds/pace.ts'
import * as Money from '../../../shared/money.ts'
import { DAY, formatSpan, HOUR, MINUTE, SECOND } from '../../../shared/time.ts'
import { Select, Switch } from '../../ui/choice.tsx'
import { type Field, TextField } from '../../ui/field.tsx'
import { List, Row } from '../../ui/list.tsx'
import { AmountField, useAmount } from '../../ui/money-fields.tsx'
import { useWholeNumber } from '../../ui/whole-number.ts'

/** Gives the value that was entered, or null for none. If it is not valid, the field says why and the submit stops. */
export type Reader = () => Change['value']

type Props<Input extends InputName> = {
  ref: Ref<Reader>
  label: string
  hint?: string | undefined
  value: InputValues[Input] | undefined
  /** If given, the input may be left blank, and shows this while it is. */
  blank?: string | undefined
}

function useReader<Entered>(
  { ref, blank }: Pick<Props<InputName>, 'ref' | 'blank'>,
  field: Field<Entered>,
  toValue: (entered: Entered) => Change['value'],
): void {
  useImperativeHandle(ref, () => () => (blank && field.optional() === undefined ? null : toValue(field.read())))
}

function AmountInput(props: Props<'amount'>): ReactElement {
  const field = useAmount(props.value?.amount, { zero: true })
  useReader(props, field, (amount) => ({ amount }))
  return <AmountField label={props.label} hint={props.hint} field={field} placeholder={props.blank ?? '0'} />
}

function CountInput(props: Props<'count'>): ReactElement {
  const field = useWholeNumber(props.value?.count, { max: MAX_COUNT })
  useReader(props, field, (count) => ({ count }))
  return <TextField label={props.label} hint={props.hint} field={field} placeholder={props.blank} inputMode="numeric" />
}

function PercentInput(props: Props<'percent'>): ReactElement {
  const { label, hint, blank } = props
  const field = useWholeNumber(props.value?.percent)
  useReader(props, field, (percent) => ({ percent }))
  return <TextField label={label} hint={hint} field={field} placeholder={blank} inputMode="numeric" suffix="%" />
}

const UNITS = { seconds: SECOND, minutes: MINUTE, hours: HOUR, days: DAY }
const UNIT_NAMES = Object.keys(UNITS) as (keyof typeof UNITS)[]

function DurationInput(props: Props<'duration'>): ReactElement {
  const span = props.value && props.value.seconds * SECOND
  const [unit, setUnit] = useState(UNIT_NAMES.findLast((name) => (span ?? MINUTE) % UNITS[name] === 0) ?? 'seconds')
  const field = useWholeNumber(span && span / UNITS[unit], { min: 1, max: MAX_WAIT / UNITS[unit] })
  useReader(props, field, (length) => ({ seconds: (length * UNITS[unit]) / SECOND }))
  const units = UNIT_NAMES.map((value) => ({ value, label: value }))
  return (
    <div className="grid grid-cols-2 items-start gap-3">
      <TextField label={props.label} hint={props.hint} field={field} placeholder={props.blank} inputMode="numeric" />
      <Select label="Unit" value={unit} options={units} onChange={setUnit} />
    </div>
  )
}

const BANDS = Band.options.map((value) => ({ value, label: value.charAt(0).toUpperCase() + value.slice(1) }))

function BandInput({ ref, label, value }: Props<'band'>): ReactElement {
  const [band, setBand] = useState(value?.band ?? 'medium')
  useImperativeHandle(ref, () => () => ({ band }))
  return <Select label={label} value={band} options={BANDS} onChange={setBand} />
}

function SwitchInput({ ref, label, hint, value }: Props<'switch'>): ReactElement {
  const [on, setOn] = useState(value !== undefined)
  useImperativeHandle(ref, () => () => (on ? {} : null))
  return (
    <List>
      <Row title={label} detail={hint} actions={<Switch label={label} checked={on} onChange={setOn} />} />
    </List>
  )
}

type Input<Name extends InputName> = {
  Control(props: Props<Name>): ReactElement
  /** Its label in a sheet that is about one rule alone. */
  label: string
  /** Whether it takes a whole row of a form. */
  wide: boolean
  show(value: InputValues[Name]): string
}

const inputs: { [Name in InputName]: Input<Name> } = {
  amount: { Control: AmountInput, label: 'Amount', wide: true, show: ({ amount }) => Money.usdc(amount) },
  count: { Control: CountInput, label: 'How many', wide: false, show: ({ count }) => count.toLocaleString('en') },
  duration: {
    Control: DurationInput,
    label: 'At least',
    wide: true,
    show: ({ seconds }) => formatSpan(seconds * SECOND),
  },
  percent: { Control: PercentInput, label: 'Percentage', wide: false, show: ({ percent }) => `${percent}%` },
  band: { Control: BandInput, label: 'Level', wide: false, show: ({ band }) => band },
  switch: { Control: SwitchInput, label: 'On', wide: true, show: () => 'On' },
}

/** A stored value of the rule that the form belongs to. The kind's type ties the two together. */
export type RuleValue = InputValues[InputName]

export function inputOf({ input }: RuleForm): Input<InputName> {
  return inputs[input]
}
