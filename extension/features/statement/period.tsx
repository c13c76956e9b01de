import type { ReactElement } from 'react'
import { useState } from 'react'
import { Day } from '../../../shared/api/ledger.ts'
import * as Calendar from '../../../shared/calendar.ts'
import { BursarError } from '../../../shared/errors.ts'
import { Button } from '../../ui/button.tsx'
import { Select } from '../../ui/choice.tsx'
import { TextField, useField } from '../../ui/field.tsx'

export type Period = { from: string; to: string }

function usualPeriods(today: string): (Period & { label: string })[] {
  const month = Calendar.monthUpTo(today).first
  const year = Number(today.slice(0, 4))
  return [
    { label: 'This month', from: month, to: today },
    { label: 'Last month', from: Calendar.addMonths(month, -1), to: Calendar.addDays(month, -1) },
    { label: 'This year', from: `${year}-01-01`, to: today },
    { label: 'Last year', from: `${year - 1}-01-01`, to: `${year - 1}-12-31` },
  ]
}

function readDay(text: string): string {
  if (!Day.safeParse(text).success) throw new BursarError('INVALID_DATE', 'Give a date from 1970 on.')
  return text
}

type PeriodProps = { period: Period; onChange: (period: Period) => void }

function OtherDays({ period, onChange }: PeriodProps): ReactElement {
  const [from, to] = [useField(readDay, period.from), useField(readDay, period.to)]
  return (
    <form
      noValidate
      className="grid grid-cols-2 gap-2"
      onSubmit={(event) => {
        event.preventDefault()
        if (from.value && to.value) onChange({ from: from.value, to: to.value })
      }}
    >
      <TextField label="From" type="date" field={from} />
      <TextField label="To" type="date" field={to} />
      <Button type="submit" className="col-span-2" disabled={!from.value || !to.value}>
        Show these days
      </Button>
    </form>
  )
}

const OTHER = 'Other days'

export function PeriodPicker({ today, period, onChange }: PeriodProps & { today: string }): ReactElement {
  const usual = usualPeriods(today)
  const [picked, setPicked] = useState<string>()
  // In January this month is also this year, so the one that was picked wins.
  const fitting = usual.filter(({ from, to }) => from === period.from && to === period.to).map(({ label }) => label)
  const value = picked === OTHER || fitting.includes(picked ?? '') ? picked : fitting[0]
  function pick(label: string): void {
    setPicked(label)
    const chosen = usual.find((one) => one.label === label)
    if (chosen) onChange(chosen)
  }
  const options = [...usual.map(({ label }) => label), OTHER].map((label) => ({ value: label, label }))
  return (
    <div className="flex flex-col gap-2">
      <Select label="Period" hideLabel value={value ?? OTHER} options={options} onChange={pick} />
      {(value ?? OTHER) === OTHER && <OtherDays period={period} onChange={onChange} />}
    </div>
  )
}
