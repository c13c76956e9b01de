import type { ReactElement } from 'react'
import type { Run, RunSummary } from '../../../shared/api/runs.ts'
import { counted } from '../../../shared/words.ts'
import { usePages } from '../../api/queries.ts'
import { Amount } from '../../ui/amount.tsx'
import { Button } from '../../ui/button.tsx'
import { List, Row } from '../../ui/list.tsx'
import { Section } from '../../ui/screen.tsx'
import { Loaded } from '../../ui/states.tsx'
import { ago } from '../../ui/time.ts'
import { RunBadge } from './status.tsx'
import { useRun } from './use-run.ts'

export function titleOf({ name, source }: RunSummary): string {
  return name ?? (source === 'held' ? 'Held payments' : 'Sheet')
}

function RunLine({ run }: { run: RunSummary }): ReactElement {
  return (
    <Row
      to={`/sheets/${run.id}`}
      title={<bdi>{titleOf(run)}</bdi>}
      detail={`${counted(run.count, 'payment')}, ${ago(run.startedAt ?? run.createdAt)}`}
      trailing={
        <>
          <Amount value={run.total} />
          <RunBadge status={run.status} />
        </>
      }
    />
  )
}

/** The run that this browser asked for last, while it is not over. */
export function UnfinishedRun({ id }: { id: Run['id'] }): ReactElement | null {
  const run = useRun(id).data
  if (!run || !['waiting', 'sending', 'stopping', 'incomplete'].includes(run.status)) return null
  return (
    <Section title="Where you left off">
      <List>
        <RunLine run={run} />
      </List>
    </Section>
  )
}

export function EarlierRuns(): ReactElement {
  const runs = usePages('/v1/runs', { hot: true })
  return (
    <Section title="Runs">
      <Loaded query={runs}>
        {(items) =>
          items.length ? (
            <List>
              {items.map((run) => (
                <RunLine key={run.id} run={run} />
              ))}
            </List>
          ) : (
            <p className="px-1 text-muted">Each sheet that you pay is listed here, with its receipt.</p>
          )
        }
      </Loaded>
      {runs.hasNextPage && (
        <Button busy={runs.isFetchingNextPage} onClick={() => runs.fetchNextPage()}>
          Show earlier runs
        </Button>
      )}
    </Section>
  )
}
