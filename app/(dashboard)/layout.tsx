import type { ReactElement, ReactNode } from 'react'
import { Shell } from '@/components/shell/shell'

export default function DashboardLayout({ children }: { children: ReactNode }): ReactElement {
  return <Shell>{children}</Shell>
}
