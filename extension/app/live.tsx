import { useQueryClient } from '@tanstack/react-query'
import { type ReactElement, type ReactNode, useEffect, useState } from 'react'
import { OnlineContext, useAccount } from '../api/account.ts'
import { refetcher } from '../api/cache.ts'
import { followEvents } from '../api/events.ts'
import { hearOffer } from '../wallet/offer.ts'

/**
 * Keeps every query current while the page is visible. A hidden tab closes its event stream, because browsers allow
 * only six connections to a host.
 */
export function Live({ children }: { children: ReactNode }): ReactElement {
  const account = useAccount()
  const cache = useQueryClient()
  const [online, setOnline] = useState(true)

  useEffect(() => {
    const refetch = refetcher(cache)
    let stop: (() => void) | undefined
    function follow(): void {
      stop?.()
      if (document.hidden) return
      stop = followEvents(account.api, {
        onEvent: refetch,
        onOnline(now) {
          setOnline(now)
          if (!now) return
          refetch()
          // A server that has come back may have been upgraded.
          void hearOffer(account).then((isNew) => isNew && refetch())
        },
      })
    }
    follow()
    document.addEventListener('visibilitychange', follow)
    return () => {
      document.removeEventListener('visibilitychange', follow)
      stop?.()
    }
  }, [account, cache])

  return <OnlineContext value={online}>{children}</OnlineContext>
}
