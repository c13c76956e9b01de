import type { Statement, StatementLine } from './api/statement.ts'

export const KIND_NAMES: Record<StatementLine['kind'], string> = {
  deposit: 'Received',
  withdrawal: 'Withdrawal',
  payment: 'Payment',
  x402: 'Purchase',
  allocation: 'Into a market',
  redemption: 'Out of a market',
  dust: 'Dust',
  unlisted: 'Unlisted',
  income: 'Income',
  expense: 'Expense',
}

export function fileName({ from, to }: Pick<Statement, 'from' | 'to'>, format: 'csv' | 'koinly'): string {
  return `bursar-${format === 'csv' ? 'statement' : format}-${from}-to-${to}.csv`
}
