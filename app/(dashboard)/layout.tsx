import type { ReactElement, ReactNode } from 'react'
import { Shell } from '@/components/shell/shell'
import type { ReadPaths } from '@/lib/client/read'
import { SessionProvider } from '@/lib/client/session-provider'
import { pageCaller } from '@/lib/transport/page'
import { READ_PATHS } from '@/lib/transport/read-paths'

export default async function DashboardLayout({ children }: { children: ReactNode }): Promise<ReactElement> {
  const { id, name, email, role } = (await pageCaller()).user
  return (
    <SessionProvider key={id} session={{ viewer: { id, name, email, role }, paths: READ_PATHS as ReadPaths }}>
      <Shell>{children}</Shell>
    </SessionProvider>
  )
}
