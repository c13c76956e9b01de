import { type ReactElement, type ReactNode, useEffect, useState } from 'react'
import { createPortal, flushSync } from 'react-dom'

const ONLY_THIS = `@media print {
  :root:root { color-scheme: light }
  body:has(> [data-printed]) { background: #fff }
  body:has(> [data-printed]) > :not([data-printed]) { display: none }
}`

/** What the browser prints in place of the screen. It is rendered only while the page is being printed. */
export function Printed({ children }: { children: ReactNode }): ReactElement | null {
  const [isPrinting, setPrinting] = useState(false)
  useEffect(() => {
    const listening = new AbortController()
    addEventListener('beforeprint', () => flushSync(() => setPrinting(true)), listening)
    addEventListener('afterprint', () => setPrinting(false), listening)
    return () => listening.abort()
  }, [])
  if (!isPrinting) return null
  return createPortal(
    <div data-printed className="hidden text-black print:block">
      <style>{ONLY_THIS}</style>
      {children}
    </div>,
    document.body,
  )
}
