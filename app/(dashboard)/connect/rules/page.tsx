import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import { getTranslations } from 'next-intl/server'
import type { ReactElement } from 'react'
import { ProposedRules } from '@/components/connect/proposed-rules'
import { Page, PageHeader } from '@/components/ui/layout'
import { readForPage } from '@/lib/transport/page'

interface Props {
  searchParams: Promise<{ project?: string | string[]; rule?: string | string[] }>
}

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations('connect.rules'))('title') }
}

export default async function ProposedRulesPage({ searchParams }: Props): Promise<ReactElement> {
  const query = await searchParams
  const { projects } = await readForPage('listProjects', {})
  const project = projects.find(({ id }) => id === query.project)
  const patterns = [...new Set([query.rule ?? []].flat())]
  if (!project || patterns.length === 0) notFound()
  const t = await getTranslations('connect.rules')
  return (
    <Page className="max-w-lg">
      <PageHeader title={t('title')} description={t('description', { project: project.name })} />
      <ProposedRules project={project.id} patterns={patterns} />
    </Page>
  )
}
