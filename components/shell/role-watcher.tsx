'use client'

import { useRouter } from 'next/navigation'
import { useEffect } from 'react'
import { useOperation } from '@/lib/client/queries'
import { useViewer } from '@/lib/client/viewer'

/** Draws the page again when an admin has changed the signed-in person's role. */
export function RoleWatcher(): null {
  const router = useRouter()
  const shown = useViewer().role
  const current = useOperation('getCaller', {}).data?.user.role ?? shown
  useEffect(() => {
    if (current !== shown) router.refresh()
  }, [current, shown, router])
  return null
}
