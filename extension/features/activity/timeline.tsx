import { ArrowUp } from 'lucide-react'
import { type ReactElement, type ReactNode, useMemo } from 'react'
import type { ListUrl } from '../../api/routes.ts'
import { Button } from '../../ui/button.tsx'
import { LINE_HEIGHT } from '../../ui/line.tsx'
import { Failed, Loaded, Loading } from '../../ui/states.tsx'
import { VirtualList } from '../../ui/virtual-list.tsx'
import { type Dated, type Entry, nameDay, withDays } from './days.ts'
import { useFeed } from './feed.ts'

const DAY_HEIGHT = 32
/** How many rows before the end the next page is asked for. */
const AHEAD = 40

const keyOf = (entry: Entry<unknown>): string => entry.key
const heightOf = (entry: Entry<unknown>): number => ('day' in entry ? DAY_HEIGHT : LINE_HEIGHT)

type TimelineProps<Item> = {
  label: string
  /** Give the timeline a new `key` with each path. */
  path: ListUrl<Item>
  dated: Dated<Item>
  empty: ReactNode
  children: (item: Item) => ReactNode
}

/** Rows under their days, loaded as the reader scrolls. */
export function Timeline<Item>({ label, path, dated, empty, children }: TimelineProps<Item>): ReactElement {
  const feed = useFeed<Item>(path, { hot: !path.includes('?') })
  const entries = useMemo(() => withDays(feed.data ?? [], dated), [feed.data, dated])
  function onRange(first: number, last: number): void {
    if (last > 0 && last >= entries.length - AHEAD) feed.more()
    else if (first === 0) feed.release()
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
              feed.still && feed.error && <Failed error={feed.error} retry={feed.refetch} />
            )}
            {feed.still && (
              <Button
                size="sm"
                variant="primary"
                icon={ArrowUp}
                className="sticky bottom-4 self-center shadow-float"
                onClick={({ currentTarget }) => currentTarget.closest('main')?.scrollTo(0, 0)}
              >
                {feed.behind ? 'New activity' : 'Back to the newest'}
              </Button>
            )}
          </>
        )
      }
    </Loaded>
  )
}
