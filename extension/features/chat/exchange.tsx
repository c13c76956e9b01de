import { lazy, type ReactElement, Suspense } from 'react'
import { useAccount } from '../../api/account.ts'
import { useOverview } from '../../api/queries.ts'
import type { Turn } from '../../hot/hot.ts'
import { Button } from '../../ui/button.tsx'
import { ago, formatDateTime } from '../../ui/time.ts'
import { Answer } from './answer.tsx'

const PauseFromWallet = lazy(async () => ({ default: (await import('../vault/pause.tsx')).PauseFromWallet }))

type ExchangeProps = {
  turn: Turn
  sending: boolean
  onSend: () => void
  /** Given only to the latest turn. */
  onSay?: (text: string) => void
}

/** One turn of the transcript: the owner's message, then its answer or the lack of one. */
export function Exchange({ turn, sending, onSend, onSay }: ExchangeProps): ReactElement {
  const { hot } = useAccount()
  const hasVault = useOverview().data?.vault !== null
  const { id, at, text, answer, problem } = turn
  return (
    <div className="flex flex-col gap-2 empty:hidden">
      {text === undefined ? (
        answer && <p className="py-1 text-center text-muted text-xs">{formatDateTime(at)}</p>
      ) : (
        <p className="max-w-[85%] self-end whitespace-pre-wrap rounded-2xl rounded-br-md bg-accent-solid px-3.5 py-2.5 text-white">
          <span className="sr-only">You: </span>
          {text}
        </p>
      )}
      {answer && <Answer turn={id} answer={answer} onSay={onSay} />}
      {!answer && sending && (
        <p className="flex animate-pulse gap-1 self-start rounded-2xl rounded-bl-md border bg-surface p-4">
          <span className="sr-only">Bursar is reading</span>
          {[1, 2, 3].map((dot) => (
            <span key={dot} className="size-1.5 rounded-full bg-muted" />
          ))}
        </p>
      )}
      {!answer && !sending && text !== undefined && (
        <div className="flex max-w-[85%] flex-col items-end gap-1.5 self-end text-right">
          <p className="text-[13px] text-bad">
            {problem ?? 'This got no answer.'} You wrote it {ago(at)}, and it is sent only if you tap.
          </p>
          <div className="flex gap-1.5">
            <Button size="sm" variant="ghost" onClick={() => hot.turns.delete(id)}>
              Delete
            </Button>
            <Button size="sm" variant="soft" onClick={onSend}>
              Send again
            </Button>
          </div>
          {onSay && problem && hasVault && (
            <Suspense>
              <p className="text-[13px] text-muted">If you meant to stop payments:</p>
              <PauseFromWallet />
            </Suspense>
          )}
        </div>
      )}
    </div>
  )
}
