import { useInfiniteQuery, useQuery } from '@tanstack/react-query'
import { useMemo, useState } from 'react'
import type { Page } from '../../../shared/api/fields.ts'
import { useAccount } from '../../api/account.ts'
import { type ListUrl, withQuery } from '../../api/routes.ts'

const FIRST_PAGE = 100
const PAGE = 1000

export type Feed<Item> = {
  data: Item[] | undefined
  error: Error | null
  refetch(): unknown
  /** Whether the list has stopped following new rows, and whether new rows have come since it stopped. */
  paused: boolean
  hasNewRows: boolean
  loadingMore: boolean
  loadMore(): void
  /** Makes the list follow the newest rows again. */
  resume(): void
}

/**
 * A list of any length, newest first. Its first page follows new events. Once the reader scrolls past that page, the
 * list stops following, so that rows do not move while they read and each event costs only one small request.
 */
export function useFeed<Item>(path: ListUrl<Item>, { hot }: { hot: boolean }): Feed<Item> {
  const { api } = useAccount()
  const newest = useQuery({
    queryKey: [withQuery(path, { limit: FIRST_PAGE })],
    queryFn: () => api.page(path, { limit: FIRST_PAGE }),
    meta: { hot },
  })
  const [pausedAt, setPausedAt] = useState<Page<Item>>()
  const older = useInfiniteQuery({
    queryKey: [path, 'older than', pausedAt?.next],
    queryFn: ({ pageParam }) => api.page(path, { cursor: pageParam, limit: PAGE }),
    initialPageParam: pausedAt?.next,
    getNextPageParam: (page) => page.next,
    enabled: pausedAt !== undefined,
    meta: { live: false },
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
    structuralSharing: false,
  })
  const [first, pages] = [pausedAt ?? newest.data, older.data?.pages]
  return {
    data: useMemo(() => first?.items.concat(...(pages ?? []).map(({ items }) => items)), [first, pages]),
    error: pausedAt ? older.error : newest.error,
    refetch: older.data ? older.fetchNextPage : pausedAt ? older.refetch : newest.refetch,
    paused: pausedAt !== undefined,
    hasNewRows: pausedAt !== undefined && pausedAt !== newest.data,
    loadingMore: older.isFetching,
    loadMore() {
      if (!pausedAt && first?.next) setPausedAt(first)
      else if (older.hasNextPage && !older.isFetching && !older.error) void older.fetchNextPage()
    },
    resume: () => setPausedAt(undefined),
  }
}
