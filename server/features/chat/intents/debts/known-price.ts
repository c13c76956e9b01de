import * as Money from '../../../../../shared/money.ts'
import { list } from '../../../../../shared/words.ts'
import { MAX_BILL_AGE } from '../../../debts/record.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { nameOf, Party } from '../../../intent/party.ts'
import { lastPerson } from '../../../intent/people.ts'
import { fitting, stems } from '../../../intent/remembered.ts'
import { orNothing, type Slot } from '../../../intent/slot.ts'
import { isFree } from './lines.ts'
import { capitalised, nameIn } from './slots.ts'
import { hasUnits } from './sum-slots.ts'
import { partOf, type Sum, totalOf } from './sums.ts'

const RATE = /rate|charge|\d ?(?:an? |per |\/)(?:hour|hr|day)/i

/** The rate for a day or an hour, from a note, or from the draft of one. */
function rateIn({ line, scene }: Said): string | undefined {
  const unit = line.tokens.some(({ word }) => /^days?$/.test(word)) ? /\b(?:day|daily)\b/i : /\b(?:hour|hourly|hr)\b/i
  const { note, income } = scene.change?.frames[0]?.slots ?? {}
  const texts = [note, income, ...scene.memories.map(({ value }) => value.text)].map(String)
  const [figure, another] =
    texts.find((text) => RATE.test(text) && unit.test(text))?.match(/\d[\d,]*(?:\.\d+)?k?/g) ?? []
  return figure && !another ? orNothing(() => Money.format(Money.parse(figure))) : undefined
}

/** The total of some hours at a rate, if the last reply worked one out. */
function workedOut(said: Said): string | undefined {
  const { amount, rate } = said.scene.shown ?? {}
  if (rate?.period !== 'hour' || amount === rate.amount) return undefined
  said.unsure = true
  return amount
}

/** What an invoice that gives no amount is for: so many days at the owner's rate, or the job that was just spoken of. */
export function knownPrice(said: Said): string | undefined {
  const { change, amended } = said.scene
  // A sequel carries its own figures over.
  if (said.has('sequel') && !hasUnits(said)) return undefined
  if (amended) return hasUnits(said) && !amended.amount ? rateIn(said) : undefined
  if (hasUnits(said)) return rateIn(said)
  const worked = workedOut(said)
  if (worked) return worked
  // A figure that was typed in a question about the past is no price.
  if (said.scene.last?.intent === 'history' && !said.has('part')) throw new Question('How much is it for?')
  const isSameClient = !said.has('who') || nameIn(said, 'who') === lastPerson(said.scene)
  if (change?.intent === 'owedToMe' && isSameClient && !said.has('part')) {
    const owed = change.frames[0]?.slots
    return owed?.amount ? totalOf(owed as Sum) : undefined
  }
  const spoken = isSameClient ? change?.frames[0]?.slots : undefined
  const client = nameIn(said, 'who') ?? lastPerson(said.scene)
  const [lead, another] = client ? fitting(said.scene, ['lead'], client) : []
  const isSpoken = spoken?.amount && (/Lead$/.test(change?.intent ?? '') || (spoken.part && !spoken.units))
  const job = isSpoken ? spoken : another ? undefined : lead?.value
  const { amount, deposit, upfront } = (job ?? {}) as Record<string, string | undefined>
  // A lead that was won is no longer remembered, but the reply showed what it is worth.
  if (!amount && said.has('part') && /Lead$|^recordIncome$/.test(change?.intent ?? '')) return said.scene.shown?.amount
  if (!amount) return undefined
  said.unsure = true
  if (said.has('part')) return amount
  const invoiced = change?.intent === 'sendInvoice' && spoken?.amount ? totalOf(spoken as Sum) : deposit
  const first = invoiced ? Money.from(invoiced) : upfront ? partOf(Money.from(amount), upfront) : undefined
  const says = (words: RegExp): boolean => said.line.tokens.some(({ word }) => words.test(word))
  if (says(/^(?:deposit|upfront|advance)$/)) return first === undefined ? undefined : Money.format(first)
  if (!says(/^(?:rest|remainder|balance)$/)) return amount
  return first === undefined ? undefined : Money.format(Money.left(Money.from(amount), first))
}

/** What the thing that is named cost, if just one expense is for it: "split the dinner". */
export function costOf(said: Said): string | undefined {
  const words = said.has('amount') || said.scene.amended ? [] : stems(said.text('memo'))
  const [paid, another] = (said.scene.figures?.paid ?? []).filter(
    ({ note, date }) =>
      words[0] && words.every((word) => stems(note).includes(word)) && said.today.since(date).days <= MAX_BILL_AGE,
  )
  said.unsure ||= Boolean(paid)
  return another ? undefined : paid?.amount
}

/** A debt with no amount of its own may point at a list of expenses. Their last figure alone would be wrong. */
export function orSpent(slot: Slot<string>): Slot<string> {
  return {
    ...slot,
    read(said, name) {
      const own = slot.read(said, name)
      const { last, amended } = said.scene
      if (own || amended || said.has('sequel') || hasUnits(said)) return own
      // Nor is a figure of an earlier message meant, where this one has its own or speaks of another time.
      const hasOwn = said.line.tokens.some(({ type }, at) => type === 'number' && isFree(said, at))
      if (hasOwn || /\bas (?:last|usual)\b/i.test(said.line.text)) throw new Question('How much is it, in USDC?')
      if (last?.intent !== 'recordExpense' || !last.frames[1]) return undefined
      const amounts = last.frames.map(({ slots }) => Money.display(String(slots.amount ?? '0')))
      throw new Question(`How much is it in all? I have ${list(amounts)}.`)
    },
  }
}

/** The parts of a payment that was asked for and has not been made, or of a sum that was just worked out. */
function unpaid(said: Said): Record<string, unknown> | undefined {
  const { scene } = said
  const { change, amended } = scene
  const amount = workedOut(said)
  if (amount) return { amount, who: nameIn(said, 'who') ?? lastPerson(scene) }
  const [frame, another] = change?.intent === 'pay' && change.stage !== 'done' && !amended ? change.frames : []
  if (!frame || another) return undefined
  const [payee, stranger] = [Party.safeParse(frame.slots.payee).data, frame.faults.payee?.text]
  return { ...frame.slots, who: payee ? nameOf(payee) : stranger && capitalised(stranger) }
}

/** "Just note that I owe him", after a payment that could not go, takes its parts from that payment. */
export function orUnpaid(slot: Slot<string>): Slot<string> {
  return {
    ...slot,
    read(said, name) {
      const own = slot.read(said, name)
      const payment = own || said.has('amount') || said.has('units') ? undefined : unpaid(said)
      if (!payment || (nameIn(said, 'who') ?? payment.who) !== payment.who) return own
      said.unsure = true
      return payment[name] as string | undefined
    },
  }
}
