'use client'

import type { ReactElement, ReactNode } from 'react'
import { ActionError } from './action-error'
import { Button } from './button'
import { Dialog, DialogActions } from './dialog'

interface FormDialogProps {
  title: ReactNode
  description?: ReactNode
  submitLabel: string
  variant?: 'primary' | 'danger'
  disabled?: boolean
  /** The action that the form runs, for its progress and its refusal. */
  action: { isPending: boolean; errorMessage: ReactNode }
  onSubmit: (form: FormData) => void
  onClose: () => void
  children?: ReactNode
}

/** A form in a dialog. Mount it to open it, so that each opening starts afresh. It stays until its action is answered. */
export function FormDialog(props: FormDialogProps): ReactElement {
  const { action, variant = 'primary' } = props
  return (
    <Dialog
      open
      title={props.title}
      description={props.description}
      onOpenChange={() => action.isPending || props.onClose()}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault()
          // React would pass it on to a form that the dialog was opened from.
          event.stopPropagation()
          props.onSubmit(new FormData(event.currentTarget))
        }}
      >
        <div className="space-y-4">
          {props.children}
          <ActionError action={action} />
        </div>
        <DialogActions>
          <Button type="submit" variant={variant} pending={action.isPending} disabled={props.disabled}>
            {props.submitLabel}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  )
}

export function formText(form: FormData, name: string): string {
  return String(form.get(name) ?? '').trim()
}
