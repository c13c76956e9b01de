export type Options = {
  /** The Bursar server, such as `http://localhost:8453`. */
  url: string
  /** A connected agent's token. It goes to Bursar only, never to a seller. */
  token: string
  fetch?: typeof fetch
}

/** The part of Bursar's reply that says why a purchase did not go through. */
export type Outcome = {
  id?: string
  /** `held` means that the owner has been asked: try again later. */
  status?: string
  reasons?: { code: string; message: string }[]
  note?: string
  error?: { code: string; message: string }
}

export class NotPaidError extends Error {
  override name = 'NotPaidError'
  readonly outcome: Outcome

  constructor(outcome: Outcome) {
    const { status, reasons = [], note, error } = outcome
    const state = status === 'held' ? 'waiting for the owner' : status
    super(
      error?.message ??
        [`The purchase is ${state}.`, ...reasons.map(({ message }) => message), note ?? ''].join(' ').trim(),
    )
    this.outcome = outcome
  }
}

const TRIES = 3

function isWellFormed(header: string): boolean {
  try {
    const { x402Version, accepts } = JSON.parse(atob(header.replaceAll('-', '+').replaceAll('_', '/')))
    return Boolean(x402Version) && Array.isArray(accepts) && accepts.length > 0
  } catch {
    return false
  }
}

/** What a 402 asks for, or null if it is not x402. A malformed header is a last resort: Bursar will name its fault. */
async function offerIn(response: Response): Promise<unknown> {
  const header = response.headers.get('PAYMENT-REQUIRED')
  if (header && isWellFormed(header)) return header
  const body = await response
    .clone()
    .json()
    .catch(() => undefined)
  return body?.x402Version ? body : header
}

/**
 * A `fetch` that pays x402 sellers through Bursar. It pays at most once a call, and throws `NotPaidError` if the
 * purchase is held or denied.
 */
export function withBursar({ url, token, fetch: send = fetch }: Options): typeof fetch {
  async function buy(paymentRequired: unknown, signal: AbortSignal): Promise<Record<string, string>> {
    const request = new Request(new URL('/v1/x402', url), {
      method: 'POST',
      headers: { Authorization: `Bearer ${token}`, 'Idempotency-Key': crypto.randomUUID() },
      body: JSON.stringify({ paymentRequired }),
      signal,
    })
    for (let tries = 1; ; tries++) {
      const outcome: Outcome & { headers?: Record<string, string> | null } = await (await send(request.clone())).json()
      if (outcome.headers) return outcome.headers
      const onItsWay = outcome.status === 'queued' || outcome.status === 'submitted'
      if (!onItsWay || tries === TRIES) throw new NotPaidError(outcome)
    }
  }

  return async (input, init) => {
    const request = new Request(input, init)
    const response = await send(request.clone())
    if (response.status !== 402) return response
    const paymentRequired = await offerIn(response)
    if (paymentRequired === null) return response
    for (const [name, value] of Object.entries(await buy(paymentRequired, request.signal)))
      request.headers.set(name, value)
    return send(request)
  }
}
