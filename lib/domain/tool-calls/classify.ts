import { CLIENTS } from '@/clients'
import { SHELL_TEXT } from '@/lib/i18n/catalogs/shell'
import { localize } from '@/lib/i18n/translate'
import { ActgateError } from '../errors'
import { LIMITS } from '../limits'
import { classifyCommand } from '../shell/classify'
import { namesPrivatePath } from '../shell/private-paths'
import { applyPatchPaths } from '../shell/scripts/apply-patch'
import { findSelfApprovalInText } from '../shell/self-approval'
import type { Classification, SimpleCommand, Surroundings, WrittenPath } from '../shell/types'
import { ownToolOf } from './own-tools'

export const CALL_KINDS = ['read', 'write', 'shell', 'other'] as const
export type CallKind = (typeof CALL_KINDS)[number]

export interface ToolCall {
  tool: string
  kind: CallKind
  paths?: readonly string[] | undefined
  command?: string | undefined
}

export interface ClassifiedCall extends Classification {
  tool: string
  /** A tool that is neither a known reader nor a known writer. Only a tool rule can vouch for it. */
  unknownTool: boolean
}

/** The MCP tool that runs a command in the sandbox, whatever the gate would otherwise allow. */
export const SANDBOX_TOOL = 'run_in_sandbox'

const MANY_COMMANDS = 100

const NO_EFFECT: Classification = {
  effect: 'read',
  writes: [],
  commands: [],
  unknownSyntax: [],
  selfApproval: null,
}

const UNREADABLE_SHELLS = Object.values(CLIENTS).flatMap(({ tools }) =>
  Object.keys(tools.unreadableShells ?? {}),
)

/** Whether the tool runs text that the gate cannot read, such as PowerShell. */
export function isUnreadableShell(tool: string): boolean {
  return UNREADABLE_SHELLS.includes(tool)
}

export function isSwitchMode({ tool, kind }: ToolCall): boolean {
  const mayBeOwn = kind === 'read' || kind === 'other'
  return mayBeOwn && (tool === 'switch_mode' || ownToolOf(tool) === 'switch_mode')
}

/** What a call would do, before project rules and the gate are asked. */
export function classifyCall(call: ToolCall, surroundings: Surroundings): ClassifiedCall {
  const { tool, kind } = call
  const isPatch = kind === 'write' && !call.paths?.length
  const paths = isPatch ? applyPatchPaths(call.command ?? '') : (call.paths ?? [])
  const unknownTool = (kind === 'other' && !ownToolOf(tool)) || isUnreadableShell(tool)
  const classification = classifyKind(call, paths, surroundings)
  if (classification.writes.length > LIMITS.patchFiles) {
    throw new ActgateError(
      'too_large',
      `A call may write at most ${LIMITS.patchFiles.toLocaleString('en')} named paths.`,
    )
  }
  const selfApproval =
    classification.selfApproval ?? paths.find((path) => namesPrivatePath(path, surroundings))
  const effect = unknownTool ? 'unknown' : classification.effect
  return { ...classification, tool, unknownTool, effect, selfApproval: selfApproval ?? null }
}

/**
 * Whether a person's word is enough for this call in Plan: as far as can be seen, it writes no file and makes no
 * commit. Setting a variable counts as harmless here, since the person reads the whole command.
 */
export function makesNoDiff({ writes, commands, unknownSyntax }: ClassifiedCall): boolean {
  return (
    writes.length === 0 &&
    unknownSyntax.every((text) => /^\w+=/.test(text)) &&
    commands.every(
      (command) => command.effect === 'read' || (command.ruleMayAllow && !rewritesFiles(command)),
    )
  )
}

/** Formatters and linters say so with a flag. */
function rewritesFiles({ words }: SimpleCommand): boolean {
  return words.some(({ text }) => /^--(write|fix|in-place)$/.test(text))
}

/** With each command and each unknown part once, so that a script of many equal lines is cheap to judge. */
export function classifyCallTersely(call: ToolCall, surroundings: Surroundings): ClassifiedCall {
  const classified = classifyCall(call, surroundings)
  if (classified.commands.length < MANY_COMMANDS) return classified
  const commands = new Map(
    classified.commands.map((command) => [JSON.stringify({ ...command, input: undefined }), command]),
  )
  return {
    ...classified,
    commands: [...commands.values()],
    unknownSyntax: [...new Set(classified.unknownSyntax)],
  }
}

function classifyKind(call: ToolCall, paths: readonly string[], surroundings: Surroundings): Classification {
  const { tool, kind, command } = call
  if (isUnreadableShell(tool)) return { ...NO_EFFECT, selfApproval: findSelfApprovalInText(command ?? '') }
  if (kind === 'write') {
    if (paths.length === 0) return { ...NO_EFFECT, effect: 'unknown', unknownSyntax: [tool] }
    const writes = paths.map(
      (path): WrittenPath => ({ path: resolveAgainstCwd(path, surroundings.cwd), glob: false, kind: 'file' }),
    )
    return { ...NO_EFFECT, effect: 'write', writes }
  }
  if (command !== undefined) return classifyCommand(command, surroundings)
  if (kind !== 'shell') return NO_EFFECT
  throw new ActgateError('invalid_request', localize(SHELL_TEXT, 'commandRequired'), { field: 'command' })
}

/** A tool's path as seen from the root. */
export function resolveAgainstCwd(path: string, cwd: string | undefined): string {
  const isAnchored = /^([\\/]|~[\\/]|[A-Za-z]:[\\/])/.test(path)
  return isAnchored || !cwd || cwd === '.' ? path : `${cwd}/${path}`
}
