import type { Metadata } from 'next'
import { cache, type ReactElement } from 'react'
import { layOut } from '@/components/plan/document/layout'
import { RunPage } from '@/components/run/run-page'
import { readForPage } from '@/lib/transport/page'

/** Drawing a longer plan would hold up the server, so that is left to the browser. */
const LONGEST_DRAWN_PLAN = 50_000

interface Props {
  params: Promise<{ id: string }>
}

const readRun = cache((id: string) => readForPage('getRun', { id }))

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const run = await readRun((await params).id)
  return { title: run.title }
}

export default async function Page({ params }: Props): Promise<ReactElement> {
  const { id } = await params
  const [getRun, listRevisions, listReviews] = await Promise.all([
    readRun(id),
    readForPage('listRevisions', { id }),
    readForPage('listReviews', { id }),
  ])
  const layout = getRun.plan && getRun.plan.size <= LONGEST_DRAWN_PLAN ? layOut(getRun.plan) : null
  return <RunPage first={{ getRun, listRevisions, listReviews }} layout={layout} />
}
