import * as Money from '../../../shared/money.ts'
import { counted } from '../../../shared/words.ts'
import { DAYS, type Figures } from './figures.ts'

// How much to keep back, from the owner's own figures.

export function describeCushion({ spent, spentBefore, days }: Figures): string {
  const rule = 'A common rule of thumb is three to six months of spending, and more if your income is uneven.'
  const total = spent.total + spentBefore.total
  const covered = spentBefore.count > 0 ? 2 * DAYS : days
  if (total === 0n || covered < DAYS / 2) return `${rule} I know too little of your spending to put a figure on that.`
  const month = Money.toCents((total * BigInt(DAYS)) / BigInt(covered))
  return `${rule} In the last ${counted(covered, 'day')} you spent about ${Money.usdc(month)} a month, which makes ${Money.display(3n * month)} to ${Money.usdc(6n * month)}. To build one, say “I’m saving ${Money.display(3n * month)} for emergencies”.`
}

export function describeTaxPot({ income: { total } }: Figures): string {
  const earned =
    total > 0n
      ? ` In the last ${DAYS} days ${Money.usdc(total)} came in, so each 10% is ${Money.usdc(Money.toCents(total / 10n))}.`
      : ''
  return `I give no tax advice: your rate depends on where you live and what you earn.${earned} Once you know it, I can keep that share back. Say “put 25% of everything I get paid aside for tax”, with your own figure.`
}
