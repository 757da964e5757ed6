import { openApiDocument } from '@/lib/contracts/openapi'

export const dynamic = 'force-static'

export function GET(): Response {
  return Response.json(openApiDocument())
}
