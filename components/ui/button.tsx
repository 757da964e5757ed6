import { cva, type VariantProps } from 'class-variance-authority'
import { LoaderCircle } from 'lucide-react'
import type { ComponentProps, ReactElement } from 'react'
import { cn } from './cn'

const variants = cva(
  'inline-flex shrink-0 select-none items-center justify-center gap-1.5 whitespace-nowrap rounded-md border font-medium transition-colors disabled:cursor-not-allowed disabled:opacity-50 aria-disabled:cursor-not-allowed aria-disabled:opacity-50 [&_svg]:size-4 [&_svg]:shrink-0',
  {
    variants: {
      variant: {
        primary:
          'border-transparent bg-accent-solid text-on-accent shadow-card not-disabled:hover:bg-accent-hover',
        secondary: 'border-line-strong bg-surface text-ink shadow-card not-disabled:hover:bg-subtle',
        ghost: 'border-transparent text-muted not-disabled:hover:bg-subtle not-disabled:hover:text-ink',
        danger: 'border-danger/40 bg-surface text-danger shadow-card not-disabled:hover:bg-danger-soft',
      },
      size: {
        sm: 'h-7 px-2 text-xs pointer-coarse:h-9 [&_svg]:size-3.5',
        md: 'h-8 px-3 text-sm pointer-coarse:h-10',
        lg: 'h-10 px-5 text-sm pointer-coarse:h-11',
        icon: 'size-8 pointer-coarse:size-10',
      },
    },
    defaultVariants: { variant: 'secondary', size: 'md' },
  },
)

export type ButtonStyle = VariantProps<typeof variants> & { className?: string }

/** For a link that should look like a button. */
export function buttonClass({ className, ...style }: ButtonStyle = {}): string {
  return cn(variants(style), className)
}

export type ButtonProps = ComponentProps<'button'> & ButtonStyle & { pending?: boolean }

export function Button({
  variant,
  size,
  className,
  pending,
  disabled,
  children,
  ...props
}: ButtonProps): ReactElement {
  return (
    <button
      type="button"
      disabled={disabled || pending}
      aria-busy={pending}
      className={buttonClass({ variant, size, className })}
      {...props}
    >
      {pending && <LoaderCircle aria-hidden className="animate-spin" />}
      {children}
    </button>
  )
}
