import { z } from 'zod'
import * as f from '../../../../shared/api/fields.ts'
import { examples } from '../../intent/examples/index.ts'
import * as Line from '../../intent/grammar/line.ts'
import { Question } from '../../intent/grammar/question.ts'
import { seek } from '../../intent/grammar/seek.ts'
import { HandOver } from '../../intent/intent.ts'
import { fitting, stems } from '../../intent/remembered.ts'
import * as Slot from '../../intent/slot.ts'
import { type Changes, change, changing } from '../changes.ts'
import { define } from '../definition.ts'
import * as Earn from '../handlers/earn.ts'
import { deadline } from './personal/deadline.ts'
import { SHARE_OF, sumOrShare } from './personal/goal-slots.ts'
import { isOnAGoal } from './personal/which-goal.ts'
import { GO } from './phrases.ts'
import { hasException, SUM, shown, sumSlots, workingOf } from './sums.ts'
import { describeYields } from './yields.ts'

const MONEY = '[my] [idle|spare] (money|usdc|funds|savings|cash)'
const PART = '({amount}|it [all]|all [of it]|everything|my money)'

/** Words that stand where a market's name would, and name none. */
const NO_NAME =
  /^(?:(?:it|that|this|there|back|out|again|a|one|in|into|of|them|earn|earnings?|interest|yield|work|savings?|investments?|markets?|something|somewhere|whatever|whichever|is|pays|has|the|most|best|top|highest|safe|safest|lowest|low|risk|rate|paying|option|first|please|now|then)(?: |$))+$/i

function marketSlot(find: string[]): Slot.Slot<string> {
  const slot = Slot.text(find)
  return {
    ...slot,
    read(said, name) {
      const typed = slot.read(said, name)
      const market = typed?.replace(/ (?:instead|then|too|as well|for now)$/i, '')
      // "Take 50 out of savings" may as well be about a goal.
      const isVague = NO_NAME.test(market ?? '')
      said.unsure ||= isVague || market !== typed
      const isThatGoal = isOnAGoal(said.scene) && /^(?:it|that|this|there)(?: one)?$/.test(said.word(name))
      return isThatGoal ? said.scene.subjects?.goal : isVague ? undefined : market
    },
  }
}

const UNITS = ['day', 'week', 'month', 'year'] as const
const LENGTH = `[in|over|for|after] [the next] ((halved: half) a|{length:count}|a|an|per|each|every) (unit: ${UNITS.flatMap((unit) => [unit, `${unit}s`]).join('|')})`

/** How long the money would be left to earn. */
const time = Slot.custom<Earn.Time>({
  schema: z.object({ length: z.number(), unit: z.enum(UNITS) }),
  read(said) {
    const unit = UNITS.find((one) => said.word('unit').startsWith(one))
    return unit && { unit, length: said.has('halved') ? 0.5 : said.count('length') }
  },
  find: [LENGTH, '(unit: weekly|monthly|yearly)'],
})

const sums = sumSlots({ ofVault: true })
const THAT = '(that|it|this)'

export const opportunities = define({
  kind: 'opportunities',
  name: 'opportunities',
  help: { group: 'Earning', label: 'See where money could earn', say: 'where could my money earn?' },
  examples: examples.opportunities,
  slots: {
    until: {
      ...deadline,
      find: ['(by|until|till|til) ([the] end of ((the|this) (ending: month|year)|{date})|{date})'],
    },
    time,
    ...sums,
    pick: Slot.choice({ best: 'best|highest|most|top', safest: 'safest|safer|safe|lowest|least' }),
    pointed: Slot.flag(`(would|will|does|could|on) ${THAT}|(would|will) i (make|earn|get)`),
    there: Slot.flag('there|in (it|that)'),
    /** Asks for the whole list again, or for what is earning now. */
    whole: Slot.flag(
      'all|list|show|again|others|options|markets|am i|have i|my|so far|earned|is earning|earning now|currently',
    ),
  },
  sequels: [
    {
      after: ['opportunities'],
      pattern: '[in|with|tell me about] the {word} (one|market|vault)',
      carry: ({ whole, pick, ...slots }) => slots,
    },
    {
      after: ['opportunities', 'allocate'],
      pattern: `(what|how much) (is ${THAT}|(would|will|does) (${THAT}|i) (be|earn|make|get|pay|bring [in]) [me]) ${LENGTH}|how much ${LENGTH} (is|would) ${THAT} [be]`,
      carry: ({ amount }) => ({ amount }),
    },
  ],
  resolve({ amount, time, until, pick, pointed, whole, there }, { last, figure, figures }) {
    const spoken = f.amount.safeParse(last?.frames.at(-1)?.slots.amount ?? figure?.amount).data
    const isOnThat = !amount && Boolean(pointed || time || until)
    const follows = /^(?:opportunities|allocate)$/.test(last?.intent ?? '')
    const isNarrow = (follows && !whole) || until || (pick && !whole) || (isOnThat && spoken)
    return {
      amount: amount ?? (isOnThat ? (spoken ?? figures?.balance) : undefined),
      time,
      narrow: isNarrow
        ? {
            until,
            pick: pick ?? (there ? (last?.frames[0]?.slots.pick as typeof pick) : undefined),
            pointed: isOnThat || undefined,
          }
        : undefined,
    }
  },
  patterns: [
    `(where|how) (could|can|should|would) (${MONEY} (earn|grow)|i (earn|invest|get yield)) [more|interest|yield|something|the most] [[on] ${MONEY}]`,
    `[show [me]|list|any|what are] [the|my] [best] (opportunities|yields|yield|rates|markets|positions|earn|earning options)`,
    `what (is|am i) earning|(put|make) ${MONEY} (to work|work|earn)`,
  ],
  async answer(turn, { narrow, ...asked }) {
    const answer = narrow && (await describeYields(turn, { ...asked, ...narrow }))
    return answer ?? ('answer' in Earn.opportunities ? Earn.opportunities.answer(turn, asked) : { reply: '' })
  },
})

export const allocate = define({
  kind: 'allocate',
  name: 'allocate',
  help: { group: 'Earning', label: 'Put money in a market', say: 'put 200 in Steady Vault' },
  examples: examples.allocate,
  shownBy: 'opportunities',
  slots: {
    sum: sums.sum,
    amount: Slot.required(sums.amount, 'How much should go into the market?'),
    market: marketSlot(['(in|into) {@:market}', '(with|to) [the] {@:noun}']),
    /** What "half" comes to if it is for a goal: half of the sum that was just spoken of, and not of the vault. */
    part: Slot.custom({
      schema: f.amount,
      read(said, name) {
        const found = said.has('sum') && !said.has('vault') ? seek(said, SHARE_OF) : undefined
        return found && Slot.orNothing(() => sumOrShare.read(found, name))
      },
    }),
  },
  sequels: [
    { after: ['opportunities'], pattern: `${GO}|put (it|that) in [there]`, carry: ({ amount }) => ({ amount }) },
    {
      after: ['opportunities'],
      pattern: `[let us|lets|i will] (put [in]|do|invest|deposit|try [it with]|go with|start with) ({amount}|${SUM}) [in [there|it]] [to start|for now]`,
      carry: () => ({}),
    },
  ],
  patterns: [
    `((put|deposit|invest|move|park) ({amount}|${SUM}) (in|into)|(allocate|supply) {amount} (to|in|into)) {market}`,
    `[(keep|leave) {kept:amount} [liquid|free|available|spendable] [,] [and]] (invest ${SUM}|put ${SUM} to (earn|work))`,
    '(invest|put [some] money) (in|into) {market}',
  ],
  // "Put 200 in the MacBook" names a goal, not a market.
  resolve({ amount, sum, part, market }, scene) {
    const working = workingOf({ amount, sum })
    if (!market || !stems(market)[0] || !fitting(scene, ['goal'], market)[0]) return { amount, market, working }
    if (working && part) return new HandOver('setAside', { amount: part, goal: market })
    // "Half" may as well be half of the goal.
    if (working)
      throw new Question(`I make that ${shown(amount, working)}. To set it aside, say “put ${amount} in ${market}”.`)
    return new HandOver('setAside', { amount, goal: market })
  },
  ...Earn.allocate,
})

const SOME = /\b(?:half|third|quarter|percent|(?:my|the) (?:earnings|interest|profits?|gains))\b/
const figure = Slot.amount()

/** With no amount everything is taken out, so a part that cannot be worked out must be asked for. */
const redeemed: typeof figure = {
  ...figure,
  read(said, name) {
    const words = Line.words(said.line)
    if (hasException(said) || /\b(?:keep|leav)\w* (?:\w+ )?\$?\d/.test(words) || (!said.has(name) && SOME.test(words)))
      throw new Question('How much should I take out, in USDC?')
    return figure.read(said, name)
  },
}

export const redeem = define({
  kind: 'redeem',
  name: 'redeem',
  help: { group: 'Earning', label: 'Take money out of a market', say: 'take it back out' },
  examples: examples.redeem,
  shownBy: 'opportunities',
  slots: { amount: redeemed, market: marketSlot(['(from|of) {@:market}']) },
  patterns: [
    `(take|pull|get|move) ${PART} [back] out [of {market}]`,
    `(take out|pull out|redeem|cash out) [${PART}] [(from|of) {market}]`,
    `withdraw ${PART} from {market}`,
  ],
  resolve({ amount, market }, scene) {
    const goal = market ?? (/goal|setAside/i.test(scene.last?.intent ?? '') ? scene.subjects?.goal : undefined)
    return goal && stems(goal)[0] && (!market || fitting(scene, ['goal'], goal)[0])
      ? new HandOver('releaseGoal', { amount, goal })
      : { amount, market }
  },
  ...Earn.redeem,
})

export const setRiskPolicy = define({
  ...changing,
  name: 'setRiskPolicy',
  help: { group: 'Earning', label: 'Change my risk policy', say: 'only use low risk markets' },
  examples: examples.setRiskPolicy,
  slots: {
    band: {
      ...Slot.choice({ low: 'low', medium: 'medium', high: 'high' }),
      find: ['(@: low|medium|high) risk|risk [level] (to|is) (@: low|medium|high)'],
    },
    invested: Slot.text(['{@:percent} [of my (money|balance)] (invested|in (markets|earn))']),
    not: Slot.flag('no|not|never|avoid'),
  },
  patterns: [
    '(only [use|allow]|use only|allow) (band: low|medium|high) risk [markets]|set [my|the] risk [level] to (band: low|medium|high)',
    'keep (at most|no more than) {invested:percent} [of my (money|balance)] (invested|in (markets|earn))',
    '[set|change|show|what is] [my|the] risk (policy|settings)',
  ],
  // "No high risk markets" names the band above the one meant, so the owner chooses on the screen.
  resolve({ band, invested, not }): Changes | HandOver {
    const changes = [
      ...(band && !not ? change('earnRisk', '', { band }).changes : []),
      ...(invested ? change('earnExposure', '', { percent: Number.parseFloat(invested) }).changes : []),
    ]
    return changes[0] ? { changes } : new HandOver('openScreen', { place: 'risk' })
  },
})
