import type { EntryRequest } from '../../../../../shared/api/ledger.ts'
import * as Dates from '../../../../../shared/dates.ts'
import { BursarError } from '../../../../../shared/errors.ts'
import * as Money from '../../../../../shared/money.ts'
import { HOUR } from '../../../../../shared/time.ts'
import { kindOf } from '../../../../actions/kinds/index.ts'
import type { EntryRow } from '../../../../db/tables/memory.ts'
import type { Scope } from '../../../../journal/journal.ts'
import { localDate } from '../../../../memory/local-time.ts'
import type { Topic } from '../../../intent/dialogue.ts'
import type { Intent } from '../../../intent/intent.ts'
import { stems } from '../../../intent/remembered.ts'
import * as Entries from '../../../ledger/entries.ts'
import { select } from '../../../ledger/list.ts'
import * as Steps from '../../../ledger/steps.ts'
import { assertMemoryOn } from '../../changes.ts'
import type { Turn } from '../../definition.ts'
import * as Drafts from '../../drafts.ts'
import { GOING } from '../past/status.ts'
import type * as Drafted from './drafted.ts'

// Which entries a correction, a deletion or a category is meant for.

const OTHER_EVENTS = [
  'action.queued',
  'action.held',
  'action.denied',
  'memory.set',
  'memory.forgotten',
  'debt.added',
  'debt.repaid',
  'debt.corrected',
  'debt.deleted',
]

/** The ledger is a moment behind the vault, so this many of the latest payments are looked at as well. */
const MAX_ARRIVING = 20

/** The intents after which talk is of entries. */
export const ON_ENTRIES = ['recordExpense', 'recordIncome', 'correctEntry', 'deleteEntry', 'categorise'] as const

/** The most entries that one edit takes, since its draft lists them all. */
const MAX_AT_ONCE = 20

export const BOTH = /\b(?:both|two)\b/i

const PLACES = { first: 0, second: 1, third: 2 }

/** What the owner said of the entry that they mean. `was` is its amount, and `on` its date. */
export type Which = {
  which?: string | undefined
  /** A second entry: the tickets of "the dinner and the tickets". */
  also?: string | undefined
  was?: string | undefined
  on?: string | undefined
  until?: string | undefined
  type?: 'income' | 'expense' | undefined
  place?: keyof typeof PLACES | undefined
  /** Set for "those" and "both". */
  all?: true | undefined
  earlierToo?: true | undefined
  /** Set where the entry is said to be there twice. */
  twice?: true | undefined
}

export type Found = Pick<EntryRow, 'id' | 'type' | 'amount' | 'note' | 'date'> &
  Partial<Pick<EntryRow, 'origin' | 'party' | 'category'>> & { isArriving?: true }

/** The amount that an entry should have. */
type Priced = { amount?: string | undefined }

/** Whether nothing was paid or changed since the last edit of the ledger, so that "that" can only mean an entry. */
export async function ledgerWasLast(at: Scope): Promise<boolean> {
  const since = await at.sql
    .selectFrom('journal')
    .select('seq')
    .where('owner', '=', at.owner)
    .where('type', 'in', OTHER_EVENTS)
    .where('seq', '>', (await Steps.last(at))?.seq ?? 0)
    .limit(1)
    .executeTakeFirst()
  return since === undefined
}

export function isVague({ which, was, on, type }: Which): boolean {
  return !which && !was && !on && !type
}

/** Whether a topic leaves the entry in view. After a list, or a deletion, "that" would reach one that nobody pointed at. */
export function isOnEntry({ name, kind }: Intent, { stage, frames }: Topic, said: Which): boolean {
  if (stage !== 'done' || !(kind === 'undo' || ON_ENTRIES.some((one) => one === name))) return false
  return Boolean(said.which ?? said.was ?? said.on) || !(frames[1] || kind === 'delete' || kind === 'undo')
}

/**
 * Whether the entries that were found are those that the conversation is about: any that is named in no other talk, the
 * one that was last edited, or one of today's. After talk of anything else, "change the 800 to 1000" may be about anything
 * with that figure.
 */
export async function isAtHand(at: Scope, said: Which, found: Found[], last: Intent | undefined): Promise<boolean> {
  if (isVague(said)) return true
  const onEntries = ON_ENTRIES.some((name) => name === last?.name)
  if (said.which && (onEntries || !last)) return true
  if (!said.which && !onEntries) return false
  const [edited, today] = [(await Steps.last(at))?.before[0]?.id, await localDate(at)]
  return found.every(({ id, date }) => id === edited || date === today)
}

function isOn({ on, until }: Which, date: string): boolean {
  return !on || (date >= on && date <= (until ?? on))
}

function names(which: string, text: string): boolean {
  const held = stems(text)
  return stems(which).every((word) => held.includes(word) || /^(?:one|both|twice|duplicate|entry|expense)$/.test(word))
}

/** Whether what the owner said of an entry fits the one that these slots of a draft would record. */
export function isThatEntry(
  { which = '', also, was, place, earlierToo }: Which,
  other: Intent,
  slots: Record<string, unknown>,
): boolean {
  const named = [which, also ?? which].some((words) => names(words, `${slots.who ?? ''} ${slots.about ?? ''}`))
  return (
    /^record(?:Income|Expense)$/.test(other.name) && named && !place && !earlierToo && (!was || was === slots.amount)
  )
}

/** The drafted entries that are meant. One that fits goes before any stored entry, since it was spoken of last. */
export async function findDrafted(turn: Turn, said: Which, drafts: Drafted.DraftedEntries[]): Promise<EntryRequest[]> {
  const { which = '', also, was, type, place, all } = said
  if (isVague(said) && turn.before.mentioned?.[0]) return []
  const isOnEntries = drafts.some(({ id }) =>
    [...turn.before.drafts, ...(turn.unfinished?.cards?.drafts ?? [])].includes(id),
  )
  if (isVague(said) && turn.unfinished && !isOnEntries) return []
  const today = await localDate(turn.at)
  const latest = drafts.at(-1)?.entries ?? []
  const entries = isVague(said) && latest[1] ? latest : drafts.flatMap(({ entries }) => entries)
  const fits = (words: string): EntryRequest[] =>
    entries.filter(
      ({ note = '', date = today, ...entry }) =>
        names(words, note) &&
        (was ?? entry.amount) === entry.amount &&
        isOn(said, date) &&
        (type ?? entry.type) === entry.type,
    )
  if (place) return fits(which).slice(PLACES[place], PLACES[place] + 1)
  if (all && isVague(said)) return said.earlierToo ? entries.slice(-2) : entries
  return [...new Set([which, also ?? which].flatMap((words) => fits(words).slice(-1)))]
}

/** The payments that are paid or on their way and that the ledger has not seen yet, latest first. */
async function arriving(at: Scope): Promise<(Found & { name: string | undefined })[]> {
  const latest = await at.sql
    .selectFrom('actions')
    .selectAll()
    .where('owner', '=', at.owner)
    .orderBy('seq', 'desc')
    .limit(MAX_ARRIVING)
    .execute()
  const going = latest.filter(
    (action) => kindOf(action).isSpending && GOING.includes(action.status) && action.to !== at.owner,
  )
  const ids = going.map(({ id }) => id)
  const entered = await Entries.findAll(at, ids)
  const date = await localDate(at)
  const since = at.now - HOUR
  const rows = going
    .filter(({ id, updatedAt }) => !entered.has(id) && updatedAt > since)
    .map(
      ({ id, amount, memo, to }) =>
        ({ id, type: 'expense', amount, note: memo ?? '', date, party: to, isArriving: true }) as const,
    )
  return Entries.withNames(at, rows)
}

/** The stored entries that the last reply's draft was to edit. */
async function underEdit({ before }: Turn, at: Scope): Promise<string[]> {
  const [only, another] = before.drafts
  const { ids = [] } = ((only && !another && (await Drafts.get(at, only)).content.intent.args) || {}) as {
    ids?: string[]
  }
  return ids
}

/** The entries that the last reply spoke of, in its order. */
async function spokenOf(turn: Turn, at: Scope, fromChain: boolean): Promise<Found[]> {
  const ids = turn.before.mentioned ?? (await underEdit(turn, at))
  const [stored, coming] = [await Entries.findAll(at, ids), fromChain ? await arriving(at) : []]
  const found = ids.flatMap<Found>((id) => {
    const entry = stored.get(id)
    const counts = entry?.state === 'live' && (fromChain || entry.origin === 'typed')
    return counts ? entry : coming.filter((one) => one.id === id)
  })
  return found.length === ids.length ? found : []
}

/** The entries that fit, latest first. */
export async function latestFitting(turn: Turn, at: Scope, said: Which, fromChain: boolean): Promise<Found[]> {
  const { was, on, until, type } = said
  const search = said.which?.replace(/(?:['’]s)?(?: (?:ones?|entry|entries))?$/i, '')
  const coming = (fromChain ? await arriving(at) : []).filter(
    ({ name = '', note, amount, date }) =>
      names(search ?? '', `${name} ${note}`) &&
      (!was || Money.from(was) === amount) &&
      isOn(said, date) &&
      type !== 'income',
  )
  let query = select(at, turn.context.db.store, {
    search,
    type,
    days: on ? { first: on, last: until ?? on } : undefined,
  }).selectAll()
  if (!fromChain) query = query.where('origin', '=', 'typed')
  if (was) query = query.where('amount', '=', Money.from(was))
  return [
    ...coming,
    ...(await query
      .orderBy('seq', 'desc')
      .limit(MAX_AT_ONCE + 1)
      .execute()),
  ]
}

/** Refuses to correct a payment. Where it should have been more or less, the owner is told how to even that out. */
async function onChain(at: Scope, paid: Found, amount: string | undefined): Promise<BursarError> {
  const [named] = await Entries.withNames(at, [{ party: null, ...paid }])
  const short = amount && paid.type === 'expense' ? Money.from(amount) - paid.amount : 0n
  const [name, sum] = [named?.name, Money.display(short < 0n ? -short : short)]
  const next =
    !name || !short
      ? 'In chat, only its note and its category can change.'
      : short > 0n
        ? `You paid ${name} ${sum} too little. To make it up, say “pay ${name} ${sum}”.`
        : `You paid ${name} ${sum} too much. To keep track of that, say “${name} owes me ${sum}”.`
  return new BursarError('FROM_CHAIN', `${Entries.describe(paid)} is on the chain, so I changed nothing. ${next}`, 409)
}

async function noneFits(turn: Turn, at: Scope, said: Which & Priced): Promise<BursarError> {
  const { which, was, on, type, amount } = said
  const [named] = isVague(said) ? [] : await latestFitting(turn, at, said, true)
  const paid =
    named ??
    (await spokenOf(turn, at, true)).find((one) => was && one.amount === Money.from(was) && one.origin !== 'typed')
  if (paid) return onChain(at, paid, amount)
  const what = [
    type ?? 'entry',
    was && `of ${Money.usdc(was)}`,
    which && `about “${which}”`,
    on && (said.until ? `from ${Dates.format(on)} to ${Dates.format(said.until)}` : `on ${Dates.format(on)}`),
  ]
  const asNew = amount && which ? ` To record it, say “spent ${Money.display(amount)} on ${which}”.` : ''
  const hint = turn.before.drafts[0] ? ' If it is still a draft, confirm that first.' : asNew
  return new BursarError(
    'NOT_FOUND',
    `You’ve told me of no ${what.filter(Boolean).join(' ')}, so I changed nothing.${hint}`,
    404,
  )
}

/** The stored entries that are meant: those that were just shown, or the latest that fits. `fromChain` admits payments. */
export async function findStored(turn: Turn, at: Scope, said: Which & Priced, fromChain: boolean): Promise<Found[]> {
  assertMemoryOn(turn)
  const { which, also, place, all } = said
  // "That expense" is the one that was shown, which need not be the latest.
  if (said.type && isVague({ ...said, type: undefined }) && /\b(?:that|this) (?!last)/i.test(turn.text)) {
    const [shown, another] = (await spokenOf(turn, at, true)).filter(({ type }) => type === said.type)
    if (shown && !another && !fromChain && shown.origin !== 'typed') throw await onChain(at, shown, said.amount)
    if (shown && !another) return [shown]
  }
  if (isVague(said)) {
    const shown = await spokenOf(turn, at, fromChain)
    const meant = place ? shown.slice(PLACES[place], PLACES[place] + 1) : all || !shown[1] ? shown : []
    const isTwo = all && BOTH.test(turn.text)
    if (isTwo ? meant.length === 2 : meant[0]) return meant
    // A reply shows only its own entry, so "both" takes in the one before it.
    const latest = isTwo && meant[0] && !meant[1] ? (await latestFitting(turn, at, {}, false)).slice(0, 2) : []
    if (latest[1] && latest[0]?.id === meant[0]?.id) return latest
    const [paid, another] = said.amount && !shown[0] ? await spokenOf(turn, at, true) : []
    if (paid && !another) throw await onChain(at, paid, said.amount)
    if (place || isTwo || turn.before.drafts[0] || !(await ledgerWasLast(at)))
      throw new BursarError(
        'AMBIGUOUS',
        'Which entry of your ledger do you mean? Say it again with its amount or what it was for.',
      )
  }
  const found = new Map<string, Found>()
  for (const words of also ? [which, also] : [which]) {
    const entries = await latestFitting(turn, at, { ...said, which: words }, fromChain && !isVague(said))
    if (!entries[0]) throw await noneFits(turn, at, { ...said, which: words })
    if (said.twice && !(await latestFitting(turn, at, { ...said, which: words }, true))[1])
      throw new BursarError('AMBIGUOUS', `${Entries.describe(entries[0])} is there only once, so I changed nothing.`)
    const isPair = !also && entries.length === 2 && BOTH.test(turn.text)
    const isEach = all && words && (isPair || /\b(?:all|every\w*|ones|entries)\b/i.test(turn.text))
    if (isEach && entries.length > MAX_AT_ONCE)
      throw new BursarError('TOO_LARGE', `I change at most ${MAX_AT_ONCE} entries at once. Name a month as well.`)
    for (const entry of isEach ? entries : entries.slice(0, 1)) found.set(entry.id, entry)
  }
  return [...found.values()]
}
