import type { Perform } from '@/lib/contracts/operations'
import type { ActgateClient } from './client'

/** The client in the shape that the MCP tools call. */
export function performWith(client: ActgateClient): Perform {
  return (name, request) => (client[name] as (request: unknown) => Promise<never>)(request)
}
