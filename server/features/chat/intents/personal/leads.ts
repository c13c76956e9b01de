import { z } from 'zod'
import * as f from '../../../../../shared/api/fields.ts'
import type * as Kinds from '../../../../../shared/kinds/index.ts'
import { unusedSubject } from '../../../../../shared/kinds/subject.ts'
import * as Money from '../../../../../shared/money.ts'
import * as Name from '../../../../../shared/reading/name.ts'
import { examples } from '../../../intent/examples/index.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { everywhere, seek } from '../../../intent/grammar/seek.ts'
import { HandOver } from '../../../intent/intent.ts'
import { lastPerson } from '../../../intent/people.ts'
import { fitting } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import { type Changes, change, changing, describedAs } from '../../changes.ts'
import { define } from '../../definition.ts'
import { rhythm } from '../coming/standing.ts'
import { Fraction, fractionIn, partOf, partPattern } from '../debts/sums.ts'
import { clientIn, WANTED, workIn } from './lead-names.ts'
import { aside, closing, isWithin, item, itemOf, LEAD, leadMeant, NAMED, worth } from './lead-slots.ts'
import { plainly } from './plain.ts'
import { subjectFor } from './sayings.ts'

const CLIENT = '[mr|mrs|ms] ({@:known}|{@:proper}|{@:noun})'
const DEPOSIT = '[as|of it] [a] (deposit|upfront|up front|in advance|down)'
const WORTH = '[[,] [worth|for|paying|(that|which|it) pays] [about|around|maybe] {amount}]'
const DUE = '[[,] (due|by|deadline [is|:]|with a deadline of|closing|(that|which|it) (closes|is due)) [on|by] {date}]'
const WHEN = '[(this|(next: next)) (ending: week|month|year)|[on|for|in] {date}]'
const ODDS =
  '{percent} (chance|likely|sure|odds)|(say|like|maybe|about) {percent} {end}|, {percent} {end}|50/50|50 / 50|50-50|fifty fifty|fifty-fifty|60/40|70/30|80/20'

const OWED =
  /\b(?:(?:(?:estimated|quarterly|income) )?(?:tax(?:es)?|tuition|rent|insurance)\b(?=.*\bdue\b)|\p{L}{3,}(?<!\b(?:can|will|could|might|would|the)) bill\b)/iu
const COMES = /\b(?:refund|rebate|return|back|gig|job|client|scholarship|grant|pays?|quote\w*|wants?)\b/i

export const addLead = define({
  ...changing,
  describe: (turn, args) => describedAs(args.changes[0]?.kind === 'note' ? 'Remember' : 'Track the lead')(turn, args),
  name: 'addLead',
  help: { group: 'About you', label: 'Track a lead', say: 'there’s a $500 scholarship due April 3' },
  examples: examples.addLead,
  shownBy: 'recall',
  slots: {
    odds: Slot.flag(ODDS),
    /** The "two" of "two in the pipeline" is no sum. */
    counted: Slot.flag(
      '(two|three|four|2|3|4) (in the|leads|more|new|things|gigs|jobs|maybes|enquiries|inquiries|prospects|offers)',
    ),
    item,
    due: closing,
    repeats: {
      ...rhythm,
      find: [
        '(a|per|each|every|/) ((every_week: week|wk)|(every_month: month|mo))|(every_month: monthly)|(every_week: weekly)',
      ],
    },
    /** The figure of "phase 2" is no sum either. */
    stage: Slot.text(['(@: (phase|part|stage|round|version|season) {count})']),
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
        'pitched (a|an|the) {thing} to ({@:known}|{@:proper})',
        '(quoted|pitched) (a|an|the) {@:thing}',
        `([(a|an) {word}] (called|named)|name (is|'s)|another [one] [,|:]|client [,|:|!|is]|quoted|lead [:|on|for]) ${CLIENT}`,
        '(with|from|at|to|for) ({@:known}|(@: {proper} [and {proper}]))',
        `${CLIENT} [,] (might|may|could|(is|are) interested|mentioned|wants|asked|needs|offered|emailed|reached out|came back|one)`,
        '(with|from|talking to|spoke to|(quote|proposal|estimate) to) {@:noun}',
        '{@:known}',
        '(bare: {@:proper})',
      ],
    }),
    amount: worth,
    lead: plainly({
      ...Slot.text([
        'lead (:|on) {@:phrase}',
        '({start}|the) (existing: {@:lead})',
        `(@: [{noun}] ${LEAD})`,
        WANTED,
        '(quote|price|estimate|proposal) (for|on) [a|an|some|their|{count}] [new] {@:thing}',
        '(loose: (a|an|the|my|some|for) {@:noun})',
        '{@:lead}',
        '(loose: (my|:) {@:thing})',
      ]),
      read: (said, name) => itemOf(said)?.text('title') ?? workIn(said, name),
    }),
    /** A word of an open lead's name, wherever it stands: "sent oakline a proposal". */
    mentioned: Slot.custom({ schema: z.string(), read: (said) => everywhere(said, '{lead}')[0]?.text('lead') }),
    /** Set where the message tells what the client is called, or the person to ask for there. */
    naming: Slot.custom({
      schema: z.enum(['client', 'person']),
      read: (said) =>
        seek(said, '(his|her) name|(he|she) is called')
          ? 'person'
          : seek(said, '(is|are) (called|named)|name') && 'client',
    }),
    aside,
    /** An aside about a lead that is still a draft, and is kept as a note with it. */
    noted: Slot.text(),
    /** The sum of a second lead in the same message. */
    second: Slot.text([
      '((and|plus|also|;) [a|an|the|another] {name}|(,|.) ({known}|{proper})) [{word}] [{word}] [for|at|,] [about|around|maybe] {@:number}',
    ]),
    /** What is to be paid, and no lead at all. */
    bill: Slot.custom({
      schema: z.string(),
      read: ({ line }) => (COMES.test(line.text) ? undefined : OWED.exec(line.text)?.[0]),
    }),
  },
  sequels: [
    {
      after: ['addLead', 'recall'],
      pattern: '[the|my] {lead} [one|thing] is [now|actually] [worth|more like|about] {amount} [now]',
      carry: () => ({ existing: true }),
    },
    {
      after: ['addLead'],
      pattern: `(((bump|raise|lower|drop|change|update|put) (it|that) [up|down] (to|at)|[it is|its] (more like|closer to)) {amount} [now] [[,] (they|{person}|because|since) {words}]
        |[i would|id|i] (say|reckon|give it) (odds: {percent}) [chance] [[that] (it|they) {words}]
        |(ballpark|roughly|probably|likely|worth|[the|their] budget [is]) [about|around] {amount})`,
      carry: ({ lead, client, stage }) => (lead || client ? { lead, client, stage, existing: true } : undefined),
    },
    {
      after: ['addLead'],
      pattern: '([the] (client|company) is|they are) (called|named) {client:name}',
      carry: () => ({}),
    },
    {
      after: ['addLead', 'recall'],
      pattern: `(theirs: they|{person}) [have|has] (dropped|raised|cut|lowered|upped|came back|countered|offered|agreed) [the (budget|fee|offer|rate)|it] [to|with|at|on|and said] {amount} [[,] update it|[,] [and|so] (i|we) (took it|accepted [it]|agreed|said (yes|ok))]`,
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
    `(unsure: [i] [have|just] quoted) ({client:known}|{client:proper}) [about|around] {amount} [for [a|an|the|their] [new] {lead:thing}] {end}`,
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
    const isOnlyClient = own.client && Object.keys(own).every((slot) => /^(?:client|aside)$/.test(slot))
    const isNamed = own.client && own.naming && !own.amount && !own.lead
    if (other.name === 'addLead' && (isNamed || (!client && isOnlyClient))) {
      const { due, odds, followUp } = own
      const who = client && own.naming === 'person' ? { noted: `ask for ${own.client}` } : { client: own.client }
      return { due, odds, followUp, ...who }
    }
    if (other.name !== 'addLead' || !isWithin(own.client, [lead, client])) return undefined
    const isThat =
      isWithin(own.lead ?? (own.client ? '' : own.mentioned), [lead, client]) || (own.theirs && !own.client)
    const noted = own.aside && !own.lead ? own.aside : undefined
    return isThat ? { ...own, lead: lead ?? own.lead, client, aside: undefined, noted } : undefined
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
      stage,
      mentioned,
      aside,
      noted,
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
    const named =
      client && isWithin(said, [client, 'client lead'])
        ? undefined
        : said?.replace(/^(?:potential|possible|likely) /i, '')
    const work = [named, stage].filter(Boolean).join(' ') || undefined
    const isNews =
      !work &&
      (client ||
        mentioned ||
        theirs ||
        followUp ||
        aside ||
        (odds && !amount) ||
        (!amount !== !date && scene.change?.intent === 'addLead'))
    const lead =
      work && client && !work.includes(client)
        ? `${work} for ${client}`
        : (work ?? client ?? (amount && 'Expected income'))
    // "The gig" may be the logo gig, but "a gig" is a new one.
    const [fit, another] = (lead ? fitting(scene, ['lead'], lead) : []).filter(
      ({ value }) => existing || theirs || followUp || Name.key(String(value.name)) === Name.key(lead ?? ''),
    )
    const known = isNews ? leadMeant(scene, client ?? mentioned) : another ? undefined : fit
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
    const { changes } = change('lead', known?.subject ?? unusedSubject(name, leads), value)
    const told = noted ?? (isNews && old ? aside : undefined)
    if (!told) return { changes, remark }
    const note = `${name}: ${told}`
    const isSame = old && !noted && !date && !amount
    const kept = change('note', subjectFor(note, scene), { text: note }).changes
    return { changes: isSame ? kept : [...changes, ...kept], remark }
  },
})
