import { lazy, type ReactElement, Suspense } from 'react'
import { Redirect, Route, Switch, useLocation } from 'wouter'
import { NewToken } from '../features/agent-token/new-token.tsx'
import { SignatureRequests } from '../features/proposals/requests.tsx'
import { Banners } from './banners.tsx'
import { CrashGuard } from './crash.tsx'
import { Handoffs } from './handoffs.tsx'
import { More, Sidebar, TabBar, TopBar } from './navigation.tsx'
import { screens } from './screens.ts'

const Pay = lazy(async () => ({ default: (await import('../features/pay/pay.tsx')).Pay }))

/** The frame around every screen: tabs in the panel, a sidebar on the dashboard. */
export function Shell(): ReactElement {
  const [path] = useLocation()
  const current = path.split('/')[1]
  return (
    <div className="flex h-dvh flex-col md:flex-row">
      <TopBar />
      <Sidebar />
      <main key={current} className="relative flex min-h-0 min-w-0 flex-1 flex-col overflow-y-auto">
        <Banners screen={current} />
        <CrashGuard>
          <Suspense>
            <Switch>
              {screens.map(({ name, View }) => (
                <Route key={name} path={`/${name}/*?`}>
                  <View />
                </Route>
              ))}
              <Route path="/pay/:to?">{({ to }) => <Pay key={to} to={to} />}</Route>
              <Route path="/more" component={More} />
              <Redirect to="/chat" replace />
            </Switch>
          </Suspense>
        </CrashGuard>
      </main>
      <TabBar />
      {location.pathname === '/sidepanel.html' && <Handoffs />}
      <SignatureRequests />
      <NewToken />
    </div>
  )
}
