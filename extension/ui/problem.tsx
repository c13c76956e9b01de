import { useMutation } from '@tanstack/react-query'
import type { ReactElement } from 'react'
import { BursarError } from '../../shared/errors.ts'
import { Button } from './button.tsx'
import { Notice } from './notice.tsx'

/** Ends a task without showing an error, because the owner backed out or a field already shows what is wrong. */
export class Stopped extends BursarError {
  override name = 'Stopped'

  constructor() {
    super('STOPPED', 'Nothing was changed.')
  }
}

type Fix = { label: string; done: string; run(): Promise<void> }

/** An error that comes with a button to fix it. */
export class FixableError extends BursarError {
  override name = 'FixableError'
  readonly fix: Fix

  constructor(code: string, message: string, fix: Fix) {
    super(code, message)
    this.fix = fix
  }
}

function Fixable({ error }: { error: FixableError }): ReactElement {
  const task = useMutation({ mutationFn: (fixing: FixableError) => fixing.fix.run() })
  const tried = task.variables === error
  if (tried && task.isSuccess) return <Notice tone="good">{error.fix.done}</Notice>
  return (
    <Notice tone="bad">
      <p>{(tried && task.error?.message) || error.message}</p>
      <Button size="sm" variant="primary" className="mt-2" busy={task.isPending} onClick={() => task.mutate(error)}>
        {error.fix.label}
      </Button>
    </Notice>
  )
}

/** Shows a task's error, if there is one. */
export function Problem({ error }: { error: Error | null | undefined }): ReactElement | null {
  if (!error || error instanceof Stopped) return null
  return error instanceof FixableError ? <Fixable error={error} /> : <Notice tone="bad">{error.message}</Notice>
}
