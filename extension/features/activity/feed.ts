import { useInfiniteQuery, useQuery } from '@tanstack/react-query'
import { useMemo, useState } from 'react'
import type { Page } from '../../../shared/api/fields.ts'
import { type ListUrl, withQuery } from '../../api/routes.ts'
import { useAccount } from '../../app/account.ts'

const NEWEST = 100
const PAGE = 1000

export type Feed<Item> = {
  data: Item[] | undefined
  error: Error | null
  refetch(): unknown
  /** Whether the list holds still, and whether the journal has moved since. */
  still: boolean
  behind: boolean
  loadingMore: boolean
  more(): void
  /** Follows the newest rows again. */
  release(): void
}

/**
 * A list of any length, newest first. Its first page is live. Once the reader goes past that page the list holds still,
 * so that nothing moves under them and an event costs one small request however deep they are.
 */
export function useFeed<Item>(path: ListUrl<Item>, { hot }: { hot: boolean }): Feed<Item> {
  const { api } = useAccount()
  const newest = useQuery({
    queryKey: [withQuery(path, { limit: NEWEST })],
    queryFn: () => api.page(path, { limit: NEWEST }),
    meta: { hot },
  })
  const [held, setHeld] = useState<Page<Item>>()
  const older = useInfiniteQuery({
    queryKey: [path, 'older than', held?.next],
    queryFn: ({ pageParam }) => api.page(path, { cursor: pageParam, limit: PAGE }),
    initialPageParam: held?.next,
    getNextPageParam: (page) => page.next,
    enabled: held !== undefined,
    meta: { live: false },
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
    structuralSharing: false,
  })
  const [first, pages] = [held ?? newest.data, older.data?.pages]
  return {
    data: useMemo(() => first?.items.concat(...(pages ?? []).map(({ items }) => items)), [first, pages]),
    error: held ? older.error : newest.error,
    refetch: older.data ? older.fetchNextPage : held ? older.refetch : newest.refetch,
    still: held !== undefined,
    behind: held !== undefined && held !== newest.data,
    loadingMore: older.isFetching,
    more() {
      if (!held && first?.next) setHeld(first)
      else if (older.hasNextPage && !older.isFetching && !older.error) void older.fetchNextPage()
    },
    release: () => setHeld(undefined),
  }
}
