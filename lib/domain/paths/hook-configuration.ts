import { CLIENT_FILES } from '@/clients'

/** The protected paths that configure hooks, without those in which a program keeps data as it runs. */
export const HOOK_CONFIGURATION: readonly string[] = [
  '.actgate.json',
  '.actgate.sh',
  ...CLIENT_FILES.flatMap(({ hookSettings }) => hookSettings),
]
