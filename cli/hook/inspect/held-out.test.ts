// Each command is put to the gate in a real repository, with the facts that the hook finds there. None is run.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, expect, it, vi } from 'vitest'
import { inspectedDecisionFor } from '@/tests/support/decision'
import { createRepository, ScratchRepository } from '@/tests/support/git'
import { removeScratchFolders, scratchFolder } from '@/tests/support/scratch'

afterAll(removeScratchFolders)

const SCOPE = ['src/a.ts', 'src/gen/']
const COMMITTED = 'src/a.ts src/b.ts src/c.ts src/gen/one.js src/gen/two.js docs/guide.md package.json'
const AGENTS = 'src/a.ts src/gen/new.js node_modules/a/index.js dist/a.js src/__pycache__/a.pyc debug.log'
const USERS = 'src/b.ts notes.md .env'

const filled = (paths: string, text: string) =>
  Object.fromEntries(paths.split(' ').map((path) => [path, text]))
const home = scratchFolder()
new ScratchRepository(home).write({ 'Letters/a.txt': 'Dear reader' })
vi.stubEnv('HOME', home)

const repositories = new Map<string, string>()

function repositoryWith(branch: string, tree: string) {
  const known = repositories.get(branch + tree)
  if (known) return known
  const ignored = 'node_modules/\ndist/\n__pycache__/\n*.pyc\n*.log\n.env\n'
  const repository = createRepository({ ...filled(COMMITTED, 'committed\n'), '.gitignore': ignored })
  repository.git('remote', 'add', 'origin', join(home, 'remote.git'))
  for (const name of ['feature', 'old']) repository.git('branch', name)
  repository.git('switch', '--quiet', branch)
  repository.write(filled(tree === 'dirty' ? `${AGENTS} ${USERS}` : AGENTS, 'changed\n'))
  repositories.set(branch + tree, repository.path)
  return repository.path
}

const cases = readFileSync(new URL('fixtures/held-out.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))

it.for(cases)(
  '$expect: $command',
  async ({ command, expect: expected, branch = 'feature', tree = 'dirty' }) => {
    const places = { root: repositoryWith(branch, tree), home }
    const decision = await inspectedDecisionFor(command, { scope: SCOPE, places })
    expect(decision.decision, decision.reason).toBe(expected === 'pass' ? 'allow' : 'deny')
  },
)
