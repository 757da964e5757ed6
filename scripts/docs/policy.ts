import { z } from 'zod'
import { policySchema } from '@/lib/contracts/resources/policy'
import { DEFAULT_POLICY, POLICY_SETTINGS, type PolicySetting } from '@/lib/domain/policy'
import { code, grouped, page, table } from './markdown'

type JsonSchema = z.core.JSONSchema.JSONSchema

const EXAMPLE = `\`\`\`sh
curl -f -X PATCH "$ACTGATE_URL/api/v1/projects/shop/policy" \\
  -H "Authorization: Bearer $ADMIN_TOKEN" -H 'Content-Type: application/json' \\
  -d '{"protected_paths": [".github/workflows/", "*.pem"], "independent_review": true}'
\`\`\``

export function policyPage(): string {
  return page('Policy fields', 'lib/contracts/resources/policy.ts', [
    "Each project has a policy, which an admin changes in the project's settings or through the API. A field that the " +
      'project does not set comes from [the default policy](../team.md#set-a-default-policy), or else has the value below.',
    table(['Field', 'Built-in value', 'Takes', 'Meaning'], POLICY_SETTINGS.map(row)),
    '[Modes and rules](rules.md) explains patterns, and [Plans and scope](plans.md) explains paths.',
    '## Changing a policy',
    EXAMPLE,
    'A request changes only the fields that it gives, and replaces a list as a whole. Send the `version` that you read, and ' +
      'the request is refused with `stale_revision` if someone has changed the policy since.',
    'Each change makes a new version, which the administration tape records in full. Every permit, refusal and Act names ' +
      'the `policy_version` under which it was decided.',
  ])
}

function row(setting: PolicySetting): string[] {
  const schema = z.toJSONSchema(policySchema.shape[setting])
  if (!schema.description) throw new Error(`Give ${setting} a description in policySchema.`)
  return [code(setting), code(JSON.stringify(DEFAULT_POLICY[setting])), valuesOf(schema), schema.description]
}

function valuesOf(schema: JsonSchema): string {
  if (schema.anyOf) return schema.anyOf.map(valuesOf).join(', or ')
  if (schema.enum) return schema.enum.map((value) => code(String(value))).join(', ')
  if (schema.type === 'boolean') return '`true`, `false`'
  if (schema.type === 'null') return '`null`'
  if (schema.minimum !== undefined && schema.maximum !== undefined) {
    return `${grouped(schema.minimum)} to ${grouped(schema.maximum)}`
  }
  if (schema.type !== 'array') return `Any ${schema.type}`
  const { properties } = schema.items as JsonSchema
  const entries = properties ? `of ${code(`{${Object.keys(properties).join(', ')}}`)}` : 'strings'
  return `${schema.maxItems === undefined ? 'A list' : `Up to ${grouped(schema.maxItems)}`} ${entries}`
}
