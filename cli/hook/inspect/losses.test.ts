// Each command is put to the gate in a real repository, with the facts that the hook finds there. None is run.
import { afterAll, expect, it } from 'vitest'
import { inspectedDecisionFor } from '@/tests/support/decision'
import { createRepository } from '@/tests/support/git'
import { removeScratchFolders, scratchFolder } from '@/tests/support/scratch'

afterAll(removeScratchFolders)

const repository = createRepository({
  '.gitignore': 'build/\ndata/\n.worktrees/\nnode_modules/\n',
  'src/a.ts': 'committed',
  'src/b.ts': 'committed',
  'src/c.ts': 'committed',
})
repository.git('switch', '--quiet', '-c', 'feature')
repository.git('worktree', 'add', '--quiet', '.worktrees/other')
repository.write({
  'src/a.ts': 'the agent’s',
  'src/b.ts': 'the user’s',
  'src/c.ts': 'the user’s',
  'data/out/labels.csv': 'the user’s',
  'data/node_modules/a.js': '',
  '.worktrees/other/src/b.ts': 'another agent’s',
})
repository.git('add', 'src/c.ts')
const scratch = scratchFolder()
const decide = (command) =>
  inspectedDecisionFor(command, { scope: ['src/a.ts'], places: { root: repository.path } })

it.each([
  'mkdir -p build && cd build && git reset --hard',
  'cd build; git clean -fdx',
  'cd build; rm -rf *',
  'cd build && make\nrm -rf ./*',
  'cd /tmp/actgate-not-there || true; rm -rf *',
  'git stash push src/b.ts && git stash drop',
  'git stash -- src/b.ts; git stash clear',
  'git stash -k && git stash drop',
  'git reset --merge',
  'yes | git checkout -p',
  'git worktree remove -f other',
  'rm -rf data/out',
  'rm data/out/labels.csv',
])('refuses %j', async (command) => {
  expect((await decide(command)).decision).toBe('deny')
})

it.each([
  'cd build && rm -rf *',
  'cd build || exit 1; rm -rf *',
  'set -e; cd build; rm -rf *',
  'mkdir -p build; cd build; rm -rf *',
  `cd ${scratch}; rm -rf *`,
  'git clone ../a build/a && cd build/a && git reset --hard v1',
  'git stash push src/a.ts && git stash drop',
  'rm -rf data/node_modules',
])('passes %j', async (command) => {
  const decision = await decide(command)
  expect(decision.decision, decision.reason).toBe('allow')
})

it('says that && is the way out when a cd would fail', async () => {
  expect((await decide('cd build; rm -rf *')).reason).toMatch(/`build` does not exist.*src\/b\.ts.*with &&/)
})
