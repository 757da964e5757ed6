import type { z } from 'zod'
import type { Permission } from '@/lib/domain/roles'

export const API_PREFIX = '/api/v1'

/** One way in. Validation, access, OpenAPI, server actions, MCP and the typed client all read this. */
export interface Operation {
  method: 'GET' | 'POST' | 'PATCH' | 'DELETE'
  /** Under /api/v1. Each `{name}` is a field of the input. */
  path: string
  summary: string
  permission: Permission
  /** The path's fields together with the query (GET) or the body. */
  input: z.ZodObject
  output: z.ZodType
  status?: 201
  /** The media type of an answer that is a `Download` and not JSON. */
  produces?: string
  /** Fields that may be larger than a body otherwise is, each with its own limit. */
  fieldLimits?: Record<string, FieldLimit>
  /** Maps likely wrong names of fields to the right names. They are refused, as ignoring one could permit more than was meant. */
  misnamedFields?: Record<string, string>
}

export interface FieldLimit {
  /** What the refusal calls the field. */
  subject: 'body' | 'check' | 'command' | 'patch' | 'plan' | 'undo'
  bytes: number
  encoding?: 'base64'
}

/** A streamed answer. */
export interface Download {
  filename?: string
  chunks: AsyncIterable<string>
}

export function defineOperations<const Table extends Record<string, Operation>>(table: Table): Table {
  return table
}

export function pathFields(path: string): string[] {
  return Array.from(path.matchAll(/\{(\w+)\}/g), (match) => match[1] ?? '')
}
