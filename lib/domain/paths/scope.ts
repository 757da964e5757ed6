/**
 * All patterns share one trie, and a path walks every branch that fits it at once. Nothing backtracks, and
 * entries that cannot match cost nothing, which a regular expression for each entry would not give.
 */
interface State {
  /** What the state may consume without moving on: part of a name (`*`) or whole folders (`**`). */
  readonly repeats: 'nothing' | 'name' | 'folders'
  readonly next: Map<string, State>
  anyName?: State
  anyFolders?: State
  endsEntry?: true
  coversRest?: true
}

interface Walk {
  readonly states: ReadonlySet<State>
  /** The text lies in a folder of which everything is in scope. */
  readonly covered: boolean
}

/** Whether a normalized path is in the scope. `dir/` covers what is below `dir`, not `dir` itself. */
export function compileScope(entries: readonly string[]): (path: string) => boolean {
  const normalized = entries.map((entry) => entry.normalize('NFC'))
  const files = new Set(normalized)
  const root = buildTrie(normalized.filter((entry) => entry.includes('*') || entry.endsWith('/')))
  return (candidate) => {
    const path = candidate.normalize('NFC')
    if (isRoot(path) || isOutside(path)) return false
    if (files.has(path)) return true
    const { states, covered } = walk(root, path)
    return covered || [...states].some((state) => state.endsEntry)
  }
}

/** Whether everything that could be below a folder is in the scope, as removing it needs. */
export function coversTree(entries: readonly string[], folder: string): boolean {
  if (isOutside(folder)) return false
  const { states, covered } = walk(buildTrie(entries), asPrefix(folder))
  return covered || [...states].some((state) => state.coversRest)
}

/** Whether something below a folder could be in the scope, as creating it needs. */
export function leadsToScope(entries: readonly string[], folder: string): boolean {
  if (entries.length === 0 || isOutside(folder)) return false
  const { states, covered } = walk(buildTrie(entries), asPrefix(folder))
  return covered || states.size > 0
}

function isRoot(path: string): boolean {
  return path === '' || path === '.'
}

function isOutside(path: string): boolean {
  return /^\/|(?:^|\/)\.\.(?:\/|$)/.test(path)
}

function asPrefix(folder: string): string {
  if (isRoot(folder)) return ''
  return (folder.endsWith('/') ? folder : `${folder}/`).normalize('NFC')
}

function newState(repeats: State['repeats']): State {
  return { repeats, next: new Map() }
}

function buildTrie(entries: readonly string[]): State {
  const root = newState('nothing')
  for (const entry of entries) addEntry(root, entry.normalize('NFC'))
  return root
}

function addEntry(root: State, entry: string): void {
  const segments = (entry.endsWith('/') ? `${entry}**` : entry).split('/')
  if (segments.at(-1) === '*' && segments.at(-2) === '**') segments.pop()
  let state = root
  for (const [index, segment] of segments.entries()) {
    const isLast = index === segments.length - 1
    if (segment !== '**') {
      state = addText(state, isLast ? segment : `${segment}/`)
      if (isLast) state.endsEntry = true
    } else if (isLast) {
      state.coversRest = true
    } else if (state.repeats !== 'folders') {
      state.anyFolders ??= newState('folders')
      state = state.anyFolders
    }
  }
}

function addText(start: State, text: string): State {
  let state = start
  for (const character of text) {
    if (character !== '*') {
      const next = state.next.get(character) ?? newState('nothing')
      state.next.set(character, next)
      state = next
    } else if (state.repeats !== 'name') {
      state.anyName ??= newState('name')
      state = state.anyName
    }
  }
  return state
}

function enter(states: Set<State>, state: State | undefined): void {
  if (!state) return
  states.add(state)
  enter(states, state.anyName)
  enter(states, state.anyFolders)
}

function walk(root: State, text: string): Walk {
  let states = new Set<State>()
  enter(states, root)
  // A `**` that was reached once may resume after every later slash.
  const resumable = new Set<State>()
  for (const character of text) {
    const following = new Set<State>()
    for (const state of states) {
      if (state.coversRest) return { states, covered: true }
      if (state.repeats === 'folders') resumable.add(state)
      if (state.repeats === 'name' && character !== '/') following.add(state)
      enter(following, state.next.get(character))
    }
    if (character === '/') for (const state of resumable) enter(following, state)
    states = following
    if (states.size === 0 && resumable.size === 0) break
  }
  return { states, covered: false }
}
