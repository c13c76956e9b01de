import { lazy, type ReactElement, Suspense, useEffect, useState } from 'react'

const TokenSheet = lazy(async () => ({ default: (await import('./token-sheet.tsx')).TokenSheet }))

let show: ((token: string | null) => void) | undefined

/** Shows a new agent's token, on whichever screen the agent was signed for. Null says that it was lost. */
export function showToken(token: string | null): void {
  show?.(token)
}

export function NewToken(): ReactElement {
  // An import can connect one agent after another, and no token may replace one that is still shown.
  const [[token], setTokens] = useState<(string | null)[]>([])
  useEffect(() => {
    show = (next) => setTokens((waiting) => [...waiting, next])
  }, [])
  const close = (): void => setTokens((waiting) => waiting.filter((other) => other !== token))
  return <Suspense>{token !== undefined && <TokenSheet key={token} token={token} onClose={close} />}</Suspense>
}
