import { createContext, use } from 'react'
import type { Hot } from '../hot/hot.ts'
import type { Login } from '../hot/stored.ts'
import type { Api } from './client.ts'

/** The signed-in owner, with a client for their server and their browser database. `config` is the pinned copy. */
export type Account = Login & { api: Api; hot: Hot }

export const AccountContext = createContext<Account | undefined>(undefined)
export const OnlineContext = createContext(true)

export function useAccount(): Account {
  const account = use(AccountContext)
  if (!account) throw new Error('useAccount needs a signed-in owner.')
  return account
}

/** Whether the server answers. */
export function useOnline(): boolean {
  return use(OnlineContext)
}
