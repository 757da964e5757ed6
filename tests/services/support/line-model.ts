// Plays a random working day in a real repository, and knows who wrote and who removed each line.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createRepository, ScratchRepository } from '../../support/git'
import { scratchFolder } from '../../support/scratch'
import { project } from './branch'
import { shell } from './checkout'

/** `either` is a line that one of them removed and another kept in a conflict. Both answers are right for it. */
export type Writer = 'base' | 'upstream' | 'agent' | 'drift' | 'person' | 'claimed' | 'either'

const IN_SCOPE = ['src/a.ts', 'src/b.ts']
const OUT_OF_SCOPE = 'src/closed.ts'
const ELSEWHERE = { worktree: 'src/side.ts', submodule: 'vendor/lib/lib.ts', sparse: 'far/away.ts' }
const SCOPE = [...IN_SCOPE, 'src/new.ts', ELSEWHERE.worktree, ELSEWHERE.submodule]
const MARKERS = String.raw`/^\(<<<<<<<\|=======\|>>>>>>>\)/d`
const FILES = '-c protocol.file.allow=always'

export function seededRandom(seed: number) {
  let state = Math.imul(seed, 0x9e3779b1)
  return (below: number) => {
    state = (state + 0x6d2b79f5) | 0
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state)
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed
    return ((mixed ^ (mixed >>> 14)) >>> 0) % below
  }
}

export async function playDay(seed: number, steps: number) {
  const random = seededRandom(seed)
  const pick = <Item>(items: readonly Item[]) => items[random(items.length)] as Item
  const addedBy = new Map<string, Writer>()
  const removedBy = new Map<string, Writer>()
  const log: string[] = []
  const newLine = (writer: Writer) => {
    const line = `${writer} line ${addedBy.size}`
    addedBy.set(line, writer)
    return line
  }
  const baseText = () => Array.from({ length: 14 }, () => `${newLine('base')}\n`).join('')

  const space = await project()
  const { repository } = space
  const paths = [...IN_SCOPE, OUT_OF_SCOPE, ELSEWHERE.worktree, ELSEWHERE.sparse]
  repository.commit(Object.fromEntries(paths.map((path) => [path, baseText()])))
  const library = random(4) === 0 ? createRepository({ 'lib.ts': baseText() }) : null
  if (library)
    shell(repository, `git ${FILES} submodule add -q ${library.path} vendor/lib; git commit -qm Library`)
  const upstream = repository.copy('clone', '-q', repository.path)
  const hook = await space.feature(SCOPE)

  const linesOf = (path: string, place: ScratchRepository = repository) =>
    readFileSync(join(place.path, path), 'utf8').split('\n').filter(Boolean)

  /** A script that adds, removes or replaces one line. It finds its place by a line that no other edit removes first. */
  function edit(writer: Writer, path: string, place = repository) {
    const lines = linesOf(path, place).filter((line) => !removedBy.has(line))
    const anchor = pick(lines)
    const kind = lines.length > 4 ? pick(['add', 'add', 'replace', 'remove']) : 'add'
    const adding = kind === 'remove' ? '' : `sed -i '/^${anchor}$/a ${newLine(writer)}' ${path}`
    if (kind === 'add') return adding
    removedBy.set(anchor, writer)
    return [adding, `sed -i '/^${anchor}$/d' ${path}`].filter(Boolean).join('; ')
  }

  async function run(actor: 'agent' | 'person', script: string, options = {}) {
    log.push(`${actor}: ${script}`)
    if (actor === 'agent') await hook.call(script, options)
    else shell(repository, script)
  }
  const anyone = () => pick(['agent', 'person'] as const)
  const COMMIT = 'git add -A; git diff --cached --quiet || git commit -qm Work'
  const conflicts = () => repository.git('diff', '--name-only', '--diff-filter=U').split('\n').filter(Boolean)

  /** Keeps both sides of each conflict, which brings back the lines that only one side had removed. */
  async function resolveConflicts(goOn: string, kept: 'history' | 'stash') {
    for (let files = conflicts(); files.length > 0; files = conflicts()) {
      const actor = files.includes(OUT_OF_SCOPE) ? 'person' : anyone()
      for (const line of files.flatMap((path) => linesOf(path)).filter((each) => removedBy.has(each))) {
        addedBy.set(
          line,
          removedBy.get(line) === 'upstream' &&
            addedBy.get(line) !== 'either' &&
            kept === 'history' &&
            isInConflict(line, files)
            ? actor
            : isInConflict(line, files)
              ? 'either'
              : (addedBy.get(line) as Writer),
        )
        if (isInConflict(line, files)) removedBy.set(line, 'either')
      }
      // A line that stands on both sides is kept twice, so it has two writers.
      for (const lines of files.map((path) => linesOf(path))) {
        for (const line of lines.filter((each, index) => addedBy.has(each) && lines.indexOf(each) < index)) {
          for (const writers of [addedBy, removedBy]) writers.set(line, 'either')
        }
      }
      const resolving = `sed -i '${MARKERS}' ${files.join(' ')}`
      if (random(2) === 0) await run(actor, `${resolving}; git add -A; ${goOn}`)
      else {
        await run(actor, resolving, random(2) === 0 ? { paths: files } : {})
        await run(anyone(), `git add -A; ${goOn}`)
      }
    }
  }
  const isInConflict = (line: string, files: string[]) =>
    files.some((path) =>
      linesOf(path)
        .join('\n')
        .match(/^<{7}[\s\S]*?^>{7}/gm)
        ?.some((region) => region.split('\n').includes(line)),
    )

  function commitUpstream() {
    const script = edit('upstream', pick([...IN_SCOPE, OUT_OF_SCOPE]), upstream)
    log.push(`upstream: ${script}`)
    shell(upstream, `${script}; git commit -qam Upstream`)
    repository.git('fetch', '-q', upstream.path, 'main:main')
  }

  let side: ScratchRepository | undefined
  const actions: Record<string, () => Promise<unknown>> = {
    async fileTool() {
      const path = pick(IN_SCOPE)
      await run('agent', edit('agent', path), { paths: [path] })
    },
    command: () =>
      run('agent', [edit('agent', pick(IN_SCOPE)), ...(random(3) === 0 ? [COMMIT] : [])].join('; ')),
    newFile: () => run('agent', `echo '${newLine('agent')}' >> src/new.ts`),
    drift: () => run('agent', edit('drift', OUT_OF_SCOPE)),
    personEdits: () => run('person', edit('person', pick([...IN_SCOPE, OUT_OF_SCOPE]))),
    commit: () => run(anyone(), COMMIT),
    amend: () =>
      run(
        anyone(),
        `${COMMIT}; [ $(git rev-list --count --first-parent --no-merges main..HEAD) = 0 ] || git commit -q --amend --allow-empty -m Again`,
      ),
    squash: () => run(anyone(), `${COMMIT}; git reset -q --soft $(git merge-base main HEAD); ${COMMIT}`),
    async stash() {
      const [push, pop] = ['git stash -qu', '[ -z "$(git stash list)" ] || git stash pop -q']
      if (random(2) === 0)
        return run(anyone(), `${push}; git checkout -q main; git checkout -q feature; ${pop}`)
      for (const script of [push, 'git checkout -q main', 'git checkout -q feature', pop])
        await run(anyone(), script)
    },
    visitAnotherBranch: () =>
      run(
        anyone(),
        `git checkout -qb visit; ${COMMIT}; git checkout -q feature; git merge -q --ff-only visit; git branch -qd visit`,
      ),
    async rebase() {
      commitUpstream()
      const first = random(3) === 0 ? `${edit('agent', pick(IN_SCOPE))}; ` : ''
      await run(first ? 'agent' : anyone(), `${first}${COMMIT}; git rebase -q main || true`)
      await resolveConflicts('GIT_EDITOR=true git rebase --continue || true', 'history')
    },
    async merge() {
      commitUpstream()
      await run(anyone(), `${COMMIT}; git merge -q --no-edit main || true`)
      await resolveConflicts('git commit -q --no-edit', 'history')
    },
    async worktree() {
      if (!side) {
        side = new ScratchRepository(join(scratchFolder(), 'side'))
        await run(anyone(), `git worktree add -qb side ${side.path} main`)
      }
      const script = `cd ${side.path}; ${edit('agent', ELSEWHERE.worktree, side)}; git commit -qam Side`
      await run('agent', script, { otherRoots: [side.path] })
    },
    async submodule() {
      if (!library) return
      const options = random(2) === 0 ? { paths: [ELSEWHERE.submodule] } : {}
      await run('agent', edit('agent', ELSEWHERE.submodule), options)
      await run('agent', `git -C vendor/lib commit -qam Inside; ${COMMIT}`)
    },
    async sparseCheckout() {
      await run(anyone(), 'git sparse-checkout set src vendor')
      await actions[pick(['fileTool', 'command', 'personEdits'])]?.()
      await run(anyone(), 'git sparse-checkout disable')
    },
    async indexFlags() {
      const flag = pick(['assume-unchanged', 'skip-worktree'])
      const files = [...IN_SCOPE, OUT_OF_SCOPE].join(' ')
      await run(anyone(), `git update-index --${flag} ${files}`)
      await pick([actions.fileTool, actions.drift, actions.personEdits])?.()
      await run(anyone(), `git update-index --no-${flag} ${files}`)
    },
    async claim() {
      await hook.endTurn()
      const { unattributed } = await space.reviewer('listUnaccounted', { id: hook.id })
      if (unattributed.length === 0) return
      log.push('the person claims their edits')
      await space.reviewer('claimChanges', { id: hook.id, paths: unattributed.map(({ path }) => path) })
      for (const writers of [addedBy, removedBy]) {
        for (const [line, writer] of writers) {
          // A conflict that came and went between two looks is on no run, so a claim on the run may not cover its lines.
          if (writer === 'person') writers.set(line, removedBy.get(line) === 'either' ? 'either' : 'claimed')
        }
      }
    },
    endTurn: () => hook.endTurn(),
  }

  const names = [...Object.keys(actions), 'fileTool', 'command', 'personEdits', 'personEdits', 'rebase']
  try {
    for (let step = 0; step < steps; step += 1) await actions[pick(names)]?.()
    await run(anyone(), side ? `${COMMIT}; git merge -q --no-edit side` : COMMIT)
    await hook.endTurn()
  } catch (error) {
    throw new Error(`${(error as Error).message}\n${log.join('\n')}`, { cause: error })
  }
  return { ...space, hook, addedBy, removedBy, log }
}
