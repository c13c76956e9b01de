import { BursarError } from '../../../../shared/errors.ts'
import type { Model, Settings } from './model.ts'

/** A model behind any OpenAI-compatible endpoint. The SDK is loaded on the first question. */
export function create(settings: Settings): Model {
  let client: Promise<Pick<Model, 'ask' | 'close'>> | undefined
  return {
    name: settings.models[0],
    async ask(question) {
      client ??= import('./provider.ts').then(({ connect }) => connect(settings))
      return (await client).ask(question)
    },
    close: async () => (await client)?.close(),
  }
}

/** The model that the `OPENAI_*` variables describe, or null if they give neither a key nor an endpoint. */
export function fromEnv(env: Record<string, string | undefined>): Model | null {
  const setting = (name: string): string | undefined => env[`OPENAI_${name}`]?.trim() || undefined
  const [apiKey, baseUrl, fallback, timeout] = ['API_KEY', 'BASE_URL', 'FALLBACK_MODEL', 'TIMEOUT_MS'].map(setting)
  if (!apiKey && !baseUrl) return null
  if (baseUrl && !(/^https?:\/\//i.test(baseUrl) && URL.canParse(baseUrl)))
    throw new BursarError('INVALID_CONFIG', 'OPENAI_BASE_URL must be an http or https URL.')
  if (timeout && !/^[1-9]\d{0,5}$/.test(timeout))
    throw new BursarError('INVALID_CONFIG', 'OPENAI_TIMEOUT_MS must be a number of milliseconds, from 1 to 999999.')
  const model = setting('MODEL') ?? 'gpt-4o-mini'
  return create({
    apiKey,
    baseUrl,
    models: fallback ? [model, fallback] : [model],
    timeout: Number(timeout) || undefined,
  })
}
