import { lazy, type ReactElement, Suspense, useEffect, useState } from 'react'
import type { Accepted, Proposal } from '../../../shared/api/changes.ts'
import { Stopped } from '../../ui/problem.tsx'

const SignSheet = lazy(async () => ({ default: (await import('./sheet.tsx')).SignSheet }))

type Request = { proposal: Proposal; settle(accepted?: Accepted): void }

let show: ((request: Request) => void) | undefined

/** Shows a proposal in a sheet and has the owner sign it. Backing out dismisses it and throws `Stopped`. */
export function requestSignature(proposal: Proposal): Promise<Accepted> {
  return new Promise((resolve, reject) => {
    show?.({ proposal, settle: (accepted) => (accepted ? resolve(accepted) : reject(new Stopped())) })
  })
}

/** Shows the sheet for `requestSignature`, above the screen or sheet that asked for it. */
export function SignatureRequests(): ReactElement | null {
  const [queue, setQueue] = useState<Request[]>([])
  useEffect(() => {
    show = (request) => setQueue((waiting) => [...waiting, request])
  }, [])
  const [request] = queue
  if (!request) return null
  return (
    <Suspense>
      <SignSheet
        key={request.proposal.id}
        proposal={request.proposal}
        onDone={(accepted) => {
          setQueue((waiting) => waiting.filter((other) => other !== request))
          request.settle(accepted)
        }}
      />
    </Suspense>
  )
}
