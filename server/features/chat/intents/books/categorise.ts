import { Correction } from '../../../../../shared/api/ledger.ts'
import * as Schema from '../../../../../shared/schema.ts'
import { list } from '../../../../../shared/words.ts'
import { examples } from '../../../intent/examples/index.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { HandOver } from '../../../intent/intent.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Categories from '../../../ledger/categories.ts'
import * as Edits from '../../../ledger/edits.ts'
import * as Entries from '../../../ledger/entries.ts'
import { assertMemoryOn } from '../../changes.ts'
import { define } from '../../definition.ts'
import { dated } from '../ledger/days.ts'
import * as Drafted from '../ledger/drafted.ts'
import { editing } from '../ledger/editing.ts'
import { entryIn, ifNamed, naming, pointing } from '../ledger/pointing.ts'
import { isThatEntry, isVague, latestFitting, ON_ENTRIES, type Which } from '../ledger/which.ts'

const MOVE = '(put|file|move|count|tag|mark|log|label|categorise|categorize|recategorise|recategorize)'
const NEW = '(add|make|create|start)'
const PART = '(half|part|some|most|{amount}) of (it|that) (was|is|were)'
const OUT = '(eating|going|night|nights|days|meals) out'
const SIDE = '(category: business|personal|work)'

function filing(entry: string): string {
  return `((file|categorise|categorize|recategorise|recategorize) ${entry} (under|as)|put ${entry} under) {category:name}`
}

export const categorise = define({
  kind: 'correct',
  name: 'categorise',
  help: { group: 'Ledger and goals', label: 'Change a category', say: 'file the lunch under business' },
  examples: examples.categorise,
  slots: {
    ...dated(),
    isPart: Slot.flag(PART),
    was: Slot.amount({ find: ['(the|that) {@:amount}', '{@:money}'] }),
    category: Slot.required(
      Slot.text([
        `[${MOVE} (it|that)] (under|as|in|into|to|should be) (@: ${OUT})`,
        `(a|an|as) ${SIDE} (expense|cost)`,
        `${MOVE} (it|that) (under|in|into) [the|my] (@: {topic} [costs|expenses])`,
        '(under|as|in|into|to|category is|should be) [a|an|the|my] (@: {topic} [stuff]) [category] [[,] not {topic}] {end}',
        '(under|as) [a|an|the|my] (@: {known} {topic})',
        '(under|as|into|should be) [a|an|the|my] {@:topic} [category] [[,] not {topic}]',
        `(${MOVE}|call) ((one: it)|that|(all: them|those|both)) {@:topic}`,
        '(is|was|are|were) [actually|really|(all: all|both)] [for] [a|an|the|my] {@:topic} [category] [[,] not {topic}]',
        '(category [:]|{start} (all: both|all)) {@:topic} {end}',
        SIDE,
      ]),
      'Which category should it be in?',
    ),
    ...pointing,
    /** "It" is one entry of a list, where "that" may be all of it. */
    one: Slot.flag('it|its'),
    theirs: Slot.flag('(her|his|their) (payments|payment|entries|ones)'),
    also: Slot.text(['and (the|that|my) {@:thing}']),
    which: naming([
      '{@:known}',
      `(${MOVE}|the|that|my) [the|my] [last] {@:thing}`,
      '{start} {@:thing} (is|was|are|were|should|goes|counts|belongs|under)',
      '{@:purpose}',
      `{start} (${MOVE}|stick|make|change|{@:thing})`,
    ]),
  },
  sequels: [
    {
      after: [...ON_ENTRIES, 'history'],
      pattern:
        '[the] {which:thing} [one] (should (be [under|in]|go (under|in))|(goes|go|belongs) (under|in)) [a|an] {category:topic} [expense|cost]',
      carry: ifNamed,
    },
    {
      after: [...ON_ENTRIES, 'pay'],
      pattern: `${NEW} (a|the) [new] (category [called|named] {category:topic}|{category:topic} category) (for (it|that)|and put (it|that) (in|there|in there|in it))`,
      carry: () => ({}),
    },
    {
      after: ON_ENTRIES,
      pattern: `[about|like] (isPart: ${PART}) [for] {category:purpose} [, {words}]`,
      carry: () => ({}),
    },
    {
      after: ['aboutCategories'],
      pattern: `((change|move|switch) (it|that) to|make (it|that)|(put|file) (it|that) (under|in)) (category: ${OUT}|{topic})`,
      carry: ({ item, was }) => (item || was ? { which: item, was } : undefined),
    },
    {
      after: ['categorise'],
      pattern: `[the] {which:thing} [one] (was|were|is|are) ${SIDE}`,
      carry: ifNamed,
    },
    {
      after: ['categorise'],
      pattern: `same (for|with) [the|{known} 's] {which:thing} [one]|[the|{known} 's] {which:thing} [one] (too|as well)`,
      carry: ({ category }, { which }) => (which ? { category } : undefined),
    },
  ],
  patterns: [
    filing('((all: those|them|both)|[the|that|my] {which:name})'),
    // Later in a message, "put it under software" is about what the message itself tells of.
    `{start} (ok|oh|and|also|now|just|please|actually|(can|could) you|,)* ${filing('(it|that)')}`,
    `(unsure: [the|that|my] ({which:known}|{which:thing} [(with|to|for) {known}]) [one|payment] (was|were|is|are)) [actually] [a|for] ${SIDE} [expense|cost] [actually|btw|though]`,
  ],
  redrafts({ category, one, isPart, ...which }, other, slots) {
    if (isPart) return undefined
    if (other.name === 'categorise') return category && isVague(which) && !which.all ? { category } : undefined
    // An update with an amount goes to one item of a list only.
    const only = one && !which.all && isVague(which) ? { amount: slots.amount } : {}
    return category && isThatEntry(which, other, slots) ? { category, ...only } : undefined
  },
  follow: ({ category, ...before }, said) => ({ category, ...(said.all || said.which ? {} : before), ...said }),
  correct: (_, wanted) => new HandOver('categorise', wanted),
  resolve({ isPart, theirs, ...said }, { last, lastParty }) {
    if (theirs && !said.which && lastParty && 'name' in lastParty) return { ...said, which: lastParty.name }
    if (isPart)
      throw new Question(
        `An entry has one category, so I changed nothing. If you typed it in, lower its amount, and tell me the part for ${said.category} as an entry of its own.`,
      )
    if (/^(?:(?:week|month|year|quarter)ly|annual|recurring)$/i.test(said.category))
      throw new Question(
        'An entry counts once, so I changed nothing. To have me expect it each time, give it as a bill, as in “gym is 30 a month on the 5th”.',
      )
    const corrected = last?.intent === 'correctEntry' && last.stage !== 'done' ? last.frames[0] : undefined
    const entry = corrected && isVague(said) ? entryIn(corrected.slots) : {}
    return isVague(entry) ? said : new HandOver('categorise', { ...said, ...entry })
  },
  ...editing<Which & { category: string }>({
    fromChain: () => true,
    isOutright: () => true,
    redraft: (entry, { category }) => ({ ...entry, category }),
    ask: (entries, { category }) =>
      `Put ${list(entries.map(Entries.describe))} under ${Categories.normalise(category)}?`,
    async apply(tx, { id }, { category, all }) {
      const edited = await Edits.correct(tx, id, Schema.parse(Correction, { category }))
      return all ? edited : { ...edited, summary: `${edited.summary}. I’ll do the same next time` }
    },
  }),
})

/** Whether something counts in a category, by the same test that budgets and totals use. `filed` is the owner's own choice. */
function tellIfCounted(item: string, category: string | undefined, filed: string | null | undefined): string {
  const usual = filed ?? Categories.of(item)?.category ?? Categories.OTHER
  if (!category) return `I count “${item}” as ${usual}.`
  const name = Categories.normalise(category)
  if (Categories.matcher(name)({ note: item, category: filed })) return `“${item}” counts toward ${name}.`
  const rule = Categories.named(name) ? `I count it as ${usual}` : `I go by the words of each note`
  return `“${item}” does not count toward ${name}. ${rule}, unless you say “file that under ${name}” after an entry.`
}

const TOWARD = '(toward|towards|against|in|under)'
const PAID = '(the|that) {was:amount} [[i (paid|sent)] [to] {known}]'
const ITEM =
  "[the|my|that|(today|tonight|yesterday) 's] {item:thing} [with {known}|i (paid|had|bought) [for|with] [{known}] [for]]"

export const aboutCategories = define({
  kind: 'help',
  name: 'aboutCategories',
  help: { group: 'Ledger and goals', label: 'List or add categories', say: 'what categories do I have?' },
  examples: examples.aboutCategories,
  slots: {
    isOpen: Slot.flag('(what|which) category'),
    was: Slot.amount({ find: [] }),
    counts: Slot.flag('count|counts|counted|included|go against|come (off|out of)'),
    category: Slot.text([
      `${TOWARD} [my|the] (@: eating out|going out|{purpose})`,
      '(called|named|for|to) (@: {topic} [stuff])',
      '(a|an) [new] {@:thing} category',
    ]),
    item: Slot.text(["(does|do|will|would|is) [the|my|that|{word} 's] {@:thing}"]),
  },
  sequels: [
    {
      after: ['recordExpense'],
      pattern: `(isOpen: (what|which) category) (is|was|did|does) (it|that) [go|fall|get filed] [in|under|into]
        |(is (it|that) [filed]|did (it|that) go) (in|under) [my|the] {category:topic}`,
      carry: ({ about }, { category }) => (about && category !== 'ledger' ? { item: about } : undefined),
    },
    {
      after: ['aboutCategories'],
      pattern: `${NEW} (one|another [one]|a new one) (called|named|for) {category:topic}`,
      carry: () => ({}),
    },
  ],
  patterns: [
    'what categories (do (i|you) have|are there|exist)',
    `((does|do|will|would) ${ITEM} count|${ITEM} (does|do|will) [not] count) ${TOWARD}
      (that|it|[my|the|that] (budget|(category: {topic} [out]) [budget])) [[,] right]`,
    `${NEW} a [new] category (called|named) {category:topic}`,
    `(isOpen: (what|which) category) (is|are|does|do) ${ITEM} [in|under|(go|come|fall) (in|under)]`,
    `${PAID} [,] (isOpen: (what|which) category) is (it|that) [in|under]|(isOpen: (what|which) category) is ${PAID} [in|under]`,
  ],
  resolve({ category, item: named, counts, isOpen, was }, { memories, change }) {
    const entry = counts && change?.intent === 'recordExpense' ? change.frames.at(-1)?.slots : undefined
    const item = named ?? ((entry?.category ?? entry?.about) as string | undefined)
    const budgets = memories.flatMap(({ kind, subject }) => (item && kind === 'categoryBudget' ? subject : []))
    const fitting = budgets.findLast((name) => Categories.matcher(name)({ note: item ?? '' }))
    return { item, was, category: category ?? fitting ?? (isOpen ? undefined : budgets.at(-1)) }
  },
  async answer(turn, { item, was, category: named }) {
    if (item || was) {
      // An amount alone says nothing until it is looked up.
      if (!item) assertMemoryOn(turn)
      const [entry] = turn.memoryOff
        ? []
        : await latestFitting(turn, turn.at, { which: item, was, type: 'expense' }, true)
      const note = item ?? entry?.note
      if (!note) return { reply: 'I find no expense of that amount with a note to go by.' }
      const drafted = (await Drafted.open(turn.at)).at(-1)?.entries.find((one) => one.note === note)
      return { reply: tellIfCounted(note, named, (drafted ?? entry)?.category) }
    }
    const category = named ?? 'pets'
    return {
      reply: [
        `These categories are built in: ${list(Categories.NAMES)}.`,
        `Any other name is a category as soon as you use it, so there is none to make first: say “file that under ${category}” after an entry, or “budget 50 a month for ${category}”.`,
        'A category can’t be renamed or deleted, but its entries can be filed under another.',
      ].join(' '),
    }
  },
})
