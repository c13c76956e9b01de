import { Dialog } from '@base-ui/react/dialog'
import { X } from 'lucide-react'
import { type ReactElement, type ReactNode, useRef } from 'react'
import { IconButton } from './button.tsx'

type SheetProps = {
  title: string
  description?: ReactNode
  open?: boolean
  /** For what cannot be shown again: only the sheet's own buttons close it. */
  shownOnce?: boolean
  onClose: () => void
  children: ReactNode
}

/** A sheet from the bottom of the panel, and a dialog on the dashboard. Its children exist only while it is open. */
export function Sheet({ title, description, open = true, shownOnce, onClose, children }: SheetProps): ReactElement {
  const popup = useRef<HTMLDivElement>(null)
  const opener = useRef<Element>(null)
  // Focus the first field, or else the sheet itself. The first button might sign something, or be so far down that the
  // sheet would scroll.
  function start(): HTMLElement | null {
    opener.current = document.activeElement?.closest('main') ? document.activeElement : null
    return popup.current?.querySelector('input:not([tabindex="-1"]), textarea, select') ?? popup.current
  }
  function givesFocusBack(): boolean {
    const { activeElement, body } = document
    const isElsewhere = activeElement !== body && !popup.current?.contains(activeElement)
    // If its button has gone meanwhile, Base UI would take one that opened an earlier sheet. `keepFocus` finds a place.
    return !isElsewhere && (opener.current?.isConnected ?? true)
  }
  // A stray click beside a form, such as the second of a double click, must not cost what was typed or is being signed.
  function dismiss(next: boolean, { reason }: Dialog.Root.ChangeEventDetails): void {
    const stays = shownOnce || (reason === 'outside-press' && popup.current?.querySelector('form'))
    if (!next && !stays) onClose()
  }
  return (
    <Dialog.Root open={open} onOpenChange={dismiss}>
      <Dialog.Portal>
        <Dialog.Backdrop
          forceRender
          className="fixed inset-0 z-30 bg-black/50 transition-opacity data-ending-style:opacity-0 starting:opacity-0"
        />
        <Dialog.Popup
          ref={popup}
          initialFocus={start}
          finalFocus={givesFocusBack}
          className="fixed inset-x-0 bottom-0 z-30 flex max-h-[92dvh] flex-col rounded-t-3xl border bg-surface shadow-float outline-none transition duration-200 data-ending-style:translate-y-6 data-ending-style:opacity-0 starting:translate-y-6 sm:inset-0 sm:m-auto sm:h-fit sm:max-w-md sm:rounded-3xl"
        >
          <div className="px-5 pt-5 pr-14 pb-2">
            <Dialog.Title className="font-semibold text-lg tracking-tight">{title}</Dialog.Title>
            {description && <Dialog.Description className="mt-1 text-muted">{description}</Dialog.Description>}
          </div>
          <div className="flex flex-col gap-4 overflow-y-auto px-5 pt-2 pb-5 *:shrink-0">{children}</div>
          <IconButton icon={X} label="Close" onClick={onClose} className="absolute top-4 right-3" />
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  )
}
