import type { ReactElement, ReactNode } from 'react'
import { Card } from '@/components/ui/layout'

interface AuthCardProps {
  title: string
  description: string
  children: ReactNode
}

export function AuthCard({ title, description, children }: AuthCardProps): ReactElement {
  return (
    <Card className="flex flex-col gap-5 p-6">
      <div>
        <h1 className="font-semibold text-xl tracking-tight">{title}</h1>
        <p className="mt-1 text-muted">{description}</p>
      </div>
      {children}
    </Card>
  )
}
