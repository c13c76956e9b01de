import type { Debt } from '../../../shared/api/debts.ts'
import type { Tone } from '../../ui/tone.ts'

export const STATUSES: Record<Debt['status'], { label: string; tone: Tone }> = {
  open: { label: 'Open', tone: 'neutral' },
  overdue: { label: 'Overdue', tone: 'warn' },
  paying: { label: 'Being paid', tone: 'accent' },
  paid: { label: 'Paid', tone: 'good' },
  forgiven: { label: 'Forgiven', tone: 'neutral' },
}

export const KINDS: Record<Debt['kind'], string> = { invoice: 'Invoice', loan: 'Loan', split: 'Split' }

export function isOpen({ left }: Debt): boolean {
  return left !== '0'
}
