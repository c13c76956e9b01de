import type { Run } from '../../../shared/api/runs.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Money from '../../../shared/money.ts'
import { DAY } from '../../../shared/time.ts'
import { sheet } from '../../../shared/typed-data/sheet.ts'
import { counted } from '../../../shared/words.ts'
import type { Account } from '../../api/account.ts'
import { OfflineError } from '../../api/client.ts'
import { sign } from '../../wallet/owner.ts'
import { approve, vaultForApproval } from '../payments/approve.ts'
import { type Entry, entriesOf, isSignable, totalOf } from './entries.ts'
import { assertAsked, readOrigins } from './origin.ts'

/** The longest that a sheet may stay payable. The server names the time, and a wallet shows it only as a number. */
const LONGEST = 4 * DAY

async function entriesToSign({ hot }: Account, run: Run): Promise<Entry[]> {
  const origin = (await readOrigins(hot)).find(({ id }) => id === run.id)
  if (origin) assertAsked(run, origin.rows)
  return entriesOf(run).filter(isSignable)
}

/** Approves a run with one signature. The message is built from the rows on screen, the pinned token and the chain's vault. */
export async function signRun(account: Account, run: Run): Promise<Run> {
  const entries = await entriesToSign(account, run)
  const vault = await vaultForApproval(account)
  const { id, terms, repeats } = run
  const isWhole = entries.length === run.rows.filter(({ included }) => included).length
  if (!isWhole || terms?.vault !== vault.address || terms.epoch !== vault.epoch || terms.expiresAt < Date.now())
    throw new BursarError('RUN_OUTDATED', 'This review is out of date, so nothing was signed. Review the rows again.')
  if (terms.expiresAt > Date.now() + LONGEST)
    throw new BursarError(
      'INVALID_SHEET',
      'The server asks for a signature that lasts too long, so nothing was signed.',
    )
  const message = sheet({
    chainId: account.config.chainId,
    token: account.config.token,
    vault: vault.address,
    epoch: vault.epoch,
    id,
    expiresAt: terms.expiresAt,
    rows: entries.map((entry) => ({ ...entry, amount: Money.from(entry.amount) })),
  })
  const purpose = `Pay ${Money.usdc(totalOf(entries))} in ${counted(entries.length, 'payment')}. It costs no gas.`
  const signature = await sign(account, purpose, message)
  return account.api.post('/v1/runs/:id/approve', { param: { id }, json: { signature, repeat: repeats?.id } })
}

/** Approves a run's rows one by one, as a version 1 vault needs. It ends at the first refusal, or once `signal` says so. */
export async function signEach(account: Account, run: Run, signal: AbortSignal): Promise<void> {
  const entries = await entriesToSign(account, run)
  for (const [signed, { id, to, amount, payment }] of entries.entries()) {
    if (signal.aborted) return
    await approve(account, { ...payment, id, to, amount }).catch((error) => {
      // With no answer, this row may have been approved too. The run shows it once the server is back.
      if (signed === 0 || !(error instanceof BursarError) || error instanceof OfflineError) throw error
      const are = (count: number): string => (count === 1 ? 'is' : 'are')
      const left = entries.length - signed
      const stands = `${counted(signed, 'payment')} ${are(signed)} signed for, and ${left} ${are(left)} not.`
      throw new BursarError(error.code, `${stands} At the next one: ${error.message}`)
    })
  }
}
