import { setTimeout } from 'node:timers/promises'
import type { EntryRequest } from '../../../../../shared/api/ledger.ts'
import { BursarError } from '../../../../../shared/errors.ts'
import type { Tx } from '../../../../journal/journal.ts'
import { localDate } from '../../../../memory/local-time.ts'
import type { Intent } from '../../../intent/intent.ts'
import { stems } from '../../../intent/remembered.ts'
import * as Entries from '../../../ledger/entries.ts'
import type { Edited } from '../../../ledger/steps.ts'
import { assertMemoryOn } from '../../changes.ts'
import type { Acting, Card, Handler, Turn } from '../../definition.ts'
import * as Drafted from './drafted.ts'
import { edit } from './outcome.ts'
import { type Found, findDrafted, findStored, isAtHand, isOnEntry, type Which } from './which.ts'

/** A draft keeps what it showed: the `ids` of stored entries, or what it records in place of earlier drafts. */
type Shown = { ids?: string[]; redraft?: Drafted.Redraft }

/** One kind of edit, which may turn out to be meant for stored entries or for drafts of them. */
export type Editing<Args> = {
  /** Whether a payment's entry may be meant. */
  fromChain(said: Args): boolean
  /** A drafted entry after the edit. Undefined removes it. */
  redraft(entry: EntryRequest, said: Args): EntryRequest | undefined
  /** The entry that the words would make, where they fit none. */
  instead?(said: Args, text: string): EntryRequest | undefined
  /** Whether the words leave no doubt that they mean the ledger, though the conversation has not shown the entry. */
  isOutright(said: Args): boolean
  ask(entries: Found[], said: Args): string
  apply(tx: Tx, entry: Found, said: Args): Promise<Edited>
}

/** How many words of a name are tried by themselves. */
const MAX_PARTS = 3

const ARRIVAL = { tries: 25, pause: 200 }

/** Waits a few seconds for the ledger to take in payments that have only just gone. */
async function awaitArrival({ at }: Acting, ids: string[]): Promise<void> {
  for (let tries = 0; (await Entries.findAll(at, ids)).size < ids.length; tries++) {
    if (tries === ARRIVAL.tries)
      throw new BursarError('NOT_FOUND', 'That payment is not in your ledger yet. Say it again once it is paid.', 404)
    await setTimeout(ARRIVAL.pause)
  }
}

/** The card for an edit of entries that are only drafts. The dialogue redrafts the latest by itself, and this the rest. */
async function redrafted<Args extends Which>(turn: Turn, said: Args, how: Editing<Args>): Promise<Card | undefined> {
  const drafts = await Drafted.open(turn.at)
  const meant = await findDrafted(turn, said, drafts)
  if (!meant[0]) return undefined
  const touched = drafts.filter(({ entries }) => entries.some((entry) => meant.includes(entry)))
  const entries = touched
    .flatMap(({ entries }) => entries)
    .flatMap((entry) => (meant.includes(entry) ? (how.redraft(entry, said) ?? []) : entry))
  const redraft = { entries, replaces: touched.flatMap(({ id, replaces }) => [...replaces, id]) }
  const earlier = `the earlier draft of ${Drafted.brief(touched.flatMap(({ entries }) => entries))}`
  const summary = entries[0]
    ? `Record ${Drafted.describe(entries, await localDate(turn.at))} in place of ${earlier}? Nothing is paid.`
    : `Drop ${earlier}? It was never recorded.`
  return { summary, args: { ...said, redraft } }
}

/** A word as it is, and as it would be in the other number: "grocery" and "groceries". */
function inflections(word: string): string[] {
  return [word, word.replace(/(?<=[^aeiou])y$|(?<=...)s$/i, (ending) => (/y/i.test(ending) ? 'ies' : ''))]
}

/** The same edit with less said of its entry: "the Aldi shop" is noted as Aldi, and an amount needs no name beside it. */
function looser<Args extends Which>({ text, before }: Turn, said: Args): Args[] {
  const words = said.which?.split(' ') ?? []
  const own = words.filter((word) => stems(word)[0]).slice(0, MAX_PARTS)
  const parts = [...new Set(own.flatMap(inflections))].filter((word) => word !== said.which)
  // With "it" in the message, a word that fits no entry may have named none.
  const points = before.mentioned?.length === 1 && /\b(?:it|that one)\b/i.test(text)
  const unnamed = words[0] && (said.was || points) ? [undefined] : []
  return [...parts, ...unnamed].map((which) => ({ ...said, which }))
}

async function cardFor<Args extends Which>(turn: Turn, said: Args, how: Editing<Args>): Promise<Card> {
  const card = await redrafted(turn, said, how)
  if (card) return card
  const entries = await findStored(turn, turn.at, said, how.fromChain(said))
  return { summary: how.ask(entries, said), args: { ...said, ids: entries.map(({ id }) => id) } }
}

/** The card for the entry that comes nearest, where none fits all that was said. */
async function nearestCard<Args extends Which>(turn: Turn, said: Args, how: Editing<Args>): Promise<Card | undefined> {
  for (const less of looser(turn, said)) {
    const card = await cardFor(turn, less, how).catch((error) => {
      if (!(error instanceof BursarError)) throw error
    })
    if (card)
      return {
        ...card,
        reply: `No entry says “${said.which}”, so I took the nearest. Nothing happens until you confirm.`,
      }
  }
  return undefined
}

export function editing<Args extends Which>(how: Editing<Args>): Handler<Args & Shown> & Pick<Intent, 'pointsAt'> {
  return {
    pointsAt: isOnEntry,
    async needsTap(turn, said, last) {
      if (turn.memoryOff) return false
      if (said.all || said.place || (await redrafted(turn, said, how))) return true
      const found = await findStored(turn, turn.at, said, how.fromChain(said)).catch(() => [])
      if (!found[0])
        return Boolean((said.was && how.instead?.(said, turn.text)) || (await nearestCard(turn, said, how)))
      if (found.some(({ isArriving }) => isArriving)) return true
      return !how.isOutright(said) && !(await isAtHand(turn.at, said, found, last))
    },
    async describe(turn, said) {
      assertMemoryOn(turn)
      try {
        return await cardFor(turn, said, how)
      } catch (error) {
        if (!(error instanceof BursarError && error.code === 'NOT_FOUND')) throw error
        const entry = how.instead?.(said, turn.text)
        const nearest = !entry && (await nearestCard(turn, said, how))
        if (nearest) return nearest
        if (!entry) throw error
        return {
          reply: `I have no entry ${said.which ? `about “${said.which}”` : 'of that amount'} to correct, so I take it for a new one. Nothing happens until you confirm.`,
          summary: `Record ${Drafted.describe([entry], await localDate(turn.at))} in your ledger? Nothing is paid.`,
          args: { ...said, redraft: { entries: [entry], replaces: [] } },
        }
      }
    },
    async act(turn, said) {
      const { ids, redraft } = said
      if (redraft) return edit(turn, (tx) => Drafted.record(tx, turn.key, redraft))
      if (ids && !turn.memoryOff) await awaitArrival(turn, ids)
      return edit(turn, async (tx) => {
        const entries = ids
          ? await Promise.all(ids.map((id) => Entries.get(tx, id)))
          : await findStored(turn, tx, said, how.fromChain(said))
        const edits = []
        for (const entry of entries) edits.push(await how.apply(tx, entry, said))
        return edits
      })
    },
  }
}
