'use client'

import { ChevronRight, FolderGit2, Plus } from 'lucide-react'
import Link from 'next/link'
import { useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { Badge } from '@/components/ui/badge'
import { Button, buttonClass } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Section } from '@/components/ui/layout'
import { QueryFallback } from '@/components/ui/query-fallback'
import { useOperation } from '@/lib/client/queries'
import { useCan } from '@/lib/client/viewer'
import { ProjectDialog } from './project-dialog'

export function ProjectList(): ReactElement {
  const t = useTranslations('settings.projects')
  const [isAdding, setIsAdding] = useState(false)
  const query = useOperation('listProjects', {})
  const projects = query.data?.projects.toSorted(
    (one, other) => Number(one.archived) - Number(other.archived),
  )
  const addButton = (
    <Button size="sm" onClick={() => setIsAdding(true)}>
      <Plus aria-hidden />
      {t('add')}
    </Button>
  )

  return (
    <Section
      title={t('title')}
      description={t('description')}
      actions={
        <>
          <Link href="/settings/projects/default-policy" className={buttonClass({ size: 'sm' })}>
            {t('defaultPolicy')}
          </Link>
          {useCan('administer') && addButton}
        </>
      }
    >
      {!projects && <QueryFallback query={query} />}
      {projects?.length === 0 && (
        <EmptyState icon={FolderGit2} title={t('none')} description={t('noneHelp')} />
      )}
      <ul className="divide-y">
        {projects?.map((project) => (
          <li key={project.id} className="overflow-clip last:rounded-b-lg">
            <Link
              href={`/settings/projects/${project.id}`}
              className="flex items-center gap-3 px-4 py-2.5 -outline-offset-2 hover:bg-subtle"
            >
              <span className="min-w-0 flex-1">
                <span className="block truncate font-medium">{project.name}</span>
                <span className="block truncate text-muted text-xs">
                  {project.repository_path ?? t('noRepository')}
                </span>
              </span>
              <span className="flex flex-wrap justify-end gap-1 max-sm:max-w-28">
                {project.enforcement === 'watch' && <Badge tone="special">{t('watched')}</Badge>}
                {project.restricted && <Badge tone="info">{t('restricted')}</Badge>}
                {project.archived && <Badge>{t('archived')}</Badge>}
              </span>
              <ChevronRight aria-hidden className="size-4 text-muted" />
            </Link>
          </li>
        ))}
      </ul>
      {isAdding && <ProjectDialog onClose={() => setIsAdding(false)} />}
    </Section>
  )
}
