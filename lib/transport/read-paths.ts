import { operations } from '@/lib/contracts/operations'

/** The path of every operation that the browser may read. */
export const READ_PATHS: Readonly<Record<string, string>> = Object.fromEntries(
  Object.entries(operations)
    .filter(([, operation]) => operation.method === 'GET')
    .map(([name, operation]) => [name, operation.path]),
)
