import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, posix } from 'node:path'
import { build, type Plugin } from 'esbuild'
import type { Operation } from '@/lib/contracts/operation'
import { operations } from '@/lib/contracts/operations'
import manifest from '@/package.json'
import { npm } from '../setup/steps.mjs'

const TYPES = 'dist/types'
const DEPENDENCIES = Object.keys(manifest.dependencies)
const SPECIFIER = /(\bfrom |\bimport ?\(?)(['"])([\w@./:-]+)\2/g

/** The server validates, so the client needs the routes without their schemas, and loads no zod. */
const routesOnly: Plugin = {
  name: 'routes-only',
  setup(builder) {
    builder.onLoad({ filter: /contracts[\\/]operations[\\/]index\.ts$/ }, () => {
      const routes = Object.entries<Operation>(operations).map(([name, { method, path, produces }]) => [
        name,
        { method, path, produces },
      ])
      return { contents: `export const operations = ${JSON.stringify(Object.fromEntries(routes))}` }
    })
  },
}

/** `actgate/client` and `actgate/mindsets`, and the types of every export. `actgate/dsh` is built with the hook. */
export async function buildLibrary(): Promise<void> {
  await build({
    entryPoints: { client: 'sdk/client.ts', mindsets: 'lib/domain/mindsets/index.ts' },
    outdir: 'dist',
    bundle: true,
    format: 'esm',
    // Neither may need Node, so that a browser or a worker can use them too.
    platform: 'neutral',
    mainFields: ['module', 'main'],
    target: 'es2022',
    charset: 'utf8',
    plugins: [routesOnly],
    logLevel: 'warning',
  })

  buildTypes()
}

function buildTypes(): void {
  const emitted = mkdtempSync(join(tmpdir(), 'actgate-types-'))
  try {
    npm([
      'exec',
      '--no',
      '--',
      'tsc',
      '--project',
      'scripts/build/tsconfig.library.json',
      '--outDir',
      emitted,
    ])
    rmSync(TYPES, { recursive: true, force: true })
    for (const target of Object.values(manifest.exports)) {
      if (typeof target !== 'string') copyDeclarations(emitted, posix.relative(TYPES, target.types))
    }
  } finally {
    rmSync(emitted, { recursive: true, force: true })
  }
}

/** Copies a file and all that it imports, with specifiers that resolve without this project's path alias. */
function copyDeclarations(emitted: string, file: string, seen: Set<string> = new Set()): void {
  if (seen.has(file)) return
  seen.add(file)
  const folder = posix.dirname(file)
  const text = readFileSync(join(emitted, file), 'utf8').replace(
    SPECIFIER,
    (whole, lead, _quote, specifier) => {
      if (DEPENDENCIES.includes(specifier.split('/')[0])) return whole
      const path = specifier.startsWith('@/') ? specifier.slice(2) : posix.join(folder, specifier)
      const imported = [`${path}.d.ts`, `${path}/index.d.ts`].find((name) => existsSync(join(emitted, name)))
      if (!imported)
        throw new Error(`The published types in ${file} need ${specifier}, which is no dependency.`)
      copyDeclarations(emitted, imported, seen)
      const relative = posix.relative(folder, imported).replace(/\.d\.ts$/, '.js')
      return `${lead}'${relative.startsWith('.') ? relative : `./${relative}`}'`
    },
  )
  mkdirSync(join(TYPES, folder), { recursive: true })
  writeFileSync(join(TYPES, file), text)
}
