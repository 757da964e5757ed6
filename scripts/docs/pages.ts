import { commandsPage } from './commands'
import { limitsPage } from './limits'
import { policyPage } from './policy'
import { routesPage } from './routes'

/** The text of each generated page, by its path from the root of the repository. */
export function generatedPages(): Record<string, string> {
  return {
    'docs/reference/commands.md': commandsPage(),
    'docs/reference/limits.md': limitsPage(),
    'docs/reference/policy.md': policyPage(),
    'docs/reference/routes.md': routesPage(),
  }
}
