'use client'

import { ChevronDown } from 'lucide-react'
import {
  type AriaAttributes,
  type ComponentProps,
  createContext,
  type ReactElement,
  type ReactNode,
  useContext,
  useId,
} from 'react'
import { cn } from './cn'

// 16 px on touch screens, or iOS zooms in on focus.
const CONTROL =
  'w-full min-w-0 rounded-md border border-line-strong bg-surface px-2.5 text-ink text-sm placeholder:text-muted focus-visible:-outline-offset-1 disabled:opacity-50 aria-invalid:border-danger pointer-coarse:text-base'
const ONE_LINE = 'h-8 pointer-coarse:h-10'

interface FieldProps {
  label: ReactNode
  description?: ReactNode
  error?: ReactNode
  /** Stands at the end of the label's line. */
  aside?: ReactNode
  className?: string
  children: ReactNode
}

/** What a field sets on the control inside it. */
const ControlContext = createContext<AriaAttributes & { id?: string }>({})

/** Ties a label, a description and an error to the one control inside it. */
export function Field({ label, description, error, aside, className, children }: FieldProps): ReactElement {
  const id = useId()
  const describedBy = [description && `${id}-description`, error && `${id}-error`].filter(Boolean).join(' ')
  return (
    <div className={cn('flex flex-col gap-1.5', className)}>
      <div className={cn('flex items-center justify-between gap-2', aside && 'min-h-6')}>
        <label htmlFor={id} className="font-medium text-sm">
          {label}
        </label>
        {aside}
      </div>
      <ControlContext
        value={{ id, 'aria-describedby': describedBy || undefined, 'aria-invalid': Boolean(error) }}
      >
        {children}
      </ControlContext>
      {description && (
        <p id={`${id}-description`} className="text-muted text-xs">
          {description}
        </p>
      )}
      {error && (
        <p id={`${id}-error`} role="alert" className="text-danger text-xs">
          {error}
        </p>
      )}
    </div>
  )
}

export function Input({ className, ...props }: ComponentProps<'input'>): ReactElement {
  return <input className={cn(CONTROL, ONE_LINE, className)} {...useContext(ControlContext)} {...props} />
}

export function Textarea({ className, ...props }: ComponentProps<'textarea'>): ReactElement {
  return (
    <textarea
      className={cn(CONTROL, 'field-sizing-content block max-h-80 min-h-18 py-1.5', className)}
      {...useContext(ControlContext)}
      {...props}
    />
  )
}

/** The browser's own list, which is the best one on a phone. Children are `<option>`s. */
export function Select({ className, ...props }: ComponentProps<'select'>): ReactElement {
  return (
    <span className={cn('relative block min-w-0', className)}>
      <select
        className={cn(CONTROL, ONE_LINE, 'appearance-none truncate pr-8')}
        {...useContext(ControlContext)}
        {...props}
      />
      <ChevronDown
        aria-hidden
        className="pointer-events-none absolute top-1/2 right-2 size-4 -translate-y-1/2 text-muted"
      />
    </span>
  )
}
