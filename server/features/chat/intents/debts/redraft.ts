import * as Calendar from '../../../../../shared/calendar.ts'
import type { Intent } from '../../../intent/intent.ts'
import { peopleIn, personIn, RECORDING } from './context.ts'
import { stepped } from './shares.ts'
import { correctedBy, type Sum, totalOf } from './sums.ts'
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
  if (step) {
    const name = step.sign === '+' ? 'extra' : 'off'
    return other.slots[name] && !slots[name] && !slots.off ? { [name]: step.by } : undefined
  }
  if (reference && other.slots.reference) return { reference }
  if (said.name && other.slots.who) return { who: said.name }
  const due = delay && slots.due ? Calendar.addDays(String(slots.due), delay) : said.due
  if (slots.units && (units || rate || (was && was === slots.amount))) return { amount, units, due, memo }
  if (units || (amount && (slots.units || slots.part || slots.extra || slots.each || slots.second))) return undefined
  return (amount ?? due ?? memo) ? { amount, due, memo } : undefined
}
