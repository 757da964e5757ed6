// The real clients, at the versions that Actgate is tested with. They are no dependency of the project.
import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'

const CLIENTS = {
  '@anthropic-ai/claude-code': '2.1.358',
  '@openai/codex': '0.177.3',
  '@google/gemini-cli': '0.72.0',
  'opencode-ai': '1.19.5',
  '@github/copilot': '1.0.102',
}

const DSH = {
  dependencies: { '@deepseek-ai/dsh': '0.1.0-rc.8' },
  // dsh starts only with the versions of the Cordis packages that it was released with.
  pnpm: {
    overrides: {
      '@deepseek-ai/cordis': '4.0.1',
      '@deepseek-ai/cordis-plugin-hmr': '1.0.16',
      '@deepseek-ai/cordis-plugin-include': '1.0.6',
      '@deepseek-ai/cordis-plugin-loader': '1.0.2',
      '@deepseek-ai/cordis-plugin-timer': '1.1.3',
    },
  },
}

const NPM_INSTALL = ['npm', 'install', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error']

export function cacheFolder(): string {
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), '.cache')
  return process.env.ACTGATE_TEST_CLIENTS || join(cache, 'actgate-test-clients')
}

/** Returns the `node_modules` folder. It installs again only when the manifest has changed. */
function ensureInstalled(name: string, manifest: object, [command = '', ...args]: string[]): string {
  const folder = join(cacheFolder(), name)
  const stamp = join(folder, 'installed')
  const text = JSON.stringify({ private: true, ...manifest })
  if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== text) {
    console.error(`Installing ${name} in ${folder}…`)
    mkdirSync(folder, { recursive: true })
    writeFileSync(join(folder, 'package.json'), text)
    // npm tells a script where the project is, which would send this installation there.
    const env = { ...process.env, npm_config_local_prefix: undefined }
    execFileSync(command, args, { cwd: folder, env, stdio: ['ignore', 2, 2] })
    writeFileSync(stamp, text)
  }
  return join(folder, 'node_modules')
}

function linkCommands(name: string, commands: Record<string, string>): string {
  const folder = join(cacheFolder(), name, 'bin')
  rmSync(folder, { recursive: true, force: true })
  mkdirSync(folder)
  for (const [command, target] of Object.entries(commands)) symlinkSync(target, join(folder, command))
  return folder
}

/** Returns a folder of their commands. No install script runs, so three are linked to their native programs. */
export function installClients(): string {
  const modules = ensureInstalled('clients', { dependencies: CLIENTS }, NPM_INSTALL)
  return linkCommands('clients', {
    claude: join(modules, `@anthropic-ai/claude-code-linux-${process.arch}/claude`),
    codex: join(modules, '.bin/codex'),
    copilot: join(modules, `@github/copilot-linux-${process.arch}/copilot`),
    gemini: join(modules, '.bin/gemini'),
    opencode: join(modules, `opencode-linux-${process.arch}/bin/opencode`),
  })
}

export function installDsh(): string {
  // npm's resolver does not finish on dsh's dependencies.
  const pnpm = join(ensureInstalled('pnpm', { dependencies: { pnpm: '10' } }, NPM_INSTALL), '.bin/pnpm')
  const flags = ['--no-frozen-lockfile', '--ignore-scripts', '--config.node-linker=hoisted']
  const store = ['--store-dir', join(cacheFolder(), 'pnpm', 'store')]
  const modules = ensureInstalled('dsh', DSH, [pnpm, 'install', ...flags, ...store])
  return linkCommands('dsh', { dsh: join(modules, '.bin/dsh') })
}
