import { TimerOff } from 'lucide-react'
import type { ReactElement, ReactNode } from 'react'
import { Notice } from '../../ui/notice.tsx'
import { usePassed } from '../../ui/passed.ts'
import { ago } from '../../ui/time.ts'
import { WARNING } from './mandate.ts'

/** Warns of a mandate that is about to end, or has. */
export function Expiry({ at, action }: { at: number; action?: ReactNode }): ReactElement | null {
  const [near, ended] = [usePassed(at - WARNING), usePassed(at)]
  if (!near) return null
  return (
    <Notice tone="warn" icon={TimerOff} title={`The mandate ${ended ? 'ended' : 'ends'} ${ago(at)}`} action={action}>
      {ended ? 'Every payment waits for you.' : 'After that, every payment waits for you.'}
    </Notice>
  )
}
