'use client'

import { Pencil } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { WatchedNotice } from '@/components/trial/watched-notice'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Card } from '@/components/ui/layout'
import { QueryFallback } from '@/components/ui/query-fallback'
import { useOperation } from '@/lib/client/queries'
import { useCan } from '@/lib/client/viewer'
import { ReviewRules } from '../review-rules/review-rules'
import { Access } from './access'
import { ArchiveButton } from './archive-button'
import { PolicyForm } from './policy-form'
import { ProjectDialog } from './project-dialog'
import { Rules } from './rules'

export function ProjectPage({ id }: { id: string }): ReactElement {
  const t = useTranslations('settings.projects')
  const [isEditing, setIsEditing] = useState(false)
  const mayEdit = useCan('administer')
  const projects = useOperation('listProjects', {})
  const policy = useOperation('getPolicy', { project: id })
  const project = projects.data?.projects.find((each) => each.id === id)

  if (!project || !policy.data) {
    return (
      <Card>
        <QueryFallback query={policy.error ? policy : projects} lines={6} />
      </Card>
    )
  }
  return (
    <>
      <div className="flex flex-wrap items-start justify-between gap-3">
        <div className="wrap-anywhere min-w-0">
          <h2 className="font-semibold text-lg">{project.name}</h2>
          <p className="text-muted text-xs">{project.repository_path ?? t('noRepository')}</p>
        </div>
        {mayEdit && (
          <div className="flex gap-2">
            <Button size="sm" onClick={() => setIsEditing(true)}>
              <Pencil aria-hidden />
              {t('edit')}
            </Button>
            <ArchiveButton project={project} />
          </div>
        )}
      </div>
      {project.archived && <Callout tone="neutral">{t('archivedHelp')}</Callout>}
      <WatchedNotice project={project} />
      <Access project={project} />
      <PolicyForm projectId={project.id} current={policy.data} />
      <ReviewRules projectId={project.id} current={policy.data} />
      <Rules projectId={project.id} current={policy.data} />
      {isEditing && <ProjectDialog project={project} onClose={() => setIsEditing(false)} />}
    </>
  )
}
