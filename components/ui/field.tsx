'use client'

import { Field as Base } from '@base-ui/react/field'
import { ChevronDown } from 'lucide-react'
import type { ComponentProps, ReactElement, ReactNode } from 'react'
import { cn } from './cn'

// 16 px on touch screens, or iOS zooms in on focus.
const CONTROL =
  'w-full min-w-0 rounded-md border border-line-strong bg-surface px-2.5 text-ink text-sm placeholder:text-muted focus-visible:-outline-offset-1 disabled:opacity-50 aria-invalid:border-danger pointer-coarse:text-base'
const ONE_LINE = 'h-8 pointer-coarse:h-10'

interface FieldProps {
  label: ReactNode
  description?: ReactNode
  error?: ReactNode
  className?: string
  children: ReactNode
}

/** Ties a label, a description and an error to the one control inside it. */
export function Field({ label, description, error, className, children }: FieldProps): ReactElement {
  return (
    <Base.Root invalid={Boolean(error)} className={cn('flex flex-col gap-1.5', className)}>
      <Base.Label className="font-medium text-sm">{label}</Base.Label>
      {children}
      {description && <Base.Description className="text-muted text-xs">{description}</Base.Description>}
      <Base.Error match={Boolean(error)} role="alert" className="text-danger text-xs">
        {error}
      </Base.Error>
    </Base.Root>
  )
}

export function Input({ className, ...props }: ComponentProps<'input'>): ReactElement {
  return <Base.Control className={cn(CONTROL, ONE_LINE, className)} {...props} />
}

export function Textarea({ className, ...props }: ComponentProps<'textarea'>): ReactElement {
  return (
    <Base.Control
      render={<textarea />}
      className={cn(CONTROL, 'field-sizing-content block max-h-80 min-h-18 py-1.5', className)}
      {...(props as Base.Control.Props)}
    />
  )
}

/** The browser's own list, which is the best one on a phone. Children are `<option>`s. */
export function Select({ className, children, ...props }: ComponentProps<'select'>): ReactElement {
  return (
    <span className={cn('relative block min-w-0', className)}>
      <Base.Control
        render={<select>{children}</select>}
        className={cn(CONTROL, ONE_LINE, 'appearance-none truncate pr-8')}
        {...(props as Base.Control.Props)}
      />
      <ChevronDown
        aria-hidden
        className="pointer-events-none absolute top-1/2 right-2 size-4 -translate-y-1/2 text-muted"
      />
    </span>
  )
}
