import type { Scene } from '../../../intent/context.ts'
import type { Sequel } from '../../../intent/intent.ts'

// The debt that the conversation is on, which "it", "that one" and "she" mean.

/** The intents that record a debt. */
export const RECORDING = ['owedToMe', 'iOwe', 'sendInvoice', 'splitBill'] as const

export const ABOUT_DEBTS = [...RECORDING, 'listDebts', 'debtRepaid', 'editDebt', 'requestMoney'] as const

/** Whom a request about debts named. */
export function peopleIn({ who, name = who, others }: Record<string, unknown>): string[] {
  return Array.isArray(others) ? others : typeof name === 'string' ? [name] : []
}

/** The one person that a request about debts named, who need not be a contact. */
export function personIn(slots: Record<string, unknown>): string | undefined {
  const [one, another] = peopleIn(slots)
  return another ? undefined : one
}

export function lastPerson({ last }: Scene): string | undefined {
  const isOnDebts = ABOUT_DEBTS.some((name) => name === last?.intent)
  return isOnDebts ? personIn(last?.frames.at(-1)?.slots ?? {}) : undefined
}

/** A wording in which "it" is the debt with the one person who was last spoken of. */
export function ofThatDebt(pattern: string, after: Sequel['after'] = ABOUT_DEBTS): Sequel {
  return { after, pattern, carry: (slots) => (personIn(slots) ? { who: personIn(slots) } : undefined) }
}
