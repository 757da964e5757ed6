import { CLIENTS } from '@/clients'

/** The folder where the conversation began, if the client that started this process names it in the environment. */
export function projectFolderFromEnvironment(): string | undefined {
  return Object.values(CLIENTS)
    .map(({ projectFolderVariable }) => projectFolderVariable && process.env[projectFolderVariable])
    .find(Boolean)
}
