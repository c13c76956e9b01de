import type { Statement, StatementItem, StatementLine } from '../../../shared/api/statement.ts'
import * as Money from '../../../shared/money.ts'

export type Line = StatementLine & Partial<StatementItem>

export function signed(amount: string): string {
  return amount.startsWith('-') ? `−${Money.display(amount.slice(1))}` : `+${Money.display(amount)}`
}

/** The figures at the top of a statement. A balance that is not known is said to be so. */
export function summaryOf({ opening, closing, moneyIn, moneyOut }: Statement): [label: string, figure: string][] {
  return [
    ['Opening balance', opening === null ? 'Not known' : Money.usdc(opening)],
    ['Money in', closing === null ? 'Not known' : Money.usdc(moneyIn)],
    ['Money out', closing === null ? 'Not known' : Money.usdc(moneyOut)],
    ['Closing balance', closing === null ? 'Not known' : Money.usdc(closing)],
  ]
}

/** The sections that have lines. */
export function sectionsOf({ items, wallet, typed }: Statement): { title: string; lines: Line[] }[] {
  return [
    { title: 'In and out of the vault', lines: items },
    { title: 'Received in your wallet, outside the vault', lines: wallet },
    { title: 'Typed in, outside the vault', lines: typed },
  ].filter(({ lines }) => lines.length > 0)
}
