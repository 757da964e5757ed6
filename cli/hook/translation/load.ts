import type { ClientName } from '@/clients'
import type { Translator } from '../events'

/** The build bundles every file that fits this path, and only the one that is asked for is run. */
export async function loadTranslator(client: ClientName): Promise<Translator> {
  return (await import(`../../../clients/${client}/translator.ts`)).translator
}
