import { z } from 'zod'
import { createDocument, type ZodOpenApiOperationObject, type ZodOpenApiPathsObject } from 'zod-openapi'
import { holdersOf } from '@/lib/domain/roles'
import { version } from '@/package.json'
import { API_PREFIX, type Operation, pathFields } from './operation'
import { operations } from './operations'
import { errorBodySchema } from './resources/error'

const writeHeaders = z.object({
  'Idempotency-Key': z
    .string()
    .max(255)
    .optional()
    .meta({ description: 'A retry with the same key gets the first answer, and does nothing twice' }),
})

/** Generated from the very schemas that validate. */
export function openApiDocument(): ReturnType<typeof createDocument> {
  const paths: ZodOpenApiPathsObject = {}
  for (const [name, operation] of Object.entries<Operation>(operations)) {
    paths[operation.path] = {
      ...paths[operation.path],
      [operation.method.toLowerCase()]: describe(name, operation),
    }
  }
  return createDocument(
    {
      openapi: '3.1.0',
      info: { title: 'Actgate', version },
      servers: [{ url: API_PREFIX }],
      security: [{ token: [] }],
      components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
      paths,
    },
    {
      // Answers gain fields over time, so none is declared closed.
      override: ({ jsonSchema }) => {
        if (jsonSchema.additionalProperties === false) {
          delete jsonSchema.additionalProperties
        }
      },
    },
  )
}

function describe(name: string, operation: Operation): ZodOpenApiOperationObject {
  const inPath = pathFields(operation.path)
  const fields = Object.entries(operation.input.shape)
  const path = z.object(Object.fromEntries(fields.filter(([field]) => inPath.includes(field))))
  const rest = z.object(Object.fromEntries(fields.filter(([field]) => !inPath.includes(field))))
  const answer = operation.produces
    ? { [operation.produces]: { schema: z.string() } }
    : { 'application/json': { schema: operation.output } }

  return {
    operationId: name,
    summary: operation.summary,
    description: `Open to: ${holdersOf(operation.permission).join(', ')}.`,
    ...(operation.method === 'GET'
      ? { requestParams: { path, query: rest } }
      : {
          requestParams: { path, header: writeHeaders },
          requestBody: { content: { 'application/json': { schema: rest } } },
        }),
    responses: {
      [operation.status ?? 200]: { description: 'Done', content: answer },
      default: { description: 'Refused', content: { 'application/json': { schema: errorBodySchema } } },
    },
  }
}
