'use client'

import { Archive, ArchiveRestore } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { Button } from '@/components/ui/button'
import { FormDialog } from '@/components/ui/form-dialog'
import { updateProject } from '@/lib/client/actions'
import { useAction } from '@/lib/client/use-action'
import type { Project } from '@/lib/contracts/resources/project'

export function ArchiveButton({ project }: { project: Project }): ReactElement {
  const t = useTranslations('settings.projects')
  const [asked, setAsked] = useState<'archive' | 'restore'>()
  const change = useAction(updateProject, { onSuccess: () => setAsked(undefined) })
  const [offered, Icon] = project.archived
    ? (['restore', ArchiveRestore] as const)
    : (['archive', Archive] as const)
  return (
    <>
      <Button size="sm" onClick={() => setAsked(offered)}>
        <Icon aria-hidden />
        {t(`${offered}.button`)}
      </Button>
      {asked && (
        <FormDialog
          title={t(`${asked}.title`, { name: project.name })}
          description={t(`${asked}.help`)}
          submitLabel={t(`${asked}.button`)}
          action={change}
          onSubmit={() => change.mutate({ project: project.id, archived: asked === 'archive' })}
          onClose={() => setAsked(undefined)}
        />
      )}
    </>
  )
}
