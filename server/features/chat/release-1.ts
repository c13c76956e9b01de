import type { Cards, Dialogue, ReleaseOnePending } from '../../db/tables/chat.ts'
import type { Understood } from '../intent/intent.ts'
import { read } from '../intent/read.ts'
import type { Reader } from '../intent/reader.ts'

/** Release 1 named an intent by its kind alone. These are the kinds that now go by other names. */
function nameOf({ kind, action, type, direction }: Record<string, unknown>): unknown {
  if (kind === 'schedules') return { list: 'listSchedules', skip: 'skipSchedule', stop: 'stopSchedule' }[String(action)]
  if (kind === 'record')
    return { opening: 'setOpening', income: 'recordIncome', expense: 'recordExpense' }[String(type)]
  if (kind === 'history' && direction === 'in') return 'income'
  // Every intent that resolves to changes has the same handler.
  const renamed = {
    change: 'removeRule',
    correct: 'correctEntry',
    delete: 'deleteEntry',
    clarify: 'unknown',
    refuse: 'unknown',
  }
  return renamed[kind as keyof typeof renamed] ?? kind
}

/** An intent from a stored draft or plan, whichever release stored it. */
export function understood(stored: Record<string, unknown>): Understood {
  if ('args' in stored) return stored as Understood
  const { kind, certainty = 'guess', code = 'UNCLEAR', message, ...args } = stored
  const problem = message === undefined ? undefined : { code, message }
  return { intent: nameOf(stored), kind, certainty, args, problem } as Understood
}

/** The dialogue that release 1's stored `pending` stands for. */
export function dialogue(
  { at, stage, guess, orders, frame }: ReleaseOnePending,
  cards: Cards,
  reader: Reader,
): Dialogue {
  const topic = {
    stage: stage === 'drafted' ? ('waiting' as const) : stage,
    guess,
    ...(stage === 'drafted' && { cards }),
  }
  if (orders) {
    const frames = orders.map(({ to, amount, memo, when, faults: { to: payee, ...faults } }) => ({
      slots: JSON.parse(JSON.stringify({ payee: to, amount, memo, when })),
      faults: { ...faults, ...(payee && { payee }) },
    }))
    return { at, cards, last: { ...topic, intent: 'pay', frames } }
  }
  // It kept the words before and after an amount. Any amount between them gives the other slots.
  const { last } = read(frame?.join('1') ?? '', reader).dialogue
  const frames = last?.frames.map(({ slots: { amount, ...slots }, faults }) => ({ slots, faults })) ?? []
  return { at, cards, last: last && { ...topic, intent: last.intent, frames } }
}
