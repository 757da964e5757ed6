import { ActgateError } from '@/lib/domain/errors'
import { database } from '@/lib/infra/database/client'
import { type CreatedToken, createToken } from '../tokens/create'
import { OPERATOR } from '../write-administration'
import { createProject } from './create'

const PROJECT_NAME = 'Actgate demo'

/** The demo's project, made on first use, and a new token for its scripted agent. */
export async function prepareDemo(repositoryPath: string): Promise<CreatedToken> {
  // "admin" sorts before "reviewer", so an admin owns the token if there is one.
  const owner = await database().user.findFirst({
    where: { removedAt: null, role: { in: ['admin', 'reviewer'] } },
    orderBy: [{ role: 'asc' }, { createdAt: 'asc' }],
  })
  if (!owner) {
    const message =
      'Nobody can press Act yet. Open the link that "actgate serve" printed to create the first admin.'
    throw new ActgateError('not_found', message)
  }
  // Found by its repository, so that the demo never plays in a real project that has its name.
  const project =
    (await database().project.findFirst({ where: { repositoryPath } })) ??
    (await createProject(OPERATOR, { name: PROJECT_NAME, repository_path: repositoryPath }))
  return createToken(OPERATOR, {
    user: owner.email,
    project: project.id,
    name: 'Scripted demo agent',
  })
}
