import { z } from 'zod'
import { LIMITS } from '@/lib/domain/limits'
import { UNCOMMITTED_KINDS } from '@/lib/domain/shell/hazards/types'
import { CALL_KINDS } from '@/lib/domain/tool-calls/classify'
import {
  choice,
  identifier,
  omittable,
  onRun,
  pathList,
  prose,
  text,
  wholeNumber,
  withoutBom,
} from '../fields'
import { defineOperations } from '../operation'
import { ruleSchema } from '../resources/policy'

const MOST_FACTS = 15_000

const path = text.max(4096)
const folders = z.array(path.min(1)).max(20)

const fileFactSchema = z.object({
  path,
  resolved: omittable(path).meta({
    description: 'With every symlink resolved: relative to the work tree that it is in, or else absolute',
  }),
  link: omittable(path).meta({ description: 'Where the link itself is, when the last name is a symlink' }),
  ignored: omittable(z.boolean()).meta({ description: 'Whether git ignores it' }),
  ignored_as_folder: omittable(z.boolean()).meta({
    description: 'Nothing is there yet, and git would ignore a folder of this name',
  }),
  disposable: omittable(z.boolean()).meta({
    description: 'Of an ignored path: nothing is there, or only build output and what this run made',
  }),
  made_by_run: omittable(z.boolean()).meta({
    description: "Of a folder with drift: git tracks nothing in it, and this run's calls made every file",
  }),
  holds_work_tree: omittable(z.boolean()).meta({ description: 'Another work tree lies below it' }),
  names: omittable(z.array(path).max(LIMITS.listedNames)).meta({
    description: 'With `list_names`: the different names of all that is below a folder',
  }),
  has_too_many_names: omittable(z.boolean()).meta({ description: 'The folder was too large to list' }),
  hard_linked: omittable(z.boolean()).meta({ description: 'The file has another name too' }),
  folder: omittable(z.boolean()).meta({ description: 'False for a file, and for nothing at all' }),
})

const pathFactSchema = fileFactSchema.extend({
  matches: omittable(z.array(fileFactSchema).max(MOST_FACTS)).meta({ description: 'What a glob matches' }),
})

const gitQuestionSchema = z.discriminatedUnion('ask', [
  z.object({
    ask: z.literal('branches'),
    folder: z.string(),
    pushed: z.array(z.string()),
    uses_settings: z.boolean(),
  }),
  z.object({
    ask: z.literal('uncommitted'),
    folder: z.string(),
    kinds: z.array(z.enum(UNCOMMITTED_KINDS)),
    pathspecs: z.array(z.string()),
    names: z.array(z.string()).optional(),
    spared: z.array(z.string()).optional(),
    spares_folders: z.boolean().optional(),
    stash: z.string().optional(),
    may_be_new: z.boolean().optional(),
    work_tree: z.string().optional(),
  }),
  z.object({
    ask: z.literal('is_head'),
    folder: z.string(),
    ref: z.string(),
    is_branch: z.boolean(),
    or_absent: z.boolean().optional(),
  }),
  z.object({ ask: z.literal('fetch'), folder: z.string() }),
])

const branches = z.array(path).max(1000)
const blob = omittable(text.max(64))

const gitFactSchema = z.object({
  holds: omittable(z.boolean()).meta({ description: 'The answer to `is_head` or `fetch`' }),
  default_branches: omittable(branches),
  destinations: omittable(branches).meta({ description: 'The remote branches that the push would change' }),
  files: omittable(z.array(z.object({ path, blob, committed_blob: blob })).max(LIMITS.reportFiles)),
})

export const toolCallOperations = defineOperations({
  checkToolCall: {
    method: 'POST',
    path: '/runs/{id}/tool-calls',
    summary: 'Ask the gate before a tool call. A refusal is an answer, not an error',
    permission: 'report',
    fieldLimits: { command: { subject: 'command', bytes: LIMITS.commandBytes } },
    input: onRun.extend({
      tool: identifier.meta({ description: "The client's name for the tool" }),
      kind: choice(CALL_KINDS),
      paths: omittable(pathList).meta({ description: 'Absolute, or relative to `cwd`' }),
      command: omittable(z.string().overwrite(withoutBom)).meta({
        description: 'Required when `kind` is `shell`',
      }),
      cwd: omittable(path).meta({ description: 'Relative to the root' }),
      root: omittable(path).meta({ description: 'The absolute path of the work tree' }),
      call_id: omittable(identifier).meta({ description: "The client's id for this call" }),
      subagent: omittable(identifier).meta({ description: 'The sub-agent that makes the call' }),
      home: omittable(path).meta({ description: "The client's home folder" }),
      temporary_folders: omittable(folders).meta({ description: 'Writable in any phase. Default /tmp' }),
      own_folders: omittable(folders).meta({
        description: "The client's own plan and memory folders, writable in any phase",
      }),
      own_files: omittable(folders).meta({
        description:
          "Those of `paths` that are the client's own Markdown plan or memory files in the repository",
      }),
      can_inspect: omittable(z.boolean()).meta({
        description: 'The caller can look at files, so the answer may be `inspect`',
      }),
      can_sandbox: omittable(z.boolean()).meta({
        description:
          'The caller can run a command in a sandbox that keeps nothing, so the answer may be `sandbox`',
      }),
      may_use_sh: omittable(z.boolean()).meta({
        description: 'The command may be run with `sh` in place of Bash',
      }),
      check_news: omittable(z.boolean()).meta({ description: 'Also answer with `has_news`' }),
      path_facts: omittable(z.array(pathFactSchema).max(MOST_FACTS)).meta({
        description: 'What the caller found at the paths in `inspect`',
      }),
      file_facts: omittable(z.array(fileFactSchema).max(MOST_FACTS)).meta({
        description:
          "Sent unasked with a file tool's call: what the file system says of each of `paths`. The answer is then `inspect` only if it matters whether git ignores one",
      }),
      git_facts: omittable(z.array(gitFactSchema).max(MOST_FACTS)).meta({
        description: 'The answers to `inspect_git`, in the same order',
      }),
      policy_version: omittable(wholeNumber).meta({
        description:
          'The version whose `never` rules the caller holds. If it is another, the answer has `never_rules`',
      }),
    }),
    output: z.object({
      decision: z
        .enum(['allow', 'deny', 'inspect', 'sandbox'])
        .meta({ description: '`inspect` only with `can_inspect`, and `sandbox` only with `can_sandbox`' }),
      code: z.string().optional(),
      reason: z.string().optional(),
      effect: z.enum(['read', 'write', 'unknown']).optional().meta({ description: 'With `allow`' }),
      seq: z.number().optional().meta({ description: 'The event that records the decision' }),
      has_news: z.boolean().optional().meta({ description: 'A briefing would tell the agent something new' }),
      inspect: z
        .array(z.object({ path: z.string(), glob: z.boolean(), list_names: z.boolean().optional() }))
        .optional(),
      keep: z
        .array(z.object({ path: z.string(), removes: z.boolean() }))
        .optional()
        .meta({
          description:
            'With `sandbox`: the paths in the temporary folder that the command names, and that should last',
        }),
      hide: z
        .array(z.string())
        .optional()
        .meta({ description: 'With `sandbox`: folders that the command must not see' }),
      inspect_git: z.array(gitQuestionSchema).optional(),
      never_rules: z.object({ policy_version: z.number(), rules: z.array(ruleSchema) }).optional(),
    }),
  },
  reportExitCode: {
    method: 'POST',
    path: '/runs/{id}/exit-codes',
    summary: 'Say how a command that the gate let through has ended',
    permission: 'report',
    fieldLimits: { command: { subject: 'command', bytes: LIMITS.commandBytes } },
    input: onRun.extend({
      command: z.string().overwrite(withoutBom),
      call_id: omittable(identifier).meta({ description: 'As it was given to the gate' }),
      exit_code: z.int32(),
    }),
    output: z.object({
      recorded: z.boolean().meta({ description: 'False for a read that succeeded, and for an unknown call' }),
    }),
  },
  recordRefusal: {
    method: 'POST',
    path: '/runs/{id}/refusals',
    summary: 'Record a call that the hook refused by itself, such as while the server was away',
    permission: 'report',
    status: 201,
    fieldLimits: { command: { subject: 'command', bytes: LIMITS.commandBytes } },
    input: onRun.extend({
      tool: identifier,
      paths: omittable(pathList),
      command: omittable(z.string().overwrite(withoutBom)),
      call_id: omittable(identifier),
      subagent: omittable(identifier),
      reason: prose.max(10_000).meta({ description: 'What the agent was told' }),
      refused_at: z.iso.datetime(),
    }),
    output: z.object({ seq: z.number() }),
  },
})
