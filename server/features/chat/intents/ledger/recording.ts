import * as f from '../../../../../shared/api/fields.ts'
import { EntryRequest } from '../../../../../shared/api/ledger.ts'
import * as Dates from '../../../../../shared/dates.ts'
import * as Money from '../../../../../shared/money.ts'
import { localDate } from '../../../../memory/local-time.ts'
import type { Scene } from '../../../intent/context.ts'
import * as Contacts from '../../../intent/grammar/contacts.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { Said } from '../../../intent/grammar/said.ts'
import { HandOver, type Sequel } from '../../../intent/intent.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Edits from '../../../ledger/edits.ts'
import * as Entries from '../../../ledger/entries.ts'
import { assertMemoryOn } from '../../changes.ts'
import type { Handler } from '../../definition.ts'
import { afterthought, ITS_CATEGORY, THAT_CATEGORY, THEIR_KIND } from './afterthoughts.ts'
import { restated, seenOnChain, warnIfRecorded } from './already.ts'
import { describeUnshared, isRetold } from './doubts.ts'
import * as Drafted from './drafted.ts'
import { namesAThing, purpose } from './note.ts'
import { edit } from './outcome.ts'

// What recording income and recording an expense have in common.

const INTENTS = ['recordIncome', 'recordExpense'] as const

export const ROUGHLY = '[about|around|roughly|like|maybe]'
export const THING = '[a|an|the|some] {about:topic}'

/** `remark` is for the owner, and `ownDate` says that the date holds for no entry after this one. */
type Recording = Drafted.Recording & {
  remark?: string | undefined
  ownDate?: true | undefined
  isToCome?: 'due' | 'agreed' | 'planned' | 'never' | undefined
}

/** Who paid or was paid, in a contact's own spelling if it is one. */
export function nameIn(said: Said, name: string): string | undefined {
  const typed = said.text(name).replace(/(?: (?:actually|btw|though|too|lol|sorry))+$/i, '')
  const { fits, sure } = Contacts.find(typed, said.scene.memories)
  return said.has(name) ? (sure && fits[0]?.name) || typed : undefined
}

const ADVERB =
  /^(?:actual|apparent|basical|definite|eventual|final|fortunate|honest|hopeful|kind|late|literal|lucki|on|probab|random|real|recent|sad|serious|surprising|thankful|unexpected)ly /i

/** The other party, unless the words before the name show that it is none. */
function party(isBystander: RegExp, find: string[]): Slot.Slot<string> {
  return Slot.custom({
    schema: f.text(200),
    read(said, name) {
      const range = said.range(name)
      if (!range) return undefined
      const { line, scene } = said
      const before = Line.words(line, { start: 0, end: range.start })
      const isPartner = Line.words(line, { start: range.end, end: range.end + 2 }) === 'and i' && !before
      if (isBystander.test(before) || isPartner) return undefined
      const typed = nameIn(said, name) ?? ''
      if (!said.stranger(name) || line.tokens[range.start]?.type === 'quote') return typed
      // Any words may stand where a name does: "hopefully Dana paid me", "I paid the first 50".
      const [last] = Contacts.find(typed.split(' ').at(-1) ?? '', scene.memories).fits
      const isName = namesAThing(new Said(line, [], scene), range)
      said.unsure ||= !isName || /\s/.test(typed.replace(/^(?:my|the|our) /i, ''))
      return ADVERB.test(typed) && last ? last.name : typed
    },
    find,
  })
}

/** Lunch with Priya was not paid to her, and nor was a present for her. */
export const who = party(/\b(?:with|for|half (?:is|was))$/, ['[to|from] {who:mention}'])

const PAID_ME = '[just|finally] (paid|sent|gave) me'

/** Somebody who paid the owner need be no contact, and goes before any contact who is only mentioned. */
export const payer = party(/\bwith$/, [
  `{who:mention} ${PAID_ME}|from {who:mention}`,
  `(the|a|an|my) {about:thing} ${PAID_ME}`,
  '[to] {who:mention}',
  `(who: {proper} ['s {word}]) ${PAID_ME}|from [the] {who:proper}|(it|that) was {who:proper}`,
])

export const about = purpose([
  `(found: (on|for|from|at|selling|sold|doing|bought|as) [my] [new|old] ${THING})`,
  '(found: (a|an|the|some) [new] {about:thing})',
  '(@: tip|tips|refund|bonus|salary|paycheck)',
  '(found: {about:noun})',
  '{start} {about:purpose} {end}',
  // As free text, this makes "snacks 6" after "taxi 14" another entry, and no correction.
  '(found: {about:word})',
])

/** Straight after a budget, a sum that names nothing is spending under that budget. */
export function underBudget(said: Said): string | undefined {
  const { last } = said.scene
  const [only, another] = last?.frames ?? []
  const goesOn = last?.intent === 'recordExpense' && !only?.slots.about && !only?.slots.who
  if (!(goesOn || last?.intent === 'setCategoryBudget') || !only?.slots.category || another) return undefined
  if (!said.has('amount') || said.has('who') || about.read(said, 'about')) return undefined
  said.unsure = true
  return String(only.slots.category)
}

/** The category that a later clause gives an entry, by name or by pointing at the one that was last spoken of. */
function laterCategory(said: Said): string | undefined {
  const kind = afterthought(said, THEIR_KIND)
  const isKind = kind && namesAThing(said, kind.range('kind') ?? { start: 0, end: 0 })
  const named = afterthought(said, ITS_CATEGORY) ?? (isKind ? kind : undefined)
  if (named || !afterthought(said, THAT_CATEGORY)) return named?.thing('kind')
  const spokenOf = [said.scene.last, said.scene.change].map((topic) => topic?.frames.at(-1)?.slots.category)
  return spokenOf.find((name) => typeof name === 'string')
}

export const category = Slot.custom({
  schema: EntryRequest.shape.category.unwrap(),
  read: (said, name) => said.thing(name) ?? laterCategory(said),
  find: [
    '(under|category [:]) (@: (eating|going) out|{topic})',
    '(as|,|its|(it|that) (is|was)) [a|for] (@: business|work|personal) [expense|cost|stuff] {end}',
  ],
})

/** Another name with a sum of its own is one more entry, and does not correct the one before. */
export function forAnother(after: Sequel['after'], name: string): Sequel {
  return {
    after,
    pattern: `${name} [:] {amount} [[on] {date:past}]`,
    carry(before, { who, about, restates }) {
      const isSame = JSON.stringify(before)
        .toLowerCase()
        .includes(String(who ?? about).toLowerCase())
      return restates || isSame || !(before.amount ?? before.which) ? undefined : {}
    },
  }
}

type Spoken = {
  restates?: true | undefined
  retells?: true | undefined
  namesNothing?: true | undefined
  isGoods?: true | undefined
  isShared?: true | undefined
  repeats?: true | undefined
  isToCome?: Recording['isToCome']
  amount: string
  category?: string | undefined
  date?: string | undefined
  roughDate?: string | undefined
  /** The date again, if it was given to this entry of a list afterwards. */
  ownDate?: string | undefined
  who?: string | undefined
  about?: string | undefined
}

/** What an entry leaves out of its message, or had to assume. */
function remarkOn({ amount, date, roughDate, isShared, repeats }: Spoken): string | undefined {
  const lines = [
    date && date === roughDate && `You named no day, so I took ${Dates.format(date)}. Tell me if it was another.`,
    repeats && `That counts ${Money.display(amount)} once. If it came to more, tell me the total.`,
    isShared && describeUnshared(amount),
  ]
  return lines.filter(Boolean).join(' ') || undefined
}

export function entryOf(type: EntryRequest['type']): (spoken: Spoken) => Recording {
  return (spoken) => {
    const { amount, date, ownDate, who, about, category, restates, isToCome } = spoken
    return {
      restates: about && restates ? true : undefined,
      isToCome,
      type,
      amount,
      date,
      category,
      note: [who, about].filter(Boolean).join(': ') || undefined,
      ownDate: (date && date === ownDate) || undefined,
      remark: remarkOn(spoken),
    }
  }
}

const OWN_ACCOUNT =
  /^(?:(?:my|our|the) )?(?:own )?(?:savings?|checking|current|bank|isa|vault|wallet|atm)(?: account)?$/i

export function resolver(
  type: 'income' | 'expense',
): (spoken: Spoken & { isOpposite?: true | undefined }, scene: Scene) => Recording | HandOver {
  const [own, opposite] = type === 'income' ? INTENTS : [INTENTS[1], INTENTS[0]]
  return ({ isOpposite, ...spoken }, { last }) => {
    if (isOpposite) return new HandOver(opposite, spoken)
    const sum = Money.display(spoken.amount)
    if (spoken.namesNothing)
      throw new Question(
        `I can’t tell what ${sum} is for, so I changed nothing. Say it in full, as in “spent ${sum} on books”.`,
      )
    const named = [spoken.who, spoken.about].filter((words) => words !== undefined)
    if (!spoken.isGoods && named[0] && named.every((words) => OWN_ACCOUNT.test(words)))
      throw new Question(
        `Moving your own money is neither spending nor income, so I recorded nothing. To count it toward a goal, say “set aside ${sum} for” and the goal’s name. If it was spent or earned, tell me what for.`,
      )
    const before = (last?.intent === own && last.stage === 'done' && last.frames[0]?.slots) || {}
    if (isRetold(spoken, before)) return correct(before as Spoken, spoken)
    return entryOf(type)(spoken)
  }
}

function describeToCome({ type, isToCome }: Recording, listed: Recording[]): string | undefined {
  const [alike, paid] = [listed.filter((one) => one.isToCome === isToCome), listed.filter((one) => !one.isToCome)]
  const total = Drafted.total(alike)
  const next = `${type === 'income' ? 'say “I might get' : 'ask “can I afford'} ${Money.display(total)}”`
  if (isToCome === 'planned')
    return `I take ${Drafted.brief(alike)} as still to come, so I leave that out of your ledger. You can ${next}, or tell me once it is paid.`
  if (isToCome === 'never') return `I take it that ${Money.usdc(total)} was not paid, so I leave it out of your ledger.`
  const amount = Money.left(total, isToCome === 'agreed' ? Drafted.total(paid) : 0n)
  if (!amount) return undefined
  const sum = Money.display(amount)
  const debt = type === 'income' ? `Acme owes me ${sum}` : `I owe Acme ${sum}`
  return `${Money.usdc(amount)} is still to be paid, so I leave it out of your ledger. To keep track of it, say “${debt}”, with the right name.`
}

/** In "yesterday I spent 8 on coffee and 14 on books", the date holds for the entries after it too. */
export function combine(listed: Recording[]): Recording {
  const all = listed.filter(({ isToCome }) => !isToCome)
  const toCome = listed.find(({ isToCome }) => isToCome)
  const left = toCome && describeToCome(toCome, listed)
  if (left && !all[0]) throw new Question(left)
  let shared: string | undefined
  const [first, ...others] = all.map(({ remark, ownDate, restates, ...entry }, at) => {
    if (!ownDate) shared = entry.date ?? shared
    // In "9 on lunch on Monday and 11 on Tuesday", both are lunch.
    const note = entry.note ?? (entry.date && all.slice(0, at).findLast(({ note }) => note)?.note)
    return { ...entry, note, date: entry.date ?? shared }
  })
  return {
    ...(first as Recording),
    others: others[0] && others,
    restates: others[0] ? undefined : all[0]?.restates,
    remark: left ?? all.find(({ remark }) => remark)?.remark,
  }
}

/** A day that is given to one entry afterwards is that entry's alone. */
export function follow<Slots extends Partial<Spoken>>(before: Slots, said: Slots): Slots {
  // A correction of a draft is of that draft, whatever the ledger holds.
  const kept = {
    restates: before.restates,
    retells: undefined,
    repeats: said.amount ? undefined : before.repeats,
    namesNothing: said.about ? undefined : before.namesNothing,
  }
  return { ...before, ...said, ...kept, ...(said.date && before.amount && { ownDate: said.date }) }
}

export function correct(done: { amount: string }, { amount, date, who, about }: Spoken): HandOver {
  return new HandOver('correctEntry', { was: done.amount, amount, date, who, about })
}

export const record: Handler<Recording> = {
  async needsTap(turn, { others = [], ...first }) {
    // In "3,200 came in, so why is it 2,000?", the sum is what the question rests on, and may be recorded already.
    if (/\b(?:why|how come)\b/i.test(turn.text)) return true
    return !turn.memoryOff && (await seenOnChain(turn, [first, ...others])).length > 0
  },
  async describe(turn, args) {
    assertMemoryOn(turn)
    const { others = [], restates, ...first } = args
    const today = await localDate(turn.at)
    const old = restates && (await restated(turn, first, today))
    if (old)
      return {
        reply: `I take that for a correction. If it is another expense, say “spent ${Money.display(first.amount)} on ${old.note}”.`,
        summary: `Change ${Entries.describe(old)} to ${Drafted.describe([{ ...first, note: old.note }], today)}?`,
        args: { ...args, corrects: old.id },
      }
    return {
      summary: `Record ${Drafted.describe([first, ...others], today)} in your ledger? Nothing is paid.`,
      ...(await warnIfRecorded(turn, [first, ...others], today)),
    }
  },
  act: (turn, { others = [], restates, corrects, ...first }) =>
    edit(turn, async (tx) =>
      corrects
        ? [await Edits.correct(tx, corrects, { amount: first.amount, category: first.category })]
        : Drafted.record(tx, turn.key, { entries: [first, ...others], replaces: [] }),
    ),
}
