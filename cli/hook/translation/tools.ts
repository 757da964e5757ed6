import { normalize } from 'node:path'
import type { ToolTable } from '@/clients/descriptor'
import type { ToolName } from '@/lib/agent/mcp/tool-name'
import { applyPatchPaths } from '@/lib/domain/shell/scripts/apply-patch'
import type { Fields, ToolCall } from '../events'
import { optionalText, requiredText } from './payload'

export const MCP_SERVER_NAME = 'actgate'

const OWN_TOOLS: Record<ToolName | 'run_in_sandbox', true> = {
  get_status: true,
  submit_plan: true,
  wait_for_review: true,
  request_files: true,
  follow_up: true,
  request_command: true,
  update_task: true,
  apply_diff: true,
  report_result: true,
  switch_mode: true,
  start_run: true,
  run_in_sandbox: true,
}

const PATH_FIELD = /^((file|dir|absolute|notebook)_?)?paths?$|^(include|source|destination)$/i
const MOST_PATHS = 1000
const LONGEST_PATH = 4096

export function describeCall(table: ToolTable, tool: string, input: Fields): ToolCall {
  const pathField = Object.hasOwn(table.writes, tool) ? table.writes[tool] : undefined
  if (pathField) return { tool, input, kind: 'write', paths: readings([requiredText(input, pathField)]) }

  const patchField = table.patches && Object.hasOwn(table.patches, tool) ? table.patches[tool] : undefined
  if (patchField) {
    const paths = applyPatchPaths(requiredText(input, patchField))
    if (paths.length === 0) throw new Error('Its patch names no file')
    return { tool, input, kind: 'write', paths: readings(paths) }
  }
  if (table.shells.includes(tool)) {
    const folder = table.shellFolder ? optionalText(input[table.shellFolder]) : undefined
    return { tool, input, kind: 'shell', command: requiredText(input, 'command'), folder }
  }
  const textField = Object.entries(table.unreadableShells ?? {}).find(([name]) => name === tool)?.[1]
  if (textField) return { tool, input, kind: 'other', command: optionalText(input[textField]) ?? '' }
  if (table.reads.includes(tool)) return { tool, input, kind: 'read', paths: namedPaths(tool, input) }
  return unknownCall(tool, input)
}

/** A call of an MCP tool. `name` is the tool's own, without its server's. */
export function describeMcpCall(tool: string, input: Fields, server: unknown, name: unknown): ToolCall {
  const isOwn = server === MCP_SERVER_NAME && typeof name === 'string' && Object.hasOwn(OWN_TOOLS, name)
  return isOwn ? { tool, input, kind: 'read', ownTool: name } : unknownCall(tool, input)
}

function unknownCall(tool: string, input: Fields): ToolCall {
  // The server knows Actgate's tools by name alone, so a namesake from elsewhere is marked.
  const isNamesake = tool === 'switch_mode' || /^(mcp[_:]+)?actgate[_.:/-]/.test(tool)
  // An unknown tool may be a shell, so pass on a command that mentions Actgate for the gate to check. Other commands are
  // left out, because a project rule that allows the whole tool would then stop applying.
  const command = [input.command, input.cmd].map(optionalText).find((text) => /actgate/i.test(text ?? ''))
  const call: ToolCall = {
    tool: isNamesake ? `other:${tool}` : tool,
    input,
    kind: 'other',
    paths: namedPaths(tool, input),
  }
  return command === undefined ? call : { ...call, command }
}

/**
 * Each path as given, and also trimmed with its `..` resolved. Clients differ in which form they write to, and through a
 * symlink the two forms can name different files.
 */
function readings(paths: readonly string[]): string[] {
  const folded = (path: string): string => (path.includes('..') ? normalize(path) : path)
  return [...new Set(paths.flatMap((path) => [path, folded(path.trim() || path)]))]
}

/** The paths in a tool's input. They let the gate notice a read of Actgate's own data, and the tape show what was read. */
function namedPaths(tool: string, input: Fields): string[] {
  const values = Object.entries(input).flatMap(([field, value]) => (PATH_FIELD.test(field) ? value : []))
  const pattern = /^glob$/i.test(tool) ? input.pattern : undefined
  return [...values, pattern]
    .flatMap((value) => optionalText(value)?.slice(0, LONGEST_PATH) ?? [])
    .slice(0, MOST_PATHS)
}
