import { useVirtualizer } from '@tanstack/react-virtual'
import { type ReactElement, type ReactNode, useCallback, useEffect, useState } from 'react'
import { LINE_HEIGHT } from './line.tsx'

type VirtualListProps<Item> = {
  label: string
  items: readonly Item[]
  /** `keyOf` and `heightOf` must be the same functions on each render, so declare them outside the component. */
  keyOf: (item: Item) => string | number
  heightOf?: (item: Item) => number
  /** Called with the indexes of the first and the last item that are rendered. */
  onRange?: (first: number, last: number) => void
  children: (item: Item) => ReactNode
}

/** A list of any length that scrolls with the screen, and draws only what is in view. */
export function VirtualList<Item>(props: VirtualListProps<Item>): ReactElement {
  const { label, items, keyOf, heightOf, onRange, children } = props
  const [list, setList] = useState<HTMLUListElement | null>(null)
  const margin = list?.offsetTop ?? 0
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => list?.closest('main') ?? null,
    initialOffset: () => document.querySelector('main')?.scrollTop ?? 0,
    // The virtualizer measures the heights again whenever this function changes.
    getItemKey: useCallback((index: number) => keyOf(items[index] as Item), [items, keyOf]),
    estimateSize: (index) => heightOf?.(items[index] as Item) ?? LINE_HEIGHT,
    scrollMargin: margin,
    overscan: 8,
  })
  const drawn = virtualizer.getVirtualItems()
  const [first, last] = [drawn[0]?.index ?? 0, drawn.at(-1)?.index ?? 0]
  useEffect(() => onRange?.(first, last), [onRange, first, last])
  return (
    <ul
      ref={setList}
      aria-label={label}
      style={{ height: virtualizer.getTotalSize() }}
      className="relative box-content shrink-0 divide-y overflow-hidden rounded-2xl border bg-surface shadow-card"
    >
      {drawn.map(({ key, index, start, size }) => (
        <li
          key={key}
          aria-posinset={index + 1}
          aria-setsize={items.length}
          style={{ top: start - margin, height: size }}
          className="absolute inset-x-0"
        >
          {children(items[index] as Item)}
        </li>
      ))}
    </ul>
  )
}
