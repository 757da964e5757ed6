// Every client's settings start one script in the user's home folder. So they name no path that an upgrade can remove,
// and the same settings work on every machine.
import { chmodSync, cpSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { CLIENTS } from '@/clients'
import { realPath } from '../connection/checkout'
import { configurationFolder, stateFolder } from '../connection/files'
import { SHARED_FILE } from '../connection/shared-file'
import { MARKER } from '../connection/store'
import { WAKES_AGENT } from '../hook/deadlines'
import { packageFile } from '../installation'
import { writeText } from './files/text'
import { shellWord } from './shell-word'

/** The folder of the launcher, as a shell or a committed file can name it. */
export const LAUNCHER_FOLDER = '$HOME/.config/actgate/bin'
export const LAUNCHER = `"${LAUNCHER_FOLDER}/actgate"`

/** Package managers point these at a versioned path, which an upgrade removes. */
const LASTING_NODES = ['/opt/homebrew/bin/node', '/home/linuxbrew/.linuxbrew/bin/node', '/usr/local/bin/node']

/** Where nvm, fnm, Volta, mise and asdf keep their copies of Node, below the home folder. */
const MANAGED_NODES = [
  '.nvm/versions/node/*/bin/node',
  '.local/share/fnm/node-versions/*/installation/bin/node',
  'Library/Application\\ Support/fnm/node-versions/*/installation/bin/node',
  '.volta/tools/image/node/*/bin/node',
  '.local/share/mise/installs/node/*/bin/node',
  '.asdf/installs/nodejs/*/bin/node',
]

/** What the hook, the sandbox and the MCP server need. */
const SPARE_FILES = ['bin/actgate.cjs', 'dist/hook.cjs', 'dist/hook', 'dist/sandbox.cjs', 'dist/mcp.js']

/** A client's plugin: the file that the build makes of it, and what it exports. */
export interface Plugin {
  file: string
  exports: readonly string[]
}

export function launcherFile(name: string): string {
  return join(configurationFolder(), 'bin', name)
}

/** The copy that runs when Actgate is gone, as during a rebuild or after a version manager has replaced Node. */
function spareFile(path: string): string {
  return join(stateFolder(), 'spare-copy', path)
}

function launcherScript(): string {
  const node = LASTING_NODES.find((path) => realPath(path) === process.execPath) ?? process.execPath
  const others = [
    '"$(command -v node)"',
    ...LASTING_NODES,
    '/usr/bin/node',
    ...MANAGED_NODES.map((path) => `"$HOME"/${path}`),
  ]
  const folder = Object.values(CLIENTS).reduce(
    (fallback, { projectFolderVariable: name }) => (name ? `\${${name}:-${fallback}}` : fallback),
    '.',
  )
  const replies = Object.values(CLIENTS).flatMap(({ name, passingReply }) =>
    passingReply ? `  ${name}) echo ${shellWord(passingReply)} ;;` : [],
  )
  return `#!/bin/sh
# Written by \`actgate connect\`. It starts Actgate, also after Node or Actgate has been removed from where it was.
node=${shellWord(node)}
package=${shellWord(packageFile(''))}
[ -f "$package/dist/hook/main.cjs" ] || package=${shellWord(spareFile(''))}
if [ ! -x "$node" ]; then
  for node in ${others.join(' \\\n    ')}; do
    "$node" -e 'process.exit(process.getBuiltinModule ? 0 : 1)' </dev/null >/dev/null 2>&1 && break
    node=node
  done
fi
[ "$1 $3" = 'hook --if-connected' ] || exec "$node" "$package/bin/actgate.cjs" "$@"

"$node" "$package/dist/hook.cjs" "$@"
code=$?
case $code in 0 | 2 | ${WAKES_AGENT}) exit $code ;; esac

# The hook could not run. That refuses the tool only in a repository that Actgate gates.
folder=$(cd "${folder}" && pwd -P)
while [ -n "$folder" ]; do
  if [ -e "$folder/.git" ]; then
    common=$(cd "$folder" && cd "$(git rev-parse --git-common-dir 2>/dev/null || echo .git)" && pwd)
    if [ -e "$common/${MARKER}" ] || [ -e "$folder/${SHARED_FILE}" ]; then exit $code; fi
  fi
  folder=\${folder%/*}
done
case $2 in
${replies.join('\n')}
  *) echo '{}' ;;
esac
`
}

/** The file through which a client loads its plugin, from the installation or else from the spare copy. */
export function pluginLoaderFile({ file }: Plugin): string {
  return launcherFile(file.replace(/^dist\/(.*)\.js$/, '$1.mjs'))
}

function pluginLoader({ file, exports }: Plugin): string {
  const [installed, spare] = [packageFile(file), spareFile(file)].map((path) =>
    JSON.stringify(pathToFileURL(path).href),
  )
  return `// Written by \`actgate connect\`.
const plugin = await import(${installed}).catch(() => import(${spare}))
export const { ${exports.join(', ')} } = plugin
`
}

export function installLauncher(plugins: readonly Plugin[]): void {
  const draft = `${spareFile('')}.${process.pid}.draft`
  for (const path of [...SPARE_FILES, ...plugins.map(({ file }) => file)]) {
    mkdirSync(dirname(join(draft, path)), { recursive: true, mode: 0o700 })
    cpSync(packageFile(path), join(draft, path), { recursive: true })
  }
  writeFileSync(join(draft, 'package.json'), '{ "type": "module" }\n')
  rmSync(spareFile(''), { recursive: true, force: true })
  renameSync(draft, spareFile(''))

  writeText(launcherFile('actgate'), launcherScript())
  chmodSync(launcherFile('actgate'), 0o700)
  for (const plugin of plugins) writeText(pluginLoaderFile(plugin), pluginLoader(plugin))
}

export function removeLauncher(): void {
  for (const folder of [launcherFile(''), spareFile('')]) rmSync(folder, { recursive: true, force: true })
}
