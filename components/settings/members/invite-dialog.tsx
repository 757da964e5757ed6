'use client'

import { useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { Field, Input } from '@/components/ui/field'
import { FormDialog, formText } from '@/components/ui/form-dialog'
import { createInvitation } from '@/lib/client/actions'
import { useAction } from '@/lib/client/use-action'
import type { Role } from '@/lib/domain/roles'
import { SecretDialog } from '../secret-dialog'
import { RoleField } from './role-field'

export function InviteDialog({ onClose }: { onClose: () => void }): ReactElement {
  const t = useTranslations('members')
  const [role, setRole] = useState<Role>('reviewer')
  const create = useAction(createInvitation)

  if (create.data) {
    const { email, url } = create.data
    return (
      <SecretDialog
        title={t('invitation.created')}
        description={t('invitation.send', { email })}
        secret={url}
        onClose={onClose}
      />
    )
  }
  return (
    <FormDialog
      title={t('invite')}
      description={t('invitation.help')}
      submitLabel={t('invitation.create')}
      action={create}
      onClose={onClose}
      onSubmit={(form) => create.mutate({ email: formText(form, 'email'), role })}
    >
      <Field label={t('email')}>
        <Input name="email" type="email" required autoComplete="off" />
      </Field>
      <RoleField value={role} onChange={setRole} />
    </FormDialog>
  )
}
