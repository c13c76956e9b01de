import OpenAI from 'openai'
import { z } from 'zod'
import { MINUTE, SECOND } from '../../../../shared/time.ts'
import { type Model, ModelError, type Question, type Settings } from './model.ts'

const TIMEOUT = 8 * SECOND
/** As long as Ollama itself lets a load stall. */
const LOAD_TIME = 5 * MINUTE
const MAX_ANSWER = 20_000
const MAX_CHOICES = 10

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

/** How a model is asked: an index into `FORMATS`, and whether it lets the temperature be set. */
type Dialect = { format: number; temperature: boolean }

/** What to try after a refusal, if anything is left. */
function plainer(dialect: Dialect, error: unknown): Dialect | undefined {
  if (!(error instanceof OpenAI.APIError) || (error.status !== 400 && error.status !== 422)) return undefined
  if (dialect.temperature && /temperature/i.test(error.message)) return { ...dialect, temperature: false }
  return dialect.format < FORMATS.length - 1 ? { ...dialect, format: dialect.format + 1 } : undefined
}

export function connect({
  apiKey,
  baseUrl,
  models,
  timeout = TIMEOUT,
  loadTime = LOAD_TIME,
}: Settings): Pick<Model, 'ask' | 'close'> {
  // A person is waiting, so a fault goes to the next model instead of being retried. Ollama ignores the key.
  const client = new OpenAI({ apiKey: apiKey ?? 'none', baseURL: baseUrl ?? null, maxRetries: 0, logLevel: 'off' })
  const dialects = new Map<string, Dialect>()
  /** For each model, the one request that has timed out and is still connected. */
  const loading = new Map<string, AbortController>()

  async function complete<Answer>(model: string, question: Question<Answer>, signal: AbortSignal): Promise<Answer> {
    let dialect = dialects.get(model) ?? { format: 0, temperature: true }
    for (;;) {
      try {
        const completion = await client.chat.completions.create(request(model, question, dialect), { signal })
        const answer = answerIn(completion, question.schema)
        dialects.set(model, dialect)
        return answer
      } catch (error) {
        const next = plainer(dialect, error)
        if (!next) throw toModelError(error)
        dialect = next
      }
    }
  }

  /** Ollama stops loading a model when its client disconnects, so a model that loads slowly would never load. */
  function letLoad(model: string, connection: AbortController, answer: Promise<unknown>): void {
    loading.set(model, connection)
    const limit = setTimeout(() => connection.abort(), loadTime)
    const forget = (): void => {
      clearTimeout(limit)
      loading.delete(model)
    }
    answer.then(forget, forget)
  }

  function askOne<Answer>(model: string, question: Question<Answer>): Promise<Answer> {
    const connection = new AbortController()
    const answer = complete(model, question, connection.signal)
    return new Promise((resolve, reject) => {
      // The SDK's own time-out ends at the headers; this one covers a body that never comes.
      const timer = setTimeout(() => {
        reject(new ModelError('took too long, and may still be loading'))
        if (loading.has(model)) connection.abort()
        else letLoad(model, connection, answer)
      }, timeout)
      answer.then(resolve, reject).finally(() => clearTimeout(timer))
    })
  }

  return {
    async ask(question) {
      let fault: unknown
      for (const model of models) {
        try {
          return await askOne(model, question)
        } catch (error) {
          fault = error
        }
      }
      throw fault
    },
    async close() {
      for (const connection of loading.values()) connection.abort()
    },
  }
}

/** What the prompt's copy of a schema can do without, since a local model pays for each word. Instructions list long choices. */
function isNoise(key: string, part: unknown): boolean {
  if (key === 'enum') return Array.isArray(part) && part.length > MAX_CHOICES
  return key === 'required' || key === 'additionalProperties'
}

function request(
  model: string,
  { name, instructions, examples = [], input, schema }: Question<unknown>,
  { format, temperature }: Dialect,
): OpenAI.ChatCompletionCreateParamsNonStreaming {
  // Strict providers refuse keywords that they do not know. The answer is checked against the whole schema here.
  const { $schema, ...shape } = z.toJSONSchema(schema, {
    unrepresentable: 'any',
    override({ jsonSchema }) {
      for (const keyword of ['default', 'minLength', 'maxLength', 'pattern']) delete jsonSchema[keyword]
    },
  })
  const type = FORMATS[format]
  const outline = JSON.stringify(shape, (key, part) => (isNoise(key, part) ? undefined : part))
  return {
    model,
    messages: [
      { role: 'system', content: `${instructions}\nAnswer with JSON alone, in this schema: ${outline}` },
      ...examples.flatMap((example) => [
        { role: 'user' as const, content: JSON.stringify(example.input) },
        { role: 'assistant' as const, content: JSON.stringify(example.answer) },
      ]),
      { role: 'user', content: JSON.stringify(input) },
    ],
    ...(temperature && { temperature: 0 }),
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

function toModelError(error: unknown): ModelError {
  if (error instanceof ModelError) return error
  if (error instanceof SyntaxError || error instanceof z.ZodError) return new ModelError('gave a malformed answer')
  const status = error instanceof OpenAI.APIError ? error.status : undefined
  if (status === 429) return new ModelError('is over its rate limit or quota')
  if (status === 401) return new ModelError('refused the API key')
  if (status === 402) return new ModelError('is out of credit')
  if (status === 403) return new ModelError('refused the request')
  if (status === 404) return new ModelError('was not found at its endpoint')
  return new ModelError(status ? `answered with HTTP ${status}` : 'could not be reached')
}
