'use client'

import { Checkbox as BaseCheckbox } from '@base-ui/react/checkbox'
import { Field } from '@base-ui/react/field'
import { Switch as BaseSwitch } from '@base-ui/react/switch'
import { Check } from 'lucide-react'
import type { ReactElement, ReactNode } from 'react'
import { cn } from './cn'

interface Labelled {
  label: ReactNode
  description?: ReactNode
  className?: string
}

function Row({ label, description, className, children }: Labelled & { children: ReactNode }): ReactElement {
  return (
    <Field.Root className={cn('grid grid-cols-[auto_1fr] items-center gap-x-2', className)}>
      {children}
      <Field.Label className="cursor-pointer py-0.5 text-sm">{label}</Field.Label>
      {description && (
        <Field.Description className="col-start-2 text-muted text-xs">{description}</Field.Description>
      )}
    </Field.Root>
  )
}

export function Checkbox({
  label,
  description,
  className,
  ...props
}: Labelled & Omit<BaseCheckbox.Root.Props, 'className'>): ReactElement {
  return (
    <Row label={label} description={description} className={className}>
      <BaseCheckbox.Root
        className="grid size-4 place-items-center rounded-sm border border-muted bg-surface text-on-accent data-checked:border-transparent data-checked:bg-accent-solid data-disabled:opacity-50"
        {...props}
      >
        <BaseCheckbox.Indicator>
          <Check aria-hidden className="size-3" strokeWidth={3} />
        </BaseCheckbox.Indicator>
      </BaseCheckbox.Root>
    </Row>
  )
}

export function Switch({
  label,
  description,
  className,
  ...props
}: Labelled & Omit<BaseSwitch.Root.Props, 'className'>): ReactElement {
  return (
    <Row label={label} description={description} className={className}>
      <BaseSwitch.Root
        className="flex h-5 w-8 cursor-pointer items-center rounded-full bg-line-strong p-0.5 transition-colors data-checked:bg-accent-solid data-disabled:opacity-50"
        {...props}
      >
        <BaseSwitch.Thumb className="size-4 rounded-full bg-on-accent shadow-card transition-transform data-checked:translate-x-3" />
      </BaseSwitch.Root>
    </Row>
  )
}
