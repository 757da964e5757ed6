'use client'

import { useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { Button } from '@/components/ui/button'
import { FormDialog } from '@/components/ui/form-dialog'
import { Section } from '@/components/ui/layout'
import { Checkbox, Switch } from '@/components/ui/toggles'
import { updateProject } from '@/lib/client/actions'
import { useOperation } from '@/lib/client/queries'
import { useAction } from '@/lib/client/use-action'
import { useCan } from '@/lib/client/viewer'
import type { Project } from '@/lib/contracts/resources/project'

export function Access({ project }: { project: Project }): ReactElement {
  const t = useTranslations('settings.access')
  const [isEditing, setIsEditing] = useState(false)
  const { restricted, members } = project
  const edit = (
    <Button size="sm" onClick={() => setIsEditing(true)}>
      {t('change')}
    </Button>
  )
  return (
    <Section title={t('title')} actions={useCan('administer') && edit}>
      <p className="wrap-anywhere px-4 py-3">
        {restricted ? t('only', { count: members.length, members: members.join(', ') }) : t('everyone')}
      </p>
      {isEditing && <AccessDialog project={project} onClose={() => setIsEditing(false)} />}
    </Section>
  )
}

/** The dialog stores only this admin's edits, so another admin's change shows while it is open and is not overwritten. */
function AccessDialog({ project, onClose }: { project: Project; onClose: () => void }): ReactElement {
  const t = useTranslations('settings.access')
  const common = useTranslations('common')
  const people = useOperation('listMembers', {}).data?.members
  const [restricted, setRestricted] = useState<boolean>()
  const [ticked, setTicked] = useState<Record<string, boolean>>({})
  const save = useAction(updateProject, { onSuccess: onClose })
  const isRestricted = restricted ?? project.restricted
  const members = [...new Set([...project.members, ...Object.keys(ticked)])].filter(
    (email) => ticked[email] ?? true,
  )
  return (
    <FormDialog
      title={t('title')}
      submitLabel={common('save')}
      action={save}
      onSubmit={() =>
        save.mutate({ project: project.id, restricted, members, seen_members: project.members })
      }
      onClose={onClose}
    >
      <Switch
        label={t('restricted')}
        description={t('restrictedHelp')}
        checked={isRestricted}
        onCheckedChange={setRestricted}
      />
      {isRestricted && (
        <fieldset className="min-w-0 space-y-1.5">
          <legend className="mb-1.5 font-medium">{t('members')}</legend>
          {people?.map(({ id, name, email, role }) => (
            <Checkbox
              key={id}
              label={name}
              description={role === 'admin' ? t('admin') : email}
              className="wrap-anywhere"
              disabled={role === 'admin'}
              checked={role === 'admin' || members.includes(email)}
              onCheckedChange={(isTicked) => setTicked({ ...ticked, [email]: isTicked })}
            />
          ))}
        </fieldset>
      )}
    </FormDialog>
  )
}
