import type { DebtRequest } from '../../../../../shared/api/debts.ts'
import { BursarError } from '../../../../../shared/errors.ts'
import type { DebtRow } from '../../../../db/tables/debts.ts'
import { type Tx, transact } from '../../../../journal/journal.ts'
import * as Debts from '../../../debts/debts.ts'
import * as Edits from '../../../debts/edits.ts'
import { findParty, keyOf, openWith } from '../../../debts/parties.ts'
import * as Record from '../../../debts/record.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Card, Turn } from '../../definition.ts'
import * as Drafts from '../../drafts.ts'
import { RECORDING } from './context.ts'

// People speak of a debt before they have confirmed its draft. A question is then answered as if they had, and a
// change gets one card that records the debt as well.

const FIRST = 'This also records what is still a draft:'

class Rehearsed extends Error {}

/** What some work comes to, in a transaction that is rolled back. */
export async function rehearse<T>({ context, at }: Turn, work: (tx: Tx) => Promise<T>): Promise<T> {
  let result: T | undefined
  await transact(context, at.owner, async (tx) => {
    result = await work(tx)
    throw new Rehearsed()
  }).catch((error) => {
    if (!(error instanceof Rehearsed)) throw error
  })
  return result as T
}

/** `instead` names one of those in the recorded split that it corrects. */
export type Split = Record.UnevenSplit & { instead?: string | undefined }

/** Deletes the latest split with this person that was recorded by then, and returns its debts. */
export async function removeSplit(tx: Tx, who: string, by: number): Promise<DebtRow[]> {
  const open = await openWith(tx, await findParty(tx, who))
  const latest = open.findLast(({ kind, createdAt }) => kind === 'split' && createdAt <= by)
  if (!latest) throw new BursarError('DEBTS_CHANGED', 'That split is no longer open, so I changed nothing.', 409)
  const debts = (await Debts.having(tx, { batch: latest.batch })).filter(({ state }) => state !== 'deleted')
  for (const { id } of debts) await Edits.remove(tx, id)
  return debts
}

/** Refuses what the card under this key did not show, such as a debt that was recorded or raised while it waited. */
export async function assertShown(tx: Tx, key: string, phrases: string[]): Promise<void> {
  if (!Drafts.ID.test(key)) return
  const { summary } = (await Drafts.get(tx, key)).content.card
  if (!phrases.every((phrase) => summary.includes(phrase)))
    throw new BursarError('DEBTS_CHANGED', 'Your debts have changed since, so I changed nothing. Say it again.', 409)
}

/** Records a debt or a split under the key of its message or its draft, and so only once. */
export async function recordDraft(tx: Tx, key: string, asked: DebtRequest | Split): Promise<Record.Changed> {
  const { instead, ...request } = { instead: undefined, ...asked }
  if (instead && !(await Record.recorded(tx, `chat:${key}`))[0]) {
    const { createdAt } = await Drafts.get(tx, key)
    const old = await removeSplit(tx, instead, createdAt)
    await assertShown(tx, key, old.map(Debts.describe))
  }
  return Record.record(tx, `chat:${key}`, request)
}

/** The open drafts of these intents. Of two that are alike, only the later counts. */
export async function draftsOf(at: Turn['at'], intents: readonly string[]): ReturnType<typeof Drafts.open> {
  const drafts = (await Drafts.open(at)).filter(({ content }) => intents.includes(String(content.intent.intent)))
  return [...new Map(drafts.map((draft) => [draft.content.card.summary, draft])).values()]
}

type Drafted = { id: string; request: DebtRequest | Split; words: string }

/** The open drafts that would record a debt, with this person if one is named. */
export async function draftedWith(at: Turn['at'], who: string | undefined): Promise<Drafted[]> {
  const party = who && keyOf(await findParty(at, who))
  const drafted = []
  for (const { id, content } of await draftsOf(at, RECORDING)) {
    const request = content.intent.args as Drafted['request']
    const planned = await Record.plan(at, request)
    if (!party || planned.terms.some((terms) => keyOf(terms) === party))
      drafted.push({ id, request, words: Record.describe(planned) })
  }
  return drafted
}

/** The card of a change to debts, some of which may still be drafts. */
export async function cardWith(
  turn: Turn,
  who: string | undefined,
  describe: (turn: Turn) => Promise<Card>,
): Promise<Card> {
  const drafted = await draftedWith(turn.at, who)
  if (!drafted[0]) return describe(turn)
  const card = await rehearse(turn, async (tx) => {
    for (const { id, request } of drafted) await recordDraft(tx, id, request)
    return describe({ ...turn, at: tx })
  })
  return { ...card, summary: `${card.summary} ${FIRST} ${drafted.map(({ words }) => `${words}.`).join(' ')}` }
}

/** Records the drafts that the card under this key showed. Each keeps its own key, so it is never recorded twice. */
export async function recordShown(tx: Tx, key: string, who: string | undefined): Promise<void> {
  const [, shown] = Drafts.ID.test(key) ? (await Drafts.get(tx, key)).content.card.summary.split(FIRST) : []
  for (const { id, request, words } of shown ? await draftedWith(tx, who) : []) {
    if (!shown?.includes(` ${words}.`)) continue
    await Drafts.claim(tx, id)
    await recordDraft(tx, id, request)
  }
}

/** What is left of a debt is not known while a repayment of it is a draft. */
export async function assertNoRepaymentWaits(at: Turn['at'], who: string | undefined): Promise<void> {
  const drafts = await draftsOf(at, ['debtRepaid', 'forgiveDebt'])
  const waiting = drafts.find(({ content }) => (content.intent.args as { who?: string }).who === who)
  if (waiting)
    throw new Question(
      `What is left depends on a draft, so confirm or drop that first, and then ask again.\n${Drafts.STILL_A_DRAFT} “${waiting.content.card.summary}”`,
    )
}

/** Goes on past a draft that could not be carried out as things stand. */
export function passOver(error: unknown): void {
  if (!(error instanceof BursarError)) throw error
}
