import { type ReactNode, useEffect, useRef, useState } from 'react'
import { BursarError } from '../../shared/errors.ts'
import { SECOND } from '../../shared/time.ts'
import { useAccount } from '../api/account.ts'
import { OfflineError } from '../api/client.ts'
import { withRequest } from '../api/lost-reply.ts'
import { Notice } from './notice.tsx'
import { Stopped } from './problem.tsx'

type Order = {
  /** Makes a keyed request, and finds out what became of it if its reply is lost. `what` follows "Your". */
  send<Result>(what: string, request: (key: string) => Promise<Result>): Promise<Result>
  /** Shown in the form meanwhile. */
  notice: ReactNode
}

function ignoreOffline(error: unknown): undefined {
  if (!(error instanceof OfflineError)) throw error
}

/**
 * The one order that a form places. It has one key however often it is sent, so it is carried out at most once. If the
 * form closes before the outcome is known, a banner takes over (`app/unanswered.tsx`).
 */
export function useOrder(givenKey?: string): Order {
  const { api, hot } = useAccount()
  const [key] = useState(() => givenKey ?? crypto.randomUUID())
  const [asking, setAsking] = useState(false)
  const isOpen = useRef(true)
  useEffect(() => {
    isOpen.current = true
    return () => {
      isOpen.current = false
    }
  }, [])

  /** The request is repeated only once it is known to be done, to fetch its reply. */
  async function recover<Result>(request: (key: string) => Promise<Result>): Promise<Result> {
    setAsking(true)
    for (; isOpen.current; await new Promise((wake) => setTimeout(wake, SECOND))) {
      const known = await api.get('/v1/requests/:key', { param: { key } }).catch(() => undefined)
      if (!known) continue
      if (known.state === 'unknown')
        throw new BursarError('NOT_RECEIVED', 'The connection failed, and the server has no record of this. Try again.')
      const result = await request(key).catch(ignoreOffline)
      if (result !== undefined) return result
    }
    throw new Stopped()
  }

  return {
    send: (what, request) =>
      withRequest(key, async () => {
        await hot.unanswered.put({ key, what, at: Date.now() })
        try {
          return (await request(key).catch(ignoreOffline)) ?? (await recover(request))
        } finally {
          setAsking(false)
          if (isOpen.current) await hot.unanswered.delete(key)
        }
      }),
    notice: asking && (
      <div role="status">
        <Notice tone="warn" title="No answer came">
          It may have gone through. Bursar keeps asking the server, and tells you even if you close this.
        </Notice>
      </div>
    ),
  }
}
