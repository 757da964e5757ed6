'use client'

import { QueryClient, QueryClientProvider } from '@tanstack/react-query'
import { type ReactElement, type ReactNode, useState } from 'react'
import { isActgateError } from '@/lib/domain/errors'
import { ConnectionContext, useLiveUpdates } from './live/use-live-updates'
import { type Session, SessionContext } from './viewer'

const PASSING_FAILURES = ['unavailable', 'rate_limited', 'internal']

function createQueryClient(): QueryClient {
  return new QueryClient({
    defaultOptions: {
      queries: {
        // The browser's idea of offline says nothing about a server on the same machine.
        networkMode: 'always',
        refetchOnWindowFocus: false,
        staleTime: 10_000,
        retry: (failures, error) =>
          failures < 2 && isActgateError(error) && PASSING_FAILURES.includes(error.code),
        retryDelay: 500,
      },
      mutations: { networkMode: 'always' },
    },
  })
}

export function SessionProvider({
  session,
  children,
}: {
  session: Session
  children: ReactNode
}): ReactElement {
  const [client] = useState(createQueryClient)
  const connection = useLiveUpdates(client)
  return (
    <SessionContext value={session}>
      <QueryClientProvider client={client}>
        <ConnectionContext value={connection}>{children}</ConnectionContext>
      </QueryClientProvider>
    </SessionContext>
  )
}
