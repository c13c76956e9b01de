import { type Priced, pricedIn } from '../../intent/counting.ts'
import { Question } from '../../intent/grammar/question.ts'
import type { Said } from '../../intent/grammar/said.ts'
import { everywhere, seek } from '../../intent/grammar/seek.ts'
import { terms } from '../../intent/grammar/terms.ts'

// Work at a rate: so many hours or sessions, at a price for each.

export type Work = { units: string; rate: string }

const THINGS = ['session', 'lesson', 'class', 'visit', 'walk', 'shift', 'ticket', 'page', 'night', 'head', 'person']
const UNITS = `(hours|hrs|hr|h|people|classes|${THINGS.join('s|')}s)`

/** A price for each of something, wherever the count stands: "25/h for 5.5 hours". */
export const PER_UNIT = `(sum: {rate:amount} (an|a|per|/) ((hourly: hour|hr|h)|${THINGS.join('|')}))`

/** The count and the price of an order for one payee. Beside several, "each" is for each of them. */
export function pricedFor(said: Said): Priced | undefined {
  const priced = said.scene.amended?.amount ? undefined : pricedIn(said.line)
  const payees = priced ? everywhere(said, '{payee:known}').map((one) => one.word('payee')) : []
  return new Set(payees).size > 1 ? undefined : priced
}

/** The work that a message tells of. Undefined for "35 a session, every Wednesday", where one is paid at a time. */
export function workIn(said: Said): Work | undefined {
  if (!said.has('rate')) return undefined
  const repeats = said.has('every') || said.has('weekday')
  // Beside a rhythm, "for 6 sessions" says how long it goes on.
  const counted = said.has('units') ? said : seek(said, `{units:amount} ${UNITS}${repeats ? ' (a|per|every)' : ''}`)
  if (counted) return { units: counted.amount('units'), rate: said.amount('rate') }
  if (said.has('hourly') || said.has('amount'))
    throw new Question('That is the price of one, and I can’t tell how many. How much is it in all, in USDC?')
  return undefined
}

function isNear(one: string, other: string | number): boolean {
  return Math.max(Number(one), Number(other)) <= 1.5 * Math.min(Number(one), Number(other))
}

/**
 * Work after a correction of its count or its rate. A bare figure is a count if it is near the old one, and else the new
 * total, as it always is in an answer.
 */
export function correctedWork(said: Said, { units, rate }: Work, isAnswer: boolean): Work | undefined {
  if (said.has('sum') && (!said.has('rate') || said.has('units'))) return undefined
  const count = seek(said, `({start}|was|were|is|it|did|actually|sorry|no|so|,) {units:amount} ${UNITS}`)
  const price = said.has('rate') ? said : seek(said, '(rate [is|was|to|went up to]|charges) [now] {rate:number}')
  if (count ?? price) return { units: count?.amount('units') ?? units, rate: price?.amount('rate') ?? rate }
  const figure = isAnswer ? undefined : said.amountIfAny()
  if (!figure || isNear(figure, Number(units) * Number(rate))) return undefined
  if (isNear(figure, rate))
    throw new Question(`That was ${units} × ${rate}, and I can’t tell what ${figure} replaces. How much is it in all?`)
  const isMoney = terms.money?.(said.line, said.range('amount')?.start ?? 0)[0]
  return isNear(figure, units) && !isMoney ? { units: figure, rate } : undefined
}
