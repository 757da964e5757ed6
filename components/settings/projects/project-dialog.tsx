'use client'

import { useRouter } from 'next/navigation'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Field, Input } from '@/components/ui/field'
import { FormDialog, formText } from '@/components/ui/form-dialog'
import { createProject, updateProject } from '@/lib/client/actions'
import { useAction } from '@/lib/client/use-action'
import type { Project } from '@/lib/contracts/resources/project'

/** Edits `project`, or adds one. */
export function ProjectDialog({
  project,
  onClose,
}: {
  project?: Project
  onClose: () => void
}): ReactElement {
  const t = useTranslations('settings.projects')
  const common = useTranslations('common')
  const router = useRouter()
  const create = useAction(createProject, { onSuccess: ({ id }) => router.push(`/settings/projects/${id}`) })
  const update = useAction(updateProject, { onSuccess: onClose })

  function submit(form: FormData): void {
    const fields = { name: formText(form, 'name'), repository_path: formText(form, 'repository') || null }
    if (project) {
      update.mutate({ ...fields, project: project.id })
    } else {
      create.mutate(fields)
    }
  }

  return (
    <FormDialog
      title={t(project ? 'edit' : 'add')}
      submitLabel={project ? common('save') : t('add')}
      action={project ? update : create}
      onSubmit={submit}
      onClose={onClose}
    >
      <Field label={t('name')}>
        <Input name="name" required maxLength={100} autoComplete="off" defaultValue={project?.name} />
      </Field>
      <Field label={t('repository')} description={t('repositoryHelp')}>
        <Input
          name="repository"
          autoCapitalize="none"
          autoComplete="off"
          defaultValue={project?.repository_path ?? ''}
        />
      </Field>
    </FormDialog>
  )
}
