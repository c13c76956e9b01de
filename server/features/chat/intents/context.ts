import { isDeepStrictEqual } from 'node:util'
import { examples } from '../../intent/examples/index.ts'
import { HandOver } from '../../intent/intent.ts'
import { named } from '../../intent/request.ts'
import type * as Slot from '../../intent/slot.ts'
import { define } from '../definition.ts'
import { stillWaiting } from '../still-waiting.ts'
import { beside } from './past/carried.ts'
import { filterSlots } from './past/filter.ts'
import { measure } from './past/measure.ts'
import { shape } from './past/shape.ts'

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

const parts = {
  beside,
  except: filterSlots.except,
  spans: filterSlots.spans,
  measure,
  shape,
  payee: filterSlots.payee,
  about: {
    ...filterSlots.about,
    find: ['[(is|was) (from|on|for) [the|my]] {about:purpose}|(is|was|went) (from|on|for) [the|my] {about:topic}'],
  },
}

/** The items of an answer or, as in "how much of that was rent?" and "which was the smallest?", what is wanted of them. */
function partOf(items: HandOver, said: Slot.Values<typeof parts>, before: Record<string, unknown>): HandOver {
  const { measure, shape, payee, about, spans, except } = said
  const narrowed = Object.entries({ payee, about, spans, except }).filter(
    ([name, value]) => value && !isDeepStrictEqual(value, before[name]),
  )
  const reshapes = shape && /^(?:groups|largest|count)$/.test(shape.type)
  if (!measure && !reshapes && !narrowed[0]) return items
  // Other days are no part of the last answer, and so have no share of it.
  if (!measure && narrowed.some(([name]) => name === 'spans'))
    return new HandOver(items.intent, { ...items.slots, ...Object.fromEntries(narrowed) })
  const wanted = reshapes && !measure ? { shape } : { shape: undefined, measure: measure ?? 'share' }
  return new HandOver(items.intent, { ...items.slots, ...Object.fromEntries(narrowed), both: undefined, ...wanted })
}

export const explain = define({
  name: 'explain',
  kind: 'help',
  help: { group: 'Talk', label: 'Explain that', say: 'what does that include?' },
  examples: examples.explain,
  slots: parts,
  patterns: [],
  resolve(part, { last }, intents): { method?: string | undefined } | HandOver {
    const intent = named(intents, last?.intent)
    const slots = last?.frames.at(-1)?.slots ?? {}
    if (typeof intent?.method === 'function') return partOf(intent.method(slots), part, slots)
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
