'use client'

import { useRouter } from 'next/navigation'
import { useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { Callout } from '@/components/ui/callout'
import { FormDialog } from '@/components/ui/form-dialog'
import { createPasswordReset, removeMember, updateMember } from '@/lib/client/actions'
import { useAction } from '@/lib/client/use-action'
import { useViewer } from '@/lib/client/viewer'
import type { MemberEntry } from '@/lib/contracts/operations/members'
import { SecretDialog } from '../secret-dialog'
import { RoleField } from './role-field'

interface MemberDialogProps {
  member: MemberEntry
  onClose: () => void
}

/** The page's frame holds the viewer's own role, so a change to oneself reads it again. */
function useClosing({ member, onClose }: MemberDialogProps): { isSelf: boolean; onSuccess: () => void } {
  const router = useRouter()
  const isSelf = useViewer().id === member.id
  function onSuccess(): void {
    onClose()
    if (isSelf) router.refresh()
  }
  return { isSelf, onSuccess }
}

export function RoleDialog(props: MemberDialogProps): ReactElement {
  const { member, onClose } = props
  const t = useTranslations('members')
  const [role, setRole] = useState(member.role)
  const { isSelf, onSuccess } = useClosing(props)
  const update = useAction(updateMember, { onSuccess })
  return (
    <FormDialog
      title={t('changeRole')}
      description={member.email}
      submitLabel={useTranslations('common')('save')}
      action={update}
      onSubmit={() => update.mutate({ id: member.id, role })}
      onClose={onClose}
    >
      <RoleField value={role} onChange={setRole} />
      {isSelf && role !== 'admin' && <Callout tone="warning">{t('cannotUndo')}</Callout>}
    </FormDialog>
  )
}

export function ResetDialog({
  member: { id, email, signs_in_with },
  onClose,
}: MemberDialogProps): ReactElement {
  const t = useTranslations('members.reset')
  const create = useAction(createPasswordReset)
  if (create.data) {
    return (
      <SecretDialog
        title={t('created')}
        description={t('send', { email })}
        secret={create.data.url}
        onClose={onClose}
      />
    )
  }
  return (
    <FormDialog
      title={t('action')}
      description={t('help', { email })}
      submitLabel={t('create')}
      action={create}
      onSubmit={() => create.mutate({ id })}
      onClose={onClose}
    >
      {!signs_in_with.includes('password') && <Callout tone="warning">{t('addsPassword')}</Callout>}
    </FormDialog>
  )
}

export function RemoveDialog(props: MemberDialogProps): ReactElement {
  const { member, onClose } = props
  const t = useTranslations('members')
  const { isSelf, onSuccess } = useClosing(props)
  const remove = useAction(removeMember, { onSuccess })
  return (
    <FormDialog
      title={t('remove.action')}
      description={t('remove.help', { email: member.email })}
      submitLabel={t('remove.confirm')}
      variant="danger"
      action={remove}
      onSubmit={() => remove.mutate({ id: member.id })}
      onClose={onClose}
    >
      {isSelf && <Callout tone="warning">{t('cannotUndo')}</Callout>}
    </FormDialog>
  )
}
