import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import type { Model, Settings } from '../features/intent/model/model.ts'
import { create } from '../features/intent/model/settings.ts'
import type { Suggestion } from '../features/intent/model/suggestion.ts'

export type ModelRequest = {
  model: string
  temperature?: number
  messages: { role: string; content: string }[]
  response_format?: { type: string; json_schema?: { name: string } }
}

/** `answer` is sent as the completion's JSON and `content` as its text. `body` is the whole response. */
export type Scripted =
  | { answer: unknown }
  | { content: string | null; finish?: string }
  | { status?: number; body: unknown }
  | { hang: 'before headers' | 'after headers' }

export type ScriptedModel = {
  /** Talks to the endpoint over HTTP, through the real SDK. */
  model: Model
  /** For `OPENAI_BASE_URL`. */
  url: string
  requests: ModelRequest[]
  close(): Promise<void>
}

/** One reading as a model suggests it, from the words for each slot. */
export function suggestion(intent: string, words: Record<string, string> = {}): Suggestion {
  return { intent, parts: Object.entries(words).map(([slot, quoted]) => ({ slot, words: quoted })) }
}

/**
 * An OpenAI-compatible endpoint on loopback that answers as `script` says. Its signal tells when the client has gone.
 * @example await scriptedModel(() => ({ answer: { intents: [suggestion('pay', { amount: '60', payee: 'Alice' })] } }))
 */
export async function scriptedModel(
  script: (request: ModelRequest, disconnected: AbortSignal) => Scripted | Promise<Scripted>,
  settings: Partial<Settings> = {},
): Promise<ScriptedModel> {
  const requests: ModelRequest[] = []
  const server = createServer(async (incoming, response) => {
    const request = (await json(incoming)) as ModelRequest
    requests.push(request)
    const connection = new AbortController()
    response.on('close', () => response.writableEnded || connection.abort())
    const step = await script(request, connection.signal)
    response.writeHead(('status' in step && step.status) || 200, { 'content-type': 'application/json' })
    if ('hang' in step) return step.hang === 'after headers' && response.write(' ')
    if ('body' in step) return response.end(JSON.stringify(step.body))
    const { content, finish = 'stop' } = 'answer' in step ? { content: JSON.stringify(step.answer) } : step
    const choices = [{ index: 0, finish_reason: finish, message: { role: 'assistant', content } }]
    return response.end(JSON.stringify({ object: 'chat.completion', model: request.model, choices }))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`
  return {
    model: create({ models: ['scripted'], timeout: 60_000, ...settings, baseUrl: url }),
    url,
    requests,
    async close() {
      server.close().closeAllConnections()
      await once(server, 'close')
    },
  }
}
