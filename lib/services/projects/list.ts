import type { AnswerOf } from '@/lib/contracts/operations'
import { database } from '@/lib/infra/database/client'
import { type Call, reachedProjects } from '../access/caller'
import { projectRecord, projectView } from './record'

export async function listProjects({ caller }: Call): Promise<AnswerOf<'listProjects'>> {
  const rows = await database().project.findMany({
    where: { id: reachedProjects(caller) },
    orderBy: { name: 'asc' },
  })
  return { projects: await Promise.all(rows.map((row) => projectView(database(), projectRecord(row)))) }
}
