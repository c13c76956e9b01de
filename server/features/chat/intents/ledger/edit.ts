import { z } from 'zod'
import * as f from '../../../../../shared/api/fields.ts'
import type { Correction } from '../../../../../shared/api/ledger.ts'
import * as Dates from '../../../../../shared/dates.ts'
import { BursarError } from '../../../../../shared/errors.ts'
import * as Money from '../../../../../shared/money.ts'
import type { EntryRow } from '../../../../db/tables/memory.ts'
import type { Scope } from '../../../../journal/journal.ts'
import { examples } from '../../../intent/examples/index.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { HandOver, type Intent } from '../../../intent/intent.ts'
import { stems } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Edits from '../../../ledger/edits.ts'
import * as Entries from '../../../ledger/entries.ts'
import { select } from '../../../ledger/list.ts'
import * as Steps from '../../../ledger/steps.ts'
import { assertMemoryOn } from '../../changes.ts'
import { define, type Turn } from '../../definition.ts'
import { edit } from './outcome.ts'
import { dateOf, nameIn, PAST, purpose } from './record.ts'
import { times, units } from './worked.ts'

const ENTRY = '(entry|record|(type: expense|income|purchase))'
const OOPS = '(no|actually|sorry|oops|wait) [,]'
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

/** What the owner said of the entry that they mean. `was` is its amount, and `on` its date. */
type Which = {
  which?: string | undefined
  was?: string | undefined
  on?: string | undefined
  type?: 'income' | 'expense' | undefined
}

/** What the entry should say. */
type Wanted = {
  amount?: string | undefined
  date?: string | undefined
  who?: string | undefined
  about?: string | undefined
}

const type = Slot.choice({ income: 'income', expense: 'expense|purchase' })

/** Whether nothing was paid or changed since the last edit of the ledger, so that "that" can only mean an entry. */
async function ledgerWasLast(at: Scope): Promise<boolean> {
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

/** After talk of anything but an entry, "that" may not mean the latest one. */
export async function isAboutOther(
  _: Turn,
  { which, was, on, type }: Which,
  last: Intent | undefined,
): Promise<boolean> {
  const vague = !which && !was && !on && !type
  return vague && last !== undefined && !['record', 'correct', 'delete', 'undo'].includes(last.kind)
}

/** Whether what the owner said of an entry fits the one that these slots of a draft would record. */
export function isThatEntry({ which = '', was }: Which, other: Intent, slots: Record<string, unknown>): boolean {
  const held = stems(`${slots.who ?? ''} ${slots.about ?? ''}`)
  const named = stems(which).every(
    (word) => held.includes(word) || /^(?:one|both|twice|duplicate|entry|expense)$/.test(word),
  )
  return /^record(?:Income|Expense)$/.test(other.name) && named && (!was || was === slots.amount)
}

/** The latest entry that fits what the owner said. One from the chain counts only if just its note is to change. */
export async function findEntry(
  turn: Turn,
  at: Scope,
  said: Which & Wanted,
  { fromChain = false } = {},
): Promise<EntryRow> {
  const { which, was, on, type } = said
  assertMemoryOn(turn)
  const vague = !which && !was && !on && !type
  const [shown, more] = vague && fromChain ? (turn.before.mentioned ?? []) : []
  const spokenOf = shown && !more ? await Entries.find(at, shown) : undefined
  if (spokenOf?.state === 'live') return spokenOf
  if (vague && (turn.before.drafts[0] || !(await ledgerWasLast(at))))
    throw new BursarError(
      'AMBIGUOUS',
      'Which entry of your ledger do you mean? Say it again with its amount or what it was for.',
    )
  let fitting = select(at, turn.context.db.store, {
    search: which?.replace(/(?:['’]s)?(?: (?:one|entry))?$/i, ''),
    type,
    days: on ? { first: on, last: on } : undefined,
  }).selectAll()
  if (vague || !fromChain) fitting = fitting.where('origin', '=', 'typed')
  if (was) fitting = fitting.where('amount', '=', Money.from(was))
  const entry = await fitting.orderBy('seq', 'desc').limit(1).executeTakeFirst()
  if (entry) return entry
  const what = [
    type ?? 'entry',
    was && `of ${Money.usdc(was)}`,
    which && `about “${which}”`,
    on && `on ${Dates.format(on)}`,
  ]
  const asNew = said.amount && which ? ` To record it, say “spent ${Money.display(said.amount)} on ${which}”.` : ''
  const hint = turn.before.drafts[0] ? ' If it is still a draft, confirm that first.' : asNew
  throw new BursarError(
    'NOT_FOUND',
    `You’ve told me of no ${what.filter(Boolean).join(' ')}, so I changed nothing.${hint}`,
    404,
  )
}

/** A note is "who: what". Saying one half keeps the other. */
function noteWith(note: string, { who, about }: Wanted): string {
  const colon = note.indexOf(': ')
  const [oldWho, oldAbout] = colon < 0 ? ['', note] : [note.slice(0, colon), note.slice(colon + 2)]
  return [...new Set([who ?? oldWho, about ?? oldAbout])].filter(Boolean).join(': ').slice(0, 500)
}

async function correctionOf(turn: Turn, at: Scope, said: Which & Wanted): Promise<[EntryRow, Correction]> {
  const { amount, date } = said
  const entry = await findEntry(turn, at, said, { fromChain: !amount && !date })
  return [entry, { amount, date, note: noteWith(entry.note, said) }]
}

export const correctEntry = define({
  kind: 'correct',
  name: 'correctEntry',
  help: { group: 'Ledger and goals', label: 'Correct an entry', say: 'lunch was 15, not 12' },
  examples: examples.correctEntry,
  shownBy: 'summary',
  slots: {
    date: Slot.custom({
      schema: z.iso.date(),
      read: dateOf,
      find: [
        '(was|were|be|to|paid|from) [actually] [on] {date:past} [[,] not {past}]',
        `(was|were|be|to|paid|from) [actually] (${PAST})`,
      ],
    }),
    units,
    /** "Went anyway, it was 33" has the words of a correction, and tells of something new. */
    isNews: Slot.flag('anyway|ended up|in the end|i (went|bought|got it|caved)'),
    was: Slot.amount({ find: ['(not|instead of|from|the|that) {@:amount}'] }),
    amount: Slot.amount({ find: ['{@:money}', '{@:number}'] }),
    who: Slot.custom({ schema: f.text(200), read: nameIn, find: ['(from|to) {who:mention}', 'was from {who:name}'] }),
    about: purpose([
      '{@:quote}',
      '(was|were|is|be|its) [actually|all] (for|on|under) [a|an|the|my] {@:topic}',
      '(as|under|(label|call|tag|name) (it|that)) [a|an|the|my] {@:topic}',
    ]),
    type,
    which: Slot.text([
      '(the|that|my) [last] {@:known} [{topic}]',
      '(the|that|my) [last] {@:topic}',
      '{@:topic} (was|were|cost)',
      '{@:known}',
      '{@:noun}',
    ]),
  },
  patterns: [
    `(change|correct|fix|update|edit) (the|that|my) [last] [{was:amount}] [{which:phrase}] [${ENTRY}] [from {was:amount}] to {amount}`,
    `[${OOPS}] [that|it|{which:phrase}] (was|were) [actually|really] {amount} [,] not {was:amount}`,
    `[${OOPS}] (it|that) was [actually|really] {amount}`,
    `(${OOPS} {which:phrase} (was|were|cost)|{which:phrase} (was|were) (actually|really)) {amount}`,
    `[${OOPS}] ((the|that) {was:amount}|that|it) was [actually] ((from|to) ({who:known}|[a|an|the|my] {who:name})|(for|on) {about:phrase}|[on] {date:past} [[,] not {past}])`,
  ],
  redrafts({ amount, date, who, about, units, ...which }, other, slots) {
    const earned = units && slots.rate ? times(units, String(slots.rate)) : undefined
    const wanted = { amount: earned ?? amount, units, date, who, about }
    return Object.values(wanted).some(Boolean) && isThatEntry(which, other, slots) ? wanted : undefined
  },
  resolve({ units, isNews, ...said }, { change }): (Which & Wanted) | HandOver {
    const entry = /^record(?:Income|Expense)$/.test(change?.intent ?? '') ? change?.frames.at(-1)?.slots : undefined
    if (units && entry?.rate) return { was: String(entry.amount), amount: times(units, String(entry.rate)) }
    if (isNews && said.amount && !said.was && !entry)
      return new HandOver('recordExpense', { amount: said.amount, date: said.date, about: said.which ?? said.about })
    if (said.amount ?? said.date ?? said.who ?? said.about) return said
    throw new Question('What should change? Say “lunch was 15, not 12” or “the 450 was from Acme”, for instance.')
  },
  revises: ({ kind }) => kind === 'record' || kind === 'pay',
  needsTap: isAboutOther,
  async describe(turn, said) {
    const [entry, { amount, date = entry.date, note = '' }] = await correctionOf(turn, turn.at, said)
    const next = { type: entry.type, amount: amount ? Money.from(amount) : entry.amount, date, note }
    return { summary: `Change ${Entries.describe(entry)} to ${Entries.describe(next)}?` }
  },
  act: (turn, said) =>
    edit(turn, async (tx) => {
      const [{ id }, correction] = await correctionOf(turn, tx, said)
      return [await Edits.correct(tx, id, correction)]
    }),
})

export const deleteEntry = define({
  kind: 'delete',
  name: 'deleteEntry',
  help: { group: 'Ledger and goals', label: 'Delete an entry', say: 'delete the lunch expense' },
  examples: examples.deleteEntry,
  shownBy: 'summary',
  slots: {
    on: Slot.custom({ schema: z.iso.date(), read: dateOf, find: ['[from|on] {on:past}'] }),
    was: Slot.amount({ find: ['(the|that) {@:amount}', '{@:figure}'] }),
    type,
    which: Slot.text(['(the|that|my|for) [last] {@:noun}', '(the|that|my|for) [last] {@:thing}']),
  },
  patterns: [
    `(delete|remove|erase) [the|that|my] [last] [{was:amount}] [{which:phrase}] ${ENTRY} [entry] [from {on:past}]`,
    `(delete|remove|erase) (the|that) ({was:amount}|${ENTRY}) [i spent] [(for|on|from) ({on:past}|{which:phrase})]`,
    '(delete|remove) (that|the last one)',
  ],
  redrafts: (which, other, slots) => (!which.on && isThatEntry(which, other, slots) ? null : undefined),
  needsTap: isAboutOther,
  describe: async (turn, said) => ({ summary: `Delete ${Entries.describe(await findEntry(turn, turn.at, said))}?` }),
  act: (turn, said) => edit(turn, async (tx) => [await Edits.remove(tx, (await findEntry(turn, tx, said)).id)]),
})

/** What "undo" would take back. It throws if the last thing that happened was not an edit of the ledger. */
async function undoable(at: Scope): Promise<string> {
  const step = await Steps.last(at)
  if (step && (await ledgerWasLast(at))) return step.summary
  const only =
    'I can undo only entries in your ledger. A payment that was sent stands, and a rule changes when you say it anew.'
  const where = step ? ` The Money screen can still undo this: ${step.summary}.` : ''
  throw new BursarError('NOTHING_TO_UNDO', only + where, 409)
}

export const undo = define({
  kind: 'undo',
  name: 'undo',
  help: { group: 'Ledger and goals', label: 'Undo my last entry', say: 'undo' },
  examples: examples.undo,
  shownBy: 'summary',
  slots: {},
  patterns: [`undo [it|that|[the|my] last [one|${ENTRY}]]`],
  removes: ({ kind }) => kind === 'record',
  needsTap: (turn, _, last) => isAboutOther(turn, {}, last),
  async describe(turn) {
    assertMemoryOn(turn)
    return { summary: `Undo this? ${await undoable(turn.at)}.` }
  },
  act: (turn) =>
    edit(turn, async (tx) => {
      await undoable(tx)
      return [await Steps.undo(tx)]
    }),
})
