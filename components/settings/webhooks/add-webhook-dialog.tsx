'use client'

import { useRouter } from 'next/navigation'
import { useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { Field, Input, Select } from '@/components/ui/field'
import { FormDialog, formText } from '@/components/ui/form-dialog'
import { createWebhook } from '@/lib/client/actions'
import { useAction } from '@/lib/client/use-action'
import { formatFor, WEBHOOK_FORMATS, type WebhookFormat } from '@/lib/domain/webhooks/formats'
import { SecretDialog } from '../secret-dialog'

interface AddWebhookDialogProps {
  projects: readonly { id: string; name: string }[]
  onClose: () => void
}

export function AddWebhookDialog({ projects, onClose }: AddWebhookDialogProps): ReactElement {
  const t = useTranslations('webhooks')
  const router = useRouter()
  const [url, setUrl] = useState('')
  const [chosen, setChosen] = useState<WebhookFormat>()
  const format = chosen ?? formatFor(url)
  const create = useAction(createWebhook, { onSuccess: ({ id, secret }) => !secret && open(id) })

  function open(id: string): void {
    onClose()
    router.push(`/settings/webhooks/${id}`)
  }

  if (create.data?.secret) {
    const { id, secret } = create.data
    return (
      <SecretDialog
        title={t('secret')}
        description={t('secretHelp')}
        secret={secret}
        onClose={() => open(id)}
      />
    )
  }
  return (
    <FormDialog
      title={t('add')}
      submitLabel={t('add')}
      action={create}
      onClose={onClose}
      onSubmit={(form) =>
        create.mutate({
          url,
          format,
          project: formText(form, 'project'),
          name: formText(form, 'name') || null,
        })
      }
    >
      <Field label={t('address')} description={t('addressHelp')}>
        <Input
          type="url"
          required
          placeholder="https://"
          autoComplete="off"
          value={url}
          onChange={(event) => setUrl(event.target.value)}
        />
      </Field>
      <Field label={t('format')} description={t(`formatHelp.${format}`)}>
        <Select value={format} onChange={(event) => setChosen(event.target.value as WebhookFormat)}>
          {WEBHOOK_FORMATS.map((each) => (
            <option key={each} value={each}>
              {t(`formats.${each}`)}
            </option>
          ))}
        </Select>
      </Field>
      <Field label={t('project')}>
        <Select name="project">
          {projects.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </Select>
      </Field>
      <Field label={t('name')} description={t('nameHelp')}>
        <Input name="name" maxLength={100} autoComplete="off" />
      </Field>
    </FormDialog>
  )
}
