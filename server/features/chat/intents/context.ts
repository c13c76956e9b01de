import { z } from 'zod'
import * as Money from '../../../../shared/money.ts'
import { list } from '../../../../shared/words.ts'
import type { Topic } from '../../intent/dialogue.ts'
import { examples } from '../../intent/examples/index.ts'
import { Question } from '../../intent/grammar/question.ts'
import { HandOver } from '../../intent/intent.ts'
import { named } from '../../intent/request.ts'
import * as Slot from '../../intent/slot.ts'
import { define } from '../definition.ts'
import { merge } from '../reply.ts'
import { stillWaiting } from '../still-waiting.ts'

// Messages that are about the conversation itself.

/** The reader applies this to a topic. The handler runs only if the message had nothing for any. */
export const amend = define({
  name: 'amend',
  kind: 'clarify',
  help: { group: 'Talk', label: 'Change that', say: 'change that' },
  examples: examples.amend,
  slots: {},
  patterns: ['(unsure: change that)'],
  answer: async (turn) => ({
    reply: ['I couldn’t tell what to change, so I changed nothing. Please say it in full.', await stillWaiting(turn)]
      .join(' ')
      .trim(),
  }),
})

/** The same holds for this. */
export const again = define({
  name: 'again',
  kind: 'clarify',
  help: { group: 'Talk', label: 'Do that again', say: 'do that again' },
  examples: examples.again,
  slots: {},
  patterns: ['(unsure: do that again)'],
  answer: () => ({ reply: 'I couldn’t tell what to repeat, so I did nothing. Please say it in full.' }),
})

export const explain = define({
  name: 'explain',
  kind: 'help',
  help: { group: 'Talk', label: 'Explain that', say: 'what does that include?' },
  examples: examples.explain,
  slots: {},
  patterns: [],
  resolve(_, { last }, intents): { method?: string | undefined } | HandOver {
    const intent = named(intents, last?.intent)
    const slots = last?.frames.at(-1)?.slots ?? {}
    if (typeof intent?.method === 'function') return intent.method(slots)
    const shows = intent?.acts ? intent.shownBy : intent?.name
    return intent?.method || !shows || last?.stage === 'asked'
      ? { method: intent?.method }
      : new HandOver(shows, intent?.acts ? {} : slots)
  },
  answer: (_, { method }) => ({
    reply: method ?? 'Which figure do you mean?',
    suggestions: method ? [] : ['Check my balance', 'See what I spent', 'See what is safe to spend'],
  }),
})

export const standing = define({
  name: 'standing',
  kind: 'waiting',
  help: { group: 'Talk', label: 'Is that done?', say: 'has that taken effect?' },
  examples: examples.standing,
  slots: {},
  patterns: ['has (it|that) taken effect|is (it|that) (saved|set|in place) [now|yet]'],
  // The answer comes from what is stored, and never from what the conversation hoped for.
  resolve(_, { change }, intents): { asked: boolean } | HandOver {
    const shownBy = change?.stage === 'done' && named(intents, change.intent)?.shownBy
    return shownBy ? new HandOver(shownBy, {}) : { asked: change?.stage === 'asked' }
  },
  async answer(turn, { asked }) {
    const waiting = await stillWaiting(turn)
    // A yes or a no would be wrong for half of the ways to ask: "is it paused?", "is it still running?".
    if (waiting) return { reply: waiting }
    if (asked) return { reply: 'I still need your answer, so nothing has changed.' }
    return {
      reply:
        'Nothing from this chat is waiting for a tap. What only your wallet can do, such as a deposit or a new cap, counts once you confirm it there.',
      suggestions: ['See what is waiting', 'See my rules'],
    }
  },
})

const Period = z.enum(['day', 'week', 'month', 'year'])
type Rate = { amount: string; period: z.infer<typeof Period>; interval: number }

const IN_A_YEAR = { day: 365n, week: 52n, month: 12n, year: 1n }

/** The amount that a topic repeats, as a budget or a schedule does. */
function rateOf(topic: Topic | undefined): Partial<Rate> {
  const { amount, period, per, when, weekly, monthly } = topic?.frames.at(-1)?.slots ?? {}
  const { every, interval } = z.object({ every: Period, interval: z.number().default(1) }).safeParse(when).data ?? {}
  const own = weekly ? 'week' : monthly ? 'month' : undefined
  return {
    amount: z.string().safeParse(weekly ?? monthly ?? amount).data,
    period: Period.safeParse(own ?? every ?? period ?? per).data,
    interval,
  }
}

export const convert = define({
  name: 'convert',
  kind: 'help',
  help: { group: 'Talk', label: 'Work out a year’s cost', say: 'what is 55 a week over a year?' },
  examples: examples.convert,
  slots: {
    amount: Slot.amount(),
    period: Slot.custom({
      schema: Period,
      read: (said, name) => Period.safeParse(said.word(name)).data,
      find: [],
    }),
  },
  patterns: [
    '(what|how much) (is|does) {amount} (a|per|every) (period: day|week|month|year) [come to|add up to] (a|per|over a|in a) (day|week|month|year)',
  ],
  resolve(said, { last, change, figure }): Rate | HandOver {
    const known = [last, change].map(rateOf).find(({ amount, period }) => amount && period) ?? figure
    const {
      amount,
      period,
      interval = 1,
    } = said.amount && said.period ? { ...said, interval: 1 } : { interval: 1, ...known }
    if (amount && period) return { amount, period, interval }
    if (last?.intent === 'safeToSpend') return new HandOver('safeToSpend', { ...last.frames[0]?.slots, period: 'week' })
    if (last?.intent === 'history' || last?.intent === 'income')
      return new HandOver(last.intent, { ...last.frames[0]?.slots, shape: { type: 'groups', by: 'month', limit: 12 } })
    if (last?.intent === 'goalProgress' || last?.intent === 'setGoal')
      return new HandOver('goalProgress', { goal: last.frames[0]?.slots.goal ?? last.frames[0]?.slots.about })
    throw new Question('Which amount, and how often? Ask “what is 55 a week over a year?”, for instance.')
  },
  async answer(turn, { amount, period, interval }) {
    const yearly = (Money.from(amount) * IN_A_YEAR[period]) / BigInt(interval)
    const others = Period.options
      .filter((other) => other !== period || interval > 1)
      .map((other) => `${Money.display(Money.toCents(yearly / IN_A_YEAR[other]))} a ${other}`)
    const often = interval > 1 ? `every ${interval} ${period}s` : `a ${period}`
    return merge([
      { reply: `${Money.usdc(amount)} ${often} is about ${list(others)}.` },
      { reply: (await stillWaiting(turn)) ?? '' },
    ])
  },
})
