import type { Metadata } from 'next'
import { cache, type ReactElement } from 'react'
import { RunPage } from '@/components/run/run-page'
import { readForPage } from '@/lib/transport/page'

interface Props {
  params: Promise<{ id: string }>
}

const readRun = cache((id: string) => readForPage('getRun', { id }))

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const run = await readRun((await params).id)
  return { title: run.title }
}

export default async function Page({ params }: Props): Promise<ReactElement> {
  // Only the id is passed on: Back restores this page from a cache, where the run would be out of date.
  const run = await readRun((await params).id)
  return <RunPage id={run.id} />
}
