import {
  type InfiniteData,
  keepPreviousData,
  type QueryKey,
  type UseInfiniteQueryResult,
  type UseQueryOptions,
  type UseQueryResult,
  useInfiniteQuery,
  useQuery,
} from '@tanstack/react-query'
import { useCallback } from 'react'
import type { AnswerOf, RequestOf } from '@/lib/contracts/operations'
import type { Run } from '@/lib/contracts/resources/run'
import { type ReadName, type ReadPaths, read } from './read'
import { useSession } from './viewer'

/** A query under this key is read again when that run changes. */
export function runKey(runId: string): QueryKey {
  return ['run', runId]
}

/** A query under this key is read again, less eagerly, when any run changes. */
export const ACROSS_RUNS_KEY: QueryKey = ['across-runs']

export function operationKey(paths: ReadPaths, name: ReadName, input: object): QueryKey {
  const onRun = paths[name].startsWith('/runs/{id}') && 'id' in input
  return [...(onRun ? runKey(String(input.id)) : ACROSS_RUNS_KEY), name, input]
}

type Reader = <Name extends ReadName>(name: Name, input: RequestOf<Name>) => Promise<AnswerOf<Name>>

/** For a query that needs a function of its own. */
export function useRead(): Reader {
  const { paths } = useSession()
  return useCallback((name, input) => read(paths, name, input), [paths])
}

type Options<Answer> = Omit<UseQueryOptions<Answer>, 'queryKey' | 'queryFn'>

/** Reads an operation and keeps it fresh. Pass `staleTime: 'static'` for what never changes. */
export function useOperation<Name extends ReadName>(
  name: Name,
  input: RequestOf<Name>,
  options?: Options<AnswerOf<Name>>,
): UseQueryResult<AnswerOf<Name>> {
  const { paths } = useSession()
  return useQuery({
    queryKey: operationKey(paths, name, input),
    queryFn: () => read(paths, name, input),
    ...options,
  })
}

type Cursor = string | number | null
type PagedName = { [Name in ReadName]: AnswerOf<Name> extends { next: Cursor } ? Name : never }[ReadName]

/** Reads a list page by page, passing each answer's `next` as `cursorField`. */
export function usePagedOperation<Name extends PagedName>(
  name: Name,
  input: RequestOf<Name>,
  cursorField: keyof RequestOf<Name>,
  options?: { refetchInterval: number },
): UseInfiniteQueryResult<InfiniteData<AnswerOf<Name>>> {
  const { paths } = useSession()
  return useInfiniteQuery({
    queryKey: [...operationKey(paths, name, input), 'pages'],
    queryFn: ({ pageParam }) =>
      read(paths, name, pageParam === null ? input : { ...input, [cursorField]: pageParam }),
    initialPageParam: null as Cursor,
    getNextPageParam: (page) => (page as { next: Cursor }).next,
    placeholderData: keepPreviousData,
    ...options,
  })
}

export function useRun(id: string, options?: Options<Run>): UseQueryResult<Run> {
  return useOperation('getRun', { id }, options)
}
