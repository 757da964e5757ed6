import { z } from 'zod'
import { POLICY_SETTINGS } from '@/lib/domain/policy'
import { ROLES } from '@/lib/domain/roles'
import { choice, emailAddress, identifier, line, text, timestamp, wholeNumber } from '../fields'
import { defineOperations } from '../operation'
import { MOST_RULES, policySchema, ruleSchema, versionedPolicySchema } from '../resources/policy'
import { projectSchema } from '../resources/project'
import { machineFlag } from './tokens'

const onProject = z.object({ project: identifier.meta({ description: "The project's name or id" }) })

const access = {
  restricted: z
    .boolean()
    .optional()
    .meta({ description: 'Show the project only to admins and to `members`' }),
  members: z.array(emailAddress).max(1000).optional(),
}

const policyChange = policySchema
  .partial()
  .strict()
  .extend({
    rules: z.array(ruleSchema.strict()).max(MOST_RULES).optional(),
    inherit: z
      .array(choice(POLICY_SETTINGS))
      .optional()
      .meta({ description: 'Settings that are no longer set at this level' }),
    version: wholeNumber
      .optional()
      .meta({ description: 'The version that you saw. A newer one refuses the change' }),
  })

export const projectOperations = defineOperations({
  getCaller: {
    method: 'GET',
    path: '/me',
    summary: 'Who the token or session belongs to, and what it reaches',
    permission: 'read',
    input: z.object({}),
    output: z.object({
      type: z.enum(['person', 'agent']),
      user: z.object({ id: z.string(), name: z.string(), email: z.string(), role: z.enum(ROLES) }),
      project: projectSchema.nullable(),
      modes: z.array(z.string()).nullable(),
      terminal_act: z.boolean(),
      machine: machineFlag,
      expires_at: timestamp.nullable().meta({ description: 'Of the token' }),
    }),
  },
  listProjects: {
    method: 'GET',
    path: '/projects',
    summary: 'List projects',
    permission: 'read',
    input: z.object({}),
    output: z.object({ projects: z.array(projectSchema) }),
  },
  createProject: {
    method: 'POST',
    path: '/projects',
    summary: 'Add a project',
    permission: 'administer',
    status: 201,
    input: z.object({
      name: line(100),
      repository_path: text
        .min(1)
        .max(4096)
        .nullish()
        .meta({ description: 'A git repository on the server' }),
      language: policySchema.shape.language.nullish(),
      ...access,
    }),
    output: projectSchema,
  },
  updateProject: {
    method: 'PATCH',
    path: '/projects/{project}',
    summary:
      'Rename, restrict or archive a project, or change its repository. A null `repository_path` removes it',
    permission: 'administer',
    input: onProject
      .extend({
        name: line(100).optional(),
        repository_path: text.min(1).max(4096).nullish(),
        ...access,
        seen_members: z
          .array(emailAddress)
          .max(1000)
          .optional()
          .meta({ description: 'The members that you saw. Any others refuse the change' }),
        archived: z.boolean().optional(),
      })
      .strict(),
    output: projectSchema,
  },
  getDefaultPolicy: {
    method: 'GET',
    path: '/policy',
    summary: 'Read the default policy, which every project starts from',
    permission: 'audit',
    input: z.object({}),
    output: versionedPolicySchema,
  },
  updateDefaultPolicy: {
    method: 'PATCH',
    path: '/policy',
    summary: 'Change the default policy, and with it every project that does not override those settings',
    permission: 'administer',
    input: policyChange,
    output: versionedPolicySchema,
  },
  getPolicy: {
    method: 'GET',
    path: '/projects/{project}/policy',
    summary: "Read a project's policy",
    permission: 'read',
    input: onProject,
    output: versionedPolicySchema,
  },
  updatePolicy: {
    method: 'PATCH',
    path: '/projects/{project}/policy',
    summary: 'Change the settings that are given, as a new version of the policy',
    permission: 'administer',
    input: policyChange.extend(onProject.shape),
    output: versionedPolicySchema,
  },
  addRule: {
    method: 'POST',
    path: '/projects/{project}/rules',
    summary: 'Add one rule for a command or a tool to the policy',
    permission: 'administer',
    input: onProject.extend(ruleSchema.shape).strict(),
    output: versionedPolicySchema,
  },
})
