// Finds the Markdown files that define Claude Code's skills, commands and sub-agents. A call names one, and its file
// says what the call will do.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { readJsonFile } from '@/cli/connection/files'
import { listFiles } from '@/cli/connection/list-files'
import { managedFolder, userFolder } from './folders'

export interface Definition {
  path: string
  frontMatter: string
  body: string
}

const DEEPEST = 4

function markdownBelow(folder: string, depth = DEEPEST): string[] {
  if (depth === 0 || !statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return []
  return readdirSync(folder)
    .filter((name) => !/^(node_modules|\.git)$/.test(name))
    .flatMap((name) =>
      name.endsWith('.md') ? join(folder, name) : markdownBelow(join(folder, name), depth - 1),
    )
    .filter((path) => existsSync(path))
}

function readDefinition(path: string): Definition {
  const text = new TextDecoder().decode(readFileSync(path)).replaceAll('\r\n', '\n')
  const [head = '', frontMatter = ''] = /^---[ \t]*\n([\s\S]*?)\n---/.exec(text) ?? []
  return { path, frontMatter, body: text.slice(head.length) }
}

export function frontMatterValue({ frontMatter }: Definition, key: string): string | undefined {
  return new RegExp(`^["']?${key}["']?\\s*:[ \\t]*["']?([^"'#\\n]*)`, 'm').exec(frontMatter)?.[1]?.trim()
}

/** The folders that hold `skills`, `commands` and `agents`: the project's and those above it, the user's, each plugin's. */
function sourcesFor(folders: readonly string[]): string[] {
  const sources = new Set([userFolder(), join(managedFolder(), '.claude')])
  for (const start of folders) {
    for (let folder = start; folder !== dirname(folder); folder = dirname(folder))
      sources.add(join(folder, '.claude'))
  }
  const installed = readJsonFile<{ plugins?: Record<string, { installPath?: string }[]> }>(
    join(userFolder(), 'plugins', 'installed_plugins.json'),
  )
  const plugins = Object.values(installed?.plugins ?? {}).flat()
  return [...sources, ...plugins.flatMap(({ installPath }) => installPath ?? [])]
}

/** Claude Code also loads the skills of a sub-folder once the agent has worked there. */
function nestedSkills(folder: string): string[] {
  return listFiles(folder, ['--cached', '--others', '--exclude-standard', '*/.claude/skills/*SKILL.md'])
    .map((path) => join(folder, path))
    .filter((path) => existsSync(path))
}

/** Every definition that the name may stand for. `plugin:name` and `folder:name` count by their last part. */
function named(paths: string[], name: string): Definition[] {
  const wanted = name.trim().replace(/^\//, '').split(':').at(-1)?.toLowerCase()
  return paths.map(readDefinition).filter((definition) => {
    const file = basename(definition.path, '.md')
    const own = /^skill$/i.test(file) ? basename(dirname(definition.path)) : file
    return [own, frontMatterValue(definition, 'name')?.split(':').at(-1)].some(
      (each) => each?.toLowerCase() === wanted,
    )
  })
}

export function findSkills(name: string, folders: readonly string[]): Definition[] {
  const paths = sourcesFor(folders).flatMap((source) => [
    ...markdownBelow(join(source, 'skills')).filter((path) => /^skill\.md$/i.test(basename(path))),
    ...markdownBelow(join(source, 'commands')),
  ])
  return named([...new Set([...paths, ...folders.flatMap(nestedSkills)])], name)
}

export function findAgents(name: string, folders: readonly string[]): Definition[] {
  return named(
    sourcesFor(folders).flatMap((source) => markdownBelow(join(source, 'agents'))),
    name,
  )
}
