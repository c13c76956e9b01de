import type { ReactElement } from 'react'
import { Form } from './form.tsx'
import { Sheet } from './sheet.tsx'
import { toast } from './toast.tsx'

/** An action that cannot be undone, so the owner confirms it first. `done` is the toast. */
export type Confirmation = { title: string; description: string; submit: string; done: string; run(): Promise<unknown> }

export function ConfirmSheet(props: Confirmation & { onClose: () => void }): ReactElement {
  const { title, description, submit, done, run, onClose } = props
  async function confirm(): Promise<void> {
    await run()
    toast(done)
    onClose()
  }
  return (
    <Sheet title={title} description={description} onClose={onClose}>
      <Form danger submit={submit} onSubmit={confirm} />
    </Sheet>
  )
}
