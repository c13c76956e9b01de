import type { Cards } from '../intent/dialogue.ts'
import type { Outcome } from './definition.ts'

const FIGURE = /(\d[\d,]*(?:\.\d+)?) USDC(?: (?:an?|per|every) (hour|day|week|month|year)\b)?/g
const A_MONTH = / in the last 30 days\. At that pace/
/** The sum that a correction replaces is no longer the one in hand. */
const REPLACED = /^(?:Corrected|Change) .*? to (?=(?:a starting balance of )?[\d,.]+ USDC)/

/** What "that" means after a reply: a list's total or else the first sum outside any list, and the first rate. */
export function shownIn({ reply, drafts = [] }: Outcome): Cards['shown'] {
  const [total = ''] = /That is [\d,.]+ USDC in all/.exec(reply) ?? []
  const lines = [total, ...drafts.map(({ summary }) => summary), ...reply.split('\n')]
  const figures = lines
    .toSorted((a, b) => Number(a.startsWith('•')) - Number(b.startsWith('•')))
    .flatMap((line) => [...line.replace(REPLACED, '').replace(A_MONTH, ' a month').matchAll(FIGURE)])
    .map(([, digits = '', period]) => ({ amount: digits.replaceAll(',', ''), period }))
  const rate = figures.find(({ period }) => period) as NonNullable<Cards['shown']>['rate']
  const amount = figures.find(({ period }) => !period)?.amount ?? rate?.amount
  return amount ? { amount, ...(rate && { rate }) } : undefined
}
