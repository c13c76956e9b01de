import { type ReactElement, useEffect, useState } from 'react'
import { SECOND } from '../../shared/time.ts'

let show: ((message: { text: string }) => void) | undefined

/** Briefly confirms that something is done. Show an error in a `Problem` beside its button instead. */
export function toast(text: string): void {
  show?.({ text })
}

export function Toasts(): ReactElement {
  const [message, setMessage] = useState<{ text: string }>()
  useEffect(() => {
    show = setMessage
    const timer = message && setTimeout(() => setMessage(undefined), 4 * SECOND)
    return () => clearTimeout(timer)
  }, [message])
  return (
    <div
      role="status"
      aria-live="polite"
      className="pointer-events-none fixed inset-x-4 top-2 z-50 flex justify-center"
    >
      {message && (
        <p className="min-w-0 max-w-sm rounded-2xl bg-ink px-4 py-2 font-medium text-[13px] text-canvas shadow-float transition starting:-translate-y-3">
          <span className="line-clamp-3">{message.text}</span>
        </p>
      )}
    </div>
  )
}
