import { spawnSync } from 'node:child_process'
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'

const NEXT = createRequire(import.meta.url).resolve('next/dist/bin/next')
const WEB = 'dist/web'

export function buildWeb(): void {
  const { status } = spawnSync(process.execPath, [NEXT, 'build'], {
    stdio: 'inherit',
    env: { ...process.env, NODE_ENV: 'production', NEXT_TELEMETRY_DISABLED: '1' },
  })
  if (status !== 0) throw new Error('The dashboard did not build.')

  remove(WEB)
  replaceLinksWithCopies('.next/standalone/.next/node_modules')
  mkdirSync(WEB)
  // Only these two: a computed path in server code makes Turbopack copy the whole checkout, secrets included.
  for (const name of ['.next', 'node_modules']) renameSync(join('.next/standalone', name), join(WEB, name))
  remove('.next/standalone')
  cpSync('.next/static', join(WEB, '.next/static'), { recursive: true })
  cpSync('public', join(WEB, 'public'), { recursive: true })
  writeFileSync(join(WEB, 'package.json'), '{ "private": true, "type": "module" }\n')

  // No image is resized, and this native code would suit only the machine that built it.
  for (const name of ['sharp', '@img']) remove(join(WEB, 'node_modules', name))
}

/** Turbopack links to the packages that it leaves unbundled, and `npm pack` drops links. */
function replaceLinksWithCopies(folder: string): void {
  if (!existsSync(folder)) return
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name)
    if (entry.isSymbolicLink()) {
      const target = realpathSync(path)
      rmSync(path)
      cpSync(target, path, { recursive: true })
    } else if (entry.name.startsWith('@')) {
      replaceLinksWithCopies(path)
    }
  }
}

function remove(path: string): void {
  rmSync(path, { recursive: true, force: true })
}
