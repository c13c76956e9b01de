import { get } from '../../actions/list.ts'
import { stop } from '../../actions/stop.ts'
import type { Core } from '../../core.ts'
import type { Scope, Tx } from '../../journal/journal.ts'
import * as Proposals from '../../memory/proposals.ts'
import type { Cards } from '../intent/dialogue.ts'
import * as Drafts from './drafts.ts'

/** Whether none of a reply's cards has been confirmed, approved or signed. */
export async function isWaiting(
  at: Scope,
  { drafts = [], payments = [], proposals = [] }: Partial<Cards>,
): Promise<boolean> {
  for (const id of drafts) if ((await Drafts.get(at, id)).status === 'confirmed') return false
  for (const id of payments) {
    const { approval, verdict } = await get(at, id)
    if (approval !== null || verdict === 'approve') return false
  }
  for (const id of proposals) if ((await Proposals.get(at, id)).status === 'accepted') return false
  return true
}

/** Ends those of a reply's drafts, held payments and proposals that still wait, and counts them. */
export async function takeBack(core: Core, tx: Tx, cards: Partial<Cards>, note: string): Promise<number> {
  const { drafts = [], payments = [], proposals = [] } = cards
  let dropped = 0
  for (const id of drafts) dropped += Number(await Drafts.withdraw(tx, id))
  for (const row of (await Proposals.open(tx)).filter(({ id }) => proposals.includes(id))) {
    await Proposals.close(tx, row, 'dismissed')
    dropped++
  }
  for (const id of payments) dropped += Number((await get(tx, id)).status === 'held')
  await stop(core, tx, { statuses: ['held'], where: ({ id }) => payments.includes(id), note })
  return dropped
}
