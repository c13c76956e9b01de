import { formatEther } from 'viem'
import type { Reason } from '../../../shared/api/payments.ts'
import { BursarError } from '../../../shared/errors.ts'
import { counted } from '../../../shared/words.ts'
import { ROWS_PER_CALL } from '../../actions/sheet.ts'
import { snapshotOf } from '../../actions/snapshot.ts'
import type { Core } from '../../core.ts'
import type { StoredRun } from '../../db/tables/runs.ts'
import type { Scope } from '../../journal/journal.ts'
import { gasFundsOf } from '../gas/gas.ts'
import { isUsed } from '../schedules/used.ts'

/** The denials that are about the vault, and not about one row. They refuse a run whole, and leave it as it was. */
const OF_THE_VAULT = ['NO_VAULT', 'FROZEN', 'INSUFFICIENT_FUNDS']

/** About the most gas that a row to a new payee uses, and that a call uses besides its rows. */
const GAS = { row: 65_000n, call: { direct: 250_000n, sponsored: 450_000n } }
/** The bytes of a row in a call, and of its hash, which every call of the sheet carries. */
const BYTES = { row: 160, hash: 32 }

export function vaultObstacle(reasons: Reason[]): Reason | undefined {
  return reasons.find(({ code }) => OF_THE_VAULT.includes(code))
}

export function refuse(obstacle: Reason | undefined): void {
  if (obstacle) throw new BursarError(obstacle.code, obstacle.message, 409)
}

/** Whether the owner's gas budget covers so many rows. The last call must fit at the most that it could cost. */
async function gasObstacle(core: Core, { owner, rows }: StoredRun, count: number): Promise<Reason | undefined> {
  const { transport } = core.chain
  if (!transport) return undefined
  const { budget, price, cap } = await gasFundsOf(core, transport, owner)
  const calls = Math.ceil(count / ROWS_PER_CALL)
  const gasOf = (inAll: number, inCalls: number): bigint =>
    BigInt(inAll) * GAS.row + BigInt(inCalls) * GAS.call[transport.mode]
  const largest = gasOf(Math.min(count, ROWS_PER_CALL), 1)
  const l1Fee = transport.l1Fee?.(count * BYTES.row + calls * rows.length * BYTES.hash) ?? 0n
  const needed = (gasOf(count, calls) - largest) * price + (largest * cap * 13n) / 10n + 2n * l1Fee
  if (needed <= budget) return undefined
  const message = `Sending ${counted(count, 'payment')} may take ${formatEther(needed)} ETH in network fees, and ${formatEther(budget)} is left of your gas budget for 24 hours. Pay fewer at once, or try again later.`
  return { code: 'OVER_GAS_BUDGET', message }
}

/** What would keep so many rows of a run from being sent, apart from their verdicts. It reads the chain. */
export async function sendingObstacle(
  core: Core,
  at: Scope,
  run: StoredRun,
  count: number,
): Promise<Reason | undefined> {
  const { terms } = run
  const vault = await snapshotOf(at)
  if (core.chain.agent && vault?.mandate === null)
    return { code: 'NO_MANDATE', message: 'Your vault gives this agent no mandate, so it can send nothing.' }
  if (!terms) return undefined
  if (terms.vault !== vault?.address || terms.epoch !== vault.epoch)
    return { code: 'APPROVAL_REVOKED', message: 'You have revoked a mandate since this preview. Make a new one.' }
  if (await isUsed(core, at, run.id))
    return { code: 'RUN_VOIDED', message: 'Your vault shows that this run was cancelled. Make a new one.' }
  return gasObstacle(core, run, count)
}
