import { spawnSync } from 'node:child_process'
import { cpSync, existsSync, readdirSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs'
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
  renameSync('.next/standalone', WEB)
  cpSync('.next/static', join(WEB, '.next/static'), { recursive: true })
  if (existsSync('public')) cpSync('public', join(WEB, 'public'), { recursive: true })
  writeFileSync(join(WEB, 'package.json'), '{ "private": true, "type": "module" }\n')

  // `actgate serve` takes the place of Next's server, and no image is resized.
  for (const unused of ['server.js', 'node_modules/sharp', 'node_modules/@img']) remove(join(WEB, unused))
  for (const name of readdirSync(WEB)) {
    if (name.startsWith('.env')) remove(join(WEB, name))
  }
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
