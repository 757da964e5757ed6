import { type Operation, pathFields } from '@/lib/contracts/operation'
import { operations } from '@/lib/contracts/operations'
import { HTTP_STATUS } from '@/lib/contracts/resources/error'
import type { Permission } from '@/lib/domain/roles'
import { code, page, table } from './markdown'

const CALLERS: Record<Permission, string> = {
  read: 'Viewer, agent',
  audit: 'Viewer',
  report: 'Reviewer, agent',
  review: 'Reviewer',
  administer: 'Admin',
}

type NamedOperation = [name: string, operation: Operation]

export function routesPage(): string {
  const all = Object.entries<Operation>(operations)
  const isOnRun = ([, { path }]: NamedOperation): boolean => path.startsWith('/runs')
  return page('Routes', 'lib/contracts/operations', [
    'Every route is under `/api/v1`. [The API](api.md) explains tokens, paging and retries, and your server describes each ' +
      'field and each answer at `/api/v1/openapi.json`.',
    'The name under a route is its method in [the typed client](library.md). "Open to" gives the lowest ' +
      '[role](../people.md#roles) that may call it, and says whether an agent token may. A field with `?` is optional. ' +
      'Fields go in the query of a `GET`, and otherwise in the JSON body.',
    '## Runs',
    routeTable(all.filter(isOnRun)),
    '## Everything else',
    routeTable(all.filter((each) => !isOnRun(each))),
    '## Error codes',
    errorTable(),
  ])
}

function routeTable(named: readonly NamedOperation[]): string {
  return table(
    ['Route', 'Open to', 'What it does', 'Fields'],
    named.map(([name, operation]) => [
      `${code(`${operation.method} ${operation.path}`)}<br>${name}`,
      CALLERS[operation.permission],
      operation.summary,
      fieldsOf(operation),
    ]),
  )
}

function fieldsOf({ path, input }: Operation): string {
  return Object.entries(input.shape)
    .filter(([name]) => !pathFields(path).includes(name))
    .map(([name, schema]) => code(schema.safeParse(undefined).success ? `${name}?` : name))
    .join(', ')
}

function errorTable(): string {
  const entries = Object.entries(HTTP_STATUS)
  const codesWith = (status: number): string[] =>
    entries.filter(([, each]) => each === status).map(([name]) => code(name))
  return table(
    ['Status', 'Codes'],
    [...new Set(Object.values(HTTP_STATUS))].map((status) => [String(status), codesWith(status).join(', ')]),
  )
}
