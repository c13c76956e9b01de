import * as Money from '../../../shared/money.ts'
import { isHedged } from './checks.ts'
import type { Topic } from './dialogue.ts'
import type * as Line from './grammar/line.ts'
import { holds } from './grammar/terms.ts'
import type { Heard } from './heard.ts'
import { asking, inClauses, matched } from './order-clauses.ts'
import type { Reader } from './reader.ts'

// A new price for the one payment that waits. The figure of "5 more" is a step, and must not become the amount.

const WHY = '[(for|as) {phrase}]'
const PRICES = `(more: (add|plus) [on|another|an extra] {amount} [more|extra|on top|to (it|that)] ${WHY}|make (it|that) {amount} (more|higher) ${WHY}
    |[{phrase}] {amount:number} [(for|on) {phrase}] [,] (on top [of (it|that)]|add (that|it) on))
  |(less: make (it|that) {amount} (less|lower) ${WHY}|(take|knock) {amount} off [it|that] ${WHY}
    |((take|knock) off|minus|less|deduct|subtract) [the] {amount:number} [(for|he|she|they|i|that) {phrase}])
  |(quoted: [,] (he|she|they) [just] (said|says) [it is|it was] [only|just] {amount} [(because|since) {words}])`

/** "Add 10 for the rush", "knock 3 off" and "she said 24" draft the payment again, in place of the one that waits. */
export function repriced(reader: Reader, line: Line.Line, topic: Topic): Heard | undefined {
  const [frame, another] = topic.frames
  if (topic.stage !== 'waiting' || !frame || another || frame.slots.instalment || frame.slots.mistake) return undefined
  const [said, second] = inClauses(line, (clause) => matched(reader, clause, PRICES))
  if (!said || second || holds(line, 'known')) return undefined
  if (isHedged(said.line, [{ start: 0, end: said.range('amount')?.start ?? 0 }])) return undefined
  const [old, step] = [Money.from(String(frame.slots.amount)), Money.from(said.amount())]
  const next = said.has('quoted') ? step : said.has('less') ? old - step : old + step
  if (next <= 0n) return undefined
  const amount = Money.format(next)
  const words = `${Money.display(old)} ${said.has('less') ? 'less' : 'plus'} ${Money.display(step)}`
  const working = said.has('quoted') ? {} : { sum: { amount, words } }
  const heard = asking(reader, topic.intent, { ...frame.slots, amount, ...working })
  return heard && { ...heard, replaces: topic }
}
