import { z } from 'zod'
import * as Kinds from '../../../../../shared/kinds/index.ts'
import { unusedSubject } from '../../../../../shared/kinds/subject.ts'
import * as Money from '../../../../../shared/money.ts'
import * as Name from '../../../../../shared/reading/name.ts'
import { changeIn } from '../../../../memory/change.ts'
import { examples } from '../../../intent/examples/index.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { Said } from '../../../intent/grammar/said.ts'
import { HandOver } from '../../../intent/intent.ts'
import { fitting, theOne } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import { type Changes, change, changing, describedAs } from '../../changes.ts'
import { define } from '../../definition.ts'
import * as Drafts from '../../drafts.ts'
import { deadline } from './deadline.ts'

const LEAD = `(gig|job|scholarship|bursary|grant|bounty|hackathon|contract|internship|commission|competition|contest|fellowship|prize
  |project|bonus|refund|work|client|lead)`
const NAMED = `(lead: [{topic}] ${LEAD} [(with|at|from) [a|the] ({topic}|{known})])`
const WORTH = '[[,] [worth|for|paying|(that|which|it) pays] [about|around|maybe] {amount}]'
const DUE = '[[,] (due|by|deadline [is|:]|with a deadline of|closing|(that|which|it) (closes|is due)) [on|by] {date}]'
const WHEN = '[(this|(next: next)) (ending: week|month|year)|[on|for|in] {date}]'
const THE_LEAD = '[the|my|that] {lead}'

/** In "they called today", the day is when the owner heard of it, and no deadline. */
const closing: typeof deadline = {
  ...deadline,
  scattered: true,
  read(said, name) {
    const { line, captures, scene } = said
    const isHeard = (one: Said): boolean =>
      !/^(?:by|due|before|closes|closing|deadline|is)$/.test(
        line.tokens[(one.range(name)?.start ?? 0) - 1]?.word ?? '',
      ) && (one.moment(name, 'ahead')?.date?.toString() ?? '') <= said.today.toString()
    const heard = said.each(name).flatMap((one) => (isHeard(one) ? one.range(name) : []))
    return deadline.read(
      new Said(
        line,
        captures.filter((capture) => !heard.includes(capture)),
        scene,
      ),
      name,
    )
  },
}

export const addLead = define({
  ...changing,
  describe: describedAs('Track the lead'),
  name: 'addLead',
  help: { group: 'About you', label: 'Track a lead', say: 'there’s a $500 scholarship due April 3' },
  examples: examples.addLead,
  shownBy: 'recall',
  slots: {
    date: closing,
    existing: Slot.flag(),
    amount: Slot.amount({ find: ['{@:money}', '{@:figure}', '{@:number}'] }),
    lead: Slot.text([
      'lead (:|on) {@:phrase}',
      `(@: [{noun}] ${LEAD} [(with|at|from|for) {known}])`,
      '(want|wants|need|needs|(quote|price|estimate|proposal) (for|on)) [a|an|some] [new] {@:noun}',
      '(a|an|the|my|some) {@:noun}',
      '{@:known}|{@:proper}',
    ]),
    client: Slot.text([
      '(with|from|at|to) ({@:known}|{@:proper})',
      '({@:known}|{@:proper}) (might|may|could|(is|are) interested)',
    ]),
  },
  sequels: [
    {
      after: ['addLead'],
      pattern: '(one|lead) (,|:) {lead:name} [,] [worth] [about|around|maybe] {amount} [[,] (but|if) {words}]',
      carry: () => ({}),
    },
  ],
  patterns: [
    `(there is|i (have|[have] got|landed|found)) (a|an) [{amount}] ${NAMED} [coming up|lined up] ${WHEN} ${WORTH} ${DUE} ${WORTH}`,
    `(i (applied (for|to)|am applying (for|to)|heard about|(might|may) (get|have|land))|track|(unsure: (might|may|could) (get|have|land))) (a|an|the) [{amount}] ${NAMED} ${WHEN} ${WORTH} ${DUE} ${WORTH}`,
    `[(add|new) [a]] lead : {lead:phrase} ${WORTH} ${DUE}`,
    `(existing: [the|my] ${NAMED}) (['s] deadline (is|moved to)|is due|closes) [on|by] {date}`,
    `(existing: [the|my] ${NAMED}) (pays|is worth) {amount} ${DUE}`,
  ],
  follow: (before, said) => ({ ...before, ...said, lead: before.lead ?? said.lead }),
  correct: (_, wanted) => new HandOver('addLead', wanted),
  resolve({ amount, date, existing, client, lead: work }, scene): Changes {
    const lead =
      work && client && !work.includes(client)
        ? `${work} for ${client}`
        : (work ?? client ?? (amount && 'Expected income'))
    if (!lead)
      throw new Question('What might come in, and how much? Say “I might get a 400 gig next week”, for instance.')
    // "The gig" may be the logo gig, but "a gig" is a new one.
    const [known, another] = fitting(scene, ['lead'], lead).filter(
      ({ value }) => existing || Name.key(String(value.name)) === Name.key(lead),
    )
    const old = another ? undefined : (known?.value as Kinds.Value<'lead'> | undefined)
    const value = { name: old?.name ?? lead, amount: amount ?? old?.amount, deadline: date ?? old?.deadline }
    const leads = scene.memories.filter(({ kind }) => kind === 'lead')
    return change('lead', known && old ? known.subject : unusedSubject(lead, leads), value)
  },
})

const LOST = `not|never|no|lost|fell through|off|dead|cancelled|canceled|rejected|turned [me|us|it] down|someone else|went (with|elsewhere)|passed|ghosted`
const WON = 'got|won|landed|came through|accepted|signed|paid'

export const closeLead = define({
  kind: 'change',
  name: 'closeLead',
  help: { group: 'About you', label: 'Close a lead', say: 'the logo gig fell through' },
  examples: examples.closeLead,
  shownBy: 'recall',
  slots: {
    amount: Slot.amount({ find: ['{@:number}'] }),
    lead: Slot.text(['{@:lead}', `(@: ${LEAD})`]),
    won: Slot.custom({
      schema: z.boolean(),
      read: (said) => (said.has('lost') ? false : said.has('won') || undefined),
      find: [`(lost: ${LOST})`, `(won: ${WON})`],
    }),
  },
  patterns: [
    `(${THE_LEAD}|[the|my] ${NAMED}) (lost: fell through|is (off|over|done))|(lost: i did not get) (${THE_LEAD}|the ${NAMED})`,
    `((i|we) [just|finally] (won: got|won|landed) ${THE_LEAD}|${THE_LEAD} [just|finally] (won: came through)) [[,|!] [it is|it was|for] {amount}]`,
  ],
  resolve({ lead = '', amount, won }, scene) {
    const none = `I remember no such lead.${won ? ' Once the money is in, say “got 500 from the scholarship”, for instance.' : ''}`
    const { subject, value } = theOne(scene, ['lead'], lead.replace(/^lead$/i, ''), none)
    const { name, amount: expected } = value as Kinds.Value<'lead'>
    return { ...change('lead', subject, null), name, won, amount: amount ?? expected }
  },
  describe: (_, { name, won }) => ({ summary: `Close the lead “${name}”${won ? ', which you got' : ''}?` }),
  // Winning a lead is not the same as being paid, so the income is only offered.
  act: (turn, { changes, name, won, amount }) =>
    turn.once(async (tx) => {
      await changeIn(turn.context, tx, changes.map(Kinds.parse), { via: 'chat', words: turn.text })
      const closed = `I closed the lead “${name}”.`
      if (!won) return { reply: closed }
      if (!amount)
        return { reply: `Congratulations! ${closed} Once the money is in, tell me how much, and I’ll record it.` }
      const intent = {
        intent: 'recordIncome',
        kind: 'record',
        certainty: 'guess',
        args: { type: 'income', amount, note: name },
      }
      const card = { summary: `Record ${Money.usdc(amount)} received (${name}) in your ledger?` }
      const draft = await Drafts.make(tx, `income:${turn.key}`, { intent, card, text: turn.text, names: [] })
      return { reply: `Congratulations! ${closed} If the money is in, shall I record it?`, drafts: [draft] }
    }),
})
