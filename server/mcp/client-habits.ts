// The SDK refuses what these functions put right, and real clients send it all the same.

type Fields = Record<string, unknown>

/** Some clients add their own id for the call to a tool's arguments. */
const CALL_ID = 'toolCallId'

function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

function withoutNulls(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null))
}

function fromText(value: unknown): unknown {
  try {
    return typeof value === 'string' ? JSON.parse(value || '{}') : value
  } catch {
    return value
  }
}

/** Any other unknown argument is kept, and so refused: it may be a currency or a chain that the agent meant. */
function tidyArguments(given: unknown = {}): unknown {
  const value = fromText(given)
  if (!isFields(value)) return value
  const { [CALL_ID]: _, ...rest } = withoutNulls(value)
  return rest
}

/** Reads `null` as absent, and a tool's arguments that were sent as JSON text. */
export function tidyMessage(message: unknown): unknown {
  if (!isFields(message) || message.params === undefined) return message
  const { params: given, ...rest } = message
  if (!isFields(given)) return given === null ? rest : message
  const params = withoutNulls(given)
  if (message.method === 'tools/call') params.arguments = tidyArguments(params.arguments)
  return { ...rest, params }
}

/** The request without its body. Every answer is JSON, so a client that takes JSON need not take event streams too. */
export function tidyRequest({ url, method, headers: given }: Request): Request {
  const headers = new Headers(given)
  const takesJson = /application\/(json|\*)|\*\/\*/i.test(headers.get('Accept') ?? '*/*')
  if (takesJson) headers.set('Accept', 'application/json, text/event-stream')
  return new Request(url, { method, headers })
}
