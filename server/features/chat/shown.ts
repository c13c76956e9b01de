import type { Cards } from '../intent/dialogue.ts'
import type { Outcome } from './definition.ts'

const FIGURE = /(\d[\d,]*(?:\.\d+)?) USDC(?: (?:an?|per|every) (hour|day|week|month|year)\b)?/g

/** What "that" means after a reply: the first sum and the first rate that it showed, outside any list if it can be. */
export function shownIn({ reply, drafts = [] }: Outcome): Cards['shown'] {
  const lines = [...drafts.map(({ summary }) => summary), ...reply.split('\n')]
  const figures = lines
    .toSorted((a, b) => Number(a.startsWith('•')) - Number(b.startsWith('•')))
    .flatMap((line) => [...line.matchAll(FIGURE)])
    .map(([, digits = '', period]) => ({ amount: digits.replaceAll(',', ''), period }))
  const rate = figures.find(({ period }) => period) as NonNullable<Cards['shown']>['rate']
  const amount = figures.find(({ period }) => !period)?.amount ?? rate?.amount
  return amount ? { amount, ...(rate && { rate }) } : undefined
}
