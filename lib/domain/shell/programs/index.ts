import { words } from '../argument'
import type { Program } from '../program'
import { ARCHIVE_TOOLS } from './archives'
import { FILE_TOOLS } from './files'
import { GIT } from './git'
import { NETWORK_TOOLS } from './network'
import { SEARCH_TOOLS } from './search'
import { SYSTEM_TOOLS } from './system'
import { TEXT_TOOLS } from './text'
import { TOOLCHAINS } from './toolchains'
import { VIEWERS } from './viewers'
import { WRAPPERS } from './wrappers'

export const PROGRAMS: readonly Program[] = [
  ...VIEWERS,
  ...TEXT_TOOLS,
  ...SEARCH_TOOLS,
  ...FILE_TOOLS,
  ...ARCHIVE_TOOLS,
  ...WRAPPERS,
  ...GIT,
  ...NETWORK_TOOLS,
  ...SYSTEM_TOOLS,
  ...TOOLCHAINS,
]

const BY_NAME = new Map(
  PROGRAMS.flatMap((program) => words(program.names).map((name) => [name, program] as const)),
)

/** Anywhere else, `ls` may be a script of the repository's own. */
const SYSTEM_FOLDER = /^(\/usr(\/local)?|\/opt\/homebrew)?\/s?bin\//

export function findProgram(name: string): Program | undefined {
  return BY_NAME.get(name.replace(SYSTEM_FOLDER, '').replace(/^(python3|pip3)\.\d+$/, '$1'))
}
