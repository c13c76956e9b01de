import { MutationCache, type Query, QueryCache, QueryClient } from '@tanstack/react-query'
import type { Hot } from '../hot/hot.ts'
import { RELEASE } from '../hot/release.ts'
import { coalesce } from './coalesce.ts'

const PAUSE = 300

/** A query cache that starts from the replies kept in IndexedDB, writes back to them, and refetches after every task. */
export async function createCache(hot?: Hot): Promise<QueryClient> {
  const cache: QueryClient = new QueryClient({
    // The server may be on this machine, so the browser's idea of "offline" does not apply.
    defaultOptions: { queries: { networkMode: 'always', retry: false }, mutations: { networkMode: 'always' } },
    queryCache: new QueryCache({
      onSuccess(data, { meta, queryKey }) {
        if (!meta?.hot || !hot?.isOpen()) return
        void hot.reads.put({ key: JSON.stringify(queryKey), data: firstPage(data), release: RELEASE })
      },
    }),
    mutationCache: new MutationCache({ onSettled: () => refetch() }),
  })
  const refetch = refetcher(cache)
  for (const { key, data, release } of (await hot?.reads.toArray()) ?? []) {
    if (release !== RELEASE) continue
    cache.setQueryDefaults(JSON.parse(key), { gcTime: Number.POSITIVE_INFINITY })
    cache.setQueryData(JSON.parse(key), data, { updatedAt: 0 })
  }
  return cache
}

function firstPage(data: unknown): unknown {
  const paged = data instanceof Object && 'pageParams' in data && 'pages' in data && Array.isArray(data.pages)
  return paged ? { pages: (data.pages as unknown[]).slice(0, 1), pageParams: [''] } : data
}

/** Refetches what is on screen. Calls that come close together share one refetch. */
export function refetcher(cache: QueryClient): () => void {
  const predicate = ({ meta }: Query): boolean => meta?.live !== false
  return coalesce(async () => {
    // An answer that is already on its way may be older than the event.
    await cache.refetchQueries({ predicate, fetchStatus: 'fetching' }, { cancelRefetch: false })
    await Promise.all([cache.invalidateQueries({ predicate }), new Promise((resolve) => setTimeout(resolve, PAUSE))])
  })
}
