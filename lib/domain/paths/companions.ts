import { compileScope } from './scope'

export interface CompanionRule {
  readonly manifest: string
  readonly companion: string
}

export interface Companion {
  path: string
  manifest: string
}

const NODE_LOCK_FILES = [
  'package-lock.json',
  'npm-shrinkwrap.json',
  'pnpm-lock.yaml',
  'yarn.lock',
  'bun.lock',
  'bun.lockb',
]

/** `shared` lock files may also sit in a folder above the manifest, at the root of a workspace. */
const LOCK_FILES = new Map<string, { beside?: string[]; shared?: string[] }>([
  ['package.json', { shared: NODE_LOCK_FILES }],
  ['pnpm-workspace.yaml', { beside: ['pnpm-lock.yaml'] }],
  ['deno.json', { shared: ['deno.lock'] }],
  ['deno.jsonc', { shared: ['deno.lock'] }],
  ['Cargo.toml', { shared: ['Cargo.lock'] }],
  ['go.mod', { beside: ['go.sum'], shared: ['go.work.sum'] }],
  ['go.work', { beside: ['go.work.sum'] }],
  ['pyproject.toml', { beside: ['poetry.lock', 'pdm.lock'], shared: ['uv.lock'] }],
  ['Pipfile', { beside: ['Pipfile.lock'] }],
  ['pixi.toml', { beside: ['pixi.lock'] }],
  ['Gemfile', { beside: ['Gemfile.lock'] }],
  ['composer.json', { beside: ['composer.lock'] }],
  ['mix.exs', { shared: ['mix.lock'] }],
  ['pubspec.yaml', { shared: ['pubspec.lock'] }],
  ['Podfile', { beside: ['Podfile.lock'] }],
  ['Package.swift', { beside: ['Package.resolved'] }],
  ['build.gradle', { beside: ['gradle.lockfile'] }],
  ['build.gradle.kts', { beside: ['gradle.lockfile'] }],
  ['flake.nix', { beside: ['flake.lock'] }],
  ['Chart.yaml', { beside: ['Chart.lock'] }],
])
const DOTNET_PROJECT = /\.(?:cs|fs|vb)proj$/

/** The files that join a scope because their manifest is in it. A project's rules are paths from the root. */
export function companionsOf(files: readonly string[], extra: readonly CompanionRule[] = []): Companion[] {
  const inScope = compileScope(files)
  const companions = new Map<string, Companion>()
  const add = (path: string, manifest: string): void => {
    if (!companions.has(path) && !inScope(path)) companions.set(path, { path, manifest })
  }
  for (const manifest of files) {
    for (const path of lockFilesOf(manifest)) add(path, manifest)
  }
  for (const rule of extra) {
    const manifest = inScope(rule.manifest) ? rule.manifest : files.find(compileScope([rule.manifest]))
    if (manifest !== undefined) add(rule.companion, manifest)
  }
  return [...companions.values()]
}

const LOCK_FILE_NAMES = new Set([
  'packages.lock.json',
  ...[...LOCK_FILES.values()].flatMap(({ beside = [], shared = [] }) => [...beside, ...shared]),
])

export function isLockFile(path: string): boolean {
  return LOCK_FILE_NAMES.has(path.slice(path.lastIndexOf('/') + 1))
}

function lockFilesOf(manifest: string): string[] {
  const folders = manifest.split('/')
  const name = folders.pop() ?? ''
  const locks = DOTNET_PROJECT.test(name) ? { beside: ['packages.lock.json'] } : LOCK_FILES.get(name)
  if (!locks) return []
  const { beside = [], shared = [] } = locks
  const inFolder = (depth: number, names: string[]): string[] =>
    names.map((lock) => [...folders.slice(0, depth), lock].join('/'))
  // Only the repository's root is taken for the workspace's; a project names any other in its own rules.
  return [...inFolder(folders.length, [...shared, ...beside]), ...inFolder(0, shared)]
}
