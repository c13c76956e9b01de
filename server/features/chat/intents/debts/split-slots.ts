import { z } from 'zod'
import { MAX_SHARERS, PartyName } from '../../../../../shared/api/debts.ts'
import * as f from '../../../../../shared/api/fields.ts'
import { BursarError } from '../../../../../shared/errors.ts'
import { PRONOUN } from '../../../intent/grammar/contacts.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { Said } from '../../../intent/grammar/said.ts'
import * as Slot from '../../../intent/slot.ts'
import { peopleIn } from './context.ts'
import { date, due } from './dates.ts'
import { anyMemo } from './memo.ts'
import { amount, nameIn, someone } from './slots.ts'
import { withStory } from './story.ts'
import { Fraction, fractionIn, partPattern } from './sums.ts'

// The parts of a split: the bill, who shares it, who paid, and any share that is not an equal one.

function listOf(one: string): string {
  return `[(me|myself|us) [,|and]] ${one} (, ${one}|{others:known})* [[,] and ${one}] [[,] and (me|myself|i)]`
}

export const NAMES = listOf(someone('others'))
export const RATIO = `(ratio: ${Array.from({ length: 19 }, (_, at) => `${5 * at + 5}/${95 - 5 * at}`).join('|')})`
export const SHARE = 'my (share|half|part|bit) [is|was|comes to] {share:amount}'
export const TIP = '(plus|+) [a] ({tipPart:percent}|{tip:amount}) [for] [the] (tip|service|tax|delivery)'
const ANYONE = '({others:known}|{others:pronoun}|[my] {others:noun})'
const THEY = "({their:known}|{their:person}|{their:noun}|(their: they|their)) ['s|is|are|will]"
const TAKES =
  '(covering|covers|cover|paying|pays|pay|taking|takes|take|gets|get|owes|owe|doing|does|chipping in|in for|the|(share|part|bit) [is|was])'
const OCCASION = '(birthday|bday|gift|present|cake|party|wedding|leaving|farewell)'
export const SAME =
  '[with|between] [the] (same: same (people|lot|group|guys|crew|(two|three|four) [of us]|way|split|deal|again))'
const ONES =
  '[only|just] (pays|is paying|[should|can|will] [only] pay|owes [me]|(share|part|bit) (is|was|comes to)|is in for)'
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

function namesIn(said: Said): string[] | undefined {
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

/** What each of those who were given an amount owes. A pronoun that could be anybody has the name "". */
function sharesIn(said: Said, slot: string): Record<string, string> | undefined {
  const shares = said.captures
    .filter(({ name }) => name === slot)
    .map((share) => {
      const person = said.captures.findLast(({ name, end }) => name === 'their' && end <= share.start)
      const one = new Said(said.line, person ? [person, share] : [share], said.scene)
      return [nameIn(one, 'their') ?? '', one.amount(slot)]
    })
  return shares[0] && Object.fromEntries(shares)
}

/** The owner's part of the bill, where it is not an equal one. */
function ownPartIn(said: Said): string | undefined {
  const [top = 0n, bottom] = fractionIn(said, 'theirPart')?.split('/').map(BigInt) ?? []
  if (bottom && top > bottom) throw new Question('A share can’t be more than the whole bill.')
  return bottom ? `${bottom - top}/${bottom}` : fractionIn(said, 'ownPart')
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

export const slots = withStory({
  due,
  date,
  each: Slot.flag(),
  second: Slot.amount({ find: [] }),
  ways: headCount([
    '(me and|with) {@:count} (besides: friends|others|mates|other people|flatmates|roommates)',
    '[for] {@:count} (ways|way|of us|people|ppl|heads)',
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
  ownPart: Slot.custom({
    schema: Fraction,
    read: ownPartIn,
    find: [
      `(i [am|will]|my) ${TAKES} ${partPattern('ownPart')}|i am the {ownPart:count}`,
      `${partPattern('ownPart')} [of it] (is|was) (mine|me|on me)`,
      `${THEY} ${TAKES} [me] ${partPattern('theirPart')}`,
    ],
  }),
  /** In "60/40", the owner's part is the first. */
  ratio: Slot.custom({
    schema: Fraction,
    read(said) {
      const [own = 0, other = 0] = said.word('ratio').split('/').map(Number)
      return said.has('ratio') ? `${own}/${own + other}` : undefined
    },
    find: [RATIO],
  }),
  /** Whom it was bought for, or from, has no share in it. */
  outsider: Slot.flag(
    `{known} ['s] ${OCCASION}|${OCCASION} for {known}|(getting|get|got|buying|bought) {known} (a|an|some)|(pay|paid|owe|to) the {known}`,
  ),
  joins: Slot.flag('add|too|also|forgot|as well|include'),
  share: Slot.amount({
    find: [
      SHARE,
      '(mine [is|was]|i owe [her|him|them]) {@:amount}',
      '{@:amount} [of it] (was|is) (mine|my (share|part|half))',
    ],
  }),
  theirs: Slot.custom({
    schema: z.record(z.string(), f.amount),
    read: sharesIn,
    scattered: true,
    find: [
      `${THEY} ${ONES} {@:amount}|{their:known} 's (was|is|came to) [only|actually] {@:amount}|put {their:known} down for {@:amount}
        |(make|call) (their: hers|his) {@:amount}
        |{their:known} (only|just) (had|ate|drank|ordered) ({@:figure}|{@:amount} worth)|make ({their:known} 's|{their:person}) (share|part|bit) {@:amount}`,
    ],
  }),
  /** One of those in the recorded split that this one corrects. */
  instead: Slot.custom({ schema: PartyName, read: () => undefined }),
  absent: Slot.custom({
    schema: PartyName,
    read: nameIn,
    find: [
      `({@:known}|{@:noun}) ((was|is) not (there|coming|going|in)|(did|can|will) not (come|go|make it|eat|drink|have)|(dropped|backed|pulled|is) out|bailed)
          |(not|instead of|without|take|remove|leave out|drop) {@:known}`,
    ],
  }),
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
        return amount.read(said, said.has(name) || !said.has('payer') ? name : 'share')
      },
    },
    'How much was the whole bill?',
  ),
  others: Slot.required(
    Slot.custom({
      schema: z.array(PartyName).max(MAX_SHARERS, `A split can have at most ${MAX_SHARERS} other people.`),
      read: namesIn,
      scattered: true,
      find: [
        SAME,
        `(with|between|among|me [,|and]) ${listOf(ANYONE)}|{start} ${listOf(ANYONE)} and (i|me)|${listOf('{others:known}')} [(, ${ANYONE})* and ${ANYONE} (,|.|{end})]`,
      ],
      answer: `[with] ${NAMES}`,
    }),
    'Whom do you split it with?',
  ),
  memo: anyMemo,
})
