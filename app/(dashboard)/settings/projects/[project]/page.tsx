import { notFound } from 'next/navigation'
import type { ReactElement } from 'react'
import { ProjectPage } from '@/components/settings/projects/project-page'
import { readForPage } from '@/lib/transport/page'

export default async function Page({
  params,
}: {
  params: Promise<{ project: string }>
}): Promise<ReactElement> {
  const { project: id } = await params
  const { projects } = await readForPage('listProjects', {})
  if (!projects.some((project) => project.id === id)) {
    notFound()
  }
  return <ProjectPage id={id} />
}
