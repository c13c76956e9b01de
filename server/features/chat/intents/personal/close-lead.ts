import { z } from 'zod'
import * as Kinds from '../../../../../shared/kinds/index.ts'
import * as Money from '../../../../../shared/money.ts'
import { list } from '../../../../../shared/words.ts'
import { changeIn } from '../../../../memory/change.ts'
import { examples } from '../../../intent/examples/index.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { HandOver } from '../../../intent/intent.ts'
import { fitting, theOne } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import { change } from '../../changes.ts'
import { define } from '../../definition.ts'
import * as Drafts from '../../drafts.ts'
import { MAX_LISTED } from './goal-words.ts'
import { LEAD, leadMeant, NAMED, strangerIn } from './lead-slots.ts'

const THE_LEAD = '[the|my|that] {lead}'
const LOST = `not|never|no|lost|fell through|off|dead|cancelled|canceled|rejected|turned [me|us|it] down|someone else|went (with|elsewhere)|passed|ghosted|gone with|pulled out|cheaper|drop|remove|delete|forget|scrap|close|kill|take (it|that) off`
const WON =
  'got|won|landed|came through|accepted|signed|paid|said yes|confirmed|going ahead|approved|is on|booked|a go|commissioned|hired'

export const closeLead = define({
  kind: 'change',
  name: 'closeLead',
  help: { group: 'About you', label: 'Close a lead', say: 'the logo gig fell through' },
  examples: examples.closeLead,
  shownBy: 'recall',
  slots: {
    amount: Slot.amount({ find: ['{@:number}'] }),
    lead: {
      ...Slot.text([
        '{@:lead}',
        `(vague: (@: ${LEAD}))`,
        '{start} [the] ({@:known}|{@:noun}) (is|said|fell|went|passed|ghosted|turned)',
      ]),
      read: (said, name) =>
        said.has(name) && !said.has('vague') ? said.thing(name) : (strangerIn(said) ?? said.thing(name)),
    } satisfies Slot.Slot<string>,
    undecided: Slot.flag(
      'yet|still (waiting|deciding|thinking)|not (heard|confirmed|signed|replied|decided)|no (word|news|answer|reply)',
    ),
    won: Slot.custom({
      schema: z.boolean(),
      read: (said) => (said.has('lost') ? false : said.has('won') || undefined),
      find: [`(lost: ${LOST})`, `(won: ${WON})`],
    }),
  },
  sequels: [
    {
      after: ['addLead'],
      pattern:
        '[i] (lost: did not get|lost) (it|that)|(they|{person}) [have|has] [just] ((won: said yes|signed|accepted|confirmed)|(lost: said no|passed))',
      carry: () => ({}),
    },
  ],
  patterns: [
    `(${THE_LEAD}|[the|my] ${NAMED}) (lost: fell through|is (off|over|done))|(lost: i did not get) (${THE_LEAD}|the ${NAMED})`,
    `(unsure: ${THE_LEAD}) (lost: went (with (someone|somebody|another) [{word}|else]|elsewhere|quiet|silent|cold)|passed|said no|(pulled|backed) out|fell through|ghosted [me|us]|cancelled|canceled|is (off|dead)|never (replied|got back [to me])) (,|.|[,] so) (drop|remove|delete|forget|scrap|cancel) (it|that [one]|them)`,
    `((i|we) [just|finally] (won: got|won|landed) ${THE_LEAD}|${THE_LEAD} [just|finally] (won: came through)) [[,|!] [it is|it was|for] {amount}]`,
  ],
  resolve({ lead = '', amount, won, undecided }, scene) {
    const open = fitting(scene, ['lead'], '').map(({ value }) => `“${value.name}”`)
    const none = `I remember no such lead.${open[0] ? ` You have ${list(open.slice(0, MAX_LISTED))}.` : ''}${won ? ' Once the money is in, say “got 500 from the scholarship”, for instance.' : ''}`
    const words = lead.replace(
      /^(?:lead|gig|job|project|client|work|contract|buyer|customer|company|recruiter|guy|deal|sale)$/i,
      (kind) => (fitting(scene, ['lead'], kind)[0] ? kind : ''),
    )
    const { subject, value, draft } = leadMeant(scene, words) ?? theOne(scene, ['lead'], words, none)
    const { name, amount: expected } = value as Kinds.Value<'lead'>
    if (undecided) throw new Question(`Then “${name}” stays open. I count none of it as yours until it is paid.`)
    if (won === undefined && draft === 'new' && amount)
      return new HandOver('addLead', { lead: name, existing: true, amount })
    // Closing a lead that is only a draft takes no tap, so it must be plain that it is lost.
    if (won === undefined && draft === 'new') throw new Question(`Did you get “${name}”, or has it fallen through?`)
    if (won && draft === 'new')
      throw new Question(
        `Congratulations! “${name}” is still only a draft, so there is no lead to close. Say “invoice them” when you want to bill it.`,
      )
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
