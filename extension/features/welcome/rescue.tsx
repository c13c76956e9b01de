import { ArrowLeft } from 'lucide-react'
import { type ReactElement, useMemo } from 'react'
import type { Address } from '../../../shared/address.ts'
import { type Account, AccountContext, OnlineContext } from '../../api/account.ts'
import { type Api, OfflineError } from '../../api/client.ts'
import { openHot } from '../../hot/hot.ts'
import { Button } from '../../ui/button.tsx'
import type { WalletAccess } from '../../wallet/bridge.ts'
import Vault from '../vault/screen.tsx'

export type SignedOutOwner = WalletAccess & { owner: Address }

/** The vault's controls without a session, for when the server is gone or refuses to sign its owner in. */
export function Rescue({ visitor }: { visitor: SignedOutOwner }): ReactElement {
  const account = useMemo((): Account => {
    const refuse = (): Promise<never> => Promise.reject(new OfflineError(visitor.server))
    const api: Api = { get: refuse, post: refuse, put: refuse, delete: refuse, page: refuse, open: refuse }
    const login = { ...visitor, token: '', expiresAt: 0 }
    return { ...login, api, hot: openHot(login) }
  }, [visitor])
  return (
    <AccountContext value={account}>
      <OnlineContext value={false}>
        <main>
          <Button size="sm" variant="ghost" icon={ArrowLeft} className="m-2" onClick={() => location.reload()}>
            Back to sign-in
          </Button>
          <Vault />
        </main>
      </OnlineContext>
    </AccountContext>
  )
}
