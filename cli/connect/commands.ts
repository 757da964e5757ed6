// The shell commands with which a client's settings start Actgate.
import { CLIENTS, type ClientName } from '@/clients'
import { SHARED_FILE } from '../connection/shared-file'
import type { Placement } from '../connection/store'
import { LAUNCHER, LAUNCHER_FOLDER } from './launcher'
import { shellWord } from './shell-word'

/** The committed script that stands in for the hook on a machine where `actgate connect` has never run. */
export const STAND_IN_FILE = '.actgate.sh'

export interface HookCommands {
  beforeTool: string
  /** For every other event, with further arguments for the hook. */
  otherwise(...words: string[]): string
}

export function hookCommands(client: ClientName, placement: Placement | 'managed'): HookCommands {
  const { projectFolderVariable: variable, passingReply = '{}' } = CLIENTS[client]
  const root = `$(git ${variable ? `-C "\${${variable}:-.}" ` : ''}rev-parse --show-toplevel 2>/dev/null)`
  const { start, withoutActgate } = {
    user: {
      start: `if [ -e ${LAUNCHER} ]; then ${LAUNCHER} hook ${client} --if-connected`,
      withoutActgate: `echo ${shellWord(passingReply)}`,
    },
    shared: {
      start: `if [ -e ${LAUNCHER} ]; then ${LAUNCHER} hook ${client}`,
      withoutActgate: `sh "${root}/${STAND_IN_FILE}" ${client}`,
    },
    // An administrator may have installed Actgate for everyone. Nothing is run from a repository, which may be a stranger's.
    managed: {
      start: `PATH="${LAUNCHER_FOLDER}:$PATH"; if command -v actgate >/dev/null; then actgate hook ${client} --if-connected --managed`,
      withoutActgate: `[ ! -e "${root}/${SHARED_FILE}" ]`,
    },
  }[placement]
  return {
    beforeTool: `${start}; else ${withoutActgate}; fi`,
    otherwise: (...words) => `${[start, ...words].join(' ')}; fi`,
  }
}

export function mcpServer(client: ClientName, placement: Placement): { command: string; args: string[] } {
  const guard = placement === 'user' ? ` --if-connected ${client}` : ''
  return { command: 'sh', args: ['-c', `exec ${LAUNCHER} mcp${guard}`] }
}
