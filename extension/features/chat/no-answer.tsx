import { lazy, type ReactElement, Suspense, useEffect } from 'react'
import type { RequestState } from '../../../shared/api/requests.ts'
import { useAccount } from '../../api/account.ts'
import { useRequestState } from '../../api/lost-reply.ts'
import { useOverview } from '../../api/queries.ts'
import type { Turn } from '../../hot/hot.ts'
import { Button } from '../../ui/button.tsx'
import { ago } from '../../ui/time.ts'
import { NO_ANSWER } from './transcript.ts'

const PauseFromWallet = lazy(async () => ({ default: (await import('../vault/pause.tsx')).PauseFromWallet }))

/** The messages whose lost answer this page has asked for by itself. It does that once for each. */
const fetched = new Set<string>()

export function Reading(): ReactElement {
  return (
    <p className="flex animate-pulse gap-1 self-start rounded-2xl rounded-bl-md border bg-surface p-4">
      <span className="sr-only">Bursar is reading</span>
      {[1, 2, 3].map((dot) => (
        <span key={dot} className="size-1.5 rounded-full bg-muted" />
      ))}
    </p>
  )
}

function explain({ problem = NO_ANSWER, at }: Turn, state: RequestState['state'] | undefined): string {
  if (state === 'done') return 'The server has dealt with this, but its answer did not arrive.'
  if (state === 'begun') return `${problem} Part of it may be done. Sending it again does only the rest.`
  if (!state) return `${problem} Bursar cannot tell yet whether the server has it. If not, it is sent only if you tap.`
  const cause = problem === NO_ANSWER ? 'The server has no record of this.' : problem
  return `${cause} You wrote it ${ago(at)}, and it is sent only if you tap.`
}

type NoAnswerProps = { turn: Turn; isLatest: boolean; onSend: () => void }

/** A message with no answer. The server is asked what became of it before anything is said of that. */
export function NoAnswer({ turn, isLatest, onSend }: NoAnswerProps): ReactElement {
  const { hot } = useAccount()
  const hasVault = useOverview().data?.vault !== null
  const { data: state, isFetched } = useRequestState(turn.id)
  const isFetchDue = state === 'done' && !fetched.has(turn.id)
  useEffect(() => {
    if (!isFetchDue || fetched.has(turn.id)) return
    fetched.add(turn.id)
    onSend()
  }, [isFetchDue, turn.id, onSend])
  // After a failure the owner may need the wallet's Pause, so that does not wait for a server that may never answer.
  if (isFetchDue || (!isFetched && !turn.problem)) return <Reading />
  return (
    <div className="flex max-w-[85%] flex-col items-end gap-1.5 self-end text-right">
      <p className="text-[13px] text-bad">{explain(turn, state)}</p>
      <div className="flex gap-1.5">
        {state === 'unknown' && (
          <Button size="sm" variant="ghost" onClick={() => hot.turns.delete(turn.id)}>
            Delete
          </Button>
        )}
        <Button size="sm" variant="soft" onClick={onSend}>
          {state === 'done' ? 'Show the answer' : 'Send again'}
        </Button>
      </div>
      {isLatest && turn.problem && hasVault && (
        <Suspense>
          <p className="text-[13px] text-muted">If you meant to stop payments:</p>
          <PauseFromWallet />
        </Suspense>
      )}
    </div>
  )
}
