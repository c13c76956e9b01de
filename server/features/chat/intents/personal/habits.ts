import { z } from 'zod'
import * as Kinds from '../../../../../shared/kinds/index.ts'
import type { Trigger } from '../../../../../shared/kinds/personal.ts'
import * as Name from '../../../../../shared/reading/name.ts'
import * as NumberWords from '../../../../../shared/reading/number-words.ts'
import { examples } from '../../../intent/examples/index.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { fitting, stems } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Categories from '../../../ledger/categories.ts'
import { type Changes, change, changing, describedAs } from '../../changes.ts'
import { define } from '../../definition.ts'
import { verbatim } from './sayings.ts'

const OFTEN = '[always|usually|often|really|sometimes|tend to|keep|have a habit of]'
const SPLURGE = `(overspend|overspending|splurge|splurging|impulse buy|impulse-buy|go overboard|go on a (spending|shopping) spree|shop too much
  |(spend|spending|buy|buying) [way|far] (too much|more|a lot|too many)|(blow|blowing|waste|wasting|burn through) [all] [my] (money|cash|pay|paycheck|it))`

/** A habit's detail that runs on into a request or a sum: "on food, so cap it at 100". */
const GOES_ON =
  /\b(?:so|please|can you|could you|help me|stop me|cap|limit|budget|block)\b|\d\d(?! ?(?:am|pm|days|st|nd|rd|th))\b/

const INCOME = /\b(?:paid|pay ?day|paychecks?|income|salary|money (?:comes in|arrives|lands)|a gig)\b/

function daysIn(words: string): number {
  const [, count = '', unit] = /(?:(\S+) )?(day|week|fortnight|month)s? (?:after|following|of)/.exec(words) ?? []
  const times = /^(?:few|couple|of)$/.test(count) ? 3 : Number(NumberWords.parse([count]) ?? count) || 1
  const days = { day: 1, fortnight: 14, month: 30 }[unit ?? ''] ?? 7
  return Math.max(1, Math.min(31, Math.round(times * days)))
}

/** The subject depends on the trigger alone, so a habit told again in other words replaces itself. */
function triggerOf(words: string, buying: boolean): { subject: string; trigger: Trigger } {
  if (INCOME.test(words)) return { subject: 'overspend after income', trigger: { on: 'income', days: daysIn(words) } }
  if (/\b(?:weekend|saturday|sunday)s?\b/.test(words))
    return { subject: 'overspend at weekends', trigger: { on: 'weekend' } }
  if (/\b(?:(?:night|midnight|evening)s?|(?:[1-4]|12) ?am|1[01] ?pm)\b/.test(words))
    return { subject: 'overspend at night', trigger: { on: 'night' } }
  const thing = words.replace(/ (?:when|whenever|if|after|because|while|and|but) .*/, '')
  const [, category] =
    /^(?:money )?(?:on|at) (.{1,80})$/.exec(thing) ?? (buying ? /^(.{1,80})$/.exec(thing) : null) ?? []
  if (category) return { subject: `overspend on ${category}`, trigger: { on: 'category', category } }
  return { subject: `overspend ${words}`.slice(0, 200).trim(), trigger: { on: 'none' } }
}

/** The same for a whole sentence that no pattern read, such as "I always buy takeaway on Fridays". */
function triggerInSentence(sentence: string): { subject: string; trigger: Trigger } {
  const words = Name.key(sentence)
  const timed = triggerOf(words, false)
  if (timed.trigger.on !== 'none') return timed
  const [, named] =
    /\b(?:on|buying|buy|weakness is|resist) (?!\w*days?\b|the \d)([\p{L} ]{1,40})[.!]*$/u.exec(words) ?? []
  const category = Categories.of(words)?.word ?? named
  return category ? triggerOf(category, true) : { subject: words.slice(0, 80), trigger: { on: 'none' } }
}

export const addHabit = define({
  ...changing,
  describe: describedAs('Remember the habit'),
  name: 'addHabit',
  help: { group: 'About you', label: 'Tell you a habit', say: 'I overspend the week after getting paid' },
  examples: examples.addHabit,
  shownBy: 'recall',
  slots: {
    habit: verbatim(['{@:sentence}']),
    detail: Slot.custom({
      schema: z.string(),
      read(said, name) {
        said.unsure ||= GOES_ON.test(said.word(name))
        return said.word(name) || undefined
      },
    }),
    buying: Slot.flag(),
    retire: Slot.flag(),
  },
  patterns: [
    `(habit: i ${OFTEN} ((buying: buy too (much|many))|${SPLURGE}) [{detail:words}])`,
    `(habit: (detail: (after|when|whenever|every time|on|at) {phrase}) [,] i ${OFTEN} ${SPLURGE})`,
    `(habit: (detail: i get paid [{phrase}] [,] (and [then]|then|but) [i] ${OFTEN} ${SPLURGE} [{phrase}]))`,
    // "I am not spending more than 60" sets a budget, so the detail cannot be just any words.
    `(retire: i (no longer|do not|[have] stopped|[have] quit|am not)) ${SPLURGE} [(detail: (on|at|in|when|whenever|after|during|over|every) {phrase}|{topic})] [anymore|any more]`,
    '(retire: forget|drop|retire|remove|delete|i (broke|kicked)) (my|the|that) [{detail:phrase}] habit',
    '(retire: stop nudging me) [about {detail:phrase}]',
  ],
  // Words that say nothing of the owner add to a habit, and are none by themselves.
  follow: (before, said) =>
    before.habit && said.habit && !/\b(?:i|my)\b/i.test(said.habit)
      ? { ...before, habit: `${before.habit}, ${said.habit}` }
      : { ...before, ...said },
  resolve({ habit = '', detail = '', buying = false, retire }, scene): Changes {
    const { subject, trigger } = detail || retire ? triggerOf(detail, buying) : triggerInSentence(habit)
    if (!retire && !habit) throw new Question('What is the habit? Say “I overspend on weekends”, for instance.')
    if (!retire) return change('habit', subject, { text: habit, trigger })
    const all = fitting(scene, ['habit'], '')
    const alike = all.filter(
      ({ value }) => !/none|category/.test(trigger.on) && (value.trigger as Trigger).on === trigger.on,
    )
    const meant = alike[0] ? alike : stems(detail)[0] ? fitting(scene, ['habit'], detail) : all
    if (!meant[0]) throw new Question('I remember no such habit, so there is nothing to retire.')
    if (meant[1]) throw new Question(`Which habit: ${meant.map(({ value }) => `“${value.text}”`).join(' or ')}?`)
    return { changes: meant.map(({ subject }) => Kinds.change('habit', subject, null)) }
  },
})
