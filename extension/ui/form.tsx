import { useMutation } from '@tanstack/react-query'
import { createContext, type ReactElement, type ReactNode, use, useRef } from 'react'
import { OfflineError } from '../api/client.ts'
import { Button } from './button.tsx'
import { Problem, Stopped } from './problem.tsx'
import { toast } from './toast.tsx'

type FormProps = {
  /** The words on the submit button. */
  submit: string
  danger?: boolean
  disabled?: boolean
  /** Keeps the buttons in view, at the foot of a sheet that scrolls. */
  pinned?: boolean
  /** For a form that goes once it has succeeded. On a slow network that takes a while, so it stays busy until then. */
  once?: boolean
  onSubmit: () => unknown
  /** Another button, beside the submit button. */
  secondary?: ReactNode
  children?: ReactNode
}

const ClearProblem = createContext(() => {})

/** For a control inside a `Form` that removes what stopped it. The function takes the form's error off the screen. */
export function useClearProblem(): () => void {
  return use(ClearProblem)
}

/** Fields and a submit button. It runs `onSubmit` once at a time, and shows what that throws. */
export function Form(props: FormProps): ReactElement {
  const { submit, danger, disabled, pinned, once, onSubmit, secondary, children } = props
  const running = useRef(false)
  const form = useRef<HTMLFormElement>(null)
  const task = useMutation({
    mutationFn: async () => onSubmit(),
    onError(error) {
      // Its sheet was closed while, say, the wallet was asking.
      if (!form.current && !(error instanceof Stopped || error instanceof OfflineError)) toast(error.message)
    },
    onSettled() {
      running.current = false
    },
  })
  return (
    <form
      ref={form}
      noValidate
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault()
        event.stopPropagation()
        if (running.current) return
        running.current = true
        task.mutate()
      }}
    >
      <ClearProblem value={() => running.current || task.reset()}>{children}</ClearProblem>
      <div
        className={`flex flex-col gap-4 ${pinned ? 'sticky -bottom-5 -mx-5 -mb-5 border-t bg-surface px-5 py-4' : ''}`}
      >
        <Problem error={task.error} />
        <div className="flex gap-2 *:flex-1">
          {secondary}
          <Button
            type="submit"
            variant={danger ? 'danger' : 'primary'}
            busy={task.isPending || (once && task.isSuccess)}
            disabled={disabled}
          >
            {submit}
          </Button>
        </div>
      </div>
    </form>
  )
}
