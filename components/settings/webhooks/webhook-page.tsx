'use client'

import { KeyRound, Pencil, Trash2 } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Field, Input } from '@/components/ui/field'
import { FormDialog, formText } from '@/components/ui/form-dialog'
import { toast } from '@/components/ui/toast'
import { Switch } from '@/components/ui/toggles'
import { removeWebhook, replaceWebhookSecret, updateWebhook } from '@/lib/client/actions'
import { useOperation } from '@/lib/client/queries'
import { useAction } from '@/lib/client/use-action'
import type { WebhookEntry } from '@/lib/contracts/operations/webhooks'
import { SecretDialog } from '../secret-dialog'
import { DeliveryLog } from './delivery-log'
import { WebhookFacts } from './webhook-facts'

export function WebhookPage({ initial }: { initial: WebhookEntry }): ReactElement {
  const t = useTranslations('webhooks')
  const [dialog, setDialog] = useState<'edit' | 'secret' | 'remove' | null>(null)
  const webhook =
    useOperation('listWebhooks', {}).data?.webhooks.find(({ id }) => id === initial.id) ?? initial
  const toggle = useAction(updateWebhook, { onError: (message) => toast.error(message) })

  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-3">
        <div className="wrap-anywhere min-w-0 flex-1 basis-72">
          <h2 className="font-semibold text-lg">{webhook.name}</h2>
          <WebhookFacts webhook={webhook} />
        </div>
        <div className="flex flex-wrap items-center gap-2">
          <Switch
            label={t('enabled')}
            className="mr-2"
            checked={webhook.enabled}
            onCheckedChange={(enabled) => toggle.mutate({ id: webhook.id, enabled })}
          />
          <Button size="sm" onClick={() => setDialog('edit')}>
            <Pencil aria-hidden />
            {t('edit')}
          </Button>
          {webhook.format !== 'slack' && (
            <Button size="sm" onClick={() => setDialog('secret')}>
              <KeyRound aria-hidden />
              {t('replaceSecret')}
            </Button>
          )}
          <Button size="sm" onClick={() => setDialog('remove')}>
            <Trash2 aria-hidden />
            {t('remove')}
          </Button>
        </div>
      </div>
      {!webhook.enabled && <Callout>{t('offHelp')}</Callout>}
      <DeliveryLog webhook={webhook} />
      {dialog === 'edit' && <EditDialog webhook={webhook} onClose={() => setDialog(null)} />}
      {dialog === 'secret' && <ReplaceSecretDialog webhook={webhook} onClose={() => setDialog(null)} />}
      {dialog === 'remove' && <RemoveDialog webhook={webhook} onClose={() => setDialog(null)} />}
    </>
  )
}

interface DialogProps {
  webhook: WebhookEntry
  onClose: () => void
}

function EditDialog({ webhook: { id, name, origin }, onClose }: DialogProps): ReactElement {
  const t = useTranslations()
  const update = useAction(updateWebhook, { onSuccess: onClose })
  return (
    <FormDialog
      title={t('webhooks.editTitle')}
      submitLabel={t('common.save')}
      action={update}
      onClose={onClose}
      onSubmit={(form) =>
        update.mutate({ id, name: formText(form, 'name'), url: formText(form, 'url') || undefined })
      }
    >
      <Field label={t('webhooks.name')}>
        <Input name="name" required maxLength={100} autoComplete="off" defaultValue={name} />
      </Field>
      <Field label={t('webhooks.newAddress')} description={t('webhooks.newAddressHelp')}>
        <Input name="url" type="url" placeholder={`${origin}/…`} autoComplete="off" />
      </Field>
    </FormDialog>
  )
}

function ReplaceSecretDialog({ webhook: { id }, onClose }: DialogProps): ReactElement {
  const t = useTranslations('webhooks')
  const replace = useAction(replaceWebhookSecret)
  if (replace.data) {
    return (
      <SecretDialog
        title={t('secret')}
        description={t('secretHelp')}
        secret={replace.data.secret}
        onClose={onClose}
      />
    )
  }
  return (
    <FormDialog
      title={t('replaceSecret')}
      description={t('replaceSecretHelp')}
      submitLabel={t('replaceSecret')}
      variant="danger"
      action={replace}
      onSubmit={() => replace.mutate({ id })}
      onClose={onClose}
    />
  )
}

function RemoveDialog({ webhook: { id, name }, onClose }: DialogProps): ReactElement {
  const t = useTranslations('webhooks')
  const router = useRouter()
  const remove = useAction(removeWebhook, { onSuccess: () => router.replace('/settings/webhooks') })
  return (
    <FormDialog
      title={t('removeNamed', { name })}
      description={t('removeHelp')}
      submitLabel={t('remove')}
      variant="danger"
      action={remove}
      onSubmit={() => remove.mutate({ id })}
      onClose={onClose}
    />
  )
}
