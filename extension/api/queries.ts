import {
  keepPreviousData,
  type UseInfiniteQueryResult,
  type UseQueryResult,
  useInfiniteQuery,
  useQuery,
} from '@tanstack/react-query'
import type { Memory } from '../../shared/api/changes.ts'
import type { Page } from '../../shared/api/fields.ts'
import type { Overview } from '../../shared/api/vault.ts'
import type { KindName, Value } from '../../shared/kinds/index.ts'
import { useAccount } from './account.ts'
import {
  type Arguments,
  type Input,
  type ItemOf,
  type ListPath,
  type ListUrl,
  type Path,
  type Reply,
  type UrlParts,
  urlOf,
} from './routes.ts'

type GetOptions = {
  /** Saves the reply in the browser, to show at once and offline. Not for URLs that vary without end, as searches do. */
  hot?: boolean
  enabled?: boolean
}

/** A GET that stays current: it is fetched again after each event in the journal. */
export function useGet<P extends Path<'get'>>(
  path: P,
  ...input: Arguments<Input<'get', P> & GetOptions>
): UseQueryResult<NoInfer<Reply<'get', P>>>
export function useGet(
  path: Path<'get'>,
  { hot = false, enabled, ...parts }: UrlParts & GetOptions = {},
): UseQueryResult {
  const get = useAccount().api.get as (path: string, parts: UrlParts) => Promise<unknown>
  return useQuery({ queryKey: [urlOf(path, parts)], queryFn: () => get(path, parts), meta: { hot }, enabled })
}

/** A paged list as one array, which grows with `fetchNextPage`. */
export function usePages<P extends ListPath>(
  path: P,
  ...input: Arguments<Input<'get', P> & GetOptions>
): UseInfiniteQueryResult<NoInfer<ItemOf<P>>[]>
export function usePages(
  path: ListPath,
  { hot = false, enabled, ...parts }: UrlParts & GetOptions = {},
): UseInfiniteQueryResult<unknown[]> {
  const { api } = useAccount()
  const list = urlOf(path, parts) as ListUrl<unknown>
  return useInfiniteQuery({
    queryKey: [list, 'pages'],
    queryFn: ({ pageParam }) => api.page(list, { cursor: pageParam }),
    initialPageParam: '',
    getNextPageParam: (page) => page.next,
    select: flatten,
    placeholderData: keepPreviousData,
    meta: { hot },
    enabled,
  })
}

function flatten<Item>({ pages }: { pages: Page<Item>[] }): Item[] {
  return pages.flatMap((page) => page.items)
}

export function useOverview(): UseQueryResult<Overview> {
  return useGet('/v1/overview', { hot: true })
}

/** A memory whose `kind` tells the type of its `value`. */
export type Remembered<Name extends KindName> = {
  [Kind in Name]: Omit<Memory, 'kind' | 'value'> & { kind: Kind; value: Value<Kind> }
}[Name]

export function useMemories<Name extends KindName>(...kinds: Name[]): UseQueryResult<Remembered<Name>[]> {
  const { api } = useAccount()
  const kind = kinds.join(',')
  return useQuery({
    // Not `urlOf`, which escapes the commas: replies are already stored under this spelling.
    queryKey: [`/v1/memory?kind=${kind}`, 'items'],
    queryFn: async () => (await api.get('/v1/memory', { query: { kind } })).items as Remembered<Name>[],
    meta: { hot: true },
  })
}
