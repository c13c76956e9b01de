import { z } from 'zod'
import { Lookup } from './lookup.ts'
import { type Model, ModelError } from './model.ts'
import { attribute, type Facts, fill, RULES } from './references.ts'

const ROLE = `You advise one person about their USDC, which a program called Bursar looks after. ${RULES}`

const Words = z.object({ text: z.string().max(600).nullable() })
const WordsOrLookup = z.object({ query: Lookup.nullable().default(null), ...Words.shape })

const ANSWER = 'Answer "message" in "text", in at most three plain sentences, or give null.'
const LOOK_UP = `If "message" asks about money that was spent or received, also give a "query", with names, words, times and amounts copied from "message". Otherwise "query" is null.
Bursar shows the query's result, which you do not see. "text" may then mention {total} and {count}.`

const TACOS = Lookup.parse({ direction: 'out', words: 'tacos', span: 'last week', shape: { type: 'total' } })
const ADVICE = { input: { message: 'is it risky to pay a stranger' }, text: 'It can be, since a payment is final.' }
const WORDS_EXAMPLES = [{ input: ADVICE.input, answer: { text: ADVICE.text } }]
const LOOKUP_EXAMPLES = [
  {
    input: { message: 'did tacos get out of hand last week' },
    answer: { query: TACOS, text: 'Weigh {total} against {available}.' },
  },
  { input: ADVICE.input, answer: { query: null, text: ADVICE.text } },
]

/** A model's words as chat shows them. Undefined if there are none, or they may not be shown. */
export function show(text: string | null, facts: Facts): string | undefined {
  const filled = text && fill(text, facts)
  return filled ? attribute(filled) : undefined
}

/** A model's answer to a message, unchecked. It throws `ModelError`. */
export function answer(
  model: Model,
  input: { facts: Facts; message: string },
  { mayQuery }: { mayQuery: boolean },
): Promise<{ text: string | null; query?: Lookup | null }> {
  const [name, instructions] = ['answer', `${ROLE}\n${ANSWER}`]
  if (!mayQuery) return model.ask({ name, instructions, examples: WORDS_EXAMPLES, input, schema: Words })
  return model.ask({
    name,
    instructions: `${instructions}\n${LOOK_UP}`,
    examples: LOOKUP_EXAMPLES,
    input,
    schema: WordsOrLookup,
  })
}

/** Advice for a draft, which changes no verdict. Undefined if there is none to show, or the model is down. */
export async function caution(model: Model, facts: Facts): Promise<string | undefined> {
  const instructions = `${ROLE}\nGive one sentence of caution about the payments in "facts" if they call for it, or null.`
  try {
    return show((await model.ask({ name: 'caution', instructions, input: { facts }, schema: Words })).text, facts)
  } catch (error) {
    if (error instanceof ModelError) return undefined
    throw error
  }
}
