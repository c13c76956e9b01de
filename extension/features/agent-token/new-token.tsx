import { lazy, type ReactElement, Suspense, useEffect, useState } from 'react'

const TokenSheet = lazy(async () => ({ default: (await import('./token-sheet.tsx')).TokenSheet }))

let show: ((token: string) => void) | undefined

/** Shows a new agent's token, on whichever screen the agent was signed for. */
export function showToken(token: string): void {
  show?.(token)
}

export function NewToken(): ReactElement {
  const [token, setToken] = useState<string>()
  useEffect(() => {
    show = setToken
  }, [])
  return <Suspense>{token && <TokenSheet token={token} onClose={() => setToken(undefined)} />}</Suspense>
}
