import { isDeepStrictEqual } from 'node:util'
import { examples } from '../../intent/examples/index.ts'
import { HandOver } from '../../intent/intent.ts'
import { named } from '../../intent/request.ts'
import * as Categories from '../../ledger/categories.ts'
import { define } from '../definition.ts'
import { stillWaiting } from '../still-waiting.ts'
import { filterSlots } from './past/filter.ts'
import { measure } from './past/measure.ts'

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
  slots: { measure, payee: filterSlots.payee, about: filterSlots.about },
  patterns: [],
  resolve(part, { last }, intents): { method?: string | undefined } | HandOver {
    const intent = named(intents, last?.intent)
    const slots = last?.frames.at(-1)?.slots ?? {}
    if (typeof intent?.method === 'function') {
      const items = intent.method(slots)
      // "How much of that was rent?" asks for one part. Other words are only ways to ask for all the items.
      const about = part.about?.filter((topic) => Categories.of(topic))
      const narrowed = { ...(part.payee && { payee: part.payee }), ...(about?.[0] && { about }) }
      const isPart =
        part.measure === 'share' ||
        Object.entries(narrowed).some(([name, value]) => !isDeepStrictEqual(value, slots[name]))
      return isPart
        ? new HandOver(items.intent, {
            ...items.slots,
            ...narrowed,
            both: undefined,
            shape: undefined,
            measure: 'share',
          })
        : items
    }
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

export { convert } from './money/convert.ts'
