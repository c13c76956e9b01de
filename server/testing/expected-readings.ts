import { expect } from 'vitest'
import type { Certainty } from '../features/intent/intent.ts'
import type { Flat } from './reader.ts'

/** The intents of one order of these payments. */
export function pays(certainty: Certainty, ...orders: [address: string, amount: string, memo?: string][]): unknown[] {
  const payments = orders.map(([address, amount, memo]) => ({
    to: expect.objectContaining({ address }),
    amount,
    ...(memo && { memo }),
  }))
  return [{ kind: 'pay', certainty, payments }]
}

/** The intents of a question or a refusal that names this cause. */
export function answers(kind: 'clarify' | 'refuse', cause: RegExp): unknown[] {
  return [expect.objectContaining({ kind, message: expect.stringMatching(cause) })]
}

export function payments({ intents }: Flat): Flat['intents'] {
  return intents.filter(({ kind }) => kind === 'pay')
}
