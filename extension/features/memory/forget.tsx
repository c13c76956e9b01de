import { type ReactElement, useState } from 'react'
import type { Change } from '../../../shared/api/changes.ts'
import { Button } from '../../ui/button.tsx'
import { Form } from '../../ui/form.tsx'
import { Sheet } from '../../ui/sheet.tsx'
import { Words } from '../../ui/words.tsx'
import { useChange } from '../proposals/change.ts'

/** The question to ask first, for each kind that goes without a signature but takes one to bring back. */
const ASK_BEFORE_FORGETTING: Record<string, { title: string; description: string; submit: string }> = {
  schedule: {
    title: 'Stop this schedule?',
    description:
      'Forgetting it stops it for good: nothing more is paid for it. Starting it again takes a new signature.',
    submit: 'Stop it',
  },
  agent: {
    title: 'Revoke this agent?',
    description: 'Forgetting it ends its tokens, and the payments that it has waiting.',
    submit: 'Revoke it',
  },
  limit: {
    title: 'Ask before every payment?',
    description: 'With no limit, every payment waits for you, and payees’ own higher limits lapse.',
    submit: 'Forget the limit',
  },
}

type ForgetProps = { change: Change; text: string | undefined; onForgotten: () => void }

/** The button that forgets a rule, a setting or something about a payee. */
export function Forget({ change, text = '', onForgotten }: ForgetProps): ReactElement {
  const forgetting = useChange()
  const [isAsking, setAsking] = useState(false)
  const question = ASK_BEFORE_FORGETTING[change.kind]
  const forget = (): Promise<void> => forgetting.mutateAsync([change]).then(onForgotten)
  if (!question) return <Form danger submit="Forget" onSubmit={forget} />
  const back = (): void => setAsking(false)
  return (
    <>
      <Button variant="danger" onClick={() => setAsking(true)}>
        Forget
      </Button>
      {isAsking && (
        <Sheet title={question.title} description={question.description} onClose={back}>
          <Form danger submit={question.submit} onSubmit={forget} secondary={<Button onClick={back}>Keep it</Button>}>
            <p className="font-medium">
              <Words text={text} />
            </p>
          </Form>
        </Sheet>
      )}
    </>
  )
}
