import type { ReactElement } from 'react'
import type { Turn } from '../../hot/hot.ts'
import { formatDateTime } from '../../ui/time.ts'
import { Answer } from './answer.tsx'
import { NoAnswer, Reading } from './no-answer.tsx'

type ExchangeProps = {
  turn: Turn
  sending: boolean
  onSend: () => void
  /** Given only to the latest turn. */
  onSay?: (text: string) => void
}

/** One turn of the transcript: the owner's message, then its answer or the lack of one. */
export function Exchange({ turn, sending, onSend, onSay }: ExchangeProps): ReactElement {
  const { id, at, text, answer, draftStates } = turn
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
      {answer && <Answer turn={id} answer={answer} draftStates={draftStates} onSay={onSay} />}
      {!answer && sending && <Reading />}
      {!answer && !sending && text !== undefined && <NoAnswer turn={turn} isLatest={!!onSay} onSend={onSend} />}
    </div>
  )
}
