import { BursarError } from '../../../../../shared/errors.ts'
import * as Money from '../../../../../shared/money.ts'
import { list } from '../../../../../shared/words.ts'
import type { Scope } from '../../../../journal/journal.ts'
import { localDate } from '../../../../memory/local-time.ts'
import { examples } from '../../../intent/examples/index.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { seek } from '../../../intent/grammar/seek.ts'
import { HandOver } from '../../../intent/intent.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Edits from '../../../ledger/edits.ts'
import * as Entries from '../../../ledger/entries.ts'
import * as Steps from '../../../ledger/steps.ts'
import { assertMemoryOn } from '../../changes.ts'
import { define, type Turn } from '../../definition.ts'
import { budgetFor } from '../books/budget-slots.ts'
import { dated } from './days.ts'
import * as Drafted from './drafted.ts'
import { ENTRY, THE_ONE, type } from './edit.ts'
import { editing } from './editing.ts'
import { edit } from './outcome.ts'
import { entryIn, ifNamed, naming, pointing } from './pointing.ts'
import { isThatEntry, ledgerWasLast, ON_ENTRIES, type Which } from './which.ts'

const REMOVE =
  '(delete|remove|erase|scrap|scratch|drop|ditch|forget [about]|ignore|skip|never mind|get rid of|take (off|out)|leave (off|out))'

const REDO = '(put|bring|add) (it|that) back|(redo|restore) (it|that)|redo'

type Undoing = { afterUndo?: true; redraft?: Drafted.Redraft }

const TWICE = 'twice|two times|double (counted|logged|entered)'

export const deleteEntry = define({
  kind: 'delete',
  name: 'deleteEntry',
  help: { group: 'Ledger and goals', label: 'Delete an entry', say: 'delete the lunch expense' },
  examples: examples.deleteEntry,
  shownBy: 'summary',
  slots: {
    ...dated(),
    ...pointing,
    was: Slot.amount({ find: ['(the|that) {@:amount}', '{@:figure}'] }),
    type,
    twice: { ...Slot.flag(TWICE), read: (said) => (seek(said, TWICE) ? true : undefined) } as Slot.Slot<true>,
    also: Slot.text(['and (the|that|my) {@:thing}']),
    which: naming([
      `${REMOVE} [the|that|my] [last|duplicate|extra|second] {@:thing}`,
      '(the|that|my|for) [last] {@:noun}',
      '(the|that|my|for) [last] {@:thing}',
      '{@:purpose}',
    ]),
  },
  sequels: [
    {
      after: ON_ENTRIES,
      pattern: `(${REMOVE} ${THE_ONE}|cancel the {which:thing} [one]) [, {words}]`,
      carry: ifNamed,
    },
    {
      after: ['recordExpense', 'recordIncome'],
      pattern: '[{words} (,|so)] do not (count|log|record|include) (it|that)',
      carry: entryIn,
    },
    {
      after: ['setCategoryBudget'],
      pattern: '(remove|delete|get rid of) (it|that) [again]',
      carry: ({ category }) => ({ which: category }),
    },
  ],
  patterns: [
    `(unsure: delete|remove|erase) ((the|that|my) {which:purpose} from {on:past}|(owning: yesterday|today) 's {which:purpose}) [(,|because|since) (i|it|we|they|he|she|my|the|that) {words}]`,
    `(delete|remove|erase) [the|that|my] [last] [{was:amount}] [{which:phrase}] ${ENTRY} [entry] [from {on:past}]`,
    `(delete|remove|erase) (the|that) ({was:amount}|${ENTRY}) [i spent] [(for|on|from) ({on:past}|{which:phrase})]`,
    '(delete|remove) (that|the last one)',
  ],
  redrafts: (which, other, slots) => (!which.on && isThatEntry(which, other, slots) ? null : undefined),
  resolve(said, scene) {
    // Straight after budgets, "the travel one" is one of them.
    const isBudget = /budget/i.test(scene.last?.intent ?? '') && !said.was && !said.on && !said.type
    const category = isBudget && said.which?.replace(/ one$/i, '')
    return category && budgetFor(scene, category) ? new HandOver('removeRule', { rule: 'budget', category }) : said
  },
  ...editing<Which>({
    fromChain: () => false,
    isOutright: ({ was, which, type, on }) => !was || Boolean(which ?? type ?? on),
    redraft: () => undefined,
    ask: (entries) => `Delete ${list(entries.map(Entries.describe))}?`,
    apply: (tx, { id }) => Edits.remove(tx, id),
  }),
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

/** The entry that an undo has just taken away, to be recorded anew. Undoing once more would reach an earlier edit. */
async function undone({ at, before }: Turn): Promise<Drafted.Redraft> {
  const entry = await Entries.find(at, before.mentioned?.[0] ?? '')
  if (!entry || entry.state === 'live' || (entry.type !== 'income' && entry.type !== 'expense'))
    throw new Question('I can’t take that undo back, so I changed nothing. Tell me the change again.')
  const { type, amount, date, note, category } = entry
  const again = { type, amount: Money.format(amount), date, note: note || undefined, category: category ?? undefined }
  return { entries: [again], replaces: [] }
}

export const undo = define({
  kind: 'undo',
  name: 'undo',
  help: { group: 'Ledger and goals', label: 'Undo my last entry', say: 'undo' },
  examples: examples.undo,
  shownBy: 'summary',
  slots: {},
  sequels: [{ after: ['undo', 'deleteEntry'], pattern: `(${REDO}) [, {words}]`, carry: () => ({}) }],
  patterns: [`undo [it|that|[the|my] last [one|${ENTRY}]]`],
  removes: ({ kind }) => kind === 'record',
  resolve: (_, { last }): Undoing => (last?.intent === 'undo' ? { afterUndo: true } : {}),
  pointsAt: ({ name }, { stage }) =>
    stage === 'done' && [...ON_ENTRIES, 'undo', 'setOpening', 'adjustBalance'].includes(name),
  async describe(turn, { afterUndo }) {
    assertMemoryOn(turn)
    if (afterUndo && new RegExp(REDO, 'i').test(turn.text)) {
      const redraft = await undone(turn)
      const summary = `Record ${Drafted.describe(redraft.entries, await localDate(turn.at))} again? Nothing is paid.`
      return { summary, args: { redraft } }
    }
    return { summary: `Undo this? ${await undoable(turn.at)}.` }
  },
  act: (turn, { redraft }) =>
    edit(turn, async (tx) => {
      if (redraft) return Drafted.record(tx, turn.key, redraft)
      await undoable(tx)
      return [await Steps.undo(tx)]
    }),
})
