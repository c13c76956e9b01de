import { z } from 'zod'
import { examples } from '../../intent/examples/index.ts'
import { GROUPS } from '../../intent/intent.ts'
import { named } from '../../intent/request.ts'
import * as Slot from '../../intent/slot.ts'
import { answerOpenly } from '../ask-model.ts'
import { type Definition, define, type Turn } from '../definition.ts'
import { answerNamed, nearestAnswer, questionsLike } from '../fixed-answers.ts'
import { merge } from '../reply.ts'
import { stillWaiting } from '../still-waiting.ts'

const HELP = 'What can you do?'
/** Small talk is too varied for a weak likeness to mean anything. */
const CLEARLY = 0.25
const ONLY_OWN = { own: CLEARLY, other: 1 }
const QUESTION =
  /^(?:(?:ok|so|and|but),? )?(?:is|are|do|does|can|could|should|would|will|what|why|how) \w+ \w|\w \w+ \w+\?$/i
/** "Only once, right" asks as much as a question does. "That's right" does not. */
const CHECK = /\w+ \w+(?<!that'?s|is|about|all|re|looks|sounds|seems|ok|oh|ah|yeah),? (?:right|correct)\W*$/i
/** Where the classifier is unsure too, an answer that fits less than this is wrong more often than right. */
const UNAIDED = 0.22
const FIRST_STEPS = ['pay', 'balance', 'setLimit']

function asks({ text }: Turn): boolean {
  return QUESTION.test(text.trim()) || CHECK.test(text)
}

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
    'help [me]|commands|what (can|do) (you do|i say)|what can you help [me] with|how (does (this|it) work|do (you work|i use (this|you)))|(who|what) are you',
    `help [me] [with|on|about] (group: ${GROUPS.join('|').toLowerCase()})`,
  ],
  async answer(turn, { group }) {
    const within = (name: string): Definition[] =>
      turn.intents.filter(({ help }) => help.group.toLowerCase() === name.toLowerCase())
    if (group)
      return {
        reply: within(group)
          .map(({ help }) => `• ${help.label}: “${help.say}”`)
          .join('\n'),
      }
    const fitting = await nearestAnswer(turn, ['help', 'aboutBursar'], { own: 0.35, other: 0.4 })
    if (fitting) return fitting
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
  answer: async (turn) => ({
    reply: (await nearestAnswer(turn, ['greeting'], ONLY_OWN))?.reply ?? 'Hello! What can I do for you?',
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
  answer: async (turn) => (await nearestAnswer(turn, ['thanks'], ONLY_OWN)) ?? { reply: 'Any time.' },
})

/** Words that ask for nothing, such as "oh, that explains it". */
export const remark = define({
  name: 'remark',
  kind: 'thanks',
  help: { group: 'Talk', label: 'I see', say: 'oh, I see' },
  examples: examples.remark,
  slots: { noting: Slot.flag() },
  // Beside a debt or an entry, this asks for that to be kept, and for no note of its own.
  patterns: [
    '(unsure: (noting: note|write|jot)) (that|this|it) (down|somewhere|down somewhere)|(unsure: (noting: note|remember)) (that|this|it)',
  ],
  async answer(turn, { noting }) {
    if (noting)
      return { reply: (await stillWaiting(turn)) ?? 'What should I note? Say “remember that”, and then the note.' }
    const isQuestion = asks(turn)
    const fitting = await nearestAnswer(turn, ['remark', 'unknown'], {
      own: CLEARLY,
      other: isQuestion ? UNAIDED : 0.3,
    })
    const waiting = await stillWaiting(turn)
    if (fitting) return merge([fitting, { reply: waiting ?? '' }])
    if (isQuestion)
      return merge([
        {
          reply: 'I have no answer to that. Ask in other words, or see what I can do.',
          suggestions: [...(await questionsLike(turn)), HELP],
        },
        { reply: waiting ?? '' },
      ])
    return { reply: `Okay. ${waiting ?? 'I changed nothing, so tell me if you want something done.'}` }
  },
})

/** The answers that a pattern or another intent can name. */
const LIMITS = ['approver', 'trading', 'banks', 'reminders', 'chasing', 'hours', 'refunds'] as const

export const unsupported = define({
  name: 'unsupported',
  kind: 'unknown',
  help: { group: 'Talk', label: 'What can’t you do?', say: 'swap my USDC for ETH' },
  examples: examples.unsupported,
  slots: {
    about: Slot.custom({ schema: z.string(), read: (said) => LIMITS.find((name) => said.has(name)) }),
  },
  patterns: [
    '[payments|anything] (over|above) {amount} (need|needs|require|requires) (approver: {phrase}) (from|by) {phrase} and {phrase}',
    '[payments|anything] (over|above) {amount} (must|should|has to|have to|needs to|need to) be (approver: {phrase}) by {phrase} and {phrase}',
    '[(can|could|should) (i|you)|how do i] (trading: (buy|sell|swap|trade|stake) [some|my] (eth|ether|btc|bitcoin|sol|crypto|tokens|stocks)) [{phrase}]',
    '(trading: (swap|convert|trade|exchange) {amount} (to|for|into) (eth|ether|btc|bitcoin|sol|euros|pounds))',
    '(hours: (no|block) (payments|spending) (between {date} and {date}|after {date}|at night|overnight))',
    '(reminders: remind me to {sentence})|(chasing: send ({known}|{pronoun}) a reminder)',
    '[can i|how do i] (banks: (move|withdraw|cash out) [[my] money|{amount}] to my bank [account])',
    '[can (i|you)] (refunds: get (it|that|(my|the) money) back|refund (it|that|me))',
  ],
  async answer(turn, { about }) {
    const fitting = about ? await answerNamed(turn, about) : await nearestAnswer(turn, ['unsupported'], { own: 0.13 })
    const reply = 'I can’t do that. I hold and pay USDC on Base, and keep your rules, goals and ledger.'
    return fitting ?? { reply, suggestions: [...(await questionsLike(turn, ['unsupported'])), HELP] }
  },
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
    const isQuestion = asks(turn)
    const similar = isQuestion ? await questionsLike(turn, near, near[0] ? { own: 0.12 } : { other: 0.19 }) : []
    const suggestions = near[0]
      ? [...[...labels(turn, near), HELP].slice(0, similar[0] ? 2 : 3), ...similar]
      : [...(similar[0] ? similar : labels(turn, ['balance', 'pay'])), HELP]
    const least = { own: UNAIDED, other: isQuestion ? 0.27 : 0.3 }
    const fitting = await nearestAnswer(turn, near[0] ? near : ['unknown', 'remark'], least)
    if (fitting) return merge([fitting, { reply: '', suggestions: labels(turn, near) }])
    const { found, aside } = await answerOpenly(turn, { mayQuery: near.length > 0 })
    const reply = near[0]
      ? 'I’m not sure what you mean, so I did nothing. Is it one of these?'
      : 'That isn’t something I know about, so I did nothing. I look after your USDC: payments, rules, goals and spending.'
    return { reply: [found ?? reply, aside].filter(Boolean).join('\n'), suggestions }
  },
})
