import type { Sequel } from '../../../intent/intent.ts'
import { STORY } from './story.ts'

// The debt that the conversation is on, which "it", "that one" and "she" mean.

/** The intents that record a debt. */
export const RECORDING = ['owedToMe', 'iOwe', 'sendInvoice', 'splitBill'] as const

export const ABOUT_DEBTS = [
  ...RECORDING,
  'listDebts',
  'debtRepaid',
  'editDebt',
  'requestMoney',
  'lend',
  'settleUp',
] as const

/** Whom a request about debts named. */
export function peopleIn({ who, payer, name = who ?? payer, others }: Record<string, unknown>): string[] {
  return Array.isArray(others) && !payer ? others : typeof name === 'string' ? [name] : []
}

/** The one person that a request about debts named, who need not be a contact. */
export function personIn(slots: Record<string, unknown>): string | undefined {
  const [one, another] = peopleIn(slots)
  return another ? undefined : one
}

/** One more debt of the same kind, with the same person unless it names another. */
export function anotherOne(after: (typeof RECORDING)[number]): Sequel {
  return {
    after: [after],
    pattern: `[make|do|send|raise] (another|a second|a separate|one more) (one|invoice) [,|:] ${STORY}`,
    carry: ({ who }) => ({ who }),
  }
}

/** A wording in which "it" is the debt with the one person who was last spoken of. */
export function ofThatDebt(pattern: string, after: Sequel['after'] = ABOUT_DEBTS): Sequel {
  return { after, pattern, carry: (slots) => (personIn(slots) ? { who: personIn(slots) } : undefined) }
}
