import type { Run } from '../../../shared/api/runs.ts'
import { BursarError } from '../../../shared/errors.ts'
import type { PayoutSheet } from '../../../shared/payout-sheet/payout-sheet.ts'
import type { Hot } from '../../hot/hot.ts'
import { NO_DRAFT, readDraft, writeDraft } from './draft.ts'

/** `to` is an address, or an ENS name that the server is to resolve. */
type Asked = { to: string; amount: string }

/** What this browser knows of a run that it asked for. */
export type Origin = {
  id: Run['id']
  source: Run['source']
  /** The rows as they first came, so that the server cannot change one later. */
  rows: Asked[]
  /** The lines of the text that never reached the server. */
  leftOut?: Omit<PayoutSheet, 'rows'>
  /** The text, and what is left of it once the run's rows are signed for. */
  draft?: { text: string; rest: string }
}

const BOX = 'runs'
const KEPT = 5

/** The latest runs that this browser asked for, newest first. */
export async function readOrigins(hot: Hot): Promise<Origin[]> {
  return JSON.parse((await hot.unsent.get(BOX))?.text ?? '[]')
}

function changeOrigins(hot: Hot, change: (origins: Origin[]) => Promise<Origin[]> | Origin[]): Promise<unknown> {
  return hot.transaction('rw', hot.unsent, async () => {
    const origins = await change(await readOrigins(hot))
    await hot.unsent.put({ box: BOX, text: JSON.stringify(origins.slice(0, KEPT)) })
  })
}

export async function rememberRun(hot: Hot, run: Run, known: Pick<Origin, 'leftOut' | 'draft'> = {}): Promise<void> {
  const rows = run.rows.map(({ to, amount }) => ({ to, amount }))
  await changeOrigins(hot, (others) => [{ id: run.id, source: run.source, rows, ...known }, ...others])
}

/** Nobody can check 200 addresses by eye, so the server's rows are compared with those that it was given. */
export function assertAsked({ rows }: Run, asked: readonly Asked[]): void {
  const isAsked = ({ to, amount }: Asked, index: number): boolean =>
    amount === rows[index]?.amount && (to.endsWith('.eth') || to === rows[index].to)
  if (rows.length !== asked.length || !asked.every(isAsked))
    throw new BursarError('ROWS_DIFFER', "The server's rows are not the ones that you gave it, so nothing was signed.")
}

/** Takes a signed run's rows out of the draft, so that correcting the lines that are left cannot pay the others again. */
export async function settleDraft(hot: Hot, id: Run['id']): Promise<void> {
  await changeOrigins(hot, async (origins) => {
    const [{ draft } = {}, current] = [origins.find((origin) => origin.id === id), await readDraft(hot)]
    if (draft?.text === current.text) await writeDraft(hot, { ...NO_DRAFT, text: draft.rest })
    return origins.map((origin) => (origin.id === id ? { ...origin, draft: undefined } : origin))
  })
}
