import { z } from 'zod'
import * as f from '../../../../../shared/api/fields.ts'
import type { Scene } from '../../../intent/context.ts'
import { examples } from '../../../intent/examples/index.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { HandOver } from '../../../intent/intent.ts'
import * as Slot from '../../../intent/slot.ts'
import { CLAIMS, LEFT_OUT } from '../coming/words.ts'
import { deadline } from '../personal/deadline.ts'
import { type Asked, answer } from './affording.ts'
import { monthsOf, stayIn } from './counts.ts'
import { budgetIn, type Flow, going, regularly, trackedAs, waitingFlows } from './flows.ts'
import { defineFigure } from './left-out.ts'
import type { Period } from './rates.ts'
import { billsIn } from './spoken-sums.ts'
import { failing, HOW_SHORT, monthsIn, rates, stating, supposing, thatLong } from './supposing.ts'
import { addsOnly, followsSupposing, isOnSame, kept, lastWeighed, split, thingPriced } from './weighing.ts'
import { plan } from './worked.ts'

const MARKED = /\b(\d\d?(?:\.\d+)?) ?% (?:(off|discount)|(?:sales )?tax|vat|tip)\b/
const NO_WORK =
  /\w+ months? (?:off|unpaid|sabbatical|(?:career )?break|not working|(?:with no|without|of no) (?:income|work\w*|pay|(?:a )?job))\b/
const EVERY_FEW = /\bevery \w+ months\b/
const IN_PARTS = /\b(?:instal+ments|monthly payments|spread|split)\b/
const NIGHTLY = /\d (?:\w+ )?(?:a|per|\/) night\b(?! out)/
/** It says how often, though it reads as a length of time too. */
const DAYS_A_WEEK = /\bdays a week\b/
const MONEY = '[money|usdc|cash|funds]'
const CAN_I = '((can|could|should|may|shall) (i|we)|is it ok (to|if i)|would it be ok to)'

function lastLead({ last, memories }: Scene): Flow | undefined {
  const [lead, another] = /Lead$/.test(last?.intent ?? '') ? memories.filter(({ kind }) => kind === 'lead') : []
  return lead?.value.amount && !another ? { way: 'in', amount: String(lead.value.amount) } : undefined
}

const ALL_DUE = /^(?:both|all|everything|bills|those|them|these)\b/i

function weigh(
  { adds, all, covers, using, ...said }: Asked & Partial<Record<'adds' | 'all' | 'covers' | 'using', true | undefined>>,
  scene: Scene,
): Asked | HandOver {
  const [lead = lastLead(scene)] = going('in', waitingFlows(scene))
  // After a lead, the figure that "that" stands for is what would come in, and no price.
  if (lead && said.what && (covers || using || said.amount === lead.amount)) {
    const amount = said.amount === lead.amount ? undefined : said.amount
    return covers
      ? { ...said, amount, cover: lead.amount }
      : { ...said, amount, hoped: undefined, supposed: [lead, ...(said.supposed ?? [])] }
  }
  // In "does that cover my rent?", the figure that was just spoken of is held against the rent, and is not its price.
  if (covers && said.what && said.amount && said.amount === scene.figure?.amount && !lastWeighed(scene))
    return { ...said, amount: undefined, cover: said.amount }
  const before: Asked | undefined = lastWeighed(scene)
  const isSame = (!said.what || ALL_DUE.test(said.what)) && !said.payee && !said.that
  // A question with no price of its own is still about the last one.
  if (before && isSame && (!said.amount || said.amount === before.amount))
    return { ...before, plan: undefined, held: undefined, ...said, what: before.what }
  if (isSame && !said.amount && said.unpriced && !/^(?:addBill|iOwe)$/.test(scene.last?.intent ?? ''))
    return { ...said, what: said.unpriced[0] }
  const waiting = going('out', waitingFlows(scene, { bills: true }))
  // With money coming in and nothing to buy, the question is what that leaves.
  const { date, supposed, unpriced, hoped } = said
  const onlyGains = supposed?.every(({ way }) => way === 'in') ?? hoped
  if (isSame && !said.amount && !waiting[0] && onlyGains) return new HandOver('forecast', { supposed, hoped })
  const isOnBills = /^(?:addBill|listSchedules|iOwe|listDebts)$/.test(scene.last?.intent ?? '') || said.what === 'bills'
  if (isSame && !said.amount && isOnBills && (all || !waiting[0] || waiting[1]))
    return new HandOver('forecast', { date, supposed, unpriced })
  const [first, ...rest] = [...(said.amount ? [] : going('out', said.supposed ?? [])), ...waiting]
  if (first && isSame && (said.amount ?? first.amount) === first.amount) {
    const others = [
      ...going('in', said.supposed ?? []),
      ...(said.amount ? going('out', said.supposed ?? []) : []),
      ...rest,
    ]
    return {
      ...(!said.every && { every: first.every, interval: first.interval }),
      ...said,
      what: first.what,
      amount: first.amount,
      supposed: others,
    }
  }
  // Held against an income, rent is a cost of every month.
  const { every } = regularly({ way: 'out', amount: said.amount ?? '0', what: said.what, every: said.every })
  if (every && said.amount && scene.last?.intent === 'income') return { ...said, every }
  // A payment that still waits is paid as well.
  if (adds && !before) return { ...said, supposed: [...going('out', waitingFlows(scene)), ...(said.supposed ?? [])] }
  // "Will I have enough for rent?" may or may not mean after what was just weighed.
  if (before?.amount && !said.amount && !said.that) return { ...said, earlier: before.amount }
  const { amount, period } = scene.figure ?? {}
  return isSame && period && amount === said.amount && !said.supposed ? { every: period, ...said } : said
}

/** The request as it is weighed, in the light of the bill or the budget that was just spoken of. */
function resolve({ idle, ...said }: Parameters<typeof weigh>[0], scene: Scene): Asked | HandOver {
  if (idle && said.amount && said.every) {
    const { amount, every, interval, supposed = [], unpriced } = said
    const what = /^(?:sabbatical|break|everything|months?)\b/.test(said.what ?? '') ? undefined : said.what
    return new HandOver('runway', {
      months: idle,
      supposed: [...supposed, { way: 'out', amount, every, interval, what }],
      unpriced,
    })
  }
  if (idle && !said.amount && !regularly({ way: 'out', amount: '0', what: said.what }).every)
    return new HandOver('runway', { months: idle, supposed: said.supposed, unpriced: said.unpriced })
  const asked = weigh(said, scene)
  if (asked instanceof HandOver) return asked
  const tracked = trackedAs(scene, asked.amount)
  const isTracked = tracked && (!asked.what || [tracked, ...(asked.unpriced ?? [])].includes(asked.what))
  // Beside other costs it is one more thing that is due, and no second purchase.
  if (isTracked && (asked.unpriced ?? asked.supposed?.[0] ?? !asked.every))
    return { ...asked, what: tracked, amount: undefined, every: undefined, tracked: asked.amount }
  return { ...asked, budget: budgetIn(scene) }
}

const months = Slot.count([
  '[over|for|across] {@:count} (months|instalments|installments|monthly (payments|instalments|installments))',
])

const rhythm = Slot.choice({
  day: 'day|daily',
  week: 'week|weekly|wk',
  month: 'month|monthly|mo',
  year: 'year|yearly|yr',
})

export const afford = defineFigure({
  kind: 'afford',
  name: 'afford',
  help: { group: 'Questions', label: 'See if I can afford something', say: 'can I afford 80?' },
  examples: examples.afford,
  method: `I hold the price against what is in your vault, less ${CLAIMS}. For something with a date of its own, I count only what is due by then. ${LEFT_OUT}`,
  slots: {
    /** A price set against its instalments. The price is what is weighed. */
    plan: Slot.custom({ schema: z.string(), read: (said) => plan(said)?.reply }),
    held: Slot.flag(
      'held|blocked|stopped|denied|(go|get) [straight] through|(need|needs|take|takes|require|without) [a|my] (signature|sig|signing|approval)|(have|need) to (sign|approve)|ask me',
    ),
    months: kept({
      ...months,
      read(said, name) {
        const ofBill = billsIn(said)
          .map((bill) => monthsOf(bill, said.line))
          .find(Boolean)
        // Beside a price, the months of "two months' rent" belong to the rent.
        if (ofBill) return said.has('amount') || Slot.orNothing(() => split(said).price) ? undefined : ofBill
        const count = plan(said) ? undefined : (months.read(said, name) ?? thatLong(said))
        // "Every six months" says how often, and not how long.
        return count && count === monthsIn(EVERY_FEW.exec(Line.words(said.line))?.[0]) ? undefined : count
      },
    }),
    instalments: kept(
      Slot.custom({ schema: z.literal(true), read: ({ line }) => IN_PARTS.test(Line.words(line)) || undefined }),
    ),
    interval: kept(
      Slot.custom({ schema: z.int().min(2), read: (said) => Slot.orNothing(() => split(said).price?.interval) }),
    ),
    idle: Slot.custom({
      schema: z.int().min(1),
      read: (said) => (said.has('idle') ? said.count('idle') : monthsIn(NO_WORK.exec(Line.words(said.line))?.[0])),
    }),
    rates,
    date: {
      ...deadline,
      find: [
        '(by|in|on|before|until|till) {date}|{date:future}|(on|by|before|until|till) the {day:ordinal}|[at|by] [the] end of the (ending: month|year)|(next: next) (ending: week|month)',
      ],
      // The day of another cost does not shorten the time that is looked at.
      read: (said, name) =>
        addsOnly(said) || DAYS_A_WEEK.test(Line.words(said.line)) ? undefined : deadline.read(said, name),
    } satisfies typeof deadline,
    quantity: kept(
      Slot.count([
        '{@:count} [{noun}|days|hours|nights|weeks] (at|x) {amount:number} [each]|{@:count} {noun} [for|,] {amount:number} each',
      ]),
    ),
    amount: kept({ ...Slot.amount({ find: [] }), read: (said) => said.amountIfAny() ?? split(said).price?.amount }),
    ...supposing({
      pick: (said) => split(said).others,
      goesOn: (said) =>
        Boolean(said.scene.amended) || said.has('sequel') || addsOnly(said) || isOnSame(said) || followsSupposing(said),
      price: false,
      shares: MARKED,
    }),
    stay: Slot.custom({
      schema: z.int().min(1),
      find: ['for {count} (nights|days|weeks)'],
      read(said) {
        const before =
          addsOnly(said) || isOnSame(said) || said.has('sequel') ? lastWeighed(said.scene)?.stay : undefined
        return (
          stayIn(said.line) ?? z.int().safeParse(before).data ?? (NIGHTLY.test(Line.words(said.line)) ? 1 : undefined)
        )
      },
    }),
    markup: Slot.custom({
      schema: z.number(),
      find: ['{percent}'],
      read(said) {
        const [, percent, isOff] = MARKED.exec(Line.words(said.line)) ?? []
        return percent ? Number(percent) * (isOff ? -1 : 1) : undefined
      },
    }),
    every: kept({
      ...rhythm,
      find: ['(a|per|each|every|/) (@: day|week|wk|month|mo|year|yr)|(@: daily|weekly|monthly|yearly)'],
      read: (said, name) => (plan(said) ? undefined : (split(said).price?.every ?? rhythm.read(said, name))),
    }),
    payee: kept({
      ...Slot.payee(),
      read: (said, name) =>
        split(said).others.some(({ way, clause }) => way === 'in' || clause.includes(said.word(name)))
          ? undefined
          : said.word(name) === 'them'
            ? Slot.orNothing(() => said.partyIfAny(name))
            : said.partyIfAny(name),
    }),
    cover: Slot.custom({ schema: f.amount, read: () => undefined }),
    covers: Slot.custom({
      schema: z.literal(true),
      read: (said) => /\b(?:that|it|this) (?:\w+ )?(?:cover|enough)/.test(Line.words(said.line)) || undefined,
    }),
    using: Slot.flag('(with|from|out of) (that|it|this) [money] {end}|if (it|that) (comes [in|through]|lands|happens)'),
    all: Slot.flag('both|all|everything|everyone|those|them|these|the (others|rest)'),
    adds: Slot.flag('also|too|as well|on top|still|after that|plus'),
    that: Slot.flag('that (much|amount)'),
    when: Slot.flag('when|how long|how soon'),
    what: kept({
      ...Slot.text([
        '[for|to|towards] [my|the] {@:goal}',
        '(a|an|my|the|afford|buy|get) [new|used] (@: [{topic}] {label} [{thing}])',
        '(for|on|afford|cover|buy|pay|make|[what|how] about) [a|an|my|the] [new] {@:topic}',
      ]),
      read: thingPriced,
    }),
  },
  sequels: [
    {
      after: ['afford'],
      pattern: '[what if (it is|its|i stay)|(what|how) about] [for] {count} (nights|days)',
      carry: (slots, { stay }) =>
        slots.stay ? { ...slots, quantity: slots.quantity === slots.stay ? stay : slots.quantity } : undefined,
    },
    {
      after: ['afford'],
      pattern: '(what if (it is|its|i (get|buy))|(what|how) about) (quantity: {count}) (tickets|nights|seats|people)',
      carry: (slots) => (slots.quantity ? slots : undefined),
    },
    {
      after: ['afford'],
      pattern: '[for] {idle:count} [months]',
      carry: (slots, { idle }) => (slots.idle && !slots.amount && Number(idle) <= 36 ? slots : undefined),
    },
    stating(['afford'], { facts: true }),
    failing(['afford']),
    {
      after: ['afford'],
      pattern:
        '(a|an|the) (amount: {count}) one|[there is|i found] (a|an|the|another) [{phrase}] one (for|at|is) {amount}',
      carry: (slots) => slots,
    },
    {
      after: ['regularIncome', 'addLead', 'recordIncome'],
      pattern: `((does|will|would) (it|that) [even] cover|is (it|that) enough (for|to (cover|pay))) [my|the] ({what:purpose}|{what:bill})`,
      carry: ({ amount }) => (amount ? { cover: amount } : undefined),
    },
    { after: ['pay'], pattern: HOW_SHORT, carry: ({ amount }) => (amount ? { amount } : undefined) },
    {
      after: ['pay', 'schedule', 'setGoal', 'addLead', 'addBill'],
      pattern: `(${CAN_I} [still|even] (afford|cover)|(do|will) i have enough (for|to cover)) (it|that|this)`,
      carry: ({ amount, when, name }) => {
        const { every, interval = 1, date } = (when ?? {}) as { every?: Period; interval?: number; date?: string }
        return amount
          ? { amount, what: name, date: name && !every ? date : undefined, every: interval === 1 ? every : undefined }
          : undefined
      },
    },
    {
      after: ['afford'],
      pattern: `${HOW_SHORT}|(when: how long) ([will it take|would it take] to save [up] [for] (that|it)|(until|till) i can [afford it])|how much [more] (do|would|will) i (need|have) [to (earn|make|find)] [to cover (it|that)]|(how much|what) ((would|will) (be|i have)|is) left [over|after [that|both|all that|those]|(stated: after {rest})]|(when: when|how soon) ${CAN_I} (afford|get|buy) it`,
      carry: (slots) => slots,
    },
  ],
  patterns: [
    `(would|will) [my|the] ({what:purpose}|{what:bill}) [still] (held: go through) [with (that|it) [in place]]`,
    '(do (i|we) have|have (i|we) got|can i (afford|cover)) (that: that much)',
    '(will (i|we) be|(am i|are we) [going to be|gonna be]) (ok|okay|fine|alright|good|covered) for [my|the|our] {what:topic} [this (week|month)|(next: next) (ending: week|month)]',
    `(${CAN_I} (afford [to (spend|buy|get)]|spend|buy)|(do|will) (i|we) have enough ${MONEY} (for|to (buy|spend|cover|pay))) ([a|an] {amount} [[on|for] [a|an|the] {what:topic}]|[a|an|my|the] [new] ({what:topic}|{what:goal}) [(for|at) {amount}])`,
    `(${CAN_I} [afford to]|do (i|we) have enough ${MONEY} to|what if i|what (happens|would happen) if i) (pay|send|transfer|give) ({payee:known} {amount}|{amount} [to {payee:known}]) [for {what:phrase}]`,
  ],
  // A new thing has a price of its own.
  follow: (before, said) =>
    said.what && said.what !== before.what ? said : { ...before, ...(said.every && { interval: undefined }), ...said },
  resolve,
  answer,
})
