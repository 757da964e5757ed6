// The tools of Claude Code whose name alone does not say what a call will do.
import { basename, dirname, resolve } from 'node:path'
import { readJsonFile } from '@/cli/connection/files'
import { listFiles } from '@/cli/connection/list-files'
import type { ToolCall } from '@/cli/hook/events'
import { optionalText } from '@/cli/hook/translation/payload'
import { type Definition, findAgents, findSkills, frontMatterValue } from './definitions'
import { managedFiles, ownFiles } from './folders'

/** The two forms in which a skill holds a command that runs as it loads. */
const SKILL_COMMANDS = [/```!\s*\n?([\s\S]*?)\n?```/g, /(?<=^|\s)!`([^`]+)`/g]
/** Arguments of this form mean the same however they are split and quoted. */
const PLAIN_ARGUMENTS = /^[\w./:@=,+ -]*$/
const AGENT_MEMORY = /[\\/]\.claude[\\/]agent-memory(-local)?[\\/]/

/** A skill is the commands in it. `folders` are where the conversation began and where it is now. */
export function judgeSkill(call: ToolCall, folders: readonly string[]): ToolCall {
  const name = optionalText(call.input.skill) ?? ''
  const skills = findSkills(name, folders)
  // Claude Code's own skills have no file. One with a prefix comes from a plugin that could not be found.
  const isUnreadable =
    (skills.length === 0 && name.includes(':')) ||
    skills.some(
      (skill) =>
        frontMatterValue(skill, 'hooks') !== undefined || frontMatterValue(skill, 'shell') === 'powershell',
    )
  if (isUnreadable) return { ...call, kind: 'other', tool: `Skill (${name})` }
  const commands = [
    ...new Set(skills.flatMap((skill) => commandsOf(skill, optionalText(call.input.args) ?? ''))),
  ]
  if (commands.length === 0) return call
  // Claude Code runs each of a skill's commands in its own shell, so several commands are joined as subshells.
  const command =
    commands.length === 1 ? commands.join('') : commands.map((each) => `(\n${each}\n)`).join('\n')
  return { ...call, kind: 'shell', command, isIndirect: true }
}

function commandsOf(skill: Definition, given: string): string[] {
  const words = given.split(/\s+/).filter(Boolean)
  const hasNames = frontMatterValue(skill, 'arguments') !== undefined
  const found = SKILL_COMMANDS.flatMap((pattern) =>
    Array.from(skill.body.matchAll(pattern), (match) => match[1] ?? ''),
  )
  return found.flatMap((command) => {
    const filled = command
      .replace(/\$\{CLAUDE_SKILL_DIR\}/g, () => dirname(skill.path))
      .replace(/\$ARGUMENTS\[(\d+)\]|\$(\d+)(?!\w)|\$ARGUMENTS/g, (whole, index, short) =>
        whole === '$ARGUMENTS' ? given : (words[Number(index ?? short)] ?? whole),
      )
      .trim()
    const takesWords = /\$(\d|ARGUMENTS\[)/.test(command) || (hasNames && command.includes('$'))
    return takesWords && !PLAIN_ARGUMENTS.test(given) ? [filled, 'eval "$ARGUMENTS"'] : filled
  })
}

/** A sub-agent's own calls are gated. With isolation it also makes a worktree, or runs on another machine. */
export function judgeAgent(call: ToolCall, folders: readonly string[]): ToolCall {
  const type = optionalText(call.input.subagent_type)
  const defined = (): string | undefined =>
    (type ? findAgents(type, folders) : []).map((agent) => frontMatterValue(agent, 'isolation')).find(Boolean)
  const isolation = optionalText(call.input.isolation) ?? defined()
  return isolation ? { ...call, kind: 'other', tool: `Agent (${isolation})` } : call
}

/** Marks the paths that are a sub-agent's memory, or a plan file under the `plansDirectory` setting. */
export function withOwnFiles(call: ToolCall, folders: readonly string[]): ToolCall {
  const [project = '.', cwd = project] = folders
  const notes = (call.paths ?? []).filter((path) => path.endsWith('.md')).map((path) => resolve(cwd, path))
  if (notes.length === 0) return call
  const setting = [...managedFiles(), ...ownFiles(folders)]
    .map((file) => optionalText(readJsonFile<{ plansDirectory?: unknown }>(file)?.plansDirectory))
    .find(Boolean)
  // The folder may also hold the project's documents, and those are tracked.
  const isPlan = (path: string): boolean =>
    setting !== undefined &&
    folders.some((folder) => dirname(path) === resolve(folder, setting)) &&
    !isTracked(path)
  const own = notes.filter((path) => AGENT_MEMORY.test(path) || isPlan(path))
  return own.length > 0 ? { ...call, ownFiles: own } : call
}

function isTracked(path: string): boolean {
  return listFiles(dirname(path), ['--', `:(literal)${basename(path)}`]).length > 0
}
