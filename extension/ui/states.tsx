import { CircleAlert, CloudOff, type LucideIcon } from 'lucide-react'
import type { ReactElement, ReactNode } from 'react'
import { OfflineError } from '../api/client.ts'
import { Button } from './button.tsx'

type EmptyProps = { icon: LucideIcon; title: string; action?: ReactNode; children?: ReactNode }

/** The empty state of a screen or a list, with what to do next. */
export function Empty({ icon: Icon, title, action, children }: EmptyProps): ReactElement {
  return (
    <div className="flex flex-col items-center gap-1 rounded-2xl border border-edge border-dashed px-6 py-9 text-center">
      <span className="mb-2 grid size-12 place-items-center rounded-2xl bg-accent-soft text-accent">
        <Icon className="size-6" />
      </span>
      <p className="font-semibold text-[15px]">{title}</p>
      {children && <p className="max-w-xs text-muted">{children}</p>}
      {action && <div className="mt-3">{action}</div>}
    </div>
  )
}

export function Loading(): ReactElement {
  return (
    <div role="status" aria-label="Loading" className="flex animate-pulse flex-col gap-4 rounded-2xl bg-surface p-4">
      {['w-2/3', 'w-1/2', 'w-3/5'].map((width) => (
        <div key={width} className="flex items-center gap-3">
          <div className="size-9 rounded-xl bg-sunken" />
          <div className={`h-3 rounded-full bg-sunken ${width}`} />
        </div>
      ))}
    </div>
  )
}

export function Failed({ error, retry }: { error: Error; retry: () => unknown }): ReactElement {
  const offline = error instanceof OfflineError
  return (
    <Empty
      icon={offline ? CloudOff : CircleAlert}
      title={offline ? 'Offline' : 'This did not load'}
      action={<Button onClick={() => retry()}>Try again</Button>}
    >
      {error.message}
    </Empty>
  )
}

type LoadedProps<Data> = {
  query: { data: Data | undefined; error: Error | null; refetch: () => unknown }
  children: (data: Data) => ReactNode
}

/** Shows a query's data, even if it is old. With no data, it shows the loading, offline or error state. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  if (query.data !== undefined) return children(query.data)
  return query.error ? <Failed error={query.error} retry={query.refetch} /> : <Loading />
}
