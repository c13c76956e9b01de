import * as Money from '../../../../../shared/money.ts'
import type { Scene } from '../../../intent/context.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import type * as Slot from '../../../intent/slot.ts'
import { BUFFER } from './flows.ts'
import { billsIn, type Sum, sumsIn } from './spoken-sums.ts'
import { goingOn, supposedBefore } from './supposing.ts'
import { plan } from './worked.ts'

// Which sum of a question is the price to be weighed, and which are other claims on the same money.

const BESIDE =
  /^(?:with|after|plus|minus|once)\b|\b(?:on top|even with|still (?:have|need|got)|due|owe|forgot|including|counting)\b/
const BILL = /^(?:rent|tuition|bills?|insurance|mortgage|tax|taxes|utilities|food|groceries)$/
const ASKS_ANEW =
  /\b(?:afford|cover|(?:enough|ok|okay|fine|covered) for) (?!it\b|that\b|this\b|them\b|both\b|the \w+ (?:still|then)\b)\w/
const POINTS_BACK = /^\D*\d.*(?<!\bstill) (?:afford|cover|manage|swing) (?:it|that|this)\b/
const JOINED = /^(?:and|\+|then)|\b(?:another|more|extra|for|on|of)\b/
const AS_WELL = /\b(?:also|too|as well|on top|both|still)\b/

export function lastWeighed({ last }: Scene): Record<string, unknown> | undefined {
  return last?.intent === 'afford' ? last.frames[0]?.slots : undefined
}

/** Whether a message may only add to the price that was just weighed. */
export function goesOn(said: Said): boolean {
  const { amount, what } = lastWeighed(said.scene) ?? {}
  return Boolean(amount ?? what) && (!ASKS_ANEW.test(Line.words(said.line)) || AS_WELL.test(Line.words(said.line)))
}

/** The price that a message names, if it does, and its other sums. */
export function split(said: Said): { price: Sum | undefined; others: Sum[] } {
  const upfront = plan(said)?.amount
  if (upfront) return { price: { way: 'out', amount: upfront, clause: '' }, others: [] }
  const before = goesOn(said) ? lastWeighed(said.scene) : undefined
  const sums = sumsIn(said).filter(
    ({ amount, way, what }) => way === 'in' || amount !== before?.amount || BILL.test(what ?? ''),
  )
  const isItself = ({ what }: Sum): boolean =>
    Boolean(what && String(before?.what).toLowerCase().split(' ').includes(what))
  // A new figure for one of the other costs leaves the price as it is.
  const beside = before ? supposedBefore(said.scene, { price: false }).map(({ what }) => what) : []
  const isMore = ({ clause, what, change }: Sum): boolean =>
    what === BUFFER ||
    Boolean(what && before?.amount && beside.includes(what)) ||
    (change ? !/\bafford\b/.test(clause) : BESIDE.test(clause)) ||
    Boolean(before && /\b(?:also|too(?! \w)|as well)\b/.test(sums[1] ? clause : Line.words(said.line))) ||
    Boolean(before?.amount && what && /^(?:oh )?and\b(?! (?:what|how) about)/.test(Line.words(said.line)))
  const costs = sums.filter(
    (sum) =>
      sum.way !== 'in' && (!isMore(sum) || (isItself(sum) && !sum.change && !sum.extra && !AS_WELL.test(sum.clause))),
  )
  const isStated =
    Boolean(before?.amount) &&
    said.has('stated') &&
    !/\b(?:only|actually|now|sale|instead|cheaper|one|it)\b/.test(Line.words(said.line))
  const own = costs.filter(({ what = '' }) => !BILL.test(what) && !(isStated && !String(before?.what).includes(what)))
  const asked = costs.find(({ clause }) => /\b(?:afford|buy)\b/.test(clause))
  const pointed = !before && POINTS_BACK.test(Line.words(said.line)) ? sums.find(({ way }) => way !== 'in') : undefined
  const price = said.has('amount')
    ? undefined
    : (asked ?? own[0] ?? (before?.amount ? undefined : (costs[0] ?? pointed)))
  // A figure that nothing names or joins to the price may be a model, a count or the price itself.
  const stray = costs.find((sum) => sum !== price && !sum.way && !sum.what && !sum.every && !JOINED.test(sum.clause))
  if (price && stray && price.amount !== stray.amount)
    throw new Question(`Which is the price: ${Money.display(price.amount)} or ${Money.display(stray.amount)}?`)
  return { price, others: sums.filter((sum) => sum !== price && (sum !== stray || !price)) }
}

/** Whether a message brings more costs or income to the last question, and no price of its own. */
export function addsOnly(said: Said): boolean {
  const isMore = said.has('sum') || said.has('stated') || Boolean(billsIn(said)[0] ?? sumsIn(said)[0])
  return isMore && goesOn(said) && !said.has('amount') && !split(said).price
}

/** Whether a message asks about the same thing again, as "can I keep that up for 3 months?" does. */
export function isOnSame(said: Said): boolean {
  const what = said.thing('what')
  const isSame = what ? what === lastWeighed(said.scene)?.what : goesOn(said)
  return isSame && !['amount', 'payee', 'that'].some((name) => said.has(name)) && !split(said).price
}

/** Whether a new price is weighed after what another kind of question supposed: "and after that, a 400 chair?" */
export function followsSupposing(said: Said): boolean {
  const { price } = split(said)
  const isNew = price && !supposedBefore(said.scene).some(({ amount }) => amount === price.amount)
  return Boolean(isNew) && !lastWeighed(said.scene) && goingOn(said)
}

/** A part of the price, which stays as it was in a message that only adds to the question or asks it again. */
export function kept<Value>(slot: Slot.Slot<Value>): Slot.Slot<Value> {
  return {
    ...slot,
    read(said, name) {
      const before = lastWeighed(said.scene)?.[name] as Value | undefined
      return addsOnly(said) ? before : (slot.read(said, name) ?? (isOnSame(said) ? before : undefined))
    },
  }
}

/** What the price is for. A bill or a goal that stands beside another price is one more cost, and not that. */
export function thingPriced(said: Said, name: string): string | undefined {
  const [{ price, others }, bills] = [split(said), billsIn(said)]
  const found = said.thing(name)?.replace(/ (?:through|during)$/, '')
  const isBeside =
    others.some(({ what }) => what === found?.toLowerCase()) ||
    (bills.includes(found?.toLowerCase() ?? '') && /\b(?:afford|buy|get|spend|and|plus)\b/.test(price?.clause ?? ''))
  const isOnBill =
    !price && !said.has('amount') && !/\b(?:it|that|this|both|all|them|those)\b/.test(Line.words(said.line))
  return (isBeside ? undefined : found) ?? price?.what ?? (isOnBill ? bills[0] : undefined)
}
