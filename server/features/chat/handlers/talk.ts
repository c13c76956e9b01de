import { overview } from '../../../actions/overview.ts'
import * as Memories from '../../../memory/memories.ts'
import { answer } from '../../intent/model/wording.ts'
import type { Handler, Turn } from '../handler.ts'

const HELP = `I pay in USDC from your vault, within the rules that you give me. You can say:
• “Alice is 0x…”, then “pay Alice 60”
• “you can spend up to $100 without asking”, or “spend at most $300 a day”
• “pay Alice 800 on the 1st of every month”
• “I’m saving $2,000 for a MacBook”, or “can I afford 80?”
• “what’s my balance?”, or “why was that held?”
• “where could my money earn?”
• “block 0x…”, or “freeze” to stop everything`

const LOST = 'I didn’t catch that, so I did nothing. Try “pay Alice 60”, or say “help”.'

export const help: Handler<'help'> = { answer: () => ({ reply: HELP }) }

export const greeting: Handler<'greeting'> = { answer: () => ({ reply: 'Hello! What can I do for you?' }) }

export const thanks: Handler<'thanks'> = { answer: () => ({ reply: 'Any time.' }) }

/** A question or a refusal that the reading has already worded. */
export const relay: Handler<'clarify' | 'refuse'> = { answer: (_, { message }) => ({ reply: message }) }

/** The only figures that the model may repeat. */
async function factsFor({ context, at, memoryOff }: Turn): Promise<object> {
  const { available, maySpend } = await overview(context, at)
  const remembered = memoryOff ? [] : await Memories.list(at, ['limit', 'budget', 'goal', 'habit', 'preference'])
  return { available, maySpend, remembered: remembered.slice(0, 12).map(({ text }) => text.slice(0, 160)) }
}

export const unknown: Handler<'unknown'> = {
  async answer(turn) {
    const { model } = turn.context
    const words = model && turn.modelUp && (await answer(model, turn.text, await factsFor(turn)))
    return { reply: words ? `${words}\n(The model’s words. Nothing was paid or changed.)` : LOST }
  },
}
