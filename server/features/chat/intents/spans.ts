import type { Temporal } from 'temporal-polyfill'
import type { Scene } from '../../intent/context.ts'
import * as Dates from '../../intent/grammar/dates.ts'
import { Question } from '../../intent/grammar/question.ts'
import type { Said } from '../../intent/grammar/said.ts'
import * as Slot from '../../intent/slot.ts'

type Span = Dates.Span
type Day = Temporal.PlainDate

const UNIT = '(unit: day|days|week|weeks|month|months|year|years)'

/** A stretch of the past. */
export const SPAN = `(span: [in|during|over|for] ((which: this|last) (unit: weekend|week|month|year)
  |(which: the (last|past)|the|past|my) [{count}] ${UNIT}|last {count} ${UNIT}|(which: lately|recently))
  |(which: so far|in total|total|ever|altogether)|[on|in|for] {day:past}|since {since:past})`

function startOf(day: Day, unit: string): Day {
  if (unit === 'week') return day.subtract({ days: day.dayOfWeek - 1 })
  if (unit === 'weekend') return day.subtract({ days: (day.dayOfWeek + 1) % 7 })
  return unit === 'day' ? day : day.with({ day: 1, month: unit === 'year' ? 1 : day.month })
}

/** This week, month or year up to today. */
export function current(scene: Scene, unit: string): Span {
  const label = unit === 'day' ? 'today' : `this ${unit}`
  return Dates.span(startOf(scene.today, unit), scene.today.add({ days: 1 }), label, scene)
}

/** What `SPAN` captured. "Last month" is the calendar's, and "the last month" ends today. Undefined for all time. */
function spanOf(said: Said): Span | undefined {
  const { today } = said
  const tomorrow = today.add({ days: 1 })
  const span = (first: Day, after: Day, label: string): Span => Dates.span(first, after, label, said.line.context)
  const [which, unit] = [said.word('which'), said.word('unit').replace(/s$/, '')]
  if (/^(?:lately|recently)$/.test(which)) return span(tomorrow.subtract({ days: 30 }), tomorrow, 'in the last 30 days')
  if (unit === 'weekend') {
    const saturday = startOf(today, unit).subtract({ weeks: which === 'last' && today.dayOfWeek > 5 ? 1 : 0 })
    return span(saturday, saturday.add({ days: 2 }), `${which} weekend`)
  }
  if (unit && /^(?:this|the|my)$/.test(which) && !said.has('count')) return current(said.scene, unit)
  if (unit) {
    const count = said.count()
    if (count < 1 || count > 1000) throw new Question('I can look back from 1 to 1,000 days, weeks, months or years.')
    const length = { [`${unit}s`]: count }
    if (which === 'last') return span(startOf(today, unit).subtract(length), startOf(today, unit), `last ${unit}`)
    return span(tomorrow.subtract(length), tomorrow, `in the last ${count > 1 ? `${count} ${unit}s` : unit}`)
  }
  const name = said.has('since') ? 'since' : 'day'
  const { date, wholeMonth } = said.moment(name, 'back') ?? {}
  if (!date) return undefined
  const first = wholeMonth ? date.with({ day: 1 }) : date
  const after = name === 'since' ? tomorrow : first.add(wholeMonth ? { months: 1 } : { days: 1 })
  return span(first, after, said.text('span'))
}

export const span = Slot.custom({ schema: Dates.Span, read: spanOf, find: [SPAN] })
