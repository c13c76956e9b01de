import * as f from '../../../../shared/api/fields.ts'
import * as Kinds from '../../../../shared/kinds/index.ts'
import * as Name from '../../../../shared/reading/name.ts'
import { examples } from '../../intent/examples/index.ts'
import { Question } from '../../intent/grammar/question.ts'
import { HandOver } from '../../intent/intent.ts'
import { nameOf } from '../../intent/party.ts'
import { theOne } from '../../intent/remembered.ts'
import * as Slot from '../../intent/slot.ts'
import { type Changes, change, changing, describedAs } from '../changes.ts'
import { define } from '../definition.ts'
import { isThatGoal } from './personal/goals.ts'

export const rename = define({
  ...changing,
  describe: describedAs('Rename'),
  name: 'rename',
  help: { group: 'Payees', label: 'Rename a contact or a goal', say: 'rename Alice to Ali' },
  examples: examples.rename,
  slots: {
    name: Slot.required(
      Slot.custom({
        schema: f.line(80),
        read: (said, name) => said.text(name).replace(/ (?:instead|please|pls|actually)$/i, '') || undefined,
        find: [
          '(to|as|into) [just] (@: [new|my] {name}) [from now on]',
          '(call|name|rename) (it|him|her|them|(that|this) goal) [just] (@: [new|my] {name})',
          '(called|named|should [really] (be|say|read)|is now|spelled|spelt|goes by|under|prefers|make (it|him|her)) {@:name}',
          '(doing|going to) {@:name} instead',
          '(call|name) ({payee:known}|{goal}) {@:name}',
        ],
        answer: '[to|as] {@:name}',
      }),
      'What should the new name be?',
    ),
    goal: Slot.text(['{@:goal}']),
    bill: Slot.text(['{@:bill}']),
    payee: Slot.payee(['{@:known}', '{@:person}']),
    isGoal: Slot.flag('goal|fund|pot'),
    /** The goal's old name, once `goal` holds the new one. */
    former: Slot.text(),
  },
  sequels: [
    {
      after: ['addContact'],
      pattern: "((his|her|their|the) name (is|'s)|(he|she) is called|it is (spelled|spelt)) [actually] {name}",
      carry: ({ name, address }) => (name && address ? { payee: { ...address, name } } : undefined),
    },
  ],
  patterns: ['(unsure: rename) [the|my] [contact|goal] ({payee:known}|{goal} [goal]) (to|as) {name}'],
  shownBy: 'recall',
  revises: ({ name }) => name === 'addContact',
  redrafts({ name, goal, bill, payee }, other, slots) {
    if (other.name === 'addContact' && name && payee && nameOf(payee) === slots.name) return { name }
    if (payee || !name) return undefined
    if (other.name === 'setGoal' && !bill && isThatGoal(goal, slots) && !slots.known) return { goal: name }
    return other.name === 'addBill' && !goal && (!bill || bill === slots.name) ? { name } : undefined
  },
  resolve({ name, goal, bill, payee, isGoal, former }, scene, intents): Changes | HandOver {
    if (bill && !goal && !payee) {
      const { subject, value } = theOne(scene, ['bill'], bill, 'I know of no such bill.')
      return change('bill', subject, { ...(value as Kinds.Value<'bill'>), name })
    }
    // After an entry, "it" is no contact, though the entry may have named one.
    const isEntry = intents.some(({ name, kind }) => name === scene.last?.intent && /^(?:record|correct)$/.test(kind))
    const party = payee ?? (goal || isGoal || isEntry ? undefined : scene.lastParty)
    if (party && 'name' in party && party.name) {
      const old = scene.memories.find(
        ({ kind, subject }) => kind === 'contact' && subject === Name.key(party.name ?? ''),
      )
      const taken = scene.memories.find(({ kind, subject }) => kind === 'contact' && subject === Name.key(name))
      if (taken && taken !== old && taken.value.address !== party.address)
        throw new Question(`Another contact is already called “${name}”. What should the new name be?`)
      const saved = change('contact', name, { ...old?.value, name, address: party.address }).changes
      const same = Name.key(name) === Name.key(party.name)
      return { changes: same ? saved : [...saved, Kinds.change('contact', party.name, null)], together: true }
    }
    const which = 'Which contact or goal? Say “rename Alice to Ali”, for instance.'
    if (!goal && !isGoal) throw new Question(which)
    const { subject, value } = theOne(scene, ['goal'], former ?? goal ?? '', which)
    // The conversation goes on about `goal`, and under the old name "make it 1000" would start a second goal.
    if (goal !== name) return new HandOver('rename', { name, goal: name, former: value.name })
    return change('goal', subject, { ...(value as Kinds.Value<'goal'>), name })
  },
})
