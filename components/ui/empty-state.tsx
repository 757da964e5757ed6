import type { LucideIcon } from 'lucide-react'
import type { ReactElement, ReactNode } from 'react'
import { cn } from './cn'

interface EmptyStateProps {
  icon: LucideIcon
  title: ReactNode
  /** Set it to `h1` when this is all that the page shows. */
  titleAs?: 'p' | 'h1' | 'h2'
  description?: ReactNode
  className?: string
  children?: ReactNode
}

export function EmptyState({
  icon: Icon,
  title,
  titleAs: Title = 'p',
  description,
  className,
  children,
}: EmptyStateProps): ReactElement {
  return (
    <div className={cn('flex flex-col items-center px-6 py-10 text-center', className)}>
      <span className="mb-3 grid size-10 place-items-center rounded-full bg-subtle text-muted">
        <Icon aria-hidden className="size-5" />
      </span>
      <Title className="font-medium">{title}</Title>
      {description && <p className="mt-1 max-w-sm text-balance text-muted">{description}</p>}
      {children && <div className="mt-4 flex flex-wrap justify-center gap-2">{children}</div>}
    </div>
  )
}
