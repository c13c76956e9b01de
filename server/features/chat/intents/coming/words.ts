import type { Coming, Forecast } from '../../../../../shared/api/forecast.ts'
import * as Money from '../../../../../shared/money.ts'
import { list } from '../../../../../shared/words.ts'
import { isSaving } from '../../../forecast/project.ts'
import type { Turn } from '../../definition.ts'

const MAX_NAMED = 4

/** How the forecast is worked out, for the `method` of each intent that uses it. */
export const CLAIMS =
  'your reserve, what is set aside for goals, and what falls due in the next 30 days: schedules, the bills and debts that you have told me of, and weekly set-asides'
export const LEFT_OUT = 'Money that you only expect is shown apart, and everyday spending is left out.'

/** What will leave the funds, as against weekly set-asides. */
export function outgoing({ due }: Forecast): Coming[] {
  return due.items.filter((item) => !isSaving(item))
}

export function dueOrScheduled(items: Coming[]): string {
  return items.every(({ kind }) => kind === 'schedule') ? 'scheduled' : 'due'
}

/** "You also expect 400 USDC (Acme)", for a sentence to go on from. With memory off nothing is recalled. */
export function describeExpected({ memoryOff }: Turn, { expected: { items, total } }: Forecast): string | undefined {
  if (memoryOff || !items[0]) return undefined
  const names = [...items.slice(0, MAX_NAMED).map(({ name }) => name), ...(items[MAX_NAMED] ? ['more'] : [])]
  return `You also expect ${Money.usdc(total)} (${list(names)})`
}

/** A shortfall that is coming, and money that is expected and was not counted. */
export function describeOutlook(turn: Turn, forecast: Forecast): string[] {
  const expected = describeExpected(turn, forecast)
  return [!turn.memoryOff && forecast.shortfall?.summary, expected && `${expected}, which I haven’t counted.`].flatMap(
    (line) => line || [],
  )
}
