import type { DebtRequest, SplitRequest } from '../../../../../shared/api/debts.ts'
import * as Money from '../../../../../shared/money.ts'
import type { DebtRow } from '../../../../db/tables/debts.ts'
import { describe, totalLeft } from '../../../debts/debts.ts'
import { findParty, openWith } from '../../../debts/parties.ts'
import { plan } from '../../../debts/record.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Turn } from '../../definition.ts'
import { sayRepaid, whose } from './repayment.ts'

// "Dana owes me 60", while she owes something already, may be one more debt or what the old one comes to now.

const ONE_MORE = /\b(?:another|also|again|more|too|as well|extra|on top|plus|add|second|separate)\b/i
const IN_ALL = /\b(?:(?:now|still|only|actually) owes?|total|in all|altogether|overall|left|remaining)\b|\d now\b/i

/** The open debts that a request may only be speaking of. Empty if it is plainly a new one. */
export async function spokenOf({ at, text }: Pick<Turn, 'at' | 'text'>, request: DebtRequest): Promise<DebtRow[]> {
  const { name, direction, kind, amount, memo } = request
  const open = (await openWith(at, await findParty(at, name))).filter((debt) => debt.direction === direction)
  const same = memo ? open.filter((debt) => debt.memo === memo) : open
  const twins = open.filter((debt) => debt.leftAmount === Money.from(amount) && (!debt.memo || same.includes(debt)))
  return twins[0] ? twins.slice(0, 1) : kind === 'loan' || ONE_MORE.test(text) ? [] : same
}

function sayAnother({ direction, name }: DebtRow, amount: bigint): string {
  return `${direction === 'in' ? `${name} owes me` : `I owe ${name}`} another ${Money.format(amount)}`
}

/** What to warn of on the draft of such a request. It throws where the words give a new total, and no new debt. */
export function cautionOf(text: string, debts: DebtRow[], { amount }: DebtRequest): string | undefined {
  const [first] = debts
  if (!first) return undefined
  const [left, said] = [totalLeft(debts, first.direction), Money.from(amount)]
  const isTotal = IN_ALL.test(text) && !ONE_MORE.test(text)
  if (left === said && (isTotal || !(/\d/.test(text) || ONE_MORE.test(text))))
    throw new Question(`I have that already: ${Money.usdc(left)} ${whose(first)}. Nothing was added or paid.`)
  if (left === said) return 'A debt of that amount is open already. This would be a second one.'
  const held = `I have ${Money.usdc(left)} ${whose(first)}`
  if (!isTotal) return `${held}. This would come on top, and make ${Money.display(left + said)}.`
  const gap = said > left ? said - left : left - said
  const mend =
    said > left
      ? `To add the difference, say “${sayAnother(first, gap)}”.`
      : `If the other ${Money.display(gap)} was paid, say “${sayRepaid(first, gap)}”.`
  throw new Question(
    `${held}, and changed nothing. ${mend} If my figure is wrong, say “change ${first.name}’s debt to ${amount}”.`,
  )
}

/** The open debts of a split just like this one, which words with no figure of their own can only be repeating. */
export async function sameSplit({ at, text }: Turn, request: SplitRequest): Promise<DebtRow[]> {
  if (ONE_MORE.test(text) || /\bsame\b|\d/i.test(text.replace('50/50', ''))) return []
  const { terms } = await plan(at, request)
  const twins = []
  for (const { kind, direction, amount, date, due, memo, ...party } of terms) {
    const isTwin = (debt: DebtRow): boolean =>
      debt.kind === kind &&
      debt.direction === direction &&
      debt.amount === amount &&
      debt.date === date &&
      (!due || due === debt.due) &&
      (!memo || memo === debt.memo)
    twins.push(...(await openWith(at, party)).filter(isTwin).slice(0, 1))
  }
  return twins.length === terms.length ? twins : []
}

/** The reply to words that only repeat what is recorded: "I lent Raj 40. Raj owes me 40". */
export function alreadyNoted(debts: DebtRow[]): Question {
  return new Question(`I have this already, and added nothing to it: ${debts.map(describe).join('. ')}.`)
}

/** Refuses a request that an earlier clause of its message has put in doubt, since it is too late to draft it. */
export function assertNew(text: string, debts: DebtRow[], request: DebtRequest): void {
  const [first] = debts
  if (!first || !cautionOf(text, debts, request)) return
  const [left, said] = [totalLeft(debts, first.direction), Money.from(request.amount)]
  if (left === said) throw alreadyNoted(debts)
  throw new Question(
    `I have ${Money.usdc(left)} ${whose(first)}, and did not add the ${Money.display(said)}. If it comes on top, say “${sayAnother(first, said)}”. If it replaces that, say “change ${first.name}’s debt to ${request.amount}”.`,
  )
}
