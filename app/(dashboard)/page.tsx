import type { Metadata } from 'next'
import type { ReactElement } from 'react'
import { InboxPage } from '@/components/inbox/inbox-page'
import { programPathForPage } from '@/lib/transport/program-path'

// The page writes its own title, which carries the live count.
export const metadata: Metadata = { title: null }

export default async function Page(): Promise<ReactElement> {
  return <InboxPage programPath={await programPathForPage()} />
}
