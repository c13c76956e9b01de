import * as f from '../../../../../shared/api/fields.ts'
import { examples } from '../../../intent/examples/index.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { terms } from '../../../intent/grammar/terms.ts'
import { HandOver } from '../../../intent/intent.ts'
import * as Slot from '../../../intent/slot.ts'
import { type Changes, change, changing } from '../../changes.ts'
import { define } from '../../definition.ts'
import { plainly } from './plain.ts'
import { verbatim } from './sayings.ts'

const NAMING = `(name (is|'s) [now|actually]|(call|called|calling) me [by my nickname ,]|(am|be) called|(me|addressed|known|name) [to you] as
  |(name|rename me) to|go by [the name of]|(use|make) (the|my) name|nickname [is|,])`
const PLACE = '[(at|in) {topic}]'
const WORK = `((am|,|and) (a|an) (work: [{ordinal} year] [{topic}] {job} ${PLACE})
  |(work: {ordinal} year [{topic}] [{job}] ${PLACE}|[{noun}] (student|freelancer) ${PLACE}|self employed|self-employed|freelance [{topic}]))`
const INCOME = `(income: [my] (money|income|pay) (comes [in]|is|varies) [{sentence}]|[i] get paid {phrase}|(i get|i earn|i make) {amount} {sentence})`

const AFTER_A_NAME =
  /^(?:and|an?|i|is|not|here|from|btw|by|lol|tho|though|thanks|haha|now|please|instead|actually|nice|hi)$/

/** A name as it was typed, with capitals if it had none. With nothing else said either, it is asked for. */
function nameOf(said: Said): string | undefined {
  // A word that the sentence runs on from is no name: "I'm applying for a flat".
  const after = said.line.tokens[said.range('plain')?.end ?? -1]
  const runsOn = after?.type === 'word' && !AFTER_A_NAME.test(after.word) && !/^\p{Lu}/u.test(said.text('plain'))
  const typed = (said.text('name') || (runsOn ? '' : said.text('plain'))).replace(
    / (?:btw|lol|tho|though|thanks|here|haha)$/i,
    '',
  )
  const onName = !said.line.tokens[0] || /name\b|\bcall\w* me\b|\b(?:am|be) called\b/.test(Line.words(said.line))
  if (!typed && onName && !['work', 'home', 'age', 'income'].some((trait) => said.has(trait)))
    throw new Question('What should I call you?')
  if (/\p{Lu}/u.test(typed)) return typed
  return typed.replace(/(?<!\S)\p{Ll}/gu, (letter) => letter.toUpperCase()) || undefined
}

/** The "student" of "my student loan" is not what the owner does. */
function workOf(said: Said, name: string): string | undefined {
  const { start = 0, end = 0 } = said.range(name) ?? {}
  const describes = said.line.tokens[start - 1]?.word === 'my' && terms.thing?.(said.line, end)[0]
  return describes ? undefined : said.text(name) || undefined
}

export const aboutMe = define({
  ...changing,
  name: 'aboutMe',
  help: { group: 'About you', label: 'Tell you about me', say: 'my name is Sam' },
  examples: examples.aboutMe,
  shownBy: 'recall',
  slots: {
    income: verbatim([INCOME]),
    work: plainly({
      ...verbatim([
        WORK,
        'i (work: (work [part time|full time|part-time|full-time] (as|at|for|in)|study|teach|run) {phrase})',
        'i (work: (do|make|write) {topic}) (for a living|on the side)',
      ]),
      read: workOf,
    }),
    home: plainly(verbatim(['((live|living|based|studying) in|(moved|moving) to) {@:topic}'])),
    age: verbatim(['{@:count} years old', 'i am {@:count} (and|,|{end})']),
    name: plainly(
      Slot.custom({
        schema: f.line(80),
        read: nameOf,
        // In "my name's not John, it's Jon" the name is the last one.
        find: [
          ', (it is|i am) {name} {end}',
          `${NAMING} {name}`,
          '{plain:word} (is my name|here)',
          '(i am|it is|this is|use) ({plain:word}|{plain:known})',
        ],
        answer: '{name}',
      }),
    ),
    /** What is about the owner, and is none of those, is kept as a note. */
    whole: Slot.custom({ schema: f.text(2000), read: ({ line }) => line.text.trim() || undefined }),
  },
  patterns: [
    '(my name is|call me|i go by|i (prefer|like) to be called) {name} [btw|by the way]',
    // A capital letter does not tell "I'm Ada" from "I'm Hungry".
    '(unsure: i am) {name:proper}',
    'i am (a|an) (work: [{kind:name}] {job} [(at|in) {phrase}]) [(based|living) in {home:phrase}]|i work as (a|an) {work:phrase}',
    'my job is {work:phrase}',
    'i (work: (work (at|for|in)|study) {phrase}|freelance)',
    'i (live|am based) in {home:phrase}',
    'i am {age:count} years old',
  ],
  continuations: [
    `(unsure: (a|an) (work: [{topic}] {job})|${WORK}|${INCOME}|(income: {amount} (a|an|per) (hour|day) [, {sentence}]))`,
  ],
  /** Without capitals, a second word may be chatter and no part of the name. */
  needsTap: async ({ text }, { changes }) =>
    changes.some(({ subject, value }) => {
      const name = String(value?.text)
      return subject === 'name' && name.includes(' ') && !text.includes(name)
    }),
  resolve({ whole, ...traits }): Changes | HandOver {
    const changes = Object.entries(traits)
      .reverse()
      .flatMap(([trait, text]) => (text ? change('identity', trait, { text }).changes : []))
    if (changes[0]) return { changes }
    // What ends in a question wants an answer, and is nothing to keep.
    return whole?.endsWith('?') ? new HandOver('remark', {}) : new HandOver('note', { note: whole })
  },
})
