'use client'

import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Field, Input } from '@/components/ui/field'
import { FormDialog, formText } from '@/components/ui/form-dialog'
import { toast } from '@/components/ui/toast'
import { answerRequest } from '@/lib/client/actions'
import { useAction } from '@/lib/client/use-action'
import type { CommandRequest } from '@/lib/contracts/resources/request'
import type { RunSummary } from '@/lib/contracts/resources/run'

interface SaveRuleProps {
  run: RunSummary
  request: CommandRequest
  onClose: () => void
}

export default function SaveRuleDialog({ run, request, onClose }: SaveRuleProps): ReactElement {
  const t = useTranslations('requests.rule')
  const project = run.project.name
  const save = useAction(answerRequest, {
    onSuccess: () => {
      toast.success(t('done', { project }))
      onClose()
    },
  })
  return (
    <FormDialog
      title={t('title')}
      description={t('description', { project })}
      submitLabel={t('submit')}
      action={save}
      onSubmit={(form) =>
        save.mutate({ id: run.id, request: request.id, allow: 'once', rule: formText(form, 'pattern') })
      }
      onClose={onClose}
    >
      <Field label={t('pattern')} description={t(request.command === null ? 'toolHelp' : 'commandHelp')}>
        <Input
          required
          name="pattern"
          autoCapitalize="none"
          spellCheck={false}
          className="font-mono"
          defaultValue={request.proposed_rule?.pattern}
        />
      </Field>
    </FormDialog>
  )
}
