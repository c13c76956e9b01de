import { BursarError } from '../../../../../shared/errors.ts'
import * as Name from '../../../../../shared/reading/name.ts'
import type { DebtRow } from '../../../../db/tables/debts.ts'
import type { Scope, Tx } from '../../../../journal/journal.ts'
import { openDebts } from '../../../debts/open.ts'
import { findParty, keyOf, openWith, withParties } from '../../../debts/parties.ts'
import type { Changed } from '../../../debts/record.ts'
import { assertMemoryOn } from '../../changes.ts'
import type { Acting, Outcome, Turn } from '../../definition.ts'
import { stillDrafts } from '../../drafts.ts'
import { RECORDING } from './context.ts'
import { type Choice, chosen } from './which.ts'

export const OPEN_DEBTS = 'open:money/debts'

/** Changes debts once. `more` follows the summary. */
export function change(turn: Acting, work: (tx: Tx) => Promise<Changed & { more?: string }>): Promise<Outcome> {
  assertMemoryOn(turn)
  return turn.once(async (tx) => {
    const { summary, debts, more = '' } = await work(tx)
    return { reply: `${summary}.${more}`, mentioned: debts.map(({ id }) => id), prompts: [OPEN_DEBTS] }
  })
}

export type Which = Choice & { who?: string | undefined; direction?: DebtRow['direction'] | undefined }

/** The open debts with a party or, if it is no contact and has none, with the one whose name begins so: "Bloom". */
export async function openUnder(at: Scope, who: string): Promise<DebtRow[]> {
  const party = await findParty(at, who)
  const own = await openWith(at, party)
  if (own[0] || party.address) return own
  const open = await withParties(at, await openDebts(at))
  const longer = open.filter(({ name }) => Name.key(name).startsWith(`${Name.key(who)} `))
  return new Set(longer.map(keyOf)).size === 1 ? longer : []
}

/** Whether a debt was found by only a part of its name, which is a guess. */
export async function isByPart(at: Scope, who: string | undefined, [debt]: DebtRow[]): Promise<boolean> {
  return Boolean(who && debt && keyOf(debt) !== keyOf(await findParty(at, who)))
}

/** The open debts that the owner means. They are with one party, and go one way. Without a name there must be just one. */
export async function meant(
  turn: Turn,
  at: Scope,
  said: Which & Partial<Record<'memo' | 'amount', string | undefined>>,
): Promise<DebtRow[]> {
  const { who, direction, number, memo, which = memo, amount } = said
  assertMemoryOn(turn)
  const open = who ? await openUnder(at, who) : await withParties(at, await openDebts(at))
  const debts = chosen(
    open.filter((debt) => debt.direction === (direction ?? debt.direction)),
    { number, which },
    amount,
  )
  const [first] = debts
  if (first && debts.some((debt) => keyOf(debt) !== keyOf(first)))
    throw new BursarError('AMBIGUOUS', 'Whose debt do you mean? Say it again with their name.')
  if (first && debts.some((debt) => debt.direction !== first.direction))
    throw new BursarError(
      'AMBIGUOUS',
      `You and ${first.name} owe each other, so I changed nothing. Say which of you it is about, or “settle up with ${first.name}”.`,
    )
  return debts
}

/** Says which debts, or which of those with one person, are not recorded yet. */
export function draftedDebts(at: Scope, who?: string): Promise<string[]> {
  return stillDrafts(at, [...RECORDING, 'lend'], who)
}

export async function noSuchDebt(at: Scope, { who, direction, number }: Which, amount?: string): Promise<BursarError> {
  const drafted = await draftedDebts(at, who)
  if (drafted[0])
    return new BursarError(
      'NOT_FOUND',
      ['That debt is not recorded yet, so I changed nothing.', ...drafted].join('\n'),
      404,
    )
  if (number) return new BursarError('NOT_FOUND', `No invoice ${number} is open, so I changed nothing.`, 404)
  const whose = {
    in: `${who} owes you nothing`,
    out: `You owe ${who} nothing`,
    either: `Nothing is owed between you and ${who}`,
  }
  const none = who ? `${whose[direction ?? 'either']} that I know of` : 'I know of no such debt'
  const record = who && amount ? ` To record it, say “${who} owes me ${amount}” or “I owe ${who} ${amount}”.` : ''
  return new BursarError('NOT_FOUND', `${none}, so I changed nothing.${record}`, 404)
}
