import * as f from '../../../../../shared/api/fields.ts'
import { unusedSubject } from '../../../../../shared/kinds/subject.ts'
import * as Name from '../../../../../shared/reading/name.ts'
import type { Scene } from '../../../intent/context.ts'
import { examples } from '../../../intent/examples/index.ts'
import { find } from '../../../intent/finders.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { COMMON, holds } from '../../../intent/grammar/terms.ts'
import { HandOver, type Intent } from '../../../intent/intent.ts'
import { lastPerson } from '../../../intent/people.ts'
import { stems } from '../../../intent/remembered.ts'
import { named, obstacle } from '../../../intent/request.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Categories from '../../../ledger/categories.ts'
import { type Changes, change, changing, describedAs } from '../../changes.ts'
import { define } from '../../definition.ts'
import { ARRIVES } from '../coming/bill-slots.ts'
import { personIn, RECORDING } from '../debts/context.ts'
import { plainly } from './plain.ts'

/** What a saying is about: "my rent is due on the 3rd" is about the rent. */
function topicOf(text: string): string {
  const [, topic] = /^(?:my|our|the) (.{1,60}?) (?:is|are) /i.exec(text) ?? []
  return (stems(topic ?? text).join(' ') || Name.key(text)).slice(0, 80)
}

/** A note's words, less its figures and their units. */
function withoutFigures(text: string): string {
  return stems(text)
    .filter((word) => !/\d|^(?:usdc?|dollar|day|week|month|year)$/.test(word))
    .join(' ')
}

/** A note on the same topic that differs only in its figures is being corrected. Any other stays beside the new one. */
export function subjectFor(text: string, { memories }: Scene): string {
  const notes = memories.filter(({ kind }) => kind === 'note')
  const gist = (words: string): string => `${topicOf(words)}: ${withoutFigures(words)}`
  const corrected = notes.find(({ value }) => gist(String(value.text)) === gist(text))
  return corrected?.subject ?? unusedSubject(topicOf(text), notes)
}

/** Whether words only point at something else, as the end of "note that down" or "remember this for me" does. */
function saysNothing(text: string): boolean {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []
  return (
    words.length <= 4 &&
    words.every((word) => COMMON.has(word) || /^(?:down|somewhere|later|ok|thanks|too|remember|note)$/.test(word))
  )
}

/** A note as it can be read later: it says who "she" is, and leaves out a closing "remember that". */
function standalone({ scene, line }: Said, text: string): string {
  const note = text
    .replace(/^(?:and|also)[, ]+(?:that )?(?=\S)/i, '')
    .replace(/(?<=\S)[,.]? +(?:please )?(?:remember|note|save) (?:that|this|it)(?: down| please)?$/i, '')
  const isAboutOther =
    /^(?:s?he|they|his|her|their)(?:['’]?s|['’](?:re|ll|ve|d))?\b/i.test(note) && !holds(line, 'mention')
  const person = isAboutOther && !scene.amended?.note && lastPerson(scene)
  return person ? `${person}: ${note}` : note
}

/** A figure of two digits or more that is no part of a date. */
const SUM =
  /(?<!\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]* |[\d/-])\b\d[\d,.]*\d\b(?![/-]| (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))/i
const QUESTION = /(?:^|[.!,] +)(?:what|where|how|should|any|which|why)\b[^.!]*\?$/i

/** Notes that say what Bursar has a record of its own for, and the intent that makes it. */
const RECORDS: [RegExp, (note: string) => 'iOwe' | 'owedToMe' | 'addBill' | undefined][] = [
  [/^(?:i|we) (?:\w+ )?owe\b.*\d/i, () => 'iOwe'],
  [/\b(?:owes?|(?:has|needs) to (?:give|pay)) (?:me|us)\b.*\d/i, () => 'owedToMe'],
  [
    /^(?:my |the )?[\p{L} ]{1,30} (?:is|costs) \$?[\d,.]+ (?:a|per|every) (?:week|month|year)\b/iu,
    (note) => (Categories.of(note) ? 'addBill' : undefined),
  ],
  [
    /\b(?:due|(?:must|have to|need to) pay)\b/i,
    (note) =>
      SUM.test(note) && (Categories.of(note) || /\b(?:fee|tax|bill|fine)/i.test(note)) ? 'addBill' : undefined,
  ],
  [ARRIVES, (note) => (SUM.test(note) ? 'addBill' : undefined)],
]

/** A debt whose sum or creditor is in an earlier message, and which as a note would say nothing. */
const OWES_THAT = /^i (?:\w+ )?owe (?:it|that|him|her|them)\b(?! (?:an?|one|some|dinner|lunch)\b)\D*$/i

/** A note with another figure in place of its only one. */
function withFigure(note: unknown, figure: unknown): string | undefined {
  const figures = /\d(?:[\d,.:]*\d)?/g
  return String(note).match(figures)?.length === 1 ? String(note).replace(figures, () => String(figure)) : undefined
}

function recordFor(note: string): ReturnType<(typeof RECORDS)[number][1]> {
  return RECORDS.find(([wording]) => wording.test(note))?.[1](note)
}

/** A debt or a bill that was put as a note, if all its parts are there. As a note, no figure would count it. */
function asRecord(note: string, scene: Scene, intents: readonly Intent[]): HandOver | undefined {
  const record = readAs(named(intents, recordFor(note)), note, scene)
  return record?.intent !== 'addBill' || (record.slots.amount && record.slots.when) ? record : undefined
}

function readAs(intent: Intent | undefined, text: string, scene: Scene): HandOver | undefined {
  const line = Line.of(text, scene)
  const request = intent && find(intent, line, [{ start: 0, end: line.tokens.length }], scene)
  const [frame] = request && !obstacle(request) ? request.frames : []
  return intent && frame && new HandOver(intent.name, frame.slots)
}

/** A whole message that asks for a note, and does not give it. */
const ASKS_FOR_ONE =
  /^(?:\S+ ){0,5}(?:add|make|take|save|write|leave|create|jot|new)(?: down| me)?(?: an?| another)?(?: quick| new| little)? notes?(?:,? (?:for me|for later|to self|please|pls))*\W*$/i
/** What follows "note" in "just note it, don't pay yet". */
const NOT_TO_PAY =
  /^(?:it|that|this)(?: down)?(?: for now)?,?(?: but| and)? (?:do ?n['’o]?t|no need to|i(?:['’]?ll| will)) (?:pay|send)\b/i

/** What follows "note" in "note that as expected": the kind of record that is wanted, and no note. */
const AS_EXPECTED =
  /^(?:(?:it|that|this) )?(?:down )?as (?:an? )?(?:expected|upcoming|incoming|coming in|lead|maybe)(?: income| money| payment)?(?: please)?$/i

const EXPECTING = ['addLead', 'regularIncome']

/** What became of the request that the owner wants noted and not paid. */
function stateOf({ change }: Scene, intents: readonly Intent[]): string {
  const [intent, isDone] = [named(intents, change?.intent), change?.stage === 'done']
  const how = 'To keep it as a debt, say who is owed what, as in “I owe Sam 60”.'
  if (intent?.kind === 'pay' && change?.stage !== 'asked')
    return isDone ? 'That payment was already ordered.' : `To drop the payment that waits, say “cancel”. ${how}`
  if (![...RECORDING, ...EXPECTING].some((name) => name === intent?.name) || change?.stage === 'asked')
    return `I paid nothing. ${how}`
  return isDone ? 'It is noted already.' : 'It is noted once you tap Confirm on its draft.'
}

function noteIn(said: Said, name: string): string | undefined {
  const [text, start] = [said.text(name), said.range(name)?.start ?? 0]
  // In "a third of it is my office, remember that for taxes", the note is what came before.
  const earlier = Line.written(said.line, { start: 0, end: start }).replace(
    /(?: btw)?[,.;]? *(?:so |please |just )*(?:remember|note|keep in mind)\b.*$/i,
    '',
  )
  const isPurpose =
    start > 0 &&
    /^(?:for|when|in case|next time)\b/i.test(text) &&
    /^that$/.test(said.line.tokens[start - 1]?.word ?? '') &&
    stems(earlier)[1]
  // In "I owe Sam 60, just note it, don't pay yet", what is to be noted came before.
  const pointsBack =
    (/^(?:it|that|this)(?: down)?,/i.test(text) || NOT_TO_PAY.test(text) || AS_EXPECTED.test(text)) && stems(earlier)[1]
  if (pointsBack || (!isPurpose && saysNothing(text)) || (start === 0 && ASKS_FOR_ONE.test(text))) return undefined
  said.unsure ||= Boolean(isPurpose)
  // A question keeps its mark, unless the owner asked for a note in so many words.
  const isAsked = start === 0 && said.line.tokens[said.range(name)?.end ?? 0]?.word === '?' && QUESTION.test(`${text}?`)
  // "And that Raj is vegetarian" goes on from "remember".
  const goesOn = /^(?:and|also)$/.test(said.line.tokens[start - 1]?.word ?? '')
  if (goesOn) return standalone(said, text.replace(/^that /i, ''))
  return standalone(said, isPurpose ? `${earlier} (${text})` : `${text}${isAsked ? '?' : ''}`)
}

/** After "note" as a noun, the words that give a memo: "note should say pizza", "note it as a referral fee". */
const AS_MEMO =
  /^(?:(?:should|must|needs to|can) (?:just )?(?:say|read|be)|says|is|(?:it|that|this) (?:down )?as):? (.+)/i

function memoIn(note: string): string | undefined {
  return AS_MEMO.exec(note)?.[1]?.replace(/^["“](.*)["”]$/, '$1')
}

/** Whether a note may be meant for the request before it, since it follows a bare "note" or points at a draft. */
function mayBeMemo(said: Said, name: string): boolean {
  const { line, scene } = said
  const isBare = line.tokens[(said.range(name)?.start ?? 0) - 1]?.word === 'note'
  const points = scene.change?.stage !== 'done' && /^(?:its?|that|this)\b/.test(said.word(name))
  return Boolean(scene.change) && (isBare || points)
}

/** All the sentences of a note, less those such as "please remember it". */
function wholeNote(said: Said, name: string): string | undefined {
  const each = said.each(name)
  const note = each.flatMap((one) => noteIn(one, name) ?? []).join('. ')
  said.unsure ||= each.some(({ unsure }) => unsure) || Boolean(recordFor(note)) || OWES_THAT.test(note)
  said.unsure ||= AS_MEMO.test(note) || mayBeMemo(said, name)
  // Asked what to note, the owner may go on with what they were telling of: "she wants the arm too, so 135".
  said.unsure ||= Boolean(said.scene.amended) && SUM.test(note)
  const named = note.replace(/^(?:on|about) ([^\s:]+(?: [^\s:]+)??)(?: that|:) /i, '$1: ')
  said.unsure ||= /^(?:on|about) /i.test(note)
  return named || undefined
}

/** The owner's words as they were typed. */
export function verbatim(find: string[] = []): Slot.Slot<string> {
  return Slot.custom({
    schema: f.text(2000),
    read: (said, name) => said.text(name) || undefined,
    find,
    answer: '{@:sentence}',
  })
}

export const preference = define({
  ...changing,
  describe: describedAs('Remember'),
  name: 'preference',
  help: { group: 'About you', label: 'Tell you a preference', say: 'I prefer short answers' },
  examples: examples.preference,
  shownBy: 'recall',
  slots: { said: Slot.required(verbatim(['{@:sentence}']), 'What do you prefer?'), topic: plainly(verbatim()) },
  patterns: [
    '(said: i (prefer|would rather) {topic:words})',
    '(said: i [really] (like|love|hate|dislike|do not like) {topic:name}) {end}',
    '(said: (be|keep (it|things|answers|replies)) (topic: brief|short|concise))',
  ],
  resolve: ({ said, topic = said }) => change('preference', topicOf(topic), { text: said }),
})

export const note = define({
  ...changing,
  describe: describedAs('Remember'),
  name: 'note',
  help: { group: 'About you', label: 'Remember a note', say: 'remember that my rent is due on the 3rd' },
  examples: examples.note,
  shownBy: 'recall',
  slots: {
    note: Slot.required(
      {
        ...verbatim(['{@:sentence}']),
        scattered: true,
        read: wholeNote,
      },
      'What should I remember as a note?',
    ),
    figure: Slot.text(),
  },
  sequels: [
    {
      after: ['note'],
      pattern: '(it is|its|make (it|that)|it should be|i meant) [now|actually] {figure:number} [now|actually]',
      carry: ({ note }, { figure }) => (withFigure(note, figure) ? { note: withFigure(note, figure) } : undefined),
    },
  ],
  patterns: [
    '(add|make|save|leave|put) a note (note: (on|about) {known} (that|:) {sentence})',
    '(remember|note [down|to self]|keep in mind|(make|(unsure: add|save|take)) a note [(unsure: saying)]|(unsure: jot|write) down|do not forget|fyi) [that|:|,] ({note:sentence}|{note:quote})',
    '(unsure: (add|make|take|save|write|leave|create) a [quick|new] note [for me]) {end}',
    '(unsure: (jot|write) (note: (it|that|this) down [,] [but|and] do not (pay|send) [{words}]))',
    '(note: i get paid (in bursts|irregularly|weekly|monthly|every [other] (week|month)))',
    '(unsure: (note: [my] {name} (is|costs) {amount} (a|per|every) (week|month|year)))',
  ],
  redrafts({ note = '', figure }, other) {
    const memo = memoIn(note)
    if (memo && other.slots.memo) return { memo }
    return figure && other.name === 'note' ? { note } : undefined
  },
  // "Note that I owe Bob that" may be meant as a debt.
  needsTap: async ({ text }) => (/\?\s*$/.test(text) && !/\bthat\b/i.test(text)) || /\bowes?\b/i.test(text),
  // More words add to a note that is still a draft.
  follow: (before, said) => ({ note: [before.note, said.note].filter(Boolean).join(', ') || undefined }),
  resolve({ note }, scene, intents): Changes | HandOver {
    if (NOT_TO_PAY.test(note)) throw new Question(stateOf(scene, intents))
    if (AS_EXPECTED.test(note)) {
      if (!EXPECTING.includes(scene.change?.intent ?? ''))
        throw new Question('What do you expect, and when? Say “I might get 800 from Acme on the 23rd”.')
      throw new Question(stateOf(scene, intents))
    }
    if (QUESTION.test(note)) {
      const asksWhatIsLeft = /\b(?:left|remain\w*)\b/i.test(note)
      return (asksWhatIsLeft && readAs(named(intents, 'safeToSpend'), note, scene)) || new HandOver('advice', {})
    }
    const [memo, last] = [memoIn(note), scene.change]
    const who = last && RECORDING.some((name) => name === last.intent) && personIn(last.frames.at(-1)?.slots ?? {})
    if (memo && who) return new HandOver('editDebt', { who, memo })
    if (memo && last && last.intent !== 'note')
      throw new Question('I changed nothing. To give a debt or an entry another note, name it and say what it was for.')
    if (OWES_THAT.test(note)) {
      const amount = /\bowe (?:it|that|\w+ for now)\b/i.test(note) ? scene.change?.frames[0]?.slots.amount : undefined
      return new HandOver('iOwe', { who: lastPerson(scene), amount })
    }
    return asRecord(note, scene, intents) ?? change('note', subjectFor(note, scene), { text: note })
  },
})
