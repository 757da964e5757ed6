import { API_PREFIX, type Operation, pathFields } from '@/lib/contracts/operation'
import { type OperationName, operations } from '@/lib/contracts/operations'
import { ActgateError } from '@/lib/domain/errors'

export interface Match {
  name: OperationName
  operation: Operation
  parameters: Record<string, string>
}

const ROUTES = (Object.entries(operations) as [OperationName, Operation][]).map(([name, operation]) => ({
  name,
  operation,
  fields: pathFields(operation.path),
  pattern: new RegExp(
    `^${API_PREFIX}${operation.path.replaceAll('.', '\\.').replace(/\{\w+\}/g, '([^/]+)')}$`,
  ),
}))

export function matchOperation(method: string, pathname: string): Match {
  const atPath = ROUTES.filter((route) => route.pattern.test(pathname))
  const route = atPath.find((each) => each.operation.method === method)
  if (route) {
    const values = route.pattern.exec(pathname)?.slice(1) ?? []
    const parameters = route.fields.map((field, index) => [field, decode(field, values[index] ?? '')])
    return { name: route.name, operation: route.operation, parameters: Object.fromEntries(parameters) }
  }
  if (atPath.length > 0) {
    const allowed = atPath.map((each) => each.operation.method)
    throw new ActgateError('method_not_allowed', `This route takes ${allowed.join(' or ')}.`, { allowed })
  }
  throw new ActgateError('not_found', `There is no such route. ${API_PREFIX}/openapi.json lists them all.`)
}

function decode(field: string, value: string): string {
  try {
    return decodeURIComponent(value)
  } catch {
    throw new ActgateError('invalid_request', `${field}: it is not valid percent-encoding.`, { field })
  }
}
