import type { Metadata } from 'next'

export { InboxPage as default } from '@/components/inbox/inbox-page'

// The page writes its own title, which carries the live count.
export const metadata: Metadata = { title: null }
