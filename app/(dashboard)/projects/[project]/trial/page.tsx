import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import { getTranslations } from 'next-intl/server'
import type { ReactElement } from 'react'
import { TrialPage } from '@/components/trial/trial-page'
import { readForPage } from '@/lib/transport/page'

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations('trial'))('title') }
}

export default async function Page({
  params,
}: {
  params: Promise<{ project: string }>
}): Promise<ReactElement> {
  const { project: id } = await params
  const { projects } = await readForPage('listProjects', {})
  return <TrialPage initial={projects.find((project) => project.id === id) ?? notFound()} />
}
