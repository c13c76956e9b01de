import { BursarError } from '../../../../../shared/errors.ts'
import * as Money from '../../../../../shared/money.ts'
import * as PaymentLink from '../../../../../shared/reading/payment-link.ts'
import type { DebtRow } from '../../../../db/tables/debts.ts'
import type { Scope } from '../../../../journal/journal.ts'
import * as Debts from '../../../debts/debts.ts'
import { openDebts } from '../../../debts/open.ts'
import { findParty, openWith } from '../../../debts/parties.ts'
import { requestFor } from '../../../debts/present.ts'
import { record } from '../../../debts/record.ts'
import { examples } from '../../../intent/examples/index.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { holds, terms } from '../../../intent/grammar/terms.ts'
import { lastPerson } from '../../../intent/people.ts'
import * as Slot from '../../../intent/slot.ts'
import { define, type Outcome, type Turn } from '../../definition.ts'
import { vaultOf } from '../../vault.ts'
import { MONTHS } from '../personal/deadline.ts'
import { ABOUT_DEBTS, anotherOne, ofThatDebt } from './context.ts'
import { BY, BY_MONTH, DUE, sharedDue } from './dates.ts'
import { against, notAnOrder } from './direction.ts'
import { withItems } from './items.ts'
import { knownPrice, orSpent } from './known-price.ts'
import { leftOut } from './left-out.ts'
import { ifConfirmed, STILL_DRAFTS } from './list.ts'
import { anyMemo, memo, reference } from './memo.ts'
import { change, draftedDebts, OPEN_DEBTS } from './outcome.ts'
import { correct, draftOf, requestOf, twinOf, worded } from './record.ts'
import { followSum } from './redraft.ts'
import { ONLY_ONCE, repeats } from './repeats.ts'
import { FOR, orProper, several, WHO, who } from './slots.ts'
import { withStory } from './story.ts'
import { properNameIn } from './strangers.ts'
import { amountOrRate, askAmount, sumSlots } from './sum-slots.ts'
import { restOf } from './sums.ts'

const MAX_MESSAGES = 3
const THE_REST = 'the (rest|remainder|balance|other half)'
const ONE_MORE =
  '((invoice|bill) [{pronoun}] [for]|[make|do|send|raise] (another [one|invoice]|one|(a|the) (second|final) (one|invoice)|an invoice) for)'
const WORK = /(?:\w{4}ing|work|design|site|logo|copy|support|services?|maintenance|lessons?|labou?r|repairs?|photos?)$/
const THE_OTHERS = /\b(?:others|the other|else|everyone|everybody)\b/i
const IN_WORDS = /\b(?:remind\w*|nudge|chas\w+|message|text|email|polite\w*|friendly|nicely)\b/i

// Whoever is to pay need not be a contact.
const payer = who(
  '(client|customer) (is|:) [called] ({@:proper}|{@:noun})',
  '(from|invoice|bill|ask|charge|remind|chase|send) [my|the] {@:noun}',
)

/**
 * Whether the words after "for" are the work, and not the client. The capitals tell in "an invoice for copywriting,
 * Northwind", the conversation does in "now do 400 for animation", and a kind of work is nobody's name.
 */
function isWork(said: Said): boolean {
  const { line, scene } = said
  const { start = 0 } = said.range('who') ?? {}
  // "For January support" is work, and "for April Jones" is a client.
  const isMonths = MONTHS.some((names) => names.split('|').includes(line.tokens[start]?.word ?? ''))
  if (isMonths && line.tokens[start - 1]?.word === 'for' && / \p{Ll}/u.test(said.text('who'))) return true
  if (
    line.tokens[start - 1]?.word !== 'for' ||
    said.captures.every(({ term, start: at }) => at !== start || term !== 'noun')
  )
    return false
  const sum = said.range('amount')
  const goesOn = sum?.end === start - 1 && !/^(?:for|of)$/.test(line.tokens[sum.start - 1]?.word ?? '')
  const isPlain = WORK.test(said.word('who')) || Boolean(terms.purpose?.(line, start)[0])
  const isOnDebts = ABOUT_DEBTS.some((name) => name === scene.last?.intent)
  return (
    /^\p{Ll}/u.test(said.text('who')) &&
    Boolean(properNameIn(line) ?? (isPlain || (goesOn && (holds(line, 'mention') || (isOnDebts && lastPerson(scene))))))
  )
}

const client: typeof payer = {
  ...payer,
  find: [...payer.find, '(to|for) {@:noun}'],
  // A child's lessons are invoiced to the parent.
  read(said, name) {
    const isAfterFor = said.line.tokens[(said.range(name)?.start ?? 0) - 1]?.word === 'for'
    // Whatever is no contact may be the work.
    said.unsure ||= isAfterFor && /^\p{Ll}/u.test(said.text(name)) && Boolean(said.stranger(name))
    return isWork(said) ? undefined : payer.read(said, name)?.replace(/['’]s (?:kid|son|daughter)$/i, '')
  },
}

/** With no amount, all that is asked for is that an invoice repeat. */
const repeating: typeof repeats = {
  ...repeats,
  read(said, name) {
    const { amended, change } = said.scene
    const isRepeated = repeats.read(said, name)
    if (!isRepeated || said.has('amount') || (amended && change?.stage !== 'done')) return isRepeated
    throw new BursarError(
      'UNSUPPORTED',
      `${ONLY_ONCE} Say “invoice ${lastPerson(said.scene) ?? 'Acme'}” and the amount.`,
    )
  },
}

async function messagesFor({ context }: Turn, at: Scope, debts: DebtRow[], greets = false): Promise<string> {
  const requests = []
  for (const debt of debts) requests.push(await requestFor(context, at, debt))
  const lead = requests[0]?.vault
    ? 'I can’t message anyone, so send them this yourself:'
    : 'You have no vault yet, so this has no payment link. Send it yourself:'
  const messages = requests.map(({ message }, at) => {
    const name = debts[at]?.name
    return `${debts[1] ? `To ${name}: ` : ''}${greets ? `Hi ${name}, just a quick reminder. ` : ''}${message}`
  })
  return [lead, ...messages].join('\n\n')
}

/** A link that no debt stands behind. */
async function bareLink(
  turn: Turn,
  { who, amount, memo }: Partial<Record<'who' | 'amount' | 'memo', string | undefined>>,
): Promise<Outcome> {
  const { id: chainId, token } = turn.context.chain
  const vault = await vaultOf(turn)
  if (!vault)
    return { reply: 'To be paid you need a vault, and you have none yet. I paid nothing.', prompts: ['open:vault'] }
  const link = PaymentLink.format(
    { to: vault.address, amount: amount ? Money.from(amount) : undefined },
    { chainId, token },
  )
  const purpose = memo ? ` for ${memo}` : ''
  const lead = `Here is a link that asks ${who ? `${who} ` : ''}for ${amount ? Money.usdc(amount) : 'USDC'}${purpose}, paid to your vault:`
  const suggestions = who && amount && !turn.memoryOff ? [`Invoice ${who} ${Money.display(amount)}${purpose}`] : []
  const track = suggestions[0] ? ' To keep track of it, make it an invoice.' : ''
  const reply = [lead, link, `Send it yourself: I can’t message anyone.${track}`].join('\n')
  return { reply, suggestions, prompts: ['open:vault'] }
}

/** The messages that ask for what one person owes, or everybody. Empty if nothing fits. */
async function askFor(turn: Turn, at: Scope, who?: string, amount?: string): Promise<string> {
  const open = who ? await openWith(at, await findParty(at, who)) : await openDebts(at)
  const owed = open.filter(
    ({ direction, leftAmount }) => direction === 'in' && (!amount || leftAmount === Money.from(amount)),
  )
  if (!owed[0]) return ''
  const messages = await messagesFor(turn, at, owed.slice(0, MAX_MESSAGES), IN_WORDS.test(turn.text))
  const [theirs, own] = [Debts.totalLeft(open, 'in'), Debts.totalLeft(open, 'out')]
  if (!who || own === 0n) return messages
  const net = theirs > own ? ` To ask for only the net ${Money.display(theirs - own)},` : ' To set that off,'
  return `You also owe ${owed[0].name} ${Money.usdc(own)}.${net} say “settle up with ${owed[0].name}” first.\n${messages}`
}

/** Whether the message itself names the one to ask, who was then not taken from the conversation. */
function isNamed(text: string, who = ''): boolean {
  const wordsOf = (words: string): string[] => words.toLowerCase().match(/[\p{L}\d]+/gu) ?? []
  return !THE_OTHERS.test(text) && wordsOf(who).some((word) => wordsOf(text).includes(word))
}

export const requestMoney = define({
  name: 'requestMoney',
  kind: 'refuse',
  help: { group: 'Paying', label: 'Ask someone for money', say: 'make a payment link for 60' },
  examples: examples.requestMoney,
  slots: {
    who: several(payer),
    amount: Slot.amount(),
    reminder: Slot.flag('remind|reminder|nudge|chase|chaser|chasing'),
    memo: { ...memo, find: ['{memo:quote}', 'for (memo: [a|an|the] {topic})'] },
    notAnOrder,
  },
  sequels: [
    {
      after: ABOUT_DEBTS,
      pattern:
        '(reminder: nudge|chase|remind) [up] ({who:known}|{who:noun}|them [both|all]|everyone) [up]|(reminder: ask) ({who:known}|{pronoun}) for (it|that|the rest|(his|her|their) (share|half|part))',
      carry: () => ({}),
    },
    ofThatDebt(
      '(write|draft|give|send) [me|{pronoun}] a [{word}] (reminder: nudge|reminder|chaser|message) [for (it|that|the rest|{pronoun})]|(reminder: nudge|chase|remind) {pronoun} [up] [(about|for) (it|that|the rest)]|what (do|should|can) i (send|text|tell) {pronoun} [so {words}|to pay]|how (does|do|can|will) ({person}|they) pay [me|it|that]',
      ['owedToMe', 'sendInvoice', 'splitBill', 'lend', 'listDebts', 'debtRepaid', 'editDebt'],
    ),
  ],
  patterns: [
    `(make|create|give|get|generate) [me] a (payment|pay) (link|request) [(for|of) {amount}] [(for|to|from) ${WHO}]`,
  ],
  async answer(turn, said) {
    await vaultOf(turn)
    const isForDebts = !turn.memoryOff && (said.who || said.reminder)
    const mayMeanOthers = !isNamed(turn.text, said.who)
    const now = isForDebts && (await askFor(turn, turn.at, said.who, said.amount))
    if (now) {
      const then = await ifConfirmed(turn, (tx) => askFor(turn, tx, said.who, said.amount))
      // Whoever was last spoken of has just paid, though that is still a draft.
      const others = then === '' && mayMeanOthers && (await ifConfirmed(turn, (tx) => askFor(turn, tx)))
      if (others) return { reply: `${STILL_DRAFTS}\n${others}`, prompts: [OPEN_DEBTS] }
      if (then === '' && !mayMeanOthers && !said.amount)
        return {
          reply: `${STILL_DRAFTS}\n${said.who} owes you nothing, so there is nothing to ask for.`,
          prompts: [OPEN_DEBTS],
        }
      return { reply: then && then !== now ? `${STILL_DRAFTS}\n${then}` : now, prompts: [OPEN_DEBTS] }
    }
    const drafted = (said.who || said.reminder) && !said.amount ? await draftedDebts(turn.at, said.who) : []
    if (drafted[0])
      return {
        reply: [
          'I can’t message anyone. Confirm the debt and ask again, and I’ll write a message with a payment link for you to send.',
          ...drafted,
        ].join('\n'),
      }
    if (!said.reminder || said.amount) return bareLink(turn, said)
    // "The other two" and "him" may have been taken for whoever has just paid.
    const others = isForDebts && mayMeanOthers && (await askFor(turn, turn.at))
    if (others)
      return { reply: `${said.who} owes you nothing, so this is for the rest. ${others}`, prompts: [OPEN_DEBTS] }
    return {
      reply: `I know of nothing that ${said.who ?? 'anyone'} owes you, and I can’t message anyone. Say “invoice ${said.who ?? 'Acme'}” and the amount, and I’ll write a message with a payment link for you to send.`,
    }
  },
})

export const sendInvoice = define({
  name: 'sendInvoice',
  // Programs know a request for money by this kind: it is no order to pay.
  kind: 'refuse',
  help: { group: 'Debts', label: 'Make an invoice', say: 'invoice Acme 2400 for the website, due Friday', first: true },
  examples: examples.sendInvoice,
  slots: withItems(
    withStory({
      due: sharedDue,
      ...sumSlots,
      amount: Slot.required(
        orSpent({ ...amountOrRate, read: (said, name) => amountOrRate.read(said, name) ?? knownPrice(said) }),
        askAmount('How much is it for?'),
      ),
      who: Slot.required(several(orProper(client)), 'Who is to pay it?'),
      memo: {
        ...anyMemo,
        read: (said, name) => anyMemo.read(said, name) ?? (isWork(said) ? said.text('who') : undefined),
      } as typeof memo,
      reference,
      leftOut,
      repeats: repeating,
      reversed: against('in'),
      notAnOrder,
    }),
  ),
  sequels: [
    anotherOne('sendInvoice'),
    ofThatDebt(
      '[can|could|will] [you] ((it|that) (go out|be sent|repeat|recur)|(send|repeat) (it|that)) [automatically] (repeats: (every|each) (week|month)|weekly|monthly) [automatically]',
      ['sendInvoice'],
    ),
    {
      after: ['sendInvoice'],
      pattern: `[${ONE_MORE}] ${THE_REST} [,] [is|will be] (${BY}|${BY_MONTH}|[on] {due:future})|${ONE_MORE} ${THE_REST}`,
      carry({ who, amount, units, part, memo }) {
        const rest = part && restOf(String(part))
        // With the same amount and memo, it would be taken for a repeat of the first.
        const second = memo ? `${memo}, second half` : 'the second half'
        return rest ? { who, amount, units, memo: rest === part ? second : memo, part: rest } : undefined
      },
    },
  ],
  patterns: worded([
    `((request|collect) {amount} from ${WHO}|ask ${WHO} for {amount}) ${FOR} ${DUE}`,
    `((invoice|bill|charge) ${WHO}|send ${WHO} (an invoice|a bill)) [for|of] {amount} ${FOR} ${DUE}`,
    `(make|create|send|write|raise|new) [me] [an] invoice ((to|for) ${WHO} [for|of|,] {amount}|(for|of) {amount} (to|for) ${WHO}) ${FOR} ${DUE}`,
  ]),
  resolve: requestOf('in'),
  follow: followSum,
  correct,
  async describe(turn, request) {
    if (turn.memoryOff) return { summary: `Make a link that asks ${request.name} for ${Money.usdc(request.amount)}?` }
    const owed = await twinOf(turn.at, request)
    return owed ? { summary: `Ask for this? ${Debts.describe(owed)}. Nothing is paid.` } : draftOf(turn, request)
  },
  async act(turn, request) {
    if (turn.memoryOff) return bareLink(turn, { who: request.name, amount: request.amount })
    // This reads a vault that was only just created, which the transaction cannot.
    await vaultOf(turn)
    return change(turn, async (tx) => {
      // Asking for what is owed already makes no second debt.
      const owed = await twinOf(tx, request)
      const { summary, debts } = owed
        ? { summary: `I have this already: ${Debts.describe(owed)}`, debts: [owed] }
        : await record(tx, `chat:${turn.key}`, request)
      return { summary, debts, more: ` ${await messagesFor(turn, tx, debts)}` }
    })
  },
})
