import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import manifest from '@/package.json'

const NOTICES = 'dist/THIRD-PARTY-NOTICES.txt'
/**
 * Used only to build and test. Any other development dependency counts as bundled, so a new one is not missed.
 * tm-grammars and tm-themes are installed for this alone: they hold the licences of Shiki's grammars and themes.
 */
const TOOLS =
  /^(?:@(?:axe-core|biomejs|electric-sql|playwright|swc|tailwindcss|types)\/.*|@prisma\/schema-engine-wasm|dependency-cruiser|esbuild|fast-check|knip|oidc-provider|pglite-prisma-adapter|prisma|tsx|typescript|vitest)$/
/** Next carries copies of other packages, each with its licence. */
const COPIES_IN_NEXT = 'node_modules/next/dist/compiled'
const LICENCE_FILE = /^(?:licen[cs]e|copying|notice|third-?party)[^/]*(?<!\.[cm]?[jt]s)$/i
const INTRODUCTION = `Actgate's build holds code and fonts from the packages below, under their own licences.
The syntax grammars and themes of @shikijs come from tm-grammars and tm-themes, which name the licence of each.
The list errs on the side of naming too many. The source of each, unchanged, is the npm package of that name and version.`

interface Package {
  name: string
  version: string
  license?: string
  author?: string | { name: string }
  dependencies?: Record<string, string>
}

/** Gathers the licences of what the build bundles. Packages with the same text share one copy of it. */
export function buildNotices(): void {
  const namesByText = new Map<string, Set<string>>()
  const note = (name: string, text: string): void => {
    namesByText.set(text, (namesByText.get(text) ?? new Set()).add(name))
  }
  for (const [folder, { name, version, license, author }] of bundledPackages()) {
    const holder = typeof author === 'object' ? author.name : author
    const withoutFile = `Published with no licence file${holder ? `, by ${holder}` : ''}. Its manifest names the licence.`
    note(
      `${name} ${version}${license ? ` (${license})` : ''}`,
      licenceIn(folder) || licenceInReadme(folder) || withoutFile,
    )
  }
  for (const name of packagesIn(COPIES_IN_NEXT)) {
    const text = licenceIn(join(COPIES_IN_NEXT, name))
    if (text) note(`${name}, as copied into next`, text)
  }
  const sections = [...namesByText].map(([text, names]) => `${[...names].sort().join('\n')}\n\n${text}`)
  writeFileSync(NOTICES, `${[INTRODUCTION, ...sections.sort()].join(`\n\n${'='.repeat(80)}\n\n`)}\n`)
}

function bundledPackages(): Map<string, Package> {
  const found = new Map<string, Package>()
  const visit = (name: string, from: string): void => {
    const folder = installedFolder(name, from)
    if (found.has(folder)) return
    const described: Package = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
    found.set(folder, described)
    for (const dependency of Object.keys(described.dependencies ?? {})) {
      if (!dependency.startsWith('@types/')) visit(dependency, folder)
    }
  }
  for (const name of Object.keys({ ...manifest.dependencies, ...manifest.devDependencies })) {
    if (!TOOLS.test(name)) visit(name, '.')
  }
  return found
}

function installedFolder(name: string, from: string): string {
  const folder = join(from, 'node_modules', name)
  if (existsSync(folder)) return folder
  if (from === '.') throw new Error(`${name} is not installed, so its licence cannot be read.`)
  return installedFolder(name, join(from, '..'))
}

function packagesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .flatMap(({ name }) =>
      name.startsWith('@') ? packagesIn(join(folder, name)).map((inner) => `${name}/${inner}`) : name,
    )
}

function licenceIn(folder: string): string {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
    .map(({ name }) => readFileSync(join(folder, name), 'utf8').replaceAll('\r\n', '\n').trim())
    .join('\n\n')
}

function licenceInReadme(folder: string): string {
  const readme = readdirSync(folder).find((name) => /^readme\.md$/i.test(name))
  const text = readme ? readFileSync(join(folder, readme), 'utf8').replaceAll('\r\n', '\n') : ''
  return /^#+ licen[cs]e\s*\n(.*\bcopyright\b.*)/ims.exec(text)?.[1]?.trim() ?? ''
}
