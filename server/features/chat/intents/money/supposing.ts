import { z } from 'zod'
import * as Money from '../../../../../shared/money.ts'
import * as NumberWords from '../../../../../shared/reading/number-words.ts'
import type { Scene } from '../../../intent/context.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { seek } from '../../../intent/grammar/seek.ts'
import type { Sequel } from '../../../intent/intent.ts'
import { stems } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Categories from '../../../ledger/categories.ts'
import { deadline, MONTHS } from '../personal/deadline.ts'
import { monthsOf } from './counts.ts'
import { BUFFER, dayOf, Flow, overStay, trackedAs } from './flows.ts'
import type { Supposed } from './price.ts'
import { BILL, billsIn, COST, EVERY, SUM, type Sum, sumsIn, sumWith } from './spoken-sums.ts'
import { assertCountable, SHARE } from './unread.ts'

// Reads what a question supposes: "if Acme pays me 1,500", "even with 900 rent and 250 of books", and keeps what the
// questions before it supposed.

const UNPRICED = `(after|with|minus|including|counting|include|once|forgot [about]|still (pay|cover|make)) [i] [have] [pay|paying|paid] [my|the] ${COST}|(and|,) [my|the] ${COST}|(and|after|plus|if i [fully] fund) [my|the] {goal}`
/** Money that is counted on, and given no figure: "once Acme pays", "if I get the job". */
const HOPES = `(if|once|when|after|assuming) ([only|just] [the|my|that] ({payer:known}|they|he|she|it|that|everyone|(both|all) [of (them|those)]|{payer:thing} [one|job|gig|lead|deal]) [all|both|actually|finally]
  (pay|pays|has paid|lands|arrives|closes|clears|signs|happens|(comes|come) (in|through))|i [only|just] (get|land|win) ((it|that) ({end}|,|what|how|can|will|would|then)|paid|[only|just] the {payer:thing}))`
const FAILS = `if (i|it|that|they|{person}|{lost:known}|the {lost:thing} [one|job|gig|lead|deal]) ((does|do|will) not [get (it|that)|happen|pay [me]|come [in|through]|land|sign]|falls through|stop [paying]|stops [paying]|never (pays|pay))`
const NO_INCOME = '(zero|0) (income|coming in)|income (is|was|goes to|went to|drops to) (zero|0)'

const PER = `(${EVERY}|(a|an|per) (night|head|person))`
const ADDS = /\b(?:also|too|as well|on top|plus|another|extra|more|even|add|adding|both|still|forgot)\b/
const RULE = /\b(?:reserve|limit|floor) (?:(?:to|is|was|were|at) )?\W? ?\d/
const REPLACES = /\b(?:instead|rather|make (?:it|that)|i meant?)\b/
/** Another of what was weighed, in its place: "a used one for 420". */
const OTHER_ONE = /\b(?:an?|the) (?!second|extra|other)(?:\S+ ){1,2}(?:one|model|version)\b/
const DROPS = /\b(?:without|skip|drop|forget|scrap|leave out|lose|ditch) (?:about )?(?:the |my )?([a-z]+)/g
const GOES_ON =
  /^(?:ok |okay |hmm )?(?:, )?(?:and|so|but|then|now)\b|\b(?:that|then|those|what if|also|even|still|what about|how about)\b/
/** Words that ask for something to be done or recorded, or that ask a question of their own. */
const DOES =
  /(?:^|(?:[,.]|\b(?:and|also|then|just|please|you|now)) )(?:pay|send|put|set|save|keep|move|cap|limit|lend|invoice|split)\b|\b(?:remind|track|log|record|note|budget|schedule|spent|bought|(?<!not )paid (?!me)|got paid|goal)\b/
const WHAT_IS_LEFT = /\b(?:what|how much) (?:is left|(?:would|will|does) that leave)(?: me)?\W*$/
const ASKS_ELSE =
  /\b(?:how (?:long|many|much)|what (?:will|would|is|do|did)|afford|safe to|earn on|invest|save|saved|saving)\b/
/** The flows after some more sums. One for the same thing takes its place, and so does a bare "what about 500". */
function laidOver(before: Flow[], sums: Sum[], words: string): Flow[] {
  const kept = [...before]
  const added = sums.map(({ clause, way: told, ...sum }): Flow => {
    // "If they bump it to 1,000" is about what they pay.
    const isTheirs = /\b(?:they|he|she) \w+ (?:it|that)\b/.test(clause) && kept.some((flow) => flow.way === 'in')
    const way = told ?? (isTheirs ? 'in' : undefined)
    const alike = kept.filter((flow) => !way || flow.way === way || (flow.assumed && flow.amount === sum.amount))
    const isBare = !sum.what && !ADDS.test(words) && !sums[1]
    const same = alike.find(({ what }) => what && what === sum.what && !/\b(?:another|more|extra)\b/.test(clause))
    const unnamed = way === 'out' ? alike.findLast(({ what }) => !what) : alike.at(-1)
    const given = sum.change === 'none' ? alike.find(({ amount }) => amount === sum.amount) : undefined
    const isOther = way !== 'in' && OTHER_ONE.test(clause) && !/\b(?:too|also|as well)\b/.test(words)
    const swapped = isOther ? alike.find((flow) => flow.way === 'out' && flow.extra) : undefined
    const old = given ?? same ?? swapped ?? (REPLACES.test(words) ? alike.at(-1) : isBare ? unnamed : undefined)
    if (old) kept.splice(kept.indexOf(old), 1)
    const base = (old === same || old === swapped || !sum.what) && !(way && old?.assumed) ? old : undefined
    if (base && !base.change && /more|less/.test(sum.change ?? '')) {
      const [was, step] = [Money.from(base.amount), Money.from(sum.amount)]
      const now = sum.change === 'more' ? was + step : was - step
      return now > 0n ? { ...base, amount: Money.format(now) } : { ...base, change: 'none' }
    }
    // "If the shop does 400" may go either way, but "400 for the shop" is a cost.
    const isOpen =
      !way &&
      !base &&
      sum.what &&
      sum.what !== BUFFER &&
      !Categories.of(sum.what) &&
      /^(?:if|say|assum|suppos)/.test(clause) &&
      !/\b(?:for|on|of|keep|leave|not|by|less|cancel)\b/.test(clause)
    return {
      way: way ?? base?.way ?? 'out',
      ...(!base?.change && base),
      ...JSON.parse(JSON.stringify({ ...sum, assumed: isOpen || undefined })),
    }
  })
  return [...kept, ...added]
}

/** What the question before supposed. A price that was weighed is among it, unless that is still being weighed. */
export function supposedBefore(scene: Scene, { price = true } = {}): Flow[] {
  const { supposed = [], amount, every, interval, what, quantity = 1, stay } = scene.last?.frames.at(-1)?.slots ?? {}
  const isWeighed = price && scene.last?.intent === 'afford' && !trackedAs(scene, amount)
  const one = isWeighed && Flow.safeParse({ way: 'out', amount, every, interval, what, extra: true }).data
  const count = BigInt(every ? 1 : Number(quantity))
  const weighed = one ? [{ ...one, amount: Money.format(Money.from(one.amount) * count) }] : []
  const all = [...weighed, ...(supposed as Flow[])]
  return price && stay ? all.map((flow) => overStay(flow, Number(stay))) : all
}

/** Whether a message takes back something that was supposed: "skip the soundbar", "and without rent?" */
function drops({ line }: Said, what: string | undefined): boolean {
  const names = [...Line.words(line).matchAll(DROPS)].flatMap(([, name = '']) => stems(name))
  return stems(what ?? '').some((word) => names.includes(word))
}

function dropsAny(said: Said): boolean {
  const { supposed = [], unpriced = [] }: Supposed = said.scene.last?.frames.at(-1)?.slots ?? {}
  return [...supposed.map(({ what }) => what), ...unpriced].some((what) => drops(said, what))
}

/** Stands before a slot for a date, which would take the "at 400 a" of "at 400 a month" for a time of day. */
export const rates = Slot.custom({ schema: z.never(), scattered: true, find: [sumWith(PER)], read: () => undefined })

type Reading = {
  /** Which of a message's sums are supposed, where one may be something else. */
  pick?: (said: Said) => Sum[]
  /** Whether the message goes on from the question before, and so keeps what that supposed. */
  goesOn?: (said: Said) => boolean
  /** Whether a price that was weighed there is kept too. */
  price?: boolean
  find?: string
  /** The shares that the question works out by itself. */
  shares?: RegExp
}

/** Whether a message supposes that the money does not come. "If I don't buy it" says no such thing. */
function fails(said: Said): boolean {
  return said.has('fails') || Boolean(seek(said, `${FAILS} ({end}|,|what|how|can|will)|${NO_INCOME}`))
}

export function goingOn(said: Said): boolean {
  return Boolean(said.scene.amended) || said.has('sequel') || GOES_ON.test(Line.words(said.line))
}

/** The slots of a question that can suppose money. They hold what the questions before it supposed as well. */
export function supposing({ pick = sumsIn, goesOn = goingOn, price = true, find = SUM, shares }: Reading = {}): {
  supposed: Slot.Slot<Flow[]>
  unpriced: Slot.Slot<string[]>
  hoped: Slot.Slot<string>
  lost: Slot.Slot<string>
  stated: Slot.Slot<true>
} {
  const before = (said: Said): Supposed => (goesOn(said) && said.scene.last?.frames.at(-1)?.slots) || {}
  return {
    supposed: Slot.custom({
      schema: z.array(Flow),
      scattered: true,
      find: [find],
      read(said) {
        if (sumsIn(said).some(({ clause }) => RULE.test(clause)))
          throw new Question('I can’t try out another reserve or limit, so I give no figure. Change it, and ask again.')
        assertCountable(said, fails(said) || Boolean(seek(said, HOPES)), shares)
        const earlier = goesOn(said) ? supposedBefore(said.scene, { price }) : []
        const kept = earlier.filter(({ way, what }) => (way === 'out' || !fails(said)) && !drops(said, what))
        const flows = laidOver(kept, pick(said), Line.words(said.line))
        // A value takes the place of the question that `assertCountable` left open.
        return flows[0] || earlier[0] || fails(said) || said.scene.last?.frames.at(-1)?.faults.supposed
          ? flows
          : undefined
      },
    }),
    /** The costs that are named and given no figure: "after rent and groceries". */
    unpriced: Slot.custom({
      schema: z.array(z.string()),
      scattered: true,
      find: [UNPRICED],
      read(said) {
        const [earlier = [], bills] = [before(said).unpriced, billsIn(said)]
        const named = bills.map((bill) => {
          const months = monthsOf(bill, said.line) ?? 1
          return months > 1 ? `${months} months of ${bill}` : bill
        })
        const kept = earlier.filter((name) => !drops(said, name) && !bills.some((bill) => name.endsWith(bill)))
        return (earlier[0] ?? named[0]) ? [...kept, ...named] : undefined
      },
    }),
    /** Whose expected money is counted on. `*` is anyone's, and an empty name nobody's. */
    hoped: Slot.custom({
      schema: z.string(),
      find: [HOPES, `${FAILS} {end}`],
      read(said) {
        if (fails(said)) return ''
        if (pick(said).some(({ way }) => way === 'in')) return before(said).hoped && ''
        const found = seek(said, HOPES)
        return found ? found.word('payer') || '*' : before(said).hoped
      },
    }),
    /** The one lead or debtor whose money does not come. */
    lost: Slot.custom({ schema: z.string(), read: (said) => seek(said, FAILS)?.word('lost') || undefined }),
    /** Set where a whole message does no more than suppose something. */
    stated: Slot.custom({
      schema: z.literal(true),
      read(said) {
        const words = Line.words(said.line)
        const isOther =
          ASKS_ELSE.test(words.replace(WHAT_IS_LEFT, '')) ||
          (DOES.test(words) && !/\b(?:if|assume|suppose|say)\b/.test(words))
        const supposes =
          sumsIn(said)[0] ?? billsIn(said)[0] ?? seek(said, HOPES) ?? (/\bif\b/.test(words) && SHARE.test(words))
        return (said.has('stated') && !isOther && (Boolean(supposes) || dropsAny(said))) || undefined
      },
    }),
  }
}

/** The number of months that some words name: "a month", "three months". */
export function monthsIn(text = ''): number | undefined {
  const [, count] = /\b(\w+) (?:whole |full |more )?months?\b/.exec(text.toLowerCase()) ?? []
  return count === 'a' ? 1 : Number(count) || Number(NumberWords.parse([count ?? ''])) || undefined
}

/** The months of "through that", which the message before spoke of. */
export function thatLong({ line, scene: { unread, last } }: Said): number | undefined {
  const points = /\b(?:through|throughout|during) (?:all )?(?:that|it)\b|\bfor that long\b/.test(Line.words(line))
  return points ? monthsIn(unread ?? String(last?.frames[0]?.slots.note)) : undefined
}

const SHORT_MONTHS = MONTHS.flatMap((names) => names.split('|').slice(0, -1)).join('|')
export const PAYDAY = '(until|till|til|to|before|by) (payday: [my] [next] (payday|pay day|paycheck|salary)|i get paid)'

/** The next day on which money is expected. */
function payday({ memories, today }: Scene): string {
  const days = memories.flatMap(({ kind, value }) => (kind === 'lead' && value.deadline ? String(value.deadline) : []))
  const [next] = days.filter((day) => day > today.toString()).sort()
  if (!next) throw new Question('When is payday? Say “the 25th”, for instance.')
  return next
}

/** A day to come that a message mentions in passing: "my loan lands on the 25th". */
export function dayAhead(message: Pick<Said, 'line' | 'scene'>): string | undefined {
  const found = seek(message, '(on|by|until|till|til) (the {day:ordinal}|{date:future})')
  return found && Slot.orNothing(() => deadline.read(found, 'date'))
}

/**
 * The slot for the day that a question looks to. It holds while the questions go on, and "until then" is the day of
 * what was last spoken of.
 */
export function lastDay(slot: Slot.Slot<string>): Slot.Slot<string> {
  return {
    ...slot,
    find: [
      `(end of|until|till) (closing: ${SHORT_MONTHS}) {end}|(end|rest) of (closing: ${SHORT_MONTHS})`,
      ...slot.find,
      '(ends|finishes|starts) [on] {date}',
      PAYDAY,
      '{start} [on] the {day:ordinal} {end}',
    ],
    read(said, name) {
      const { last, change, unread } = said.scene
      if (said.has('payday')) return payday(said.scene)
      const words = Line.words(said.line)
      const before = last?.frames.at(-1)?.slots ?? {}
      if (/\b(?:until|till|til|by|before) then\b/.test(words)) {
        const day =
          dayAhead({ line: Line.of(unread ?? '', said.scene), scene: said.scene }) ?? dayOf(last) ?? dayOf(change)
        if (day ?? /^(?:safeToSpend|forecast)$/.test(last?.intent ?? '')) return day ?? slot.read(said, name)
        if (!sumsIn(said)[0] && !dayAhead(said)) throw new Question('Until when? Say “the 25th”, for instance.')
        return dayAhead(said)
      }
      const isSameQuestion = /^(?:safeToSpend|forecast)$/.test(last?.intent ?? '') && !said.has('length')
      const goesOn = isSameQuestion && (said.has('sum') || GOES_ON.test(words))
      return slot.read(said, name) ?? (goesOn ? z.iso.date().safeParse(before[name]).data : undefined)
    },
  }
}

const IF =
  '[but|ok] ([what|and|even] if|even (with|after)|once|assume|assuming|suppose|imagine|let us say|say|with|after|[now] take (out|off)|including|minus|plus|i (also|still)|without|skip|drop|forget|scrap|leave out)'
const ALSO = `(and|also|but) [(i|there is|there are) [will]] ({price}|(a|an|another|about|like|maybe) {price}|need|have|spend|expect)|add {price} (for|of|a|per)|and [my|the] ${BILL} {end}|[and] [my|the] {thing} (is|are|will be) (another|an extra) {price}|i pay {price} [for|in] ${BILL}`
const FORGOTTEN = `[but|though|except] ([my|the] ${BILL} (still|has|is|needs|goes|comes|was not)|(that is|you are) (ignoring|forgetting|without|before|not counting)|([i] forgot [about]|do not forget|count|include|take (off|out)|i have not paid) [my|the] ${BILL})`
const STATES = `[but|and|though|except|remember|bear in mind] ([my|the] {thing} (is|'s|are|costs|will be) [about|around|like|maybe|roughly] ({price}|{count})|i [usually|would|will] (spend|need|(have|need) to pay|have {purpose})|i have [got] {count}|i (get|am getting) [paid] {price})`

/**
 * What is supposed straight after a question is meant for it: "what if Acme pays 600", "and 200 for food". With
 * `facts`, so is a plain "rent is 900".
 */
export function stating(after: Sequel['after'], { facts = false } = {}): Sequel {
  return {
    after,
    pattern: `(stated: (${IF}|${ALSO}|${FORGOTTEN}${facts ? `|${STATES}` : ''}) [{rest}])`,
    carry: (slots, { stated }) => (stated ? slots : undefined),
  }
}

export const HOW_SHORT =
  'how (short|(much|far) [short]) (am i|would i be|will i be) [short|off|missing] [by]|what is the (gap|shortfall)'

/** "And if it doesn't?" asks the same without the money that would come in. */
export function failing(after: Sequel['after']): Sequel {
  return {
    after,
    pattern: `(fails: [what] ${FAILS}|if not|without (it|that|them)|(with|[what] if [i have|my]) (${NO_INCOME}))`,
    carry: (slots) => slots,
  }
}
