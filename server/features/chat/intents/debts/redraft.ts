import * as Calendar from '../../../../../shared/calendar.ts'
import * as Money from '../../../../../shared/money.ts'
import type { Intent } from '../../../intent/intent.ts'
import { peopleIn, personIn, RECORDING } from './context.ts'
import { stepped } from './shares.ts'
import { amountOrPart, type Sum, totalOf } from './sums.ts'
import type { Choice } from './which.ts'

// What a correction does to the words of a debt, as against its record.

export type Edit = Choice &
  Partial<Record<'who' | 'was' | 'amount' | 'due' | 'memo' | 'reference' | 'name', string | undefined>> & {
    remove?: true | undefined
    reverse?: true | undefined
    delay?: number | undefined
    /** An amount, or a part of the debt, to add or take off. */
    step?: { sign: '+' | '-'; by: string } | undefined
    /** Set when it takes back a whole split. */
    split?: true | undefined
  }

type Redraft = Edit & { units?: string | undefined; rate?: true | undefined }

/** With fewer hours or days than this, a new rate is too like a new total to be told from one. */
const MANY_UNITS = 4

/** What a bare figure corrects in hours at a rate: whichever of the hours, the rate and the total it is nearest to. */
function correctedBy(figure: string, { amount, units }: Partial<Sum>): 'units' | 'rate' | 'total' {
  if (!amount || !units) return 'total'
  const [count, rate] = [Number(units), Number(amount)]
  const distance = (old: number): number => Math.abs(Math.log(Number(figure) / old))
  if (distance(count) < Math.min(distance(rate), Math.log(3))) return 'units'
  return count >= MANY_UNITS && distance(rate) < distance(count * rate) ? 'rate' : 'total'
}

/** A new figure is the whole debt, unless it is given as a rate or is like the hours or the rate. */
export function followSum<Slots extends Partial<Sum> & { rate?: true | undefined }>(before: Slots, said: Slots): Slots {
  const corrects = said.amount && before.amount && !said.rate && !said.units && correctedBy(said.amount, before)
  if (corrects === 'units') return { ...before, ...said, amount: before.amount, units: said.amount }
  const isWhole = corrects === 'total' && !said.part
  // A second addition comes on top of the first.
  const isSecond = (said.extra && (before.extra ?? before.off)) || (said.off && before.off)
  const soFar = isSecond && before.amount && !said.amount && !said.units ? totalOf(before as Sum) : undefined
  const plain = { units: undefined, part: undefined, extra: undefined, off: undefined }
  return { ...before, leftOut: undefined, ...(isWhole && plain), ...(soFar && { ...plain, amount: soFar }), ...said }
}

/** A bare figure, after hours at a rate, may be new hours or a new rate. */
export function withHours(said: Redraft, before: Record<string, unknown>): Redraft {
  const isBare = said.amount && !said.units && !said.rate && (!said.who || said.who === before.who)
  const corrects = isBare && said.amount && correctedBy(said.amount, before as Sum)
  if (corrects === 'units') return { ...said, amount: undefined, units: said.amount }
  return corrects === 'rate' ? { ...said, rate: true } : said
}

export function withShare({ theirs }: Record<string, unknown>, who: string, amount: string): Record<string, unknown> {
  return { theirs: { ...(theirs as Record<string, string> | undefined), [who]: amount } }
}

/** A split's bill, with what is added to nobody's share in particular. */
export function billAfter({ who, step }: Edit, split: Record<string, unknown>): string | undefined {
  const [first, another] = peopleIn({ others: split.others })
  if (step?.sign !== '+' || !split.amount || split.each || (who && (another || who !== first))) return undefined
  const bill = Money.from(String(split.amount))
  return Money.format(bill + amountOrPart(bill, step.by))
}

/** "So I owe a third", after the draft of a bill that somebody else paid, is the owner's share of that bill. */
export function ownShare(
  { who, amount, part, memo }: Partial<Record<'who' | 'amount' | 'part' | 'memo', string | undefined>>,
  other: Intent,
  { payer, amount: bill }: Record<string, unknown>,
): Record<string, unknown> | undefined {
  if (other.name !== 'splitBill' || !payer || memo) return undefined
  if (part && (amount ?? bill) === bill) return { ownPart: part }
  if (part || (who ?? payer) !== payer) return undefined
  return amount && amount !== bill ? { share: amount } : {}
}

/** A second change to a debt joins the first, whose draft would otherwise be out of date. */
function alongWith(said: Redraft, first: Edit): Record<string, unknown> | undefined {
  const isSame = (!said.who || said.who === first.who) && !(said.which ?? said.number ?? said.was)
  const both = (...names: (keyof Redraft)[]): boolean =>
    [said, first as Redraft].every((edit) => names.some((name) => edit[name]))
  const clashes = both('amount', 'step', 'units') || both('due', 'delay') || said.remove || first.remove
  return isSame && !clashes ? said : undefined
}

/** What a change does to the slots of a debt that is not recorded yet. */
export function redrafts(
  said: Redraft,
  other: Intent,
  slots: Record<string, unknown>,
): Record<string, unknown> | null | undefined {
  const { who, step, remove, reverse, split, amount, was, units, rate, delay, memo, reference } = withHours(said, slots)
  // "She paid 20, not 15" is about the repayment, and not the debt.
  if (other.name === 'debtRepaid') return amount && was && was === slots.amount ? { amount } : undefined
  if (other.name === 'editDebt') return alongWith(said, slots as Edit)
  const isSplit = other.name === 'splitBill'
  const bill = isSplit && billAfter(said, slots)
  if (bill) return { amount: bill }
  const sharers = isSplit ? peopleIn(slots) : []
  if (who && sharers[1] && sharers.includes(who) && !split) {
    if (remove && !slots.ways && !slots.theirs) return { others: sharers.filter((name) => name !== who) }
    const share = step ? stepped(slots, who, step) : amount
    return share && !remove ? withShare(slots, who, share) : undefined
  }
  const isThat = !who || who === personIn(slots) || (isSplit && split)
  if (!isThat || said.number || ![...RECORDING, 'lend'].some((name) => name === other.name)) return undefined
  const total = !isSplit && slots.amount ? totalOf(slots as Sum) : slots.amount
  if (was && ![total, slots.amount, slots.units].includes(was)) return undefined
  if (remove) return said.which && !isSplit ? undefined : null
  if (reverse && other.slots.reversed) return { reversed: true }
  // A remark on what the old amount left out does not hold for a new one.
  const restated = slots.leftOut && (step ?? amount) ? { leftOut: '' } : {}
  if (step) {
    const name = step.sign === '+' ? 'extra' : 'off'
    return other.slots[name] && !slots[name] && !slots.off ? { [name]: step.by, ...restated } : undefined
  }
  if (reference && other.slots.reference) return { reference }
  if (said.name && other.slots.who) return { who: said.name }
  const due = delay && slots.due ? Calendar.addDays(String(slots.due), delay) : said.due
  if (slots.units && (units || rate || (was && was === slots.amount))) return { amount, units, due, memo, ...restated }
  if (units || (amount && (slots.units || slots.part || slots.extra || slots.each || slots.second))) return undefined
  return (amount ?? due ?? memo) ? { amount, due, memo, ...restated } : undefined
}
