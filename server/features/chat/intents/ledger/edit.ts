import { z } from 'zod'
import * as f from '../../../../../shared/api/fields.ts'
import * as Money from '../../../../../shared/money.ts'
import { list } from '../../../../../shared/words.ts'
import { examples } from '../../../intent/examples/index.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { HandOver } from '../../../intent/intent.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Categories from '../../../ledger/categories.ts'
import * as Edits from '../../../ledger/edits.ts'
import * as Entries from '../../../ledger/entries.ts'
import { define } from '../../definition.ts'
import { IT } from './afterthoughts.ts'
import { dated, dateOf, PAST } from './days.ts'
import { editing } from './editing.ts'
import { purpose } from './note.ts'
import { entryIn, ifNamed, naming, pointing } from './pointing.ts'
import { nameIn } from './recording.ts'
import { type Found, isThatEntry, isVague, ON_ENTRIES, type Which } from './which.ts'
import { times, units } from './worked.ts'

export const ENTRY = '(entry|record|(type: expense|income|purchase))'
const SORRY = '(no|actually|sorry|oops|wait) [,]'
const OOPS = `${SORRY} [${SORRY}]`
const THEY = '(all: both [of (them|those)]|they [both|all]|those [two]|all of (them|those)|all three)'
const WHICH = "[(owning: yesterday|today) 's] {which:phrase} [[from|on] {on:past}]"
const WAS_ON = `(was|were) [actually|both|all] [from] (${PAST}|the {day:ordinal}) [[,] not {past}] [actually|btw|though]`
const WHO = '({who:known}|[a|an|the|my] {who:name})'
const WAS_FOR = `was [actually] ((from|to) ${WHO}|(for|on) {about:phrase})`
/** With only "it" before them, these words could be about a lead, a debt or a payment. */
const CAME_FROM = `[actually] ((came [in] from|is from|was paid by|went to) ${WHO} [(unsure: for) {about:phrase}]|went on {about:phrase})`
const TYPE = '[an|a] (becomes: income|expense|spending|earnings)'
export const THE_ONE = '[the|that|my] {which:thing} [one]'

/** What the entry should say. */
type Wanted = {
  amount?: string | undefined
  date?: string | undefined
  who?: string | undefined
  about?: string | undefined
  becomes?: Which['type']
  /** Words to add to its note. */
  addition?: string | undefined
  /** Set straight after income, which a name that fits no entry is then likely to be as well. */
  afterIncome?: true | undefined
}

export const type = Slot.choice({ income: 'income', expense: 'expense|purchase' })

const WHAT_CHANGES = 'What should change? Say “lunch was 15, not 12” or “the 450 was from Acme”, for instance.'

/** Set once anything is said of what the entry should be. As a slot, its question stays open for the answer. */
const saysWhat = Slot.custom({
  schema: z.literal(true),
  // These say only that something is amiss, or which part is, and must not be taken for the name of an entry.
  find: ['(the|a|an|my|is|was|got it) (wrong|incorrect|mistake|typo)|(the|its) (note|memo|label|description)'],
  scattered: true,
  read(said) {
    const isSaid = ['amount', 'date', 'day', 'who', 'about', 'addition', 'units', 'becomes'].some((name) =>
      said.has(name),
    )
    if (!isSaid && !said.scene.amended) throw new Question(WHAT_CHANGES)
    return isSaid || undefined
  },
})

/** A note is "who: what". Saying one half keeps the other. */
function noteWith(note: string, { who, about, addition }: Wanted): string {
  const colon = note.indexOf(': ')
  const isName = /^\p{Lu}\S*(?: \p{Lu}\S*)*$/u.test(note) && !Categories.of(note)
  const whole = isName ? [note, ''] : ['', note]
  const [oldWho, oldAbout] = colon < 0 ? whole : [note.slice(0, colon), note.slice(colon + 2)]
  const what = [about ?? oldAbout, addition].filter(Boolean).join('; ')
  return [...new Set([who ?? oldWho, what])].filter(Boolean).join(': ').slice(0, 500)
}

/** An entry as it would be after a correction. */
function corrected(entry: Found, said: Wanted): Found {
  const amount = said.amount ? Money.from(said.amount) : entry.amount
  const { becomes: type = entry.type, date = entry.date } = said
  return { ...entry, type, amount, date, note: noteWith(entry.note, said) }
}

export const correctEntry = define({
  kind: 'correct',
  name: 'correctEntry',
  help: { group: 'Ledger and goals', label: 'Correct an entry', say: 'lunch was 15, not 12' },
  examples: examples.correctEntry,
  shownBy: 'summary',
  slots: {
    ...dated('[from|on] {on:past} (was|were)'),
    date: Slot.custom({
      schema: z.iso.date(),
      read: dateOf,
      find: [
        '(was|were|be|to|paid|from) [actually|both|all] [from|on] {date:past} [[,] not ({past}|[the] ({ordinal}|{count}))]',
        `(was|were|be|to|paid|from) [actually] (${PAST}|the {day:ordinal} {end})`,
      ],
    }),
    units,
    ...pointing,
    /** "Went anyway, it was 33" has the words of a correction, and tells of something new. */
    isNews: Slot.flag('anyway|ended up|in the end|i (went|bought|got it|caved)'),
    isRefund: Slot.flag('(they|he|she|{noun}) [just|finally|only] (refunded|reimbursed|credited)'),
    was: Slot.amount({ find: ['(not|instead of|from|the|that) {@:amount}'] }),
    amount: Slot.amount({ find: ['{@:money}', '{@:number}'] }),
    who: Slot.custom({
      schema: f.text(200),
      // "Same to Sam" asks for another payment.
      read: (said, name) => (/\bsame\b/i.test(said.line.text) ? undefined : nameIn(said, name)),
      find: ['(from|to) {who:mention}', '(was|came) from {who:name}'],
    }),
    about: purpose([
      '{@:quote}',
      '(was|is) not [for] [a|an|the] {which:topic} [,|.] (it (was|is)|but) [for] [a|an|the] {@:topic}',
      '(was|were|is|be|its) [actually|all] (for|on|under) [a|an|the|my] {@:topic}',
      '(was|were|is) (really|actually) (a|an) {@:topic}',
      '(as|under|(label|call|tag|name) (it|that)) [a|an|the|my] {@:topic}',
    ]),
    addition: Slot.text(),
    becomes: { ...Slot.choice({ income: 'income|earnings', expense: 'expense|spending' }), find: [] },
    saysWhat,
    type,
    which: naming([
      '[the|that|my] {@:thing} [one] (was|were|cost|should|came)',
      '(the|that|my) [last] {@:known} [{topic}]',
      '(the|that|my) [last] {@:topic}',
      '{@:topic} (was|were|cost)',
      '{@:known}',
      '{@:purpose}',
      '{@:noun}',
    ]),
  },
  sequels: [
    {
      after: ON_ENTRIES,
      pattern: `(make|change) ${THE_ONE} [to] {amount}|${THE_ONE} (should (be|have been)|was meant to be) {amount}
        |${THE_ONE} (was|were) [actually] [on|from] {date:past}`,
      carry: ifNamed,
    },
    {
      after: ON_ENTRIES,
      pattern: `(add|put|attach) a note [to it|on it] [saying [that]|that [says]|:] {addition:sentence}
        |((change|move|set|fix) (the|its) date to|(date|backdate) (it|that) [to|for|as]|wrong (date|day) [,] it was|the date (should be|was)) (${PAST}|the {day:ordinal})
        |make (it|that) the {day:ordinal}|(it|that) ${CAME_FROM}
        |[the|its] (note|description|label) should (say|read|be) {about:phrase}
        |(change|put|set|make|update) (the|its) (note|memo) (to [say]|as|say) {about:phrase}
        |(it|that) was not [for] [a|an] {thing} , it was [for] [a|an] {about:thing}`,
      carry: entryIn,
    },
    {
      after: ['recordIncome', 'recordExpense'],
      pattern: `[just] ((log|put|record|count|mark|add) ${IT} [down] as|${IT} (is|was|are|were|should be) [actually]) ${TYPE} [[,] not [an] (income|expense|spending)]`,
      carry: (slots, { all }) => (slots.amount ? (all ? {} : entryIn(slots)) : undefined),
    },
    { after: ['correctEntry'], pattern: `${THE_ONE} (was|were) {amount}`, carry: ifNamed },
    {
      after: ['recordExpense'],
      pattern: '[for|on] [a|an|the|some] (about: ({noun}|{purpose}) [{noun}|{purpose}])',
      carry: ({ amount, about }) => (amount && !about ? { was: amount } : undefined),
    },
  ],
  patterns: [
    `(change|correct|fix|update|edit) (the|that|my) [last] [{was:amount}] [{which:phrase}] [${ENTRY}] [from {was:amount}] to {amount}`,
    `[${OOPS}] [that|it|${WHICH}] (was|were) [actually|really] {amount} [,] not {was:amount}`,
    `[${OOPS}] (it|that) was [actually|really] {amount}`,
    `(${OOPS} ${WHICH} (was|were|cost)|${WHICH} (was|were) (actually|really)) {amount}`,
    `[${OOPS}] (the|that|this) {was:amount} [i (got|spent|logged)] (${WAS_ON}|${WAS_FOR}|${CAME_FROM})`,
    // Later in a message, "that was on Monday" is about what the message itself tells of.
    `{start} (oh|ok|hmm|${SORRY})* ((that|it) (${WAS_ON}|${WAS_FOR})|(unsure: ${THEY}) ${WAS_ON})`,
    `[${OOPS}] ${THE_ONE} (was|were) {amount} (unsure: actually|sorry|oops|my bad) [{words}]`,
    `[${OOPS}] (unsure: (the|that) {which:thing} [one]) ${WAS_ON}`,
    `(unsure: add) a note to (the|that|my) ({which:purpose} [${ENTRY}]|{which:thing} ${ENTRY}) (:|saying) {addition:sentence}`,
    `(unsure: rename|relabel) (the|that) {which:thing} ${ENTRY} (to|as) {about:phrase}`,
    `(unsure: change|update|edit) (the|its) (description|label) [(on|of|for) ${THE_ONE}] to {about:phrase}`,
  ],
  continuations: [`(unsure: that|it) (${WAS_ON}|${WAS_FOR})`],
  // What was said of one entry, such as its old amount, is not true of another.
  follow: (before, said) =>
    said.which && before.which && said.which !== before.which && said.saysWhat ? said : { ...before, ...said },
  // What the correction left alone is not said again, so the next one is about the entry that was just shown.
  correct: (done, wanted) =>
    new HandOver(
      'correctEntry',
      Object.fromEntries(Object.entries(wanted).filter(([name, value]) => value !== done[name as keyof typeof done])),
    ),
  redrafts({ amount, date, who, about, units, saysWhat, becomes, isRefund, ...which }, other, slots) {
    if (isRefund && other.name === 'recordExpense') return undefined
    if (becomes && isThatEntry(which, other, slots))
      return (becomes === 'income') === (other.name === 'recordIncome') ? {} : { isOpposite: true }
    const earned = units && slots.rate ? times(units, String(slots.rate)) : undefined
    const wanted = { amount: earned ?? amount, units, date, who, about }
    if (!Object.values(wanted).some(Boolean)) return undefined
    const isSame = which.which ? which.which === slots.which : [slots.was, slots.amount].includes(which.was)
    if (other.name === 'correctEntry') return isVague(which) || isSame ? { ...wanted, saysWhat: true } : undefined
    return !which.on && isThatEntry(which, other, slots) ? { ...wanted, ownDate: date } : undefined
  },
  resolve({ units, isNews, isRefund, saysWhat, ...said }, { change }): (Which & Wanted) | HandOver {
    const entry = /^record(?:Income|Expense)$/.test(change?.intent ?? '') ? change?.frames.at(-1)?.slots : undefined
    if (units && entry?.rate) return { was: String(entry.amount), amount: times(units, String(entry.rate)) }
    if (isRefund && said.amount && !said.was && change?.intent !== 'recordIncome')
      return new HandOver('recordIncome', { amount: said.amount, date: said.date, about: 'refund' })
    if (isNews && said.amount && !said.was && !entry)
      return new HandOver('recordExpense', { amount: said.amount, date: said.date, about: said.which ?? said.about })
    if (said.amount ?? said.date ?? said.who ?? said.about ?? said.addition ?? said.becomes)
      return change?.intent === 'recordIncome' && said.which ? { ...said, afterIncome: true } : said
    throw new Question(WHAT_CHANGES)
  },
  // Drafts of income and expenses are left to `redrafts`, which can pick one item of a list.
  revises: ({ kind, name }) => kind === 'pay' || name === 'setOpening' || name === 'adjustBalance',
  ...editing<Which & Wanted>({
    fromChain: ({ amount, date, becomes }) => !amount && !date && !becomes,
    isOutright: () => false,
    redraft: (entry, said) => ({
      ...entry,
      type: said.becomes ?? entry.type,
      amount: said.amount ?? entry.amount,
      date: said.date ?? entry.date,
      note: noteWith(entry.note ?? '', said),
    }),
    instead(said, text) {
      const { which, was, amount, date, who, afterIncome, type = afterIncome ? 'income' : 'expense' } = said
      if (was && who && !amount && /\bfrom\b/i.test(text))
        return { type: 'income', amount: was, date, note: noteWith('', said) }
      return which && amount && !was ? { type, amount, date, note: which } : undefined
    },
    ask(entries, said) {
      const each = entries.map((entry) => [entry, corrected(entry, said)].map(Entries.describe))
      if (each.every(([old, next]) => old === next))
        throw new Question(`Your ledger has ${list(entries.map(Entries.describe))} already, so I changed nothing.`)
      return `Change ${list(each.map((both) => both.join(' to ')))}?`
    },
    apply: (tx, { id, note }, said) =>
      Edits.correct(tx, id, { type: said.becomes, amount: said.amount, date: said.date, note: noteWith(note, said) }),
  }),
})
