'use client'

import { useTranslations } from 'next-intl'
import { type FormEvent, type ReactElement, useState } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Dialog, DialogActions } from '@/components/ui/dialog'
import { useOpenDialog } from '@/components/ui/dialog-host'
import { Field, Select } from '@/components/ui/field'
import { toast } from '@/components/ui/toast'
import { addRule } from '@/lib/client/actions'
import { useAction } from '@/lib/client/use-action'
import type { Violation } from '@/lib/contracts/resources/audit'
import type { ProjectRule } from '@/lib/domain/policy'

interface AllowProps {
  rule: ProjectRule
  violation: Violation
}

function AllowForm({ rule, violation, onDone }: AllowProps & { onDone: () => void }): ReactElement {
  const t = useTranslations('audit.allow')
  const [mode, setMode] = useState('')
  const allow = useAction(addRule, {
    onSuccess: () => {
      toast.success(t('done', { project: violation.project.name }))
      onDone()
    },
  })

  function submit(event: FormEvent): void {
    event.preventDefault()
    allow.mutate({ project: violation.project.id, ...rule, modes: mode ? [mode] : null })
  }

  return (
    <form onSubmit={submit} className="space-y-4">
      <div>
        <p className="mb-1.5 font-medium">{t(rule.kind)}</p>
        <pre className="wrap-anywhere whitespace-pre-wrap rounded-md border bg-subtle px-3 py-2 text-[0.8125rem]">
          <Revealed text={rule.pattern} />
        </pre>
      </div>
      <Field label={t('where')} error={allow.errorMessage}>
        <Select value={mode} onChange={(event) => setMode(event.target.value)}>
          <option value="">{t('everyMode')}</option>
          <option value={violation.mode_id}>{t('oneMode', { mode: violation.mode_id })}</option>
        </Select>
      </Field>
      <Callout tone="warning">{t('warning')}</Callout>
      <DialogActions>
        <Button type="submit" variant="primary" pending={allow.isPending}>
          {t('submit')}
        </Button>
      </DialogActions>
    </form>
  )
}

export function AllowButton(props: AllowProps): ReactElement {
  const t = useTranslations('audit.allow')
  const openDialog = useOpenDialog()
  const description = t('description', { project: props.violation.project.name })
  const open = (): void =>
    openDialog((close) => (
      <Dialog open title={t('title')} description={description} onOpenChange={close}>
        <AllowForm {...props} onDone={close} />
      </Dialog>
    ))
  return (
    <Button size="sm" title={t('title')} aria-haspopup="dialog" onClick={open}>
      {t('button')}
    </Button>
  )
}
