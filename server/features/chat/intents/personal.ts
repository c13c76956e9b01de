import * as f from '../../../../shared/api/fields.ts'
import type { Value } from '../../../../shared/kinds/index.ts'
import * as Name from '../../../../shared/reading/name.ts'
import { examples } from '../../intent/examples/index.ts'
import { Question } from '../../intent/grammar/question.ts'
import { fitting, stems, theOne } from '../../intent/remembered.ts'
import * as Slot from '../../intent/slot.ts'
import { type Changes, change, changing, PERSONAL } from '../changes.ts'
import { define } from '../definition.ts'
import { REMOVE } from './phrases.ts'

const LEAD =
  '(gig|job|scholarship|grant|bounty|hackathon|contract|internship|commission|competition|contest|fellowship|prize|lead)'
const NAMED = `(lead: [{phrase}] ${LEAD} [(with|at|from) {phrase}])`
const WORTH = '[[,] [worth|for|paying|(that|which|it) pays] {amount}]'
const DUE = '[[,] (due|by|deadline [is|:]|with a deadline of|closing|(that|which|it) (closes|is due)) [on|by] {date}]'

/** What a saying is about: "my rent is due on the 3rd" is about the rent, and replaces what was said of it before. */
function topicOf(text: string): string {
  const [, topic] = /^(?:my|our|the) (.{1,60}?) (?:is|are) /i.exec(text) ?? []
  return (stems(topic ?? text).join(' ') || Name.key(text)).slice(0, 80)
}

/** The owner's words as they were typed. */
function words(find: string[] = []): Slot.Slot<string> {
  return Slot.custom({
    schema: f.text(2000),
    read: (said, name) => said.text(name) || undefined,
    find,
    answer: '{@:sentence}',
  })
}

export const aboutMe = define({
  ...changing,
  name: 'aboutMe',
  help: { group: 'About you', label: 'Tell you about me', say: 'my name is Sam' },
  examples: examples.aboutMe,
  slots: { name: words(['{@:proper}']), work: words(), home: words(), age: words() },
  patterns: [
    '(my name is|call me|i go by|i (prefer|like) to be called) {name}',
    // A capital letter does not tell "I'm Ada" from "I'm Hungry".
    '(unsure: i am) {name:proper}',
    'i am (a|an) (work: [{field:name}] {job} [(at|in) {phrase}])|i work as (a|an) {work:phrase}',
    'my job is {work:phrase}',
    'i (work: (work (at|for|in)|study) {phrase}|freelance)',
    'i (live|am based) in {home:phrase}',
    'i am {age:count} years old',
  ],
  resolve(traits): Changes {
    const changes = Object.entries(traits).flatMap(([name, text]) =>
      text ? change('identity', name, { text }).changes : [],
    )
    if (!changes[0]) throw new Question('What should I call you? Say “call me Sam”.')
    return { changes }
  },
})

export const addLead = define({
  ...changing,
  name: 'addLead',
  help: { group: 'About you', label: 'Track a lead', say: 'there’s a $500 scholarship due April 3' },
  examples: examples.addLead,
  slots: {
    date: Slot.date('ahead'),
    amount: Slot.amount(),
    lead: Slot.required(Slot.text([`(@: [{noun}] ${LEAD})`]), 'What is the lead called?'),
  },
  patterns: [
    `(there is|i (have|[have] got|landed|found|applied (for|to)|am applying (for|to)|heard about|might (get|have|land)|may (get|have))|track) (a|an|the) [{amount}] ${NAMED} [coming up|lined up] [[on|for] {date}] ${WORTH} ${DUE} ${WORTH}`,
    `[(add|new) [a]] lead : {lead:phrase} ${WORTH} ${DUE}`,
    `[the|my] ${NAMED} (['s] deadline (is|moved to)|is due|closes) [on|by] {date}`,
    `[the|my] ${NAMED} (pays|is worth) {amount} ${DUE}`,
  ],
  resolve({ lead, amount, date }, scene): Changes {
    const [known, another] = fitting(scene, ['lead'], lead)
    const old = another ? undefined : (known?.value as Value<'lead'> | undefined)
    const value = { name: old?.name ?? lead, amount: amount ?? old?.amount, deadline: date ?? old?.deadline }
    return change('lead', known && old ? known.subject : lead, value)
  },
})

export const closeLead = define({
  ...changing,
  name: 'closeLead',
  help: { group: 'About you', label: 'Close a lead', say: 'the logo gig fell through' },
  examples: examples.closeLead,
  slots: { lead: Slot.text([`(@: ${LEAD})`]) },
  patterns: [`[the|my] ${NAMED} (fell through|is (off|over|done))|i did not get the ${NAMED}`],
  resolve: ({ lead = '' }, scene) =>
    change('lead', theOne(scene, ['lead'], lead, 'I remember no such lead.').subject, null),
})

export const preference = define({
  ...changing,
  name: 'preference',
  help: { group: 'About you', label: 'Tell you a preference', say: 'I prefer short answers' },
  examples: examples.preference,
  slots: { said: Slot.required(words(['{@:sentence}']), 'What do you prefer?'), topic: words() },
  patterns: [
    '(said: i (prefer|would rather) {topic:words})',
    '(said: i [really] (like|love|hate|dislike|do not like) {topic:name})',
    '(said: (be|keep (it|things|answers|replies)) (topic: brief|short|concise))',
  ],
  resolve: ({ said, topic = said }) => change('preference', topicOf(topic), { text: said }),
})

export const note = define({
  ...changing,
  name: 'note',
  help: { group: 'About you', label: 'Remember a note', say: 'remember that my rent is due on the 3rd' },
  examples: examples.note,
  slots: { note: Slot.required(words(['{@:sentence}']), 'What should I remember?') },
  patterns: [
    '(remember|note [down]|keep in mind|make a note|do not forget|fyi) [that|:|,] ({note:sentence}|{note:quote})',
    '(note: i get paid (in bursts|irregularly|weekly|monthly|every [other] (week|month)))',
    '(unsure: (note: [my] {name} (is|costs) {amount} (a|per|every) (week|month|year)))',
  ],
  resolve: ({ note }) => change('note', topicOf(note), { text: note }),
})

export const forget = define({
  ...changing,
  name: 'forget',
  help: { group: 'About you', label: 'Forget something', say: 'forget what I said about rent' },
  examples: examples.forget,
  slots: { about: Slot.text(['{@:noun}']) },
  patterns: [
    `(forget|(unsure: ${REMOVE})) [about|that|what i (said|told you) about|[the|my] note (about|on)] {about:words}`,
  ],
  resolve({ about = '' }, scene): Changes {
    const wanted = about.replace(/\b(?:lead|note|preference)$/i, '')
    if (!stems(wanted)[0]) throw new Question('What should I forget? Name it, or say “forget everything”.')
    const { kind, subject } = theOne(scene, PERSONAL, wanted, `I remember nothing about “${about}”.`)
    return { changes: [{ kind, subject, value: null }] }
  },
})
