import { z } from 'zod'
import { examples } from '../../intent/examples/index.ts'
import { GROUPS } from '../../intent/intent.ts'
import { named } from '../../intent/request.ts'
import * as Slot from '../../intent/slot.ts'
import { answerOpenly } from '../ask-model.ts'
import { type Definition, define, type Turn } from '../definition.ts'
import { stillWaiting } from '../still-waiting.ts'

const HELP = 'What can you do?'
const FIRST_STEPS = ['pay', 'balance', 'setLimit']

export function labels({ intents }: Turn, names: string[]): string[] {
  return names.flatMap((name) => named(intents, name)?.help.label ?? [])
}

export const help = define({
  name: 'help',
  kind: 'help',
  help: { group: 'Talk', label: HELP, say: 'help' },
  examples: examples.help,
  slots: { group: Slot.custom({ schema: z.string(), read: (said) => said.word('group') || undefined }) },
  patterns: [
    'help [me]|commands|what (can|do) (you do|i say)|how (does (this|it) work|do (you work|i use (this|you)))|(who|what) are you',
    `help [me] [with|on|about] (group: ${GROUPS.join('|').toLowerCase()})`,
  ],
  answer(turn, { group }) {
    const within = (name: string): Definition[] =>
      turn.intents.filter(({ help }) => help.group.toLowerCase() === name.toLowerCase())
    if (group)
      return {
        reply: within(group)
          .map(({ help }) => `• ${help.label}: “${help.say}”`)
          .join('\n'),
      }
    const lines = GROUPS.flatMap((name) => {
      const says = within(name)
        .sort((a, b) => Number(b.help.first ?? 0) - Number(a.help.first ?? 0))
        .slice(0, 2)
        .map(({ help }) => `“${help.say}”`)
      return says[0] ? [`• ${name}: ${says.join(' or ')}`] : []
    })
    return {
      reply: [
        'I pay in USDC from your vault, within the rules that you give me. You can say:',
        ...lines,
        'For all of one heading, say “help with rules”.',
      ].join('\n'),
      suggestions: labels(turn, FIRST_STEPS),
    }
  },
})

export const greeting = define({
  name: 'greeting',
  kind: 'greeting',
  help: { group: 'Talk', label: 'Hello', say: 'hello' },
  examples: examples.greeting,
  slots: {},
  patterns: [
    '(hi|hello|hey|hiya|howdy|yo|gm|good (morning|afternoon|evening)) [there]|how are you|what is up|i am back',
  ],
  answer: (turn) => ({
    reply: 'Hello! What can I do for you?',
    suggestions: [...labels(turn, ['balance', 'pay']), HELP],
  }),
})

export const thanks = define({
  name: 'thanks',
  kind: 'thanks',
  help: { group: 'Talk', label: 'Thanks', say: 'thanks' },
  examples: examples.thanks,
  slots: {},
  patterns: [
    '(thanks|thank you|ty|cheers) [so much|very much|a lot|again]|i appreciate it|great|cool|nice|perfect|awesome|got it',
    '(that|it|this) (is|sounds|looks) (good|great|fine|perfect)|bye|goodbye|good night|see you',
  ],
  answer: () => ({ reply: 'Any time.' }),
})

/** Words that ask for nothing, such as "oh, that explains it". */
export const remark = define({
  name: 'remark',
  kind: 'thanks',
  help: { group: 'Talk', label: 'I see', say: 'oh, I see' },
  examples: examples.remark,
  slots: {},
  patterns: [],
  answer: async (turn) => ({
    reply:
      (await stillWaiting(turn))?.replace(/^/, 'Okay. ') ??
      'Okay. I changed nothing, so tell me if you want something done.',
  }),
})

/** What Bursar cannot do, by the words that name it. The classifier has already found that the request is one of these. */
const LIMITS = {
  approver: [
    'approver|approvers|approval|approve|co-sign|cosign|cosigner|co-signer|multisig|signatures|signers|signer',
    'There is no second approver: only the vault’s owner signs. For two signatures, make a Safe the owner.',
  ],
  taxes: [
    'tax|taxes|vat|deductible|deduct|return|irs|hmrc',
    'I can’t work out, file or advise on taxes. I can list what came in and went out, or set money aside for them.',
  ],
  trading: [
    'swap|trade|buy|sell|stake|convert|exchange|rate|price|pounds|euros|gbp|eur',
    'I don’t trade, swap or quote exchange rates. I hold and pay USDC only.',
  ],
  chains: ['bridge|chain|network|ethereum|polygon|arbitrum|optimism|solana', 'I pay only on Base, and I don’t bridge.'],
  banks: [
    'bank|card|cards|paypal|venmo|iban|credit|loan',
    'I don’t connect to banks or cards. I pay USDC from your vault.',
  ],
  keys: [
    'key|keys|seed|phrase|walletconnect|owner|ownership',
    'I never hold your keys, use WalletConnect, or change a vault’s owner.',
  ],
  messages: [
    'email|text|message|tell|receipt|call|notify|contact',
    'I can’t message anyone. Each payment’s card has its details, which you can pass on.',
  ],
  reminders: [
    'remind|reminder|reminders',
    'I remind you only of bills and of debts that you owe. I can also schedule a payment, or remember a note.',
  ],
  hours: [
    'midnight|night|overnight|quiet hours|curfew|weekends',
    'I can’t hold payments by the time of day or the day of the week, but I can keep a daily budget, ask before every payment, or freeze until you unfreeze.',
  ],
  refunds: [
    'refund|chargeback|reverse|reversed|back',
    'A payment on the chain can’t be reversed. Only the payee can send it back.',
  ],
} as const

type Limit = keyof typeof LIMITS

export const unsupported = define({
  name: 'unsupported',
  kind: 'unknown',
  help: { group: 'Talk', label: 'What can’t you do?', say: 'swap my USDC for ETH' },
  examples: examples.unsupported,
  slots: {
    about: Slot.custom({
      schema: z.enum(Object.keys(LIMITS) as Limit[]),
      read: (said) => (Object.keys(LIMITS) as Limit[]).find((name) => said.has(name)),
      find: Object.entries(LIMITS).map(([name, [words]]) => `(${name}: ${words})`),
    }),
  },
  patterns: [
    '[payments|anything] (over|above) {amount} (need|needs|require|requires) (approver: {phrase}) (from|by) {phrase} and {phrase}',
    '[payments|anything] (over|above) {amount} (must|should|has to|have to|needs to|need to) be (approver: {phrase}) by {phrase} and {phrase}',
    '[(can|could|should) (i|you)|how do i] (trading: (buy|sell|swap|trade|stake) [some|my] (eth|ether|btc|bitcoin|sol|crypto|tokens|stocks)) [{phrase}]',
    '(trading: (swap|convert|trade|exchange) {amount} (to|for|into) (eth|ether|btc|bitcoin|sol|euros|pounds))',
    '(hours: (no|block) (payments|spending) (between {date} and {date}|after {date}|at night|overnight))',
    '(reminders: remind me to {sentence}|send ({known}|{pronoun}) a reminder)',
    '[can i|how do i] (banks: (move|withdraw|cash out) [[my] money|{amount}] to my bank [account])',
    '[can (i|you)] (refunds: get (it|that|(my|the) money) back|refund (it|that|me))',
  ],
  answer: (_, { about }) => ({
    reply: `${about ? LIMITS[about][1] : 'I can’t do that. I hold and pay USDC on Base, and keep your rules, goals and ledger.'} I did nothing about that.`,
    suggestions: [HELP],
  }),
})

export const unknown = define({
  name: 'unknown',
  kind: 'unknown',
  help: { group: 'Talk', label: 'Something else', say: 'what’s the weather?' },
  examples: examples.unknown,
  /** The reader fills this with the intents that the message came nearest to. */
  slots: { near: Slot.custom({ schema: z.array(z.string()), read: () => undefined }) },
  patterns: [],
  async answer(turn, { near = [] }) {
    const suggestions = near[0]
      ? [...labels(turn, near), HELP].slice(0, 3)
      : [...labels(turn, ['balance', 'pay']), HELP]
    const { found, aside } = await answerOpenly(turn, { mayQuery: near.length > 0 })
    const reply = near[0]
      ? 'I’m not sure what you mean, so I did nothing. Is it one of these?'
      : 'That isn’t something I know about, so I did nothing. I look after your USDC: payments, rules, goals and spending.'
    return { reply: [found ?? reply, aside].filter(Boolean).join('\n'), suggestions }
  },
})
