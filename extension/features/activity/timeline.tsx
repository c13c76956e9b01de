import { ArrowUp } from 'lucide-react'
import { type ReactElement, type ReactNode, useMemo } from 'react'
import type { ListUrl } from '../../api/routes.ts'
import { Button } from '../../ui/button.tsx'
import { LINE_HEIGHT } from '../../ui/line.tsx'
import { Failed, Loaded, Loading } from '../../ui/states.tsx'
import { VirtualList } from '../../ui/virtual-list.tsx'
import { type Entry, nameDay, type RowAccessors, withDays } from './days.ts'
import { useFeed } from './feed.ts'

const DAY_HEIGHT = 32
/** The next page is fetched when the reader is this many rows from the end. */
const LOAD_AHEAD_ROWS = 40

const keyOf = (entry: Entry<unknown>): string => entry.key
const heightOf = (entry: Entry<unknown>): number => ('day' in entry ? DAY_HEIGHT : LINE_HEIGHT)

type TimelineProps<Item> = {
  label: string
  /** Give the timeline a new `key` with each path. */
  path: ListUrl<Item>
  accessors: RowAccessors<Item>
  empty: ReactNode
  children: (item: Item) => ReactNode
}

/** A list grouped by day, which loads more rows as the reader scrolls. */
export function Timeline<Item>({ label, path, accessors, empty, children }: TimelineProps<Item>): ReactElement {
  const feed = useFeed<Item>(path, { hot: !path.includes('?') })
  const entries = useMemo(() => withDays(feed.data ?? [], accessors), [feed.data, accessors])
  function onRange(first: number, last: number): void {
    if (last > 0 && last >= entries.length - LOAD_AHEAD_ROWS) feed.loadMore()
    else if (first === 0) feed.resume()
  }
  return (
    <Loaded query={feed}>
      {(items) =>
        items.length === 0 ? (
          empty
        ) : (
          <>
            <VirtualList label={label} items={entries} keyOf={keyOf} heightOf={heightOf} onRange={onRange}>
              {(entry) =>
                'day' in entry ? (
                  <h2 className="flex h-full items-center bg-canvas/60 px-4 font-semibold text-muted text-xs">
                    {nameDay(entry.day)}
                  </h2>
                ) : (
                  children(entry.item)
                )
              }
            </VirtualList>
            {feed.loadingMore ? (
              <Loading />
            ) : (
              feed.paused && feed.error && <Failed error={feed.error} retry={feed.refetch} />
            )}
            {feed.paused && (
              <Button
                size="sm"
                variant="primary"
                icon={ArrowUp}
                className="sticky bottom-4 self-center shadow-float"
                onClick={({ currentTarget }) => currentTarget.closest('main')?.scrollTo(0, 0)}
              >
                {feed.hasNewRows ? 'New activity' : 'Back to the newest'}
              </Button>
            )}
          </>
        )
      }
    </Loaded>
  )
}
