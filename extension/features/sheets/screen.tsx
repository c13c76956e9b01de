import { useMutation } from '@tanstack/react-query'
import { type ReactElement, useEffect } from 'react'
import { useLocation } from 'wouter'
import type { Run } from '../../../shared/api/runs.ts'
import { useAccount } from '../../api/account.ts'
import { useFilledIn } from '../../ui/filled-in.ts'
import { Problem } from '../../ui/problem.tsx'
import { Columns, Screen } from '../../ui/screen.tsx'
import { Loading } from '../../ui/states.tsx'
import { startFilledIn } from './asked-in-chat.ts'
import { useDraft } from './draft.ts'
import { Editor } from './editor.tsx'
import { RunScreen, useRunInPath } from './run-screen.tsx'
import { EarlierRuns, UnfinishedRun } from './runs.tsx'
import { SavedSheets } from './saved.tsx'
import { startSaved } from './start.ts'
import { useOrigins } from './use-run.ts'

function Start(): ReactElement {
  const account = useAccount()
  const [, navigate] = useLocation()
  const [draft, setDraft] = useDraft()
  const last = useOrigins()?.find(({ source }) => source === 'sheet')
  const { mutate, isPending, error, data: run } = useMutation({ mutationFn: (start: () => Promise<Run>) => start() })
  const filledIn = useFilledIn('saved', 'again')
  useEffect(() => {
    if (filledIn) mutate(() => startFilledIn(account, filledIn))
  }, [account, filledIn, mutate])
  useEffect(() => {
    if (run) navigate(`/sheets/${run.id}`)
  }, [run, navigate])
  return (
    <Screen title="Sheets" description="Pay many people at once. You see every row before you sign.">
      <Problem error={error} />
      {draft && !isPending ? (
        <>
          {last && <UnfinishedRun id={last.id} />}
          <Columns>
            <Editor draft={draft} onChange={setDraft} />
            <div className="flex flex-col gap-5">
              <SavedSheets
                draft={draft}
                onEdit={setDraft}
                onRun={(sheet) => mutate(() => startSaved(account, sheet))}
              />
              <EarlierRuns />
            </div>
          </Columns>
        </>
      ) : (
        <Loading />
      )}
    </Screen>
  )
}

export default function Sheets(): ReactElement {
  const id = useRunInPath()
  return id ? <RunScreen key={id} id={id} back="/sheets" /> : <Start />
}
