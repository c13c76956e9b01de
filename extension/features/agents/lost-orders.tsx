import type { ReactElement } from 'react'
import type { Agents } from '../../../shared/api/agents.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import { counted } from '../../../shared/words.ts'
import { Button } from '../../ui/button.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Problem } from '../../ui/problem.tsx'
import { useChange } from '../proposals/change.ts'

/** Explains why agents' orders are held after a restore, and lets the owner end that. */
export function LostOrders({ count, before }: NonNullable<Agents['lostOrders']>): ReactElement {
  const change = useChange()
  return (
    <>
      <Notice tone="warn" title={`The server would not recognise a retry of ${counted(count, 'payment')}`}>
        That is expected after a backup is restored. If none was, check Activity for payments that are not yours. An
        agent's order for the same payee and amount waits for you, and recent payments with no known order count against
        every agent's budget. Stop asking once no agent has anything left to retry.
        <div className="mt-2">
          <Button
            size="sm"
            busy={change.isPending}
            onClick={() => change.mutate([Kinds.change('noRetries', '', { before })])}
          >
            Stop asking
          </Button>
        </div>
      </Notice>
      <Problem error={change.error} />
    </>
  )
}
