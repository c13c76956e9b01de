import { ArrowLeft } from 'lucide-react'
import type { ReactElement } from 'react'
import { useLocation } from 'wouter'
import type { Run } from '../../../shared/api/runs.ts'
import { LinkButton } from '../../ui/button.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Screen } from '../../ui/screen.tsx'
import { Loaded } from '../../ui/states.tsx'
import { useVaultVersion } from '../../wallet/hooks.ts'
import { Actions } from './actions.tsx'
import { LeftOut } from './left-out.tsx'
import { Rows } from './rows.tsx'
import { titleOf } from './runs.tsx'
import { WhySignEach } from './sign-each.tsx'
import { SignForm } from './sign-form.tsx'
import { Summary } from './summary.tsx'
import { useOrigins, useRun } from './use-run.ts'

/** The run that the path ends in, as `/sheets/0x…` does. */
export function useRunInPath(): Run['id'] | undefined {
  return /0x[\da-f]{64}$/.exec(useLocation()[0])?.[0] as Run['id'] | undefined
}

/** One run, from its review to its receipt. */
export function RunScreen({ id, back }: { id: Run['id']; back: string }): ReactElement {
  const query = useRun(id)
  const hasMoved = useVaultVersion() === 2
  const leftOut = useOrigins()?.find((origin) => origin.id === id)?.leftOut
  return (
    <Screen
      title={query.data ? titleOf(query.data) : 'Sheet'}
      actions={
        <LinkButton to={back} size="sm" variant="ghost" icon={ArrowLeft}>
          Back
        </LinkButton>
      }
    >
      <Loaded query={query}>
        {(run) => (
          <div className="flex max-w-2xl flex-col gap-3">
            <Summary run={run} />
            <Actions run={run} badLines={leftOut?.bad.length ?? 0} />
            {run.status === 'waiting' && run.signEach && (hasMoved ? <Notice>{run.note}</Notice> : <WhySignEach />)}
            {leftOut && <LeftOut {...leftOut} />}
            <Rows run={run} />
            {run.status === 'waiting' && <SignForm run={{ ...run, id }} badLines={leftOut?.bad.length ?? 0} />}
          </div>
        )}
      </Loaded>
    </Screen>
  )
}
