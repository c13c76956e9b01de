import { type ReactElement, useEffect, useRef, useState } from 'react'
import type { Run } from '../../../shared/api/runs.ts'
import * as Money from '../../../shared/money.ts'
import { counted } from '../../../shared/words.ts'
import { useAccount } from '../../api/account.ts'
import { Form } from '../../ui/form.tsx'
import { entriesOf, isSignable, totalOf } from './entries.ts'
import { remarked, within } from './remarks.ts'
import { isStarted } from './use-run.ts'

/** The button that signs for a run. It stays in view, and says what it signs for and what it leaves out. */
export function SignForm({ run, badLines }: { run: Run; badLines: number }): ReactElement {
  const account = useAccount()
  const [agreedTo, agreeTo] = useState<Run['id']>()
  const signing = useRef<AbortController>(null)
  useEffect(() => () => signing.current?.abort(), [])
  const entries = entriesOf(run).filter(isSignable)
  const leftOut = run.rows.filter(({ included }) => !included).length + badLines
  const doubtful = within(remarked(run).rows, 'Check the address').length
  // The owner agreed before the first row. A run that a restore brought back is started too, and must still ask.
  const repeats = run.signEach && isStarted(run) ? undefined : run.repeats
  const isAgreed = agreedTo === repeats?.id || !repeats

  async function sign(): Promise<unknown> {
    signing.current = new AbortController()
    const { signal } = signing.current
    const { signEach, signRun } = await import('./sign.ts')
    return run.signEach ? signEach(account, run, signal) : signRun(account, run)
  }

  const what = `${counted(entries.length, isStarted(run) ? 'more row' : 'row')}, ${Money.usdc(totalOf(entries))}`
  return (
    <div className="sticky bottom-0 -mx-4 -mb-6 flex flex-col gap-2 border-t bg-surface px-4 py-3 md:mx-0 md:mb-0 md:rounded-t-2xl md:border-x">
      <Form once submit={`Sign for ${what}`} disabled={!isAgreed || !!run.obstacle || !entries.length} onSubmit={sign}>
        {repeats && (
          <label className="flex items-start gap-2.5 rounded-xl bg-warn-soft px-3 py-2.5 text-[13px] text-warn">
            <input
              type="checkbox"
              className="mt-0.5 size-4 shrink-0 accent-accent-solid"
              checked={isAgreed}
              onChange={({ target }) => agreeTo(target.checked ? repeats.id : undefined)}
            />
            <span>
              {repeats.message} <b>Yes, pay it again.</b>
            </span>
          </label>
        )}
        {run.obstacle && <p className="text-[13px] text-bad">{run.obstacle.message}</p>}
      </Form>
      <p className="text-center text-muted text-xs">
        {run.signEach ? counted(entries.length, 'signature') : 'One signature'}, no gas.
        {leftOut > 0 && <b className="text-bad"> {counted(leftOut, 'row')} left out.</b>}
        {doubtful > 0 && <b className="text-warn"> Check the address in {counted(doubtful, 'row')}.</b>}
      </p>
    </div>
  )
}
