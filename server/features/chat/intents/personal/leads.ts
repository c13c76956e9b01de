import { z } from 'zod'
import * as f from '../../../../../shared/api/fields.ts'
import * as Kinds from '../../../../../shared/kinds/index.ts'
import { unusedSubject } from '../../../../../shared/kinds/subject.ts'
import * as Money from '../../../../../shared/money.ts'
import * as Name from '../../../../../shared/reading/name.ts'
import { list } from '../../../../../shared/words.ts'
import { changeIn } from '../../../../memory/change.ts'
import { examples } from '../../../intent/examples/index.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { HandOver } from '../../../intent/intent.ts'
import { lastPerson } from '../../../intent/people.ts'
import { fitting, theOne } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import { type Changes, change, changing, describedAs } from '../../changes.ts'
import { define } from '../../definition.ts'
import * as Drafts from '../../drafts.ts'
import { rhythm } from '../coming/standing.ts'
import { Fraction, fractionIn, partOf, partPattern } from '../debts/sums.ts'
import { MAX_LISTED } from './goal-words.ts'
import { clientIn, closing, isWithin, LEAD, leadMeant, NAMED, strangerIn, worth } from './lead-slots.ts'
import { plainly } from './plain.ts'

const CLIENT = '[mr|mrs|ms] ({@:known}|{@:proper}|{@:noun})'
const DEPOSIT = '[as|of it] [a] (deposit|upfront|up front|in advance|down)'
const WORTH = '[[,] [worth|for|paying|(that|which|it) pays] [about|around|maybe] {amount}]'
const DUE = '[[,] (due|by|deadline [is|:]|with a deadline of|closing|(that|which|it) (closes|is due)) [on|by] {date}]'
const WHEN = '[(this|(next: next)) (ending: week|month|year)|[on|for|in] {date}]'
const ODDS =
  '{percent} (chance|likely|sure|odds)|(say|like|maybe|about) {percent} {end}|50/50|50 / 50|50-50|fifty fifty|fifty-fifty|60/40|70/30|80/20'
const THE_LEAD = '[the|my|that] {lead}'

const OWED =
  /\b(?:(?:(?:estimated|quarterly|income) )?(?:tax(?:es)?|tuition|rent|insurance)\b(?=.*\bdue\b)|\p{L}{3,}(?<!\b(?:can|will|could|might|would|the)) bill\b)/iu
const COMES = /\b(?:refund|rebate|return|back|gig|job|client|scholarship|grant|pays?|quote\w*|wants?)\b/i

export const addLead = define({
  ...changing,
  describe: describedAs('Track the lead'),
  name: 'addLead',
  help: { group: 'About you', label: 'Track a lead', say: 'there’s a $500 scholarship due April 3' },
  examples: examples.addLead,
  shownBy: 'recall',
  slots: {
    odds: Slot.flag(ODDS),
    /** The "two" of "two in the pipeline" is no sum. */
    counted: Slot.flag('(two|three|four|2|3|4) (in the|leads|more|new|things|gigs|jobs|maybes)'),
    due: closing,
    repeats: {
      ...rhythm,
      find: [
        '(a|per|each|every|/) ((every_week: week|wk)|(every_month: month|mo))|(every_month: monthly)|(every_week: weekly)',
      ],
    },
    existing: Slot.flag(),
    /** With nothing still ahead, "I got a 300 bonus" may be paid already. "I got a job" is won, and is kept as said. */
    got: Slot.custom({
      schema: z.string(),
      read(said, name) {
        const isWork = said.has('amount') && /\b(?:gig|contract|project|client|retainer)\b/.test(said.word('lead'))
        const isNews = said.has(name) && !isWork && !['ahead', 'date', 'ending'].some((part) => said.has(part))
        said.unsure ||= isNews
        return isNews && /\bjob\b/.test(said.word('lead')) ? said.line.text : undefined
      },
    }),
    theirs: Slot.flag('they|them|their|{person}'),
    followUp: Slot.flag(
      '[a|the] (follow up|follow-up|followup|chase|check in)|(to|should|must|will|{start}) (call|text|email|ping)|(send|write|finish) [them|him|her] (a|the) (proposal|pitch)',
    ),
    upfront: Slot.custom({ schema: Fraction, read: fractionIn, find: [`${partPattern('upfront')} ${DEPOSIT}`] }),
    deposit: Slot.amount({ find: [`{@:amount} ${DEPOSIT}`, 'deposit (of|is) {@:amount}'] }),
    client: Slot.custom({
      schema: f.text(500),
      identifies: true,
      read: clientIn,
      find: [
        '(@: {proper}) from {proper}',
        `([(a|an) {word}] (called|named)|name (is|'s)|another [one] [,|:]|client [,|:|!|is]|quoted|lead [:|on|for]) ${CLIENT}`,
        '(with|from|at|to|for) ({@:known}|(@: {proper} [and {proper}]))',
        `${CLIENT} [,] (might|may|could|(is|are) interested|mentioned|wants|asked|needs|offered|emailed|reached out|came back|one)`,
        '(with|from|talking to|spoke to|(quote|proposal|estimate) to) {@:noun}',
        '{@:known}',
        '{@:proper}',
      ],
    }),
    amount: worth,
    lead: plainly(
      Slot.text([
        'lead (:|on) {@:phrase}',
        '({start}|the) (existing: {@:lead})',
        `(@: [{noun}] ${LEAD})`,
        '(want|wants|need|needs|(quote|price|estimate|proposal) (for|on)|to (do|build|make|design|write)) [a|an|some|their|{count}] [new] ({@:noun}|{@:thing})',
        '(a|an|the|my|some|for) {@:noun}',
        '{@:lead}',
      ]),
    ),
    /** The sum of a second lead in the same message. */
    second: Slot.text([
      '(and|plus|also|;) [a|an|the|another] ({known}|{name}) [{word}] [{word}] [for|at|,] [about|around|maybe] {@:number}',
    ]),
    /** What is to be paid, and no lead at all. */
    bill: Slot.custom({
      schema: z.string(),
      read: ({ line }) => (COMES.test(line.text) ? undefined : OWED.exec(line.text)?.[0]),
    }),
  },
  sequels: [
    {
      after: ['addLead'],
      pattern: '([the] (client|company) is|they are) (called|named) {client:name}',
      carry: () => ({}),
    },
    {
      after: ['addLead', 'recall'],
      pattern: `(theirs: they|{person}) [have|has] (dropped|raised|cut|lowered|upped|came back|countered|offered|agreed) [the (budget|fee|offer|rate)|it] [to|with|at|on|and said] {amount} [[,] update it]`,
      carry: ({ lead, client, kinds }) => (lead || client || String(kinds) === 'lead' ? {} : undefined),
    },
    {
      after: ['addLead'],
      pattern: '(one|lead) (,|:) {lead:name} [,] [worth] [about|around|maybe] {amount} [[,] (but|if) {words}]',
      carry: () => ({}),
    },
  ],
  patterns: [
    `(there is|i have|(got: i ([have] got|landed|found))) (a|an) [{amount}] ${NAMED} [(ahead: coming up|lined up)] ${WHEN} ${WORTH} ${DUE} ${WORTH}`,
    `(i (applied (for|to)|am applying (for|to)|heard about|(might|may) (get|have|land))|track|(unsure: (might|may|could) (get|have|land))) (a|an|the) [{amount}] ${NAMED} ${WHEN} ${WORTH} ${DUE} ${WORTH}`,
    `[(add|new) [a]] lead : {lead:phrase} ${WORTH} ${DUE}`,
    `(existing: [the|my] ${NAMED}) (['s] deadline (is|moved to)|is due|closes) [on|by] {date}`,
    `(existing: [the|my] ${NAMED}) (pays|is worth) {amount} ${DUE}`,
  ],
  follow: (before, said) =>
    (said.existing && !isWithin(said.lead, [before.lead, before.client])) ||
    (said.amount && said.client && before.client && !isWithin(said.client, [before.lead, before.client]))
      ? said
      : { ...before, ...said, lead: before.lead ?? said.lead, odds: said.odds, second: said.second },
  correct: (_, wanted) => new HandOver('addLead', wanted),
  // "They came back with 1800" is news of the lead that is still a draft.
  redrafts(own, other, { lead, client }) {
    if (other.name === 'addLead' && !client && Object.keys(own).join() === 'client') return own
    if (other.name !== 'addLead' || !isWithin(own.client, [lead, client])) return undefined
    const isThat = isWithin(own.lead, [lead, client]) || (own.theirs && !own.client)
    return isThat ? { ...own, lead: lead ?? own.lead, client } : undefined
  },
  resolve(
    {
      amount,
      due: date,
      existing,
      theirs,
      followUp,
      deposit,
      upfront,
      client,
      lead: said,
      bill,
      odds,
      repeats,
      second,
      got,
    },
    scene,
  ): Changes | HandOver {
    if (got && !amount) return new HandOver('note', { note: got })
    if (bill && amount && !client && isWithin(said, [bill]))
      return new HandOver('addBill', { name: bill, amount, ...(date && { when: { date }, dated: true }) })
    const work =
      client && isWithin(said, [client, 'client lead'])
        ? undefined
        : said?.replace(/^(?:potential|possible|likely) /i, '')
    const isNews =
      !work &&
      (client || theirs || followUp || (odds && !amount) || (!amount !== !date && scene.change?.intent === 'addLead'))
    const lead =
      work && client && !work.includes(client)
        ? `${work} for ${client}`
        : (work ?? client ?? (amount && 'Expected income'))
    // "The gig" may be the logo gig, but "a gig" is a new one.
    const [fit, another] = (lead ? fitting(scene, ['lead'], lead) : []).filter(
      ({ value }) => existing || theirs || followUp || Name.key(String(value.name)) === Name.key(lead ?? ''),
    )
    const known = isNews ? leadMeant(scene, client) : another ? undefined : fit
    const old = known?.value as Kinds.Value<'lead'> | undefined
    const name = old?.name ?? lead ?? (theirs && lastPerson(scene))
    if (!name)
      throw new Question('What might come in, and how much? Say “I might get a 400 gig next week”, for instance.')
    // A deposit that is the only sum is itself what may come in.
    const whole = amount ?? old?.amount
    const value = { name, amount: whole ?? deposit, deadline: date ?? old?.deadline }
    const leads = scene.memories.filter(({ kind }) => kind === 'lead')
    const first = whole && (deposit ?? (upfront && Money.format(partOf(Money.from(whole), upfront))))
    const remarks = [
      second && `That is one lead. Tell me of the one for ${second} in a message of its own.`,
      first && `A lead holds no deposit. To ask for it, say “invoice ${client ?? 'them'} ${first} for the deposit”.`,
      followUp &&
        date &&
        'I send no reminder of a lead, but I mention it when you open the chat, from a week before its date.',
      repeats && `It would come every ${repeats}, but a lead holds one sum, so I keep only the first.`,
      odds && 'I keep no odds: however likely a lead is, I count none of it as yours until it is paid.',
    ]
    const remark = remarks.filter(Boolean).join(' ') || undefined
    return { ...change('lead', known?.subject ?? unusedSubject(name, leads), value), remark }
  },
})

const LOST = `not|never|no|lost|fell through|off|dead|cancelled|canceled|rejected|turned [me|us|it] down|someone else|went (with|elsewhere)|passed|ghosted|gone with|pulled out|cheaper|drop|remove|delete|forget|scrap|close|kill|take (it|that) off`
const WON = 'got|won|landed|came through|accepted|signed|paid|said yes|confirmed|going ahead|approved|is on|booked'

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
    `(unsure: ${THE_LEAD}) (lost: went (with (someone|somebody|another) [{word}|else]|elsewhere)|passed|said no|pulled out|fell through) (,|.|so) (drop|remove|delete|forget|scrap) (it|that|them)`,
    `((i|we) [just|finally] (won: got|won|landed) ${THE_LEAD}|${THE_LEAD} [just|finally] (won: came through)) [[,|!] [it is|it was|for] {amount}]`,
  ],
  resolve({ lead = '', amount, won, undecided }, scene) {
    const open = fitting(scene, ['lead'], '').map(({ value }) => `“${value.name}”`)
    const none = `I remember no such lead.${open[0] ? ` You have ${list(open.slice(0, MAX_LISTED))}.` : ''}${won ? ' Once the money is in, say “got 500 from the scholarship”, for instance.' : ''}`
    const words = lead.replace(/^(?:lead|gig|job|project|client|work|contract)$/i, (kind) =>
      fitting(scene, ['lead'], kind)[0] ? kind : '',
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
