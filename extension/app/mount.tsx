import { QueryClientProvider } from '@tanstack/react-query'
import { lazy, Suspense } from 'react'
import { createRoot } from 'react-dom/client'
import { Router } from 'wouter'
import { useHashLocation } from 'wouter/use-hash-location'
import { AccountContext } from '../api/account.ts'
import { createCache } from '../api/cache.ts'
import { createApi } from '../api/client.ts'
import { openHot } from '../hot/hot.ts'
import * as Stored from '../hot/stored.ts'
import { guardAgainstDoubleClicks } from '../ui/double-click.ts'
import { keepFocus } from '../ui/keep-focus.ts'
import { Toasts } from '../ui/toast.tsx'
import { Live } from './live.tsx'
import { Shell } from './shell.tsx'

const Welcome = lazy(async () => ({ default: (await import('../features/welcome/welcome.tsx')).Welcome }))

/**
 * Starts the panel or the dashboard. A change of login reloads the page, so that no data of the last one stays in
 * memory.
 */
export async function mount(): Promise<void> {
  Stored.watch('login', () => location.reload())
  guardAgainstDoubleClicks()
  keepFocus()
  const login = await Stored.get('login')
  const account = login && { ...login, api: createApi(login.server, login), hot: openHot(login) }
  const cache = await createCache(account?.hot)
  createRoot(document.body.appendChild(document.createElement('div'))).render(
    <QueryClientProvider client={cache}>
      <Router hook={useHashLocation}>
        {account ? (
          <AccountContext value={account}>
            <Live>
              <Shell />
            </Live>
          </AccountContext>
        ) : (
          <Suspense>
            <Welcome />
          </Suspense>
        )}
      </Router>
      <Toasts />
    </QueryClientProvider>,
  )
}
