import * as Money from '../../../shared/money.ts'
import { isHedged } from './checks.ts'
import type { Topic } from './dialogue.ts'
import { find } from './finders.ts'
import * as Line from './grammar/line.ts'
import { seek } from './grammar/seek.ts'
import { holds } from './grammar/terms.ts'
import type { Heard } from './heard.ts'
import { asking, inClauses, matched } from './order-clauses.ts'
import { type Reader, sceneOf } from './reader.ts'
import { named } from './request.ts'

// A new price for the one payment that waits. The figure of "5 more" is a step, and must not become the amount.

const WHY = '[(for|as) {phrase}]'
const PRICES = `(more: (add|plus) [on|another|an extra] {amount} [more|extra|on top|to (it|that)] ${WHY}|make (it|that) {amount} (more|higher) ${WHY}
    |(add|plus|throw in|with) a {amount} (tip|bonus)
    |[{phrase}] {amount:number} [(for|on) {phrase}] [,] (on top [of (it|that)]|add (that|it) on))
  |(less: make (it|that) {amount} (less|lower) ${WHY}|(take|knock) {amount} off [it|that] ${WHY}
    |((take|knock) off|minus|less|deduct|subtract) [the] {amount:number} [(for|he|she|they|i|that) {phrase}])
  |(quoted: [,] (he|she|they) [just] (said|says) [it is|it was] [only|just] {amount} [(because|since) {words}]
    |[(he|she) (said|says)] (he|she|they) (will take|[only|just] (want|wants|need|needs)) [only|just] {amount}|[(he|she) (said|says)] {amount} is (fine|enough|ok)
    |(price: and (it (is|was)|its) {amount})|we (agreed|settled) on {amount}|[fine] {amount} then|[ugh|fine] just (send|pay|do) [{pronoun}] {amount} [(once: now|today)|for now])`

/** "Add 10 for the rush", "knock 3 off" and "she said 24" draft the payment again, in place of the one that waits. */
export function repriced(reader: Reader, line: Line.Line, topic: Topic): Heard | undefined {
  const [frame, another] = topic.frames
  if (topic.stage !== 'waiting' || !frame || another || frame.slots.instalment) return undefined
  const [said, second] = inClauses(line, (clause) => matched(reader, clause, PRICES))
  if (!said || second || holds(line, 'known') || (frame.slots.mistake && !said.has('price'))) return undefined
  if (isHedged(said.line, [{ start: 0, end: said.range('amount')?.start ?? 0 }])) return undefined
  const [old, step] = [Money.from(String(frame.slots.amount)), Money.from(said.amount())]
  const next = said.has('quoted') ? step : said.has('less') ? old - step : old + step
  if (next <= 0n) return undefined
  const amount = Money.format(next)
  const words = `${Money.display(old)} ${said.has('less') ? 'less' : 'plus'} ${Money.display(step)}`
  const working = said.has('quoted') ? {} : { sum: { amount, words } }
  const slots = { ...frame.slots, amount, ...working }
  const heard = said.has('once')
    ? asking(reader, 'pay', { ...slots, when: 'now' })
    : asking(reader, topic.intent, slots)
  return heard && { ...heard, replaces: topic }
}

/** "He says 100 now is fine, and the rest on Friday" divides the payment that waits. */
export function inParts(reader: Reader, line: Line.Line, topic: Topic): Heard | undefined {
  const [frame, another] = topic.frames
  const { amount: whole, when = 'now', instalment, mistake, sum, ...same } = frame?.slots ?? {}
  const intent = named(reader.intents, 'pay')
  if (!intent || topic.stage !== 'waiting' || another || when !== 'now' || instalment || mistake) return undefined
  const [scene, words] = [sceneOf(reader), Line.words(line)]
  const part = seek({ line, scene }, '{amount:number} (now|today) [is (fine|ok|enough)] [,] [and] (rest: the rest)')
  if (!part || holds(line, 'known') || /\bnot\b|\?/.test(words)) return undefined
  const rest = Line.of(line.text.slice(line.tokens[(part.range('rest')?.end ?? 0) - 1]?.end), reader)
  const [later] = find({ ...intent, check: undefined }, rest, [{ start: 0, end: rest.tokens.length }], scene).frames
  const dated = later?.slots.when ? { when: later.slots.when } : {}
  const heard = asking(reader, 'pay', { ...same, amount: part.amount(), instalment: { whole }, ...dated })
  return heard && { ...heard, replaces: topic }
}

const BETWEEN = `(pay|send) {amount} [in total] [,] [split|shared|divided] [evenly|equally] (between|among|across) {payee:known} ([,] {payee:known})* [,] and {payee:known}
  [for {memo:phrase}] [[,] (half each|[split] (evenly|equally))]`

/** "Pay 200 between Dana and Priya" is an equal payment to each, provided that nothing has to be rounded. */
export function sharedOut(reader: Reader, line: Line.Line): Heard | undefined {
  const said = line.text.includes('?') ? undefined : matched(reader, line, BETWEEN)
  if (!said || holds(line, 'future') || isHedged(line, [{ start: 0, end: line.tokens.length }])) return undefined
  const [payees, total] = [said.each('payee').map((one) => one.payee().party), Money.from(said.amount())]
  const [count, memo] = [BigInt(payees.length), said.text('memo')]
  if (total % (count * Money.from('0.01')) !== 0n || (count > 2n && /\bhalf\b/i.test(line.text))) return undefined
  const amount = Money.format(total / count)
  return asking(reader, 'pay', ...payees.map((payee) => ({ payee, amount, ...(memo ? { memo } : {}) })))
}
