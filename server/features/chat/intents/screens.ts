import { z } from 'zod'
import * as Money from '../../../../shared/money.ts'
import { counted, list } from '../../../../shared/words.ts'
import * as Webhooks from '../../alerts/webhooks.ts'
import { classify } from '../../intent/classifier/classify.ts'
import { examples } from '../../intent/examples/index.ts'
import { named } from '../../intent/request.ts'
import * as Slot from '../../intent/slot.ts'
import { define, type Outcome } from '../definition.ts'
import { answerNamed, answerOn, nearestAnswer } from '../fixed-answers.ts'
import { merge } from '../reply.ts'

/** A reply with a button that opens a screen, and there the sheet and the values given. */
export function opening(reply: string, screen: string, values: Record<string, string | undefined> = {}): Outcome {
  const given = Object.entries(values).flatMap(([name, value]) => (value === undefined ? [] : [[name, value]]))
  return {
    reply,
    prompts: [`open:${screen}`],
    form: values.sheet ? { screen, values: Object.fromEntries(given) } : undefined,
  }
}

type Place = { words: string; screen: string; sheet?: string; reply: string }

/** Where things are done. The first whose words were said is the one meant. */
const PLACES = {
  connect: {
    words: 'mcp',
    screen: 'agents',
    sheet: 'connect',
    reply:
      'Give the agent a name and its limits, and sign. You then get its token, with MCP settings to paste into it.',
  },
  risk: {
    words: 'risk',
    screen: 'earn',
    sheet: 'risk',
    reply: 'Your risk policy says which markets your money may go into, and how much of it. I have changed nothing.',
  },
  payees: {
    words: 'payees|contacts|address book',
    screen: 'payees',
    reply: 'Payees has your contacts, and imports and exports an address book.',
  },
  activity: {
    words: 'activity|audit log|transactions|payments|history|csv',
    screen: 'activity',
    reply: 'Activity lists your payments, and exports them as CSV. I have exported nothing, and set no filter.',
  },
  statement: {
    words: 'statement|statements|koinly|(export|download) [my|the] (ledger|books|expenses|income)',
    screen: 'money/statement',
    reply: 'Money has your statements, to print or to save as CSV or for Koinly.',
  },
  memory: {
    words: 'memory|data|export|import|backup|back up|restore',
    screen: 'memory',
    reply: 'Memory shows what I know about you. It can export all of it, and import a file.',
  },
  settings: {
    words: 'settings|server|sign out|log out|log me out|sign me out|logout',
    screen: 'settings',
    reply: 'Settings has your server and your account, and signs you out.',
  },
  home: { words: 'home|dashboard', screen: 'home', reply: 'Home shows your money at a glance.' },
  approvals: { words: 'approvals', screen: 'approvals', reply: 'Approvals has all that waits for you.' },
  vault: { words: 'vault', screen: 'vault', reply: 'Vault has deposits, withdrawals and the mandate.' },
  rules: { words: 'rules', screen: 'rules', reply: 'Rules has your limits and budgets.' },
  agents: { words: 'agents', screen: 'agents', reply: 'Agents has the programs that may pay.' },
  schedules: { words: 'schedules', screen: 'schedules', reply: 'Schedules has the payments that repeat.' },
  money: { words: 'money|ledger|goals', screen: 'money', reply: 'Money has your goals, income and expenses.' },
  earn: { words: 'earn', screen: 'earn', reply: 'Earn has the markets, and what you hold in them.' },
  alerts: { words: 'alerts', screen: 'alerts', reply: 'Alerts has your webhooks.' },
  gas: { words: 'gas|network fees', screen: 'gas', reply: 'Gas shows who pays the network’s fees.' },
} satisfies Record<string, Place>

/** The fields of the form that connects an agent, in words. */
const FIELDS: Record<string, (value: string) => string> = {
  name: (name) => `the name “${name}”`,
  perMonth: (amount) => `${Money.usdc(amount)} a month`,
  perDay: (amount) => `${Money.usdc(amount)} a day`,
  perPayment: (amount) => `${Money.usdc(amount)} at a time`,
}

const NAMES = Object.keys(PLACES) as (keyof typeof PLACES)[]
const CAPTURES = NAMES.map((name) => `(${name}: ${PLACES[name].words})`)

export const openScreen = define({
  name: 'openScreen',
  kind: 'help',
  help: { group: 'Settings', label: 'Open a screen', say: 'export my data' },
  examples: examples.openScreen,
  slots: {
    place: Slot.required(
      Slot.custom({ schema: z.enum(NAMES), read: (said) => NAMES.find((name) => said.has(name)), find: CAPTURES }),
      'Which screen? For example Activity, Vault, Rules, Payees, Agents, Memory or Settings.',
    ),
    /** Other intents fill this when they hand over. */
    values: Slot.custom({ schema: z.record(z.string(), z.string()), read: () => undefined }),
  },
  patterns: [
    `(open|go to|take me to) [my|the] (${CAPTURES.join('|')}) [screen|page|tab]`,
    '[how (do|can) i] (export|import) [all] [my] ((memory: data|memory|everything)|(payees: contacts|address book))',
  ],
  answer(_, { place, values }) {
    const { reply, screen, sheet }: Place = PLACES[place]
    const filled = Object.entries(FIELDS).flatMap(([name, words]) => (values?.[name] ? words(values[name]) : []))
    return opening(filled[0] ? `${reply} The form has ${list(filled)}.` : reply, screen, { ...values, sheet })
  },
})

export const alerts = define({
  name: 'alerts',
  kind: 'help',
  help: { group: 'Settings', label: 'Set up alerts', say: 'alert me on Discord' },
  examples: examples.alerts,
  slots: { remind: Slot.flag() },
  sequels: [
    {
      after: ['addBill', 'iOwe', 'schedule', 'pay', 'changeSchedule', 'listSchedules'],
      pattern: '(remind: remind) me [{phrase}] (before [it is due]|beforehand|ahead|in advance|when (it|that) is due)',
      carry: () => ({}),
    },
  ],
  patterns: [
    '[set up|show|manage] [my] (alerts|notifications)|add a webhook',
    '(notify|alert|ping) me (when|whenever|if|about|of|on) {sentence}',
    '(tell me|warn me|let me know) (when|whenever|if) (my|the) balance (drops|falls|goes|gets|dips) {sentence}',
  ],
  async answer(turn, { remind }) {
    const { at, context, text, memoryOff } = turn
    const fitting = remind ? await answerNamed(turn, 'notice') : await answerOn(turn, 'alerts')
    const said = merge([fitting, { reply: memoryOff ? 'Memory is off, so I send no reminders.' : '' }])
    const [url] = /https:\/\/\S*[^\s.,!?]/.exec(text) ?? []
    if (remind || !(url || fitting.reply.includes('webhook'))) return said
    if (context.settings.webhookHosts.length === 0)
      return merge([
        said,
        { reply: 'Alerts are off for webhooks: whoever runs this server has allowed no host for them.' },
      ])
    const { length } = await Webhooks.list(at)
    const held = `You have ${length ? counted(length, 'webhook') : 'no webhook yet'}, and I changed nothing.`
    return merge([said, opening(held, 'alerts', url || length === 0 ? { sheet: 'webhook', url } : {})])
  },
})

const ASKING_HOW = /\b(?:how (?:do|does|can|would|to)|what (?:is|does)|explain|teach me|works?)\b(?: (?:i|you)\b)?|\?/gi
/** How likely a second intent must be for its line to be given too. */
const RIVAL = 0.3

export const howTo = define({
  name: 'howTo',
  kind: 'help',
  help: { group: 'Settings', label: 'Find out how', say: 'how do I set a budget?' },
  examples: examples.howTo,
  aside: true,
  slots: {},
  patterns: [],
  async answer(turn) {
    const { intents, text } = turn
    const fitting = await nearestAnswer(turn, [], { other: 0.38 })
    const ranked = classify(text.replace(ASKING_HOW, '')).flatMap(({ intent, probability }) => {
      const help = named(intents, intent)?.aside ? undefined : named(intents, intent)?.help
      return help && help.group !== 'Talk' ? [{ ...help, probability }] : []
    })
    const best = ranked.slice(0, 2).filter(({ probability }) => probability >= RIVAL * (ranked[0]?.probability ?? 0))
    return (
      fitting ?? {
        reply: best.map(({ label, say }) => `${label}: say “${say}”.`).join('\n'),
        suggestions: [...best.map(({ label }) => label), `Help with ${best[0]?.group.toLowerCase()}`],
      }
    )
  },
})
