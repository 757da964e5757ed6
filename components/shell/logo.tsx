import type { ReactElement } from 'react'
import { cn } from '@/components/ui/cn'

export function Logo({ className }: { className?: string }): ReactElement {
  return (
    <svg viewBox="0 0 32 32" aria-hidden="true" className={cn('size-6 shrink-0', className)}>
      <rect width="32" height="32" rx="8" className="fill-accent-solid" />
      <g className="stroke-on-accent" strokeLinecap="round" strokeLinejoin="round">
        <path d="M8.5 24v-8.5a7.5 7.5 0 0 1 15 0V24" fill="none" strokeWidth="2.6" />
        <path d="M14 15.2v6.6l5.4-3.3z" className="fill-on-accent" />
      </g>
    </svg>
  )
}
