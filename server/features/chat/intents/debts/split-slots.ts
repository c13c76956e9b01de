import { z } from 'zod'
import { MAX_SHARERS, PartyName } from '../../../../../shared/api/debts.ts'
import * as f from '../../../../../shared/api/fields.ts'
import { BursarError } from '../../../../../shared/errors.ts'
import * as Money from '../../../../../shared/money.ts'
import { list } from '../../../../../shared/words.ts'
import { PRONOUN } from '../../../intent/grammar/contacts.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { everywhere } from '../../../intent/grammar/seek.ts'
import * as Slot from '../../../intent/slot.ts'
import { peopleIn } from './context.ts'
import { date, due } from './dates.ts'
import { costOf } from './known-price.ts'
import { sumOf } from './lines.ts'
import { anyMemo } from './memo.ts'
import { repeats } from './repeats.ts'
import { isOnesPart, partSlots, share, theirs } from './shares.ts'
import { amount, nameIn, someone } from './slots.ts'
import { fromAnyClause, withStory } from './story.ts'
import { amountOrPart, Fraction, fractionIn, partOf } from './sums.ts'

// The parts of a split: the bill, who shares it, and who paid.

function listOf(one: string): string {
  return `[(me|myself|us) [,|and]] ${one} (, ${one}|{others:known})* [[,] and ${one}] [[,] and (me|myself|i)]`
}

export const NAMES = listOf(someone('others'))
export const TIP = '(plus|+) [a] ({tipPart:percent}|{tip:amount}) [for] [the] (tip|service|tax|delivery)'
const ANYONE = '({others:known}|{others:pronoun}|[my] {others:noun})'
const OCCASION = '(birthday|bday|gift|present|cake|party|wedding|leaving|farewell)'
export const SAME =
  '[with|between] [the] (same: same (people|lot|group|guys|crew|(two|three|four) [of us]|way|split|deal|again))'
const HEADS = '(2|3|4|5|6|7|8|9|10|two|three|four|five|six|seven|eight|nine|ten)'

const OWNER_PAID = /\bi (?:already |actually )?(?:paid|covered)\b|\bmy card\b|\bme (?:who|that) paid/i

/** In "Jake and I split it, he paid", the payer is the one other person. */
function payerIn(said: Said): string | undefined {
  const [only, another] = said.each('others')
  const isPronoun = PRONOUN.test(said.text('payer'))
  const payer = isPronoun && only && !another ? nameIn(only, 'others') : nameIn(said, 'payer')
  if (isPronoun && !payer) throw new Question('Who paid? Give me their name.')
  return payer
}

const OF_THE_BILL =
  /\b(?:total|bill|whole|cost|came to|(?:it|that) was|they were|split|with|between|each|me and|and (?:me|i))\b/
const OF_A_PERSON = ['their', 'payer', 'absent', 'ways', 'ratio', 'share', 'ownPart', 'joins', 'due']

/**
 * What to say of a correction that may be about one share: "Sam is only staying 2 nights", "knock 10 off". Taken as it
 * stands, it would leave only that person in the split, or make that figure the bill.
 */
function doubtIn(said: Said): string | undefined {
  const { line, scene } = said
  const sharers = scene.amended?.amount ? peopleIn({ others: scene.amended.others }) : []
  const { start = 0, end = 0 } = said.range('amount') ?? {}
  const isStep = said.has('amount') && [start - 1, end].some((at) => line.tokens[at]?.word === 'off')
  const [one, another] = said.each('others').map((each) => nameIn(each, 'others') ?? '')
  const isSilent = !OF_A_PERSON.some((name) => said.has(name)) && !OF_THE_BILL.test(Line.words(line))
  const [name] =
    one && !another && sharers.includes(one) && isSilent ? [one] : isStep || isOnesPart(said) ? sharers : []
  return (
    name &&
    `I couldn’t tell who pays what now, so this is as it was. Say “${name} pays 20”, “leave ${name} out” or “the bill was 80”, for instance.`
  )
}

export const SPLIT_EVENLY =
  'I couldn’t work out the odd share, so this splits it evenly. To change that, give the name and the amount, as in “Alice pays 20”.'
const ADDED = /\b(?:another|plus|add(?: on)?) (?:\$ ?)?\d|\d (?:more|extra|on top)\b|\badd (?:it|that)\b/

/** The costs of one outing, which are split together: "240 on the cabin, 60 on gas and 90 on food". */
function costsIn(said: Said): Said[] {
  const costs = everywhere(said, '{amount:number} (on|for) [the|a|an|our] {memo:topic}')
  const isOwners = !said.scene.amended && !/\b(?:owes?|pays|share|tip|not)\b/.test(Line.words(said.line))
  const payments = said.line.tokens.filter(({ word }) => /^(?:paid|spent|covered|got|bought)$/.test(word))
  return costs[1] && isOwners && !payments[1] && !said.has('second') && !said.has('each') ? costs : []
}

/** The bill. In a correction such as "ink was another 32, add that", the figure comes on top of it. */
function billIn(said: Said, name: string): string | undefined {
  const costs = costsIn(said)
  said.unsure ||= costs.length > 0
  if (costs[0]) return sumOf(costs.map((one) => one.amount()))
  const own = amount.read(said, said.has(name) || !said.has('payer') ? name : 'share')
  const { amount: old, second = '0', each } = said.scene.amended ?? {}
  const adds = own && old && !each && !said.has('second') && ADDED.test(Line.words(said.line))
  return adds ? sumOf([old, second, own].map(String)) : (own ?? costOf(said))
}

function namesIn(said: Said): string[] | undefined {
  if (doubtIn(said)) return undefined
  const { change } = said.scene
  const before = change?.intent === 'splitBill' ? peopleIn({ others: change.frames.at(-1)?.slots.others }) : []
  if (before[0] && (said.has('same') || (said.word('others') === 'them' && said.each('others').length === 1))) {
    said.unsure = true
    return before
  }
  const names = [
    ...said.each('others').map((one) => nameIn(one, 'others')),
    Slot.orNothing(() => payerIn(said)),
    // Whoever is given a share of a split that has its people already takes nobody's place.
    ...(said.scene.amended?.others ? [] : said.each('their').map((one) => nameIn(one, 'their'))),
  ]
  const distinct = [...new Set(names.filter((name) => name !== undefined))]
  return distinct[0] ? distinct : undefined
}

/** How many share it, with the owner. */
function headCount(find: string[]): Slot.Slot<number> {
  return {
    ...Slot.count(find),
    read: (said, name) => (said.has(name) ? said.count(name) + Number(said.has('besides')) : undefined),
  }
}

const GAIN =
  /\b(?:(?:won|earned|made|received|got paid|paid us) (?:\S+ )?\d|winnings|prize|payout|profits?|earnings|revenue|refund)/
const SPENT = /\b(?:paid(?! us)(?<!got paid)|spent|bought|cost|bill)\b/

/** Throws if the figure is no bill. The shares of money that comes in would be owed the other way. */
function assertIsBill(said: Said): void {
  const { line, scene } = said
  const words = Line.words(line)
  const isThatGain = !said.has('amount') && /^(?:addLead|recordIncome)$/.test(scene.last?.intent ?? '')
  if (!scene.amended && (isThatGain || GAIN.test(words)) && !SPENT.test(words))
    throw new BursarError(
      'NOT_A_BILL',
      'I split only bills, so I recorded nothing. If money that comes to you is partly theirs, tell me each share, as in “I owe Alice 500”.',
    )
  const isOnlyFigure = said.has('amount') && !['share', 'theirs', 'ownPart', 'theirPart'].some((name) => said.has(name))
  if (isOnlyFigure && /\bsplit(?:ting)? the rest\b/.test(words))
    throw new Question('I couldn’t tell who pays what. Give the whole bill, and the odd share as in “Alice pays 20”.')
}

type Bill = Partial<Record<'amount' | 'second' | 'tip', string | undefined>> & {
  each?: true | undefined
  ways?: number | undefined
  others?: string[] | undefined
}

/** What all of them pay together, with the tip. */
export function wholeBill({ amount = '0', second = '0', tip = '0', each, ways, others = [] }: Bill): bigint {
  const bill = (Money.from(amount) + Money.from(second)) * BigInt(each ? (ways ?? others.length + 1) : 1)
  return bill + amountOrPart(bill, tip)
}

/** A head count is enough to say what each pays, which may be all that was wanted. */
function askWhom(known: Record<string, unknown>): string {
  const { amount, ways } = known as Bill
  if (!amount || !ways || ['share', 'ownPart', 'ratio', 'theirs'].some((name) => known[name]))
    return 'Whom do you split it with?'
  const total = wholeBill(known)
  return `${Money.usdc(total)} between ${ways} is ${Money.display(partOf(total, `1/${ways}`))} each. I can record who owes you. Whom do you split it with?`
}

const SHARING = /\b(?:split\w*|shar\w+|hal(?:f|ves)|we|us|our|me and|and (?:me|i)|with)\b/

export const slots = withStory({
  due,
  // It comes before the date, since the "450 a" of "450 a month" looks like a time of day.
  repeats: { ...repeats, find: ['a (week|month)'] },
  date,
  each: Slot.flag(),
  second: Slot.amount({ find: [] }),
  ways: headCount([
    '(me and|with) {@:count} (besides: friends|others|mates|other people|flatmates|roommates)',
    '[for] {@:count} (ways|way|of us|people|ppl|heads)|{amount:count} {@:count} ways',
    `(just|only|between) us (@: ${HEADS})`,
    `(between|among|by|into|so|so (that|it) (is|makes)|that makes|we (were|are)) [the|us] (@: ${HEADS}) (,|.|!|{end}|now|then|total|in total|with|and)`,
  ]),
  /** The owner paid, whoever was said to have before. */
  mine: {
    ...Slot.flag(),
    read: (said) => (said.scene.amended && !said.has('payer') && OWNER_PAID.test(said.line.text)) || undefined,
  } as Slot.Slot<true>,
  tip: Slot.custom({
    schema: z.union([Fraction, f.amount]),
    read: (said, name) => fractionIn(said, 'tipPart') ?? said.amountIfAny(name),
    find: [
      TIP,
      '(and|with|add) [a] ({tipPart:percent}|{tip:amount}) [for] [the] tip',
      ', tip [was|of] ({tipPart:percent}|{tip:amount})',
    ],
  }),
  ...partSlots,
  /** Whom it was bought for, or from, has no share in it. */
  outsider: Slot.flag(
    `{known} ['s] ${OCCASION}|${OCCASION} for {known}|(getting|get|got|buying|bought) {known} (a|an|some)|(pay|paid|owe|to) the {known}`,
  ),
  joins: Slot.flag('add|too|also|forgot|as well|include'),
  share,
  theirs,
  /** One of those in the recorded split that this one corrects. */
  instead: Slot.custom({
    schema: PartyName,
    // "Just me and him, 50/50" says how the last bill is shared, and is no second one.
    read(said) {
      const { change, amended } = said.scene
      const isRecorded = amended && change?.intent === 'splitBill' && change.stage === 'done'
      return isRecorded && !said.has('amount') && (said.has('ratio') || said.has('ways'))
        ? peopleIn(amended)[0]
        : undefined
    },
  }),
  absent: fromAnyClause(
    Slot.custom({
      schema: PartyName,
      read: nameIn,
      find: [
        `({@:known}|{@:noun}) ['s|has|just] ((was|is) not (there|coming|going|in)|(did|can|will) not (come|go|make it|eat|drink|have)|(dropped|backed|pulled|is) out|bailed|cancelled|never (came|showed))
          |(not|instead of|without|take|remove|leave out|drop) {@:known}|leave {@:known} out`,
      ],
    }),
  ),
  payer: Slot.custom({
    schema: PartyName,
    read: payerIn,
    find: [
      "({@:known}|{@:noun}|{@:person}) ([just|has|also|actually|already] paid|(is|'s) paying (for it|up front|upfront|the (shop|store|bill|lot|whole)))",
      '({@:known}|{@:noun}|{@:person}) [just|has|also|actually] (covered|got|bought|spent|picked up|booked|ordered|grabbed|fronted|put)',
    ],
  }),
  amount: Slot.required(
    // Where somebody else paid, the owner's share is all that matters.
    {
      ...amount,
      find: [
        '{@:number} (each: each|apiece|per person|a head)',
        '{@:number} (and|plus|+) {second:number}',
        `{@:number} for (ways: ${HEADS}) (,|.|{end})`,
        ...amount.find,
      ],
      read(said, name) {
        assertIsBill(said)
        return doubtIn(said) ? undefined : billIn(said, name)
      },
    },
    'How much was the whole bill?',
  ),
  others: Slot.required(
    fromAnyClause(
      Slot.custom({
        schema: z.array(PartyName).max(MAX_SHARERS, `A split can have at most ${MAX_SHARERS} other people.`),
        read: namesIn,
        scattered: true,
        find: [
          SAME,
          `(with|w|between|among|me [,|and]) ${listOf(ANYONE)}|{start} ${listOf(ANYONE)} and (i|me)|${listOf('{others:known}')} [(, ${ANYONE})* and ${ANYONE} (,|.|{end})]
          |({known} 's|his|her) (gf|bf|girlfriend|boyfriend|partner|wife|husband|friend|brother|sister) {others:noun}`,
        ],
        answer: `[with] ${NAMES}`,
      }),
      ({ others }) => !others,
    ),
    askWhom,
  ),
  memo: {
    ...anyMemo,
    read: (said, name) => list(costsIn(said).map((one) => one.text('memo'))) || anyMemo.read(said, name),
  } as typeof anyMemo,
  even: Slot.flag('[just] (split|share|do|keep) [it|that] (evenly|equally|even) [after all]'),
  /** Somebody else paid, and nothing says who shares the bill. */
  halved: {
    ...Slot.flag(),
    read: (said) => (said.has('payer') && !said.scene.amended && !SHARING.test(Line.words(said.line))) || undefined,
  } as Slot.Slot<true>,
  doubt: Slot.custom({
    schema: z.string(),
    read: (said) => doubtIn(said) ?? (isOnesPart(said) ? SPLIT_EVENLY : undefined),
  }),
})
