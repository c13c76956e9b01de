import OpenAI from 'openai'
import { z } from 'zod'
import { SECOND } from '../../../../shared/time.ts'
import { type Model, ModelError, type Question, type Settings } from './model.ts'

const TIMEOUT = 8 * SECOND
const MAX_ANSWER = 20_000

/** From the most exact to the most widely accepted. */
const FORMATS = ['json_schema', 'json_object', 'text'] as const

const Completion = z.object({
  error: z.null().optional(),
  choices: z.array(
    z.object({
      error: z.null().optional(),
      finish_reason: z.string().nullish(),
      message: z.object({ content: z.string().max(MAX_ANSWER) }),
    }),
  ),
})

export function connect({ apiKey, baseUrl, models, timeout = TIMEOUT }: Settings): Model['ask'] {
  // A person is waiting, so a fault goes to the next model instead of being retried. Ollama ignores the key.
  const client = new OpenAI({ apiKey: apiKey ?? 'none', baseURL: baseUrl ?? null, maxRetries: 0, logLevel: 'off' })
  const formatOf = new Map<string, number>()

  async function askOne<Answer>(model: string, question: Question<Answer>): Promise<Answer> {
    // The SDK's own time-out ends at the headers; this one covers a body that never comes.
    const signal = AbortSignal.timeout(timeout)
    for (let format = formatOf.get(model) ?? 0; ; format++) {
      try {
        const completion = await client.chat.completions.create(request(model, question, format), { signal })
        const answer = answerIn(completion, question.schema)
        formatOf.set(model, format)
        return answer
      } catch (error) {
        const refused = error instanceof OpenAI.APIError && (error.status === 400 || error.status === 422)
        if (!refused || format === FORMATS.length - 1) throw toModelError(error, signal)
      }
    }
  }

  return async (question) => {
    let fault: unknown
    for (const model of models) {
      try {
        return await askOne(model, question)
      } catch (error) {
        fault = error
      }
    }
    throw fault
  }
}

function request(
  model: string,
  { name, instructions, input, schema }: Question<unknown>,
  format: number,
): OpenAI.ChatCompletionCreateParamsNonStreaming {
  // Strict providers refuse keywords that they do not know. The answer is checked against the whole schema here.
  const { $schema, ...shape } = z.toJSONSchema(schema, {
    unrepresentable: 'any',
    override({ jsonSchema }) {
      for (const keyword of ['default', 'minLength', 'maxLength', 'maxItems']) delete jsonSchema[keyword]
    },
  })
  const type = FORMATS[format]
  return {
    model,
    messages: [
      { role: 'system', content: `${instructions}\nAnswer with JSON alone, in this schema: ${JSON.stringify(shape)}` },
      { role: 'user', content: JSON.stringify(input) },
    ],
    ...(type === 'json_schema' && { response_format: { type, json_schema: { name, schema: shape, strict: true } } }),
    ...(type === 'json_object' && { response_format: { type } }),
  }
}

/** Cut-off JSON is never repaired: half of "500" is another amount. */
function answerIn<Answer>(completion: unknown, schema: z.ZodType<Answer>): Answer {
  const choice = Completion.safeParse(completion).data?.choices[0]
  if (!choice || choice.finish_reason === 'error' || choice.finish_reason === 'content_filter')
    throw new ModelError('sent an error or nothing in place of an answer')
  if (choice.finish_reason === 'length') throw new ModelError('was cut off')
  const text = choice.message.content.split('</think>').at(-1) ?? ''
  return schema.parse(JSON.parse(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1)))
}

function toModelError(error: unknown, signal: AbortSignal): ModelError {
  if (error instanceof ModelError) return error
  if (signal.aborted) return new ModelError('took too long')
  if (error instanceof SyntaxError || error instanceof z.ZodError) return new ModelError('gave a malformed answer')
  const status = error instanceof OpenAI.APIError ? error.status : undefined
  if (status === 429) return new ModelError('is over its rate limit or quota')
  if (status === 401) return new ModelError('refused the API key')
  if (status === 402) return new ModelError('is out of credit')
  if (status === 403) return new ModelError('refused the request')
  if (status === 404) return new ModelError('was not found at its endpoint')
  return new ModelError(status ? `answered with HTTP ${status}` : 'could not be reached')
}
