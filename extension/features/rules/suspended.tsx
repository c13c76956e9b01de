import type { ReactElement } from 'react'
import { Button } from '../../ui/button.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Problem } from '../../ui/problem.tsx'
import { useChange } from '../proposals/change.ts'

const causes = {
  memoryOff: {
    title: 'Memory is off',
    text: 'These rules do not apply, and every payment waits for you.',
    action: 'Turn on',
  },
  review: {
    title: 'This server was restored from a backup',
    text: 'Check that these rules and your payees are still yours. Payments wait until then.',
    action: 'Confirm',
  },
}

/** Why the rules do not apply for now, and the signature that puts them back. */
export function Suspended({ kind }: { kind: keyof typeof causes }): ReactElement {
  const change = useChange()
  const { title, text, action } = causes[kind]
  const lift = (): void => change.mutate([{ kind, subject: '', value: null }])
  return (
    <>
      <Notice
        tone="warn"
        title={title}
        action={
          <Button size="sm" variant="primary" busy={change.isPending} onClick={lift}>
            {action}
          </Button>
        }
      >
        {text}
      </Notice>
      <Problem error={change.error} />
    </>
  )
}
