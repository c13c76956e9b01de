import { z } from 'zod'
import * as Dates from '../../../../../shared/dates.ts'
import * as Money from '../../../../../shared/money.ts'
import { counted } from '../../../../../shared/words.ts'
import { examples } from '../../../intent/examples/index.ts'
import { HandOver } from '../../../intent/intent.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Balance from '../../../ledger/balance.ts'
import { Span } from '../../../query/query.ts'
import { closingOn } from '../../../statement/statement.ts'
import { define, type Outcome, type Turn } from '../../definition.ts'
import { todayOf } from '../past/answer.ts'
import { spanOf } from '../past/filter.ts'
import { SHOW, TELL } from '../phrases.ts'
import { describeAllowance, financesOf } from './finances.ts'
import { describeSupposed, overStay, together, waitingFlows } from './flows.ts'
import { flowsOf, type Supposed } from './price.ts'
import { describeNet } from './repeating.ts'
import { type Sum, sumsIn } from './spoken-sums.ts'
import { dayAhead, stating, supposedBefore, supposing } from './supposing.ts'

const MONEY = '[money|usdc|cash|funds]'
/** Without one of these, a figure is one to compare the balance with: "have I still got 2,000?" */
const SUPPOSES = '(stated: (after|minus|less|without|if|once|when) {words})'
/** "Plus 800" adds to a balance, where "plus 80 for the train" is one more cost. */
const ADDED = /^plus (?:\$ )?\S+(?: usdc)?$/
const LEFT = '(what|how much) (is|(do|will|would) i have|(will|would) be) left [over]'
const VAULT = '(in|on|of) (my|the) (vault|account|wallet)'

async function balanceOn({ context, at, memoryOff }: Turn, date: string): Promise<Outcome> {
  const [vault, ledger] = [await closingOn(context, at, date), memoryOff ? undefined : await Balance.known(at, date)]
  const when = `at the end of ${Dates.format(date)}`
  const lines = [
    vault !== undefined && `Your vault ${when}: ${Money.usdc(vault)}.`,
    ledger !== undefined && `Your ledger ${when}: ${Money.usdc(ledger)}.`,
  ]
  return { reply: lines.filter(Boolean).join(' ') || `I don’t know what you had ${when}.` }
}

async function balanceNow(turn: Turn, supposed: Supposed): Promise<Outcome> {
  const { vault, available, earning, summary, maySpend, waiting, ledger, stale } = await financesOf(turn)
  const told =
    ledger === undefined ? [] : [`With the money that you’ve told me of, your ledger stands at ${Money.usdc(ledger)}.`]
  if (!vault) return { reply: ['You have no vault yet.', ...told, ...stale].join(' '), prompts: ['open:vault'] }
  const { flows, source } = await flowsOf(turn, supposed, { forecast: false })
  const leaving = Money.from(vault.balance) - Money.from(available)
  const lines = [
    `Your vault holds ${Money.usdc(Money.downToCents(Money.from(vault.balance)))}${leaving > 0n ? `, with ${Money.display(leaving)} on its way out` : ''}.`,
    source,
    describeSupposed(
      Money.from(available),
      flows.map((flow) => ({ ...overStay(flow), date: undefined })),
      { today: todayOf(turn), days: 1 },
    ),
    describeNet(flows),
    earning !== '0' && `Another ${Money.usdc(Money.downToCents(Money.from(earning)))} is earning.`,
    describeAllowance({ maySpend, summary }),
    waiting.payments > 0 && `You have ${counted(waiting.payments, 'payment')} waiting for you.`,
  ]
  return { reply: [...lines.filter(Boolean), ...told, ...stale].join(' ') }
}

export const balance = define({
  kind: 'balance',
  name: 'balance',
  help: { group: 'Questions', label: 'Check my balance', say: 'what’s my balance?' },
  examples: examples.balance,
  method:
    'Your vault’s balance is the USDC in it now, read from the chain. It includes what you keep in reserve or for goals, and nothing that is only drafted, waiting or scheduled has left it. Your ledger also counts what you have told me of, inside the vault or not.',
  slots: {
    /** "A week ago" is one day, and not the week before this one. */
    ago: Slot.custom({
      schema: z.iso.date(),
      read: (said) =>
        said.has('unit')
          ? said.today.subtract({ [said.word('unit').replace(/s?$/, 's')]: Math.min(said.count(), 1000) }).toString()
          : undefined,
      find: ['(a|{count}) (unit: day|days|week|weeks|month|months|year|years) ago'],
    }),
    span: Slot.custom({ schema: Span, read: spanOf, find: ['{span}'] }),
    goal: Slot.text(['(in|for) [my|the] {@:goal} (fund|pot|goal)']),
    /** It is kept only for an "until then" in the next question. */
    mentioned: Slot.custom({ schema: z.iso.date(), read: dayAhead }),
    ...supposing({
      find: SUPPOSES,
      pick: (said) =>
        sumsIn(said).map((sum): Sum => (!sum.way && ADDED.test(sum.clause) ? { ...sum, way: 'in' } : sum)),
      goesOn: (said) => Boolean(said.scene.amended) || said.has('after') || said.has('sequel'),
    }),
    after: {
      ...Slot.flag('leave|leaves|left|after|then|afterwards|once|would|will'),
      read: (said) => said.has('after') || said.has('stated') || undefined,
    } satisfies Slot.Slot<true>,
  },
  sequels: [
    {
      after: ['balance'],
      pattern: '(stated: (minus|less|plus|subtract|deduct|take (off|away)) {rest})',
      carry: (slots, { stated }) => (stated && !slots.span && !slots.ago ? slots : undefined),
    },
    // After a plain balance, "and 600 for Lisbon" may be an order. In the midst of a sum it is one more cost.
    {
      ...stating(['balance']),
      carry: (slots, { stated }) => (stated && (slots.supposed ?? slots.unpriced) ? slots : undefined),
    },
  ],
  patterns: [
    `(unsure: ${LEFT}) (after: (stated: after [paying|i pay] [my|the] ({purpose}|{bill}) [{rest}]))`,
    `(unsure: (after: (stated: if i (pay|buy|spend) {words}))) [,] ${LEFT} {end}`,
    '(after: (what|how much|where) (does|would|will) (that|it|this) leave) [me|us] [with]',
    '(after: (what|how much) (would|will) i have left after (that|this|it))',
    `[${SHOW}|know|what was] [my|the] [current|vault|account|usdc|wallet] (balance|funds) [${VAULT}] [{span}]`,
    `${TELL} how much ${MONEY} (do (i|we) have|have i got|i have|is [there]) [left|available] [${VAULT}]`,
    `what is [left] ${VAULT}|what is left`,
    '(unsure: will|does) my (account|vault|balance) cover {phrase}',
    'i am [so|totally|almost] (broke|skint|out of (money|cash)|(low|short) on (money|cash))',
  ],
  resolve({ ago, span, goal, after, stated, mentioned, ...said }, scene) {
    const { today, last, change } = scene
    const before: Supposed = last?.frames[0]?.slots ?? {}
    const isMore =
      said.unpriced?.length !== before.unpriced?.length || (said.supposed?.length ?? 0) !== supposedBefore(scene).length
    if (goal) return new HandOver('goalProgress', { about: goal })
    if (after && last?.intent === 'afford' && !isMore) return new HandOver('afford', { ...last.frames[0]?.slots })
    const date = span && span.last < today.toString() ? span.last : ago
    // Only the forecast counts a bill or a debt that is already tracked.
    if (after && !date && change?.stage === 'done' && /^(?:addBill|iOwe)$/.test(change.intent))
      return new HandOver('forecast', said)
    const supposed = together(after ? waitingFlows(scene, { bills: true }) : [], said.supposed)
    return { date, ...said, ...(supposed[0] && { supposed }) }
  },
  answer: (turn, { date, ...supposed }) => (date ? balanceOn(turn, date) : balanceNow(turn, supposed)),
})
